import type { Basis, Reads } from "./reads.js";

interface Entry<T> {
  readonly result: readonly T[];
  readonly basis: Basis | undefined;
  /** How many questions deep its computation went. */
  readonly height: number;
  /** The question from outside during which it ran into a cycle. It holds for that question only. */
  readonly cutDuring: number | undefined;
}

/** Where one answer is kept. */
export interface Cell<T> {
  entry?: Entry<T> | "pending" | undefined;
}

const DEEPEST_QUESTION = 250;
const TOO_DEEP = Symbol("too deep");

/**
 * Memoises recursive questions so that no answer depends on what was asked before.
 *
 * A question that meets itself gets no results. What follows from that depends on where the cycle was entered, so it
 * is kept only until the question from outside is answered. One that goes too deep fails as a whole, and a kept answer
 * counts as deep as its computation was.
 */
export class Memo {
  readonly #reads: Reads;
  #question = 0;
  #depth = 0;
  #deepest = 0;
  #cut = false;

  constructor(reads: Reads) {
    this.#reads = reads;
  }

  /** Asks from outside. */
  ask<T>(question: () => T, tooDeep: T): T {
    this.#question++;
    this.#depth = 0;
    this.#deepest = 0;
    try {
      return question();
    } catch (error) {
      if (error === TOO_DEEP) return tooDeep;
      throw error;
    }
  }

  get<T>(cell: Cell<T>, compute: () => readonly T[]): readonly T[] {
    const { entry } = cell;
    if (entry === "pending") {
      this.#cut = true;
      return [];
    }
    if (entry && (entry.cutDuring === undefined || entry.cutDuring === this.#question)) {
      this.#reads.note(entry.basis);
      this.#reach(this.#depth + entry.height);
      this.#cut ||= entry.cutDuring !== undefined;
      return entry.result;
    }

    const [depth, deepest, cut] = [this.#depth, this.#deepest, this.#cut];
    this.#deepest = 0;
    this.#cut = false;
    this.#reach(++this.#depth);
    cell.entry = "pending";
    const mark = this.#reads.begin();
    let result: readonly T[] | undefined;
    try {
      result = compute();
    } finally {
      const basis = this.#reads.end(mark);
      const cutDuring = this.#cut ? this.#question : undefined;
      cell.entry = result && { result, basis, height: this.#deepest - depth, cutDuring };
    }
    this.#depth = depth;
    this.#reach(deepest);
    this.#cut ||= cut;
    return result;
  }

  #reach(depth: number): void {
    if (depth > DEEPEST_QUESTION) throw TOO_DEEP;
    this.#deepest = Math.max(this.#deepest, depth);
  }
}
