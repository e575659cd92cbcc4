import type { Span } from "../../base/core/spans.js";

/** How many of some ascending numbers are less than `limit`. */
export function countBelow(numbers: readonly number[], limit: number): number {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((numbers[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gives the line of any offset in a text. */
export function lineFinder(text: string): (offset: number) => number {
  const ends: number[] = [];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) ends.push(at);
  return (offset) => countBelow(ends, offset) + 1;
}

/** The lines that some stretches of a text touch, in order. */
export function linesOf(spans: readonly Span[], text: string): number[] {
  if (spans.length === 0) return [];
  const lineAt = lineFinder(text);
  const lines = new Set<number>();
  for (const { start, end } of spans) for (let line = lineAt(start); line <= lineAt(end); line++) lines.add(line);
  return [...lines].sort((a, b) => a - b);
}
