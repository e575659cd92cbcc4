import { clip, printable } from "../../base/core/text.js";
import type { Hit } from "./area.js";

const SHOWN_LENGTH = 200;

type Match = { line: number; text: string; column: number };

/** Each line on which a match of `pattern`, a global regex, starts. Lines are counted only up to those that pass `test`. */
export function* matchingLines(text: string, pattern: RegExp, test?: (line: string) => boolean): Generator<Match> {
  let [line, counted] = [1, 0];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match && match.index < text.length; match = pattern.exec(text)) {
    const start = match.index > 0 ? text.lastIndexOf("\n", match.index - 1) + 1 : 0;
    const end = endOfLine(text, match.index);
    if (!test || test(text.slice(start, end))) {
      for (; counted < start; counted = endOfLine(text, counted) + 1) line += 1;
      yield { line, text: text.slice(start, end), column: match.index - start };
    }
    pattern.lastIndex = end + 1;
  }
}

function endOfLine(text: string, from: number): number {
  const newline = text.indexOf("\n", from);
  return newline < 0 ? text.length : newline;
}

/** A long line is cut around the match, not from its start. */
export function lineHit(path: string, { line, text, column }: Match): Hit {
  const from = text.length > SHOWN_LENGTH ? Math.max(0, column - SHOWN_LENGTH / 4) : 0;
  const shown = from > 0 ? `…${text.slice(from).replace(/^[\udc00-\udfff]/, "")}` : text;
  return { path, line, text: clip(printable(shown).trim(), SHOWN_LENGTH) };
}
