// A line is found again by its tokens and those around it, so no earlier text is needed and a formatter changes nothing.
// What looked like it at the time is kept too. Otherwise a deleted line would hand its comment to the nearest look-alike.

import { LRUCache } from "lru-cache";
import { remember, sortedBy } from "../../../base/core/collections.js";
import type { FileText } from "../../../index/sync/working-files.js";
import { hashOf } from "../../reverts/tokens.js";

/** A line's tokens, those before and after it with the nearest first, and the symbol that it is in. Words are hashed. */
interface Setting<Tokens = string[]> {
  before: Tokens;
  own: Tokens;
  after: Tokens;
  symbol?: string | undefined;
}

/** All that is kept to find a line again. */
export interface Spot {
  line: number;
  /** A line with no token, such as a blank one, is found as so many lines from one that has some. */
  skipped: number;
  setting: Setting<string>;
  /** The other lines that were most like it, and the best fit of all the rest. */
  rivals: Setting<string>[];
  floor: number;
  /** Which it was of how many lines with the same tokens: in its file, and in its symbol. */
  ranks: [rank: number, count: number][];
}

const CONTEXT = 24;
/** The tokens around a line are looked for this far away, since code may have been put between. */
const REACH = 3 * CONTEXT;
const MOST_TOKENS = 120;
const MOST_RIVALS = 4;
/** In a table of data nearly every line is one. The nearest are looked at. */
const MOST_CANDIDATES = 1000;
/** With less than this share of its tokens, a line is another line. */
const LEAST_LIKENESS = 0.45;
/** So many words are unlikely to be written again by chance. */
const TELLING_WORDS = 4;

/** What formatters add and drop is left out: quotes, round brackets and separators. */
const TOKEN = /([\p{L}\p{M}\p{N}_$]+)|[^\s;,()"'`\\]/gu;
const EDGE = "^^";

const hashed = (word: string): string => ((hashOf(word) >>> 0) % 36 ** 4).toString(36).padStart(4, "0");
const isWord = (token: string): boolean => token.length === 4;

/** A file's tokens in one row. Those of line `n` run from `starts[n - 1]` to `starts[n]`. */
class Stream {
  readonly tokens: string[] = [];
  readonly starts: number[] = [0];
  readonly #lines: number[] = [];
  readonly #file: FileText;

  constructor(file: FileText) {
    this.#file = file;
    for (const [at, text] of file.text.replace(/\n$/, "").split("\n").entries()) {
      const matches = [...text.slice(0, 20 * MOST_TOKENS).matchAll(TOKEN)].slice(0, MOST_TOKENS);
      for (const [sign, word] of matches) {
        this.tokens.push(word ? hashed(word) : sign);
        this.#lines.push(at + 1);
      }
      this.starts.push(this.tokens.length);
    }
  }

  lineAt(index: number): number {
    return this.#lines[index] ?? 0;
  }

  on(line: number): string[] {
    return this.tokens.slice(this.starts[line - 1] ?? 0, this.starts[line] ?? 0);
  }

  settingOf(start: number, end: number, reach: number): Setting {
    const line = this.lineAt(start);
    const around = this.#file.definitions.findLast((it) => it.line <= line && line <= it.endLine);
    return {
      before: [...this.tokens.slice(Math.max(0, start - reach), start).reverse(), EDGE].slice(0, reach),
      own: this.tokens.slice(start, end),
      after: [...this.tokens.slice(end, end + reach), EDGE].slice(0, reach),
      symbol: around && hashed(around.qualifiedName),
    };
  }
}

/** A file's comments are mostly placed one after another. */
const streams = new LRUCache<string, Stream>({ max: 2 });
const streamOf = (file: FileText): Stream => remember<string, Stream>(streams, file.text, () => new Stream(file));

/** Whether a file defines the symbol that a spot was in. */
export const hasSymbolOf = ({ setting }: Spot, file: FileText | undefined): boolean =>
  file?.definitions.some(({ qualifiedName }) => hashed(qualifiedName) === setting.symbol) ?? false;

/** The share of two lines' tokens that both have. A sign says less than a word. */
function likenessOf(a: readonly string[], b: readonly string[]): number {
  const weigh = (tokens: readonly string[]) => tokens.reduce((sum, it) => sum + (isWord(it) ? 1 : 0.3), 0);
  const left = [...b];
  const shared = a.filter((it) => left.includes(it) && left.splice(left.indexOf(it), 1));
  return (2 * weigh(shared)) / (weigh(a) + weigh(b));
}

/** How much of one side of a line is still there, by pairs of tokens. The near ones count most, and most in their old place. */
function supportOf(then: readonly string[], now: readonly string[]): number {
  let [found, all] = [0, 0];
  for (const [at, token] of then.entries()) {
    let shift = Number.POSITIVE_INFINITY;
    for (let other = now.indexOf(token); other >= 0; other = now.indexOf(token, other + 1)) {
      if (now[other - 1] === then[at - 1]) shift = Math.min(shift, Math.abs(other - at));
    }
    const weight = 1 / (at + 6);
    all += weight;
    if (shift < REACH) found += weight * (0.7 + 0.3 / (1 + shift));
  }
  return found / all;
}

function fitOf(then: Setting, now: Setting) {
  const isSame = then.own.join() === now.own.join();
  const own = isSame ? 1 : 0.9 * likenessOf(then.own, now.own);
  const [before, after] = [supportOf(then.before, now.before), supportOf(then.after, now.after)];
  const isInSymbol = then.symbol !== undefined && then.symbol === now.symbol;
  return { isSame, own, before, after, isInSymbol, fit: 2 * own + before + after + (isInSymbol ? 0.75 : 0) };
}

/** The places that could be a line, in order: where its tokens are, on however many lines, and the lines that are like it. */
function candidatesFor(stream: Stream, then: Setting, near: number) {
  const { tokens, starts } = stream;
  const spans = new Map<number, number>();
  for (let line = 1; line < starts.length; line++) {
    const own = stream.on(line);
    if (own.length > 0 && likenessOf(then.own, own) >= LEAST_LIKENESS)
      spans.set(starts[line - 1] ?? 0, starts[line] ?? 0);
  }
  const [first = ""] = then.own;
  const isBreak = (at: number) => stream.lineAt(at - 1) !== stream.lineAt(at);
  for (let start = tokens.indexOf(first); start >= 0; start = tokens.indexOf(first, start + 1)) {
    if (then.own.some((it, at) => tokens[start + at] !== it)) continue;
    const end = start + then.own.length;
    // Within a longer line, they are the same code only if that line was joined from its old neighbours.
    const opens = isBreak(start) || then.before.slice(0, 3).every((it, at) => it === (tokens[start - 1 - at] ?? EDGE));
    const closes = isBreak(end) || then.after.slice(0, 3).every((it, at) => it === (tokens[end + at] ?? EDGE));
    if (opens && closes) spans.set(start, end);
  }
  const nearest = sortedBy(spans, ([start]) => [Math.abs(stream.lineAt(start) - near)]).slice(0, MOST_CANDIDATES);
  return sortedBy(nearest, ([start]) => [start]).map(([start, end]) => {
    const setting = stream.settingOf(start, end, REACH);
    return { start, end, setting, ...fitOf(then, setting) };
  });
}

const packed = ({ before, own, after, symbol }: Setting): Setting<string> => ({
  before: before.slice(0, CONTEXT).join(" "),
  own: own.join(" "),
  after: after.slice(0, CONTEXT).join(" "),
  symbol,
});

const unpacked = ({ before, own, after, symbol }: Setting<string>): Setting => ({
  before: before.split(" "),
  own: own.split(" "),
  after: after.split(" "),
  symbol,
});

type Candidate = ReturnType<typeof candidatesFor>[number];

/** The candidates with the very same tokens: in the whole file, and in the line's symbol. */
function twinsAmong(candidates: readonly Candidate[]): Candidate[][] {
  const twins = candidates.length < MOST_CANDIDATES ? candidates.filter(({ isSame }) => isSame) : [];
  return [twins, twins.filter(({ isInSymbol }) => isInSymbol)];
}

export function spotOf(file: FileText, line: number): Spot {
  const stream = streamOf(file);
  const next = stream.starts[line - 1] ?? 0;
  const own = stream.on(line).length > 0 ? line : stream.lineAt(next - 1) || stream.lineAt(next) || line;
  const start = stream.starts[own - 1] ?? 0;
  const setting = stream.settingOf(start, stream.starts[own] ?? 0, CONTEXT);
  const candidates = candidatesFor(stream, setting, line);
  const others = candidates.filter((it) => it.start !== start);
  const best = sortedBy(others, ({ fit }) => [-fit]);
  // If the line is deleted with all up to one of these, that one has its neighbours.
  const nearest = [others.findLast((it) => it.start < start), others.find((it) => it.start > start)];
  return {
    line,
    skipped: line - own,
    setting: packed(setting),
    rivals: best.flatMap((it, at) => (at < MOST_RIVALS || nearest.includes(it) ? packed(it.setting) : [])),
    floor: best[MOST_RIVALS]?.fit ?? 0,
    ranks: twinsAmong(candidates).map((twins) => [twins.findIndex((it) => it.start === start), twins.length]),
  };
}

/** Where a spot's line is in a later version of its file. Undefined if it is gone, or cannot be told from another. */
export function findSpot(file: FileText, spot: Spot): { line: number; isChanged: boolean } | undefined {
  const stream = streamOf(file);
  const [then, rivals] = [unpacked(spot.setting), spot.rivals.map(unpacked)];
  const candidates = candidatesFor(stream, then, spot.line);
  // While there are as many twins as there were, their order says which is which.
  const [inFile, inSymbol] = twinsAmong(candidates).map((twins, at) => {
    const [rank = -1, count] = spot.ranks[at] ?? [];
    return twins.length === count ? twins[rank] : undefined;
  });
  const ranked = inSymbol ?? inFile;
  const isTelling = spot.ranks[0]?.[1] === 1 && then.own.filter(isWord).length >= TELLING_WORDS;

  const isIt = (it: Candidate): boolean => {
    if (it === inFile && isTelling) return true;
    const others = it === inSymbol ? rivals.filter(({ symbol }) => symbol === then.symbol) : rivals;
    const bar = Math.max(it === ranked ? 0 : spot.floor, ...others.map((rival) => fitOf(rival, it.setting).fit));
    if (it === ranked ? it.fit < bar : it.fit <= bar) return false;
    const [best, worst] = [Math.max(it.before, it.after), Math.min(it.before, it.after)];
    if (it.isSame) return it === inSymbol || best >= (it === inFile ? 0.3 : 0.5);
    return worst >= 0.6 || (it.own >= 0.6 && best >= 0.6 && it.setting.symbol === then.symbol);
  };
  const distanceOf = ({ start }: Candidate) => Math.abs(stream.lineAt(start) - spot.line);
  const found = sortedBy(candidates, (it) => [-it.fit - (it === ranked ? 0.5 : 0), distanceOf(it)]).find(isIt);
  if (!found) return undefined;
  if (spot.skipped === 0) return { line: stream.lineAt(found.start), isChanged: !found.isSame };
  const line = stream.lineAt(spot.skipped > 0 ? found.end - 1 : found.start) + spot.skipped;
  const isBare = line > 0 && line < stream.starts.length && stream.on(line).length === 0;
  return isBare ? { line, isChanged: false } : undefined;
}
