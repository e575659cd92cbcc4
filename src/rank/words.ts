import { tellingStems } from "../core/stems.js";
import { countOf, hitsOf, keyOf, passageOf } from "../core/word-counts.js";
import { frequency, rarity } from "./bm25.js";
import type { Corpus, Document } from "./corpus.js";
import type { Task, TaskTerm } from "./task.js";

/** How well the words of a task match each document, in each place where they can stand. */
export class WordMatch {
  /** The file's best passages. */
  readonly passages: Float64Array;
  /** The whole file, against the title alone. */
  readonly title: Float64Array;
  /** The names that it defines. */
  readonly names: Float64Array;
  readonly path: Float64Array;
  /** Its path, against the area that the title opens with, as in `fix(cors): …`. */
  readonly area: Float64Array;
  /** Of each stem among files, from 0 for one in all to 1 for one in none. */
  readonly rarities = new Map<string, number>();
  readonly #corpus: Corpus;
  readonly #byPassage: (Float64Array | undefined)[] = [];

  constructor(corpus: Corpus, task: Task) {
    const { documents } = corpus;
    const scores = () => new Float64Array(documents.length);
    this.#corpus = corpus;
    [this.passages, this.title, this.names, this.path, this.area] = [scores(), scores(), scores(), scores(), scores()];
    for (const term of task.terms) {
      this.#inText(term);
      this.#inNames(term);
    }
    this.#inPaths(task);
    for (const { at } of documents) this.passages[at] = bestThree(this.#byPassage[at] ?? []);
  }

  /** The passages of a document that match, best first. */
  passagesOf({ at }: Document): { passage: number; score: number }[] {
    return Array.from(this.#byPassage[at] ?? [], (score, passage) => ({ passage, score }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
  }

  #inText({ stem, weight, inTitle }: TaskTerm): void {
    const { documents, totals } = this.#corpus;
    const key = keyOf("text", stem);
    const found: { document: Document; hits: Uint32Array; count: number }[] = [];
    const having = { files: 0, passages: 0 };
    for (const document of documents) {
      const hits = hitsOf(document.counts, key);
      if (hits.length === 0) continue;
      found.push({ document, hits, count: hits.reduce((sum, hit) => sum + countOf(hit), 0) });
      if (!document.isCounted) continue;
      having.files++;
      having.passages += hits.length;
    }
    const [inFiles, inPassages] = [rarity(totals.files, having.files), rarity(totals.passages, having.passages)];
    this.rarities.set(stem, inFiles / rarity(totals.files, 0));
    const usual = { file: totals.length / totals.files || 1, passage: totals.length / totals.passages || 1 };
    for (const { document, hits, count } of found) {
      const { at, length, lengths } = document;
      add(this.title, at, inTitle * inFiles * frequency(count, length / usual.file, 0.75));
      const scores = this.#byPassage[at] ?? new Float64Array(lengths.length);
      this.#byPassage[at] = scores;
      for (const hit of hits) {
        const size = (lengths[passageOf(hit)] as number) / usual.passage;
        add(scores, passageOf(hit), weight * inPassages * frequency(countOf(hit), size, 0.5));
      }
    }
  }

  #inNames({ stem, weight }: TaskTerm): void {
    const { documents, totals } = this.#corpus;
    const key = keyOf("name", stem);
    const found: [Document, number][] = [];
    for (const document of documents) {
      const { length } = hitsOf(document.counts, key);
      if (length > 0) found.push([document, length]);
    }
    const worth = weight * rarity(totals.files, found.filter(([{ isCounted }]) => isCounted).length);
    for (const [{ at, lengths }, count] of found) {
      add(this.names, at, worth * frequency(count, (lengths.length * totals.files) / totals.definitions, 0.5));
    }
  }

  #inPaths({ terms, title }: Task): void {
    const { documents, totals } = this.#corpus;
    const found = new Map(terms.map(({ stem }) => [stem, new Set<Document>()]));
    const [, scoped, prefixed = ""] = /^\w+\(([^)]+)\)!?:|^([\w/.-]+):/.exec(title) ?? [];
    const area = tellingStems(scoped ?? prefixed);
    for (const document of documents) for (const stem of document.stems) found.get(stem)?.add(document);
    for (const { stem, weight } of terms) {
      const having = [...(found.get(stem) ?? [])];
      const worth = weight * rarity(totals.files, having.filter(({ isCounted }) => isCounted).length);
      for (const { at, stems } of having) {
        add(this.path, at, worth * frequency(1, stems.length / USUAL_PATH_STEMS, 0.5));
        if (area.includes(stem)) add(this.area, at, 1 / area.length);
      }
    }
  }
}

const USUAL_PATH_STEMS = 5;

export function add(scores: Float64Array, at: number, amount: number): void {
  scores[at] = (scores[at] as number) + amount;
}

/** The best passage counts in full, and the next two for less, so that a long file does not win by its length. */
function bestThree(scores: ArrayLike<number>): number {
  let [first, second, third] = [0, 0, 0];
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at] as number;
    if (score <= third) continue;
    third = Math.min(score, second);
    second = Math.max(second, Math.min(score, first));
    first = Math.max(first, score);
  }
  return first + second / 2 + third / 4;
}
