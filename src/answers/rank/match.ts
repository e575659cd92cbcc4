import { countOf, keyOf, passageOf } from "../../base/words/counts.js";
import { frequency, rarity } from "./bm25.js";
import type { Corpus, Found } from "./corpus.js";
import type { Document } from "./document.js";
import type { Task, TaskTerm } from "./task.js";

/** Tests and documents are half of many repositories and seldom the answer, so only the weightiest terms search them. */
const TERMS_FOR_ALL = 25;

/** How well the words of a task match the text of each document. */
export class WordMatch {
  /** The whole file, against the title alone. */
  readonly title: Float64Array;
  /** The file's best passages. */
  readonly passages: Float64Array;
  /** The names that it defines. */
  readonly names: Float64Array;
  /** Of each stem among files, from 0 for one in all to 1 for one in none. */
  readonly rarities = new Map<string, number>();
  readonly #corpus: Corpus;
  /** By the numbers that passages have in the corpus. */
  readonly #byPassage: Float64Array;

  /** `noveltyOf` is less than 1 for a stem that says little of a task here, however rare it is in the code. */
  constructor(corpus: Corpus, task: Task, noveltyOf: (stem: string) => number) {
    const { documents, firsts, spans } = corpus;
    const scores = () => new Float64Array(documents.length);
    this.#corpus = corpus;
    this.#byPassage = new Float64Array(corpus.lengths.length);
    [this.title, this.passages, this.names] = [scores(), scores(), scores()];
    const keys = task.terms.flatMap(({ stem }) => [keyOf("text", stem), keyOf("name", stem)]);
    const found = corpus.findKeys(keys, 2 * TERMS_FOR_ALL);
    for (const [at, term] of task.terms.entries()) {
      this.#inText(term, noveltyOf(term.stem), found[2 * at] as Found);
      this.#inNames(term, found[2 * at + 1] as Found);
    }
    for (let at = 0; at < documents.length; at++) {
      const first = firsts[at] as number;
      if (this.passages[at]) this.passages[at] = bestThree(this.#byPassage, first, first + (spans[at] as number));
    }
  }

  /** By passage. */
  scoresIn({ at, lengths }: Document): number[] {
    const first = this.#corpus.firsts[at] as number;
    return Array.from(this.#byPassage.subarray(first, first + lengths.length));
  }

  #inText({ stem, weight, inTitle }: TaskTerm, novelty: number, found: Found): void {
    const { totals, firsts, sizes, lengths } = this.#corpus;
    const having = countedIn(found, this.#corpus);
    const [inFiles, inPassages] = [rarity(totals.files, having.files), rarity(totals.passages, having.passages)];
    this.rarities.set(stem, inFiles / rarity(totals.files, 0));
    const usual = { file: totals.length / totals.files || 1, passage: totals.length / totals.passages || 1 };
    const [scores, worth] = [this.#byPassage, weight * inPassages];
    found((at, hits, from, to) => {
      // Until all terms are in, this only marks the documents that have one.
      this.passages[at] = 1;
      let count = 0;
      for (let next = from; next < to; next++) {
        const hit = hits[next] as number;
        const passage = (firsts[at] as number) + passageOf(hit);
        add(scores, passage, worth * frequency(countOf(hit), (lengths[passage] as number) / usual.passage, 0.5));
        count += countOf(hit);
      }
      add(this.title, at, inTitle * novelty * inFiles * frequency(count, (sizes[at] as number) / usual.file, 0.75));
    });
  }

  #inNames({ weight }: TaskTerm, found: Found): void {
    const { totals, spans } = this.#corpus;
    const worth = weight * rarity(totals.files, countedIn(found, this.#corpus).files);
    found((at, _, from, to) => {
      const size = ((spans[at] as number) * totals.files) / totals.definitions;
      add(this.names, at, worth * frequency(to - from, size, 0.5));
    });
  }
}

function countedIn(found: Found, { counted }: Corpus): { files: number; passages: number } {
  const having = { files: 0, passages: 0 };
  found((at, _, from, to) => {
    if (!counted[at]) return;
    having.files++;
    having.passages += to - from;
  });
  return having;
}

export function add(scores: Float64Array, at: number, amount: number): void {
  scores[at] = (scores[at] as number) + amount;
}

/** The best passage counts in full, and the next two for less, so that a long file does not win by its length. */
function bestThree(scores: Float64Array, from: number, to: number): number {
  let [first, second, third] = [0, 0, 0];
  for (let at = from; at < to; at++) {
    const score = scores[at] as number;
    if (score <= third) continue;
    third = Math.min(score, second);
    second = Math.max(second, Math.min(score, first));
    first = Math.max(first, score);
  }
  return first + second / 2 + third / 4;
}
