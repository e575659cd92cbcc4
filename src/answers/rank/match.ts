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
  /** The documents whose text has a term. Until all terms are in, `passages` only marks them. */
  readonly #matched: Document[] = [];
  /** By the numbers that passages have in the corpus. */
  readonly #byPassage: Float64Array;

  /** `noveltyOf` is less than 1 for a stem that says little of a task here, however rare it is in the code. */
  constructor(corpus: Corpus, task: Task, noveltyOf: (stem: string) => number) {
    const { documents } = corpus;
    const scores = () => new Float64Array(documents.length);
    this.#corpus = corpus;
    this.#byPassage = new Float64Array(corpus.end);
    [this.title, this.passages, this.names] = [scores(), scores(), scores()];
    const keys = task.terms.flatMap(({ stem }) => [keyOf("text", stem), keyOf("name", stem)]);
    const found = corpus.findKeys(keys, 2 * TERMS_FOR_ALL);
    for (const [at, term] of task.terms.entries()) {
      this.#inText(term, noveltyOf(term.stem), found[2 * at] as Found);
      this.#inNames(term, found[2 * at + 1] as Found);
    }
    for (const { at, first, end } of this.#matched) this.passages[at] = bestThree(this.#byPassage, first, end);
  }

  /** By passage. */
  scoresIn({ first, end }: Document): number[] {
    return Array.from(this.#byPassage.subarray(first, end));
  }

  #inText({ stem, weight, inTitle }: TaskTerm, novelty: number, found: Found): void {
    const { totals } = this.#corpus;
    const having = countedIn(found);
    const [inFiles, inPassages] = [rarity(totals.files, having.files), rarity(totals.passages, having.passages)];
    this.rarities.set(stem, inFiles / rarity(totals.files, 0));
    const usual = { file: totals.length / totals.files || 1, passage: totals.length / totals.passages || 1 };
    const scores = this.#byPassage;
    found((document, hits, from, to) => {
      const { at, first, length, lengths } = document;
      if (this.passages[at] === 0) this.passages[at] = this.#matched.push(document);
      let count = 0;
      for (let next = from; next < to; next++) {
        const hit = hits[next] as number;
        const size = (lengths[passageOf(hit)] as number) / usual.passage;
        add(scores, first + passageOf(hit), weight * inPassages * frequency(countOf(hit), size, 0.5));
        count += countOf(hit);
      }
      add(this.title, at, inTitle * novelty * inFiles * frequency(count, length / usual.file, 0.75));
    });
  }

  #inNames({ weight }: TaskTerm, found: Found): void {
    const { totals } = this.#corpus;
    const worth = weight * rarity(totals.files, countedIn(found).files);
    found(({ at, first, end }, _, from, to) => {
      const size = ((end - first) * totals.files) / totals.definitions;
      add(this.names, at, worth * frequency(to - from, size, 0.5));
    });
  }
}

function countedIn(found: Found): { files: number; passages: number } {
  const having = { files: 0, passages: 0 };
  found(({ isCounted }, _, from, to) => {
    if (!isCounted) return;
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
