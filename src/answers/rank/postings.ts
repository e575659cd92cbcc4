import { allHitsOf } from "../../base/words/counts.js";
import type { Document } from "./document.js";

/** Keys are hashes, so their first bits spread them evenly. */
const BUCKET_BITS = 16;
const bucketOf = (key: number): number => key >>> (32 - BUCKET_BITS);

/** A run opens with its key, its document's position and the number of its hits. */
const OPENING = 3;

/** Is given a document's position, and the stretch of `hits` that is its own. */
export type Visitor = (position: number, hits: Uint32Array, from: number, to: number) => void;

/** The hits of some documents by key, with those of one key close together in memory. It never changes. */
export class Postings {
  /** Where the runs of each bucket start. */
  readonly #starts = new Uint32Array(2 ** BUCKET_BITS + 1);
  readonly #runs: Uint32Array;

  constructor(documents: ReadonlySet<Document>) {
    const starts = this.#starts;
    for (const { counts } of documents) measure(allHitsOf(counts).keys, starts);
    for (let at = 1; at < starts.length; at++) starts[at] = (starts[at] as number) + (starts[at - 1] as number);
    this.#runs = new Uint32Array(starts.at(-1) as number);
    const ends = starts.slice();
    for (const document of documents) this.#write(document, ends);
  }

  #write({ at: position, counts }: Document, ends: Uint32Array): void {
    const runs = this.#runs;
    const { keys, hits } = allHitsOf(counts);
    for (let at = 0; at < keys.length; ) {
      const key = keys[at] as number;
      const start = ends[bucketOf(key)] as number;
      let end = start + OPENING;
      while (at < keys.length && keys[at] === key) runs[end++] = hits[at++] as number;
      runs[start] = key;
      runs[start + 1] = position;
      runs[start + 2] = end - start - OPENING;
      ends[bucketOf(key)] = end;
    }
  }

  each(key: number, visit: Visitor): void {
    const runs = this.#runs;
    const end = this.#starts[bucketOf(key) + 1] as number;
    for (let start = this.#starts[bucketOf(key)] as number; start < end; ) {
      const next = start + OPENING + (runs[start + 2] as number);
      if (runs[start] === key) visit(runs[start + 1] as number, runs, start + OPENING, next);
      start = next;
    }
  }
}

/** Adds the room that some sorted keys need to the entry after that of each one's bucket. */
function measure(keys: Uint32Array, sizes: Uint32Array): void {
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at] as number;
    const next = bucketOf(key) + 1;
    sizes[next] = (sizes[next] as number) + (at > 0 && keys[at - 1] === key ? 1 : 1 + OPENING);
  }
}
