import { structuredPatch } from "diff";
import { remember } from "../core/collections.js";
import { CONTEXT_LINES, type Hunk } from "../core/hunks.js";
import { type Marks, marksOf } from "./marks.js";
import type { Reading } from "./types.js";

/** Past this many changed lines a file is compared as one hunk, which gives the same marks in less time. */
const MOST_EDITS = 600;

/** The step from one text of a file to another, as the guard reads it. */
export class Edit {
  readonly path: string;
  /** The path that it had before. */
  readonly was: string;
  readonly hunks: Hunk[];
  readonly #marks = new Map<Reading, Marks>();

  constructor(path: string, before: string, after: string, was = path) {
    this.path = path;
    this.was = was;
    const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
    const signed = (sign: string, text: string) => text.split("\n").map((line) => sign + line);
    this.hunks = structuredPatch("", "", before, after, "", "", options)?.hunks.map(({ lines }) => lines) ?? [
      [...signed("-", before), ...signed("+", after)],
    ];
  }

  marks(reading: Reading): Marks {
    return remember(this.#marks, reading, () => marksOf(this, reading));
  }
}
