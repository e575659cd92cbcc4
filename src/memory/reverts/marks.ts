import { remember } from "../../base/core/collections.js";
import type { FilePatch, Hunk } from "../../base/core/hunks.js";
import { redact } from "../../base/core/redact.js";
import { fileLanguage, isSource, textKindOf } from "../../index/sync/file-language.js";
import { MarkCounts, type MarkSet } from "./mark-counts.js";
import { codeReader, hashOf, type Token, textTokens } from "./tokens.js";
import type { Reading } from "./types.js";

/** A mark is the hash of this many tokens in a row. */
const RUN = 4;
/** A longer line is data. */
const LONGEST_LINE = 2000;
/** Thirty, which V8 keeps unboxed. */
const BITS = 0x3fffffff;
const LOCAL = hashOf("$");

/** What a change does to the marks of a file. Code that only moves or is laid out anew gains and loses none. */
export interface Marks {
  gained: MarkSet;
  lost: MarkSet;
  around: MarkSet;
  /** Those that lie wholly in changed lines, and so are the same wherever the lines are put. */
  inner(): MarkSet;
}

/** Each reading of a hunk starts from the same masked lines, and two from the same tokens. */
const maskedLines = new WeakMap<Hunk, string[]>();
const codeTokens = new WeakMap<Hunk, Token[][]>();

function tokensOf(path: string, hunk: Hunk, reading: Reading): Token[][] {
  const language = fileLanguage(path);
  const lines = remember(maskedLines, hunk, () =>
    redact(hunk.map((line) => line.slice(1, LONGEST_LINE)).join("\n"), textKindOf(language)).split("\n"),
  );
  if (!isSource(language)) return lines.map(textTokens);
  if (reading !== "text") return remember(codeTokens, hunk, () => lines.map(codeReader(path)));
  // In some languages indentation is all that a change consists of.
  return lines.map((line) => (/\S/.test(line) ? [{ hash: line.search(/\S/) + 1 }, ...textTokens(line)] : []));
}

export function marksOf({ path, was = path, hunks }: FilePatch, reading: Reading): Marks {
  const read = hunks.map((hunk) => {
    const lines = tokensOf(path, hunk, reading);
    return { hunk, lines, hashOf: reading === "shape" ? blinding(lines) : ({ hash }: Token) => hash };
  });
  /** The marks of the lines with a sign, and with `isWhole` of their context too. */
  const count = (amounts: Record<"+" | "-", number>, isWhole: boolean) => {
    const sides = read.flatMap(({ hunk, lines, hashOf }) =>
      (["+", "-"] as const).map((sign) => {
        // The padding gives a change at the very start or end of a file its marks too.
        const hashes = isWhole ? [0, 0] : [];
        lines.forEach((line, at) => {
          const own = hunk[at]?.[0] ?? " ";
          if (own === sign || (isWhole && own === " ")) for (const token of line) hashes.push(hashOf(token));
        });
        if (isWhole) hashes.push(0, 0);
        return { hashes, amount: amounts[sign] };
      }),
    );
    const counts = new MarkCounts(sides.reduce((sum, { hashes }) => sum + hashes.length, 1));
    for (const { hashes, amount } of sides) addRuns(counts, hashes, amount);
    return counts;
  };
  const counts = count({ "+": 1, "-": -1 }, true);
  if (was !== path) counts.add(hashOf(`${was}\0${path}`) & BITS, 1);
  return {
    gained: counts.signed(1),
    lost: counts.signed(-1),
    around: counts.signed(0),
    inner: () => count({ "+": 1, "-": 1 }, false).signed(1),
  };
}

/** For each name that may be a local's, whether these lines declare it. */
export function localsIn(path: string, lines: readonly string[]): Map<number, boolean> {
  const locals = new Map<number, boolean>();
  for (const { role, hash } of lines.flatMap((line) => codeReader(path)(line.slice(0, LONGEST_LINE)))) {
    if (role === "declared" || role === "local") locals.set(hash, role === "declared" || locals.get(hash) === true);
  }
  return locals;
}

/** Gives one hash to every name of some lines that may be a local's. */
function blinding(lines: readonly Token[][]): (token: Token) => number {
  const declared = new Set<number>();
  for (const line of lines) for (const { role, hash } of line) if (role === "declared") declared.add(hash);
  return ({ role, hash }) => (role && (role !== "called" || declared.has(hash)) ? LOCAL : hash);
}

function addRuns(counts: MarkCounts, tokens: readonly number[], amount: number): void {
  for (let end = RUN; end <= tokens.length; end++) {
    let mark = 0;
    for (let at = end - RUN; at < end; at++)
      mark = Math.imul(mark ^ (mark >>> 15) ^ (tokens[at] as number), 0x2c1b3c6d);
    counts.add((mark ^ (mark >>> 13)) & BITS, amount);
  }
}
