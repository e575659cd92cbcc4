import { structuredPatch } from "diff";
import { remember } from "../../base/core/collections.js";
import { CONTEXT_LINES, type FilePatch, type Hunk, linesSigned } from "../../base/core/hunks.js";
import { localsIn, type Marks, marksOf } from "./marks.js";
import type { Reading } from "./types.js";

/** Past this many changed lines a file is compared as one hunk, which gives the same marks in less time. */
const MOST_EDITS = 600;
/** How far above a change its function's first line is looked for. */
const LONGEST_FUNCTION = 60;
const OPENS_FUNCTION = /^\S|^\s*(?:\w+ ){0,3}(?:def|fn|fun|func|function|public|private|protected) /;

/** The step from one text of a file to another, as the guard reads it. */
export class TextStep {
  readonly path: string;
  /** The path that it had before. */
  readonly was: string;
  readonly hunks: readonly Hunk[];
  /** The line of the new text at which each hunk starts, where that is known. */
  readonly starts: readonly number[];
  /** The lines between each hunk and the start of its function, where they are known. */
  readonly #above: readonly string[];
  readonly #marks = new Map<Reading, Marks>();
  #locals: Record<"changed" | "near", ReadonlySet<number>> | undefined;

  constructor({ path, was = path, hunks }: FilePatch, above: readonly string[] = [], starts: readonly number[] = []) {
    this.path = path;
    this.was = was;
    this.hunks = hunks;
    this.starts = starts;
    this.#above = above;
  }

  static between(path: string, before: string, after: string, was = path): TextStep {
    const patch = structuredPatch("", "", before, after, "", "", { context: CONTEXT_LINES, maxEditLength: MOST_EDITS });
    const signed = (sign: string, text: string) => text.split("\n").map((line) => sign + line);
    if (!patch) return new TextStep({ path, was, hunks: [[...signed("-", before), ...signed("+", after)]] });
    const lines = after.split("\n");
    const above = patch.hunks.flatMap(({ newStart }) => {
      const earlier = lines.slice(Math.max(0, newStart - LONGEST_FUNCTION), newStart + CONTEXT_LINES - 1);
      const opening = earlier.findLastIndex((line) => OPENS_FUNCTION.test(line));
      return earlier.slice(Math.max(0, opening));
    });
    const starts = patch.hunks.map(({ newStart }) => newStart);
    return new TextStep({ path, was, hunks: patch.hunks.map((hunk) => hunk.lines) }, above, starts);
  }

  marks(reading: Reading): Marks {
    return remember(this.#marks, reading, () => marksOf(this, reading));
  }

  /** The names of locals on the lines that it adds, and all that are in sight from them afterwards. */
  locals(): Record<"changed" | "near", ReadonlySet<number>> {
    const signed = (signs: string) => this.hunks.flatMap((hunk) => linesSigned(hunk, signs));
    this.#locals ??= {
      changed: new Set(localsIn(this.path, signed("+")).keys()),
      near: new Set(localsIn(this.path, [...this.#above, ...signed(" +")]).keys()),
    };
    return this.#locals;
  }
}
