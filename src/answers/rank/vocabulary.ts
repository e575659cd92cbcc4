import { highest } from "../../base/core/collections.js";
import { STOP_STEMS, stemsOfWord } from "../../base/words/stems.js";
import type { Task } from "./task.js";

interface Stemmed {
  stems: readonly string[];
  /** The telling stems of its parts, without that of the whole. */
  parts: readonly string[];
}

/** A word of the repository, as a task sees it. */
interface Word extends Stemmed {
  /** Those of its stems that the task has. */
  terms: readonly string[];
}

const MOST_STEMMED = 30_000;
/** Code repeats its words, and stemming is most of the cost of reading it. */
const stemmed = new Map<string, Stemmed>();

function stemWord(cut: string): Stemmed {
  if (stemmed.size >= MOST_STEMMED) stemmed.clear();
  // A word that was cut from a text would keep all of that text in memory.
  const word = ` ${cut}`.slice(1);
  const stems = stemsOfWord(word);
  const known = { stems, parts: (stems.length > 1 ? stems.slice(0, -1) : stems).filter((it) => !STOP_STEMS.has(it)) };
  stemmed.set(word, known);
  return known;
}

/** A task's terms, with what each is worth in one repository. */
export class Vocabulary {
  readonly task: Task;
  readonly #terms: ReadonlyMap<string, Task["terms"][number]>;
  readonly #rarities: ReadonlyMap<string, number>;
  readonly #words = new Map<string, Word>();

  constructor(task: Task, rarities: ReadonlyMap<string, number>) {
    this.task = task;
    this.#terms = new Map(task.terms.map((term) => [term.stem, term]));
    this.#rarities = rarities;
  }

  weightOf(stem: string): number {
    return this.#terms.get(stem)?.weight ?? 0;
  }

  /** 0 for a stem that the task lacks. */
  rarityOf(stem: string): number {
    return this.#rarities.get(stem) ?? 0;
  }

  wordOf(spelled: string): Word {
    const known = this.#words.get(spelled);
    if (known) return known;
    const { stems, parts } = stemmed.get(spelled) ?? stemWord(spelled);
    const word = { stems, parts, terms: stems.filter((stem) => this.weightOf(stem) > 0) };
    this.#words.set(spelled, word);
    return word;
  }

  stemsOf(word: string): readonly string[] {
    return this.wordOf(word).stems;
  }

  partsOf(word: string): readonly string[] {
    return this.wordOf(word).parts;
  }

  /** How fully the task spells a name, from 0 to 1. Words of the title count in full, and everyday ones for little. */
  spelling(name: string): number {
    const { parts, terms } = this.wordOf(name);
    if (terms.length === 0) return 0;
    const worthOf = (stem: string) => {
      const term = this.#terms.get(stem);
      return !term ? 0 : term.inTitle ? 1 : 0.6;
    };
    const share = parts.reduce((sum, stem) => sum + worthOf(stem), 0) / (parts.length || 1);
    return share * Math.sqrt(highest(parts, (stem) => this.rarityOf(stem)));
  }
}
