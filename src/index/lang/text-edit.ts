import type { Edit, Point } from "web-tree-sitter";

/** How much two texts share at their start and at their end. Each is whole lines, and they do not overlap. */
export interface Common {
  head: number;
  tail: number;
}

export function commonTo(old: string, text: string): Common {
  const most = Math.min(old.length, text.length);
  const first = longest(most, (from, to) => old.slice(from, to) === text.slice(from, to));
  const head = first === 0 ? 0 : text.lastIndexOf("\n", first - 1) + 1;
  const fromEnd = (whole: string, from: number, to: number) => whole.slice(whole.length - to, whole.length - from);
  const last = longest(most - head, (from, to) => fromEnd(old, from, to) === fromEnd(text, from, to));
  return { head, tail: text.length - (text.indexOf("\n", text.length - last) + 1 || text.length) };
}

/** V8 compares slices many times faster than a loop does characters. */
function longest(most: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 4096; step >= 1; step /= 8)
    while (length + step <= most && isSame(length, length + step)) length += step;
  return length;
}

/** One edit that replaces all between what is common. */
export function editBetween(old: string, text: string, { head, tail }: Common): Edit {
  const [oldEndIndex, newEndIndex] = [old.length - tail, text.length - tail];
  const edit: Omit<Edit, "editPoint" | "editRange"> = {
    startIndex: head,
    oldEndIndex,
    newEndIndex,
    startPosition: pointAt(text, head),
    oldEndPosition: pointAt(old, oldEndIndex),
    newEndPosition: pointAt(text, newEndIndex),
  };
  return edit as Edit;
}

function pointAt(text: string, offset: number): Point {
  let row = 0;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", lineStart)) {
    row++;
    lineStart = at + 1;
  }
  return { row, column: offset - lineStart };
}
