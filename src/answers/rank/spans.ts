/** Some lines of one passage that are ranked and quoted together. Lines count from 1. */
export interface Span {
  line: number;
  endLine: number;
  /** How many of its lines are code. */
  size: number;
}

export type LineKind = "code" | "comment" | "blank";

/** In lines of code. Shorter blocks spend a budget more exactly, and longer ones are easier to follow. */
const SIZE = { least: 5, most: 14 };

const FILLED = /\S/;
const TRIPLE_QUOTES = /"""|'''/;
const COMMENT = /^\s*(?:\/[/*]|\*(?:\s|\/|$)|#(?:\s|:|$)|--\s)/;
const DOC_STRING = /^\s*(?:[rRuU]|@\w*doc )?("""|''')/;

/** What each line is. It only steers ranking and folding, so it goes by how lines start, in any language. */
export function kindsOf(lines: readonly string[]): LineKind[] {
  let open: { quotes: string; isDoc: boolean } | undefined;
  return lines.map((line) => {
    const quotes = open?.quotes ?? TRIPLE_QUOTES.exec(line)?.[0];
    const isDoc = open?.isDoc ?? (quotes !== undefined && DOC_STRING.test(line));
    if (quotes && line.includes(quotes) && line.split(quotes).length % 2 === 0)
      open = open ? undefined : { quotes, isDoc };
    return !FILLED.test(line) ? "blank" : isDoc || COMMENT.test(line) ? "comment" : "code";
  });
}

/** Cuts the lines from one index up to another, by preference before a line that is little indented or follows a gap. */
export function spansIn(lines: readonly string[], kinds: readonly LineKind[], from: number, to: number): Span[] {
  const filled: number[] = [];
  for (let at = from; at < to; at++) if (kinds[at] !== "blank") filled.push(at);
  const code = filled.filter((at) => kinds[at] === "code");
  // What is all comment is prose, as in a document, and is cut like code.
  const counted = code.length > 0 ? code : filled;
  const depthAt = (at: number) => {
    const line = lines[at] as string;
    const depth = line.slice(0, line.search(/\S/)).replaceAll("\t", "    ").length;
    return depth + (/^\s*[)\]}]|^\s*end\b/.test(line) ? 20 : 0) - (kinds[at - 1] === "code" ? 0 : 3);
  };

  const spans: Span[] = [];
  let start = filled[0] as number;
  for (let first = 0; first < counted.length; ) {
    let next = counted.length;
    if (counted.length - first > SIZE.most) {
      next = first + SIZE.least;
      let least = Number.POSITIVE_INFINITY;
      for (let cut = next; cut <= Math.min(first + SIZE.most, counted.length - SIZE.least); cut++) {
        const depth = depthAt(counted[cut] as number);
        if (depth <= least) [next, least] = [cut, depth];
      }
    }
    const end = next < counted.length ? (counted[next - 1] as number) : (filled.at(-1) as number);
    spans.push({ line: start + 1, endLine: end + 1, size: next - first });
    for (start = end + 1; kinds[start] === "blank"; ) start++;
    first = next;
  }
  return spans;
}
