import { WORD } from "../../base/words/stems.js";
import type { Vocabulary } from "./vocabulary.js";

const RUN = 4;
const MOST_LINES = 200;
const SHORTEST_PASTED = 20;
const IN_TITLE = 3;

/** Where a task and a line of the repository have words in the same order. */
export class Phrases {
  /** Two stems in a row, with their worth. */
  readonly pairs = new Map<string, number>();
  readonly #vocabulary: Vocabulary;
  readonly #stems = new Set<string>();
  readonly #runs = new Set<string>();
  readonly #pasted = new Set<string>();

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    for (const [at, line] of vocabulary.task.text.split("\n", MOST_LINES).entries()) {
      const words = line.match(WORD) ?? [];
      for (const word of words) for (const stem of vocabulary.partsOf(word)) this.#stems.add(stem);
      for (const pair of this.#pairsIn(words)) {
        const worth = pair.split(" ").reduce((sum, stem) => sum + vocabulary.rarityOf(stem), 0);
        if (!this.pairs.has(pair)) this.pairs.set(pair, (at === 0 ? IN_TITLE : 1) * worth);
      }
      for (const run of runsIn(words)) this.#runs.add(run);
      // A diff, a traceback or an editor puts a sign or a number before it.
      const bare = line.replace(/^[-+>\s]*(?:\d+\s)?/, "").trim();
      if (bare.length >= SHORTEST_PASTED) this.#pasted.add(bare);
    }
  }

  /** The task's pairs that a line has, and what the task quotes of it: runs of words, as of an error message, or all. */
  sharedWith(line: string, words: readonly string[]): { pairs: string[]; quotes: string[] } {
    const pairs = this.#pairsIn(words).filter((pair) => this.pairs.has(pair));
    const quotes = pairs.length > 0 ? runsIn(words).filter((run) => this.#runs.has(run)) : [];
    return { pairs, quotes: this.#pasted.has(line.trim()) ? [...quotes, line.trim()] : quotes };
  }

  /** Only those of two stems that the task has. */
  #pairsIn(words: readonly string[]): string[] {
    const pairs: string[] = [];
    let last: string | undefined;
    for (const word of words) {
      for (const stem of this.#vocabulary.partsOf(word)) {
        const isKnown = this.#stems.has(stem);
        if (isKnown && last !== undefined && last !== stem) pairs.push(`${last} ${stem}`);
        last = isKnown ? stem : undefined;
      }
    }
    return pairs;
  }
}

const runsIn = (words: readonly string[]): string[] =>
  words.slice(RUN - 1).map((_, at) =>
    words
      .slice(at, at + RUN)
      .join(" ")
      .toLowerCase(),
  );
