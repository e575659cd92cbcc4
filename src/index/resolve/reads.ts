import { remember } from "../../base/core/collections.js";
import type { ViewFile } from "../../base/core/view.js";

/** One thing that was asked of a view, and what it said. It is plain text, so it can be asked again of any other. */
export interface Read {
  readonly question: readonly string[];
  answer: string;
}

/** All that a result rests on. Results share their parts, so recording one costs only what it read itself. */
export type Basis = Read | readonly Basis[];

export interface Recorded<T> {
  readonly value: T;
  readonly basis: Basis | undefined;
}

interface Kept extends Recorded<unknown> {
  /** The last `Reads` in whose view it was found to hold. A number, so that it keeps no old graph alive. */
  heldIn: number;
  /** A check asks the views before and after a change by turns. */
  other: Kept | undefined;
}

/** After this many parts of bases have been made, all that is kept goes. That costs one slow answer, and bounds memory. */
const MOST_PARTS = 1_500_000;

/** Views that are made from one another share their files, and an edited file takes its results with it. */
let kept = new WeakMap<ViewFile, Map<string | number, Kept>>();
let parts = 0;
let lastId = 0;

/** Records what each result of one view reads, so that it can serve in any other view that would say the same. */
export class Reads {
  readonly #id = ++lastId;
  readonly #holds: (read: Read) => boolean;
  readonly #verdicts = new Map<Basis, boolean>();
  /** What the computations under way have read, the innermost last. */
  readonly #open: Basis[] = [];
  #depth = 0;

  constructor(holds: (read: Read) => boolean) {
    this.#holds = holds;
  }

  note(basis: Basis | undefined): void {
    if (basis && this.#depth > 0) this.#open.push(basis);
  }

  /** Starts a computation, and gives the mark for `end`, which must follow even if it throws. */
  begin(): number {
    this.#depth++;
    return this.#open.length;
  }

  end(mark: number): Basis | undefined {
    this.#depth--;
    const read = this.#open.splice(mark);
    const distinct = read.length > 2 ? [...new Set(read)] : read;
    const basis = distinct.length > 1 ? distinct : distinct[0];
    if (distinct.length > 1) parts += distinct.length;
    this.note(basis);
    return basis;
  }

  record<T>(compute: () => T): Recorded<T> {
    const mark = this.begin();
    let [value, basis]: [T?, (Basis | undefined)?] = [];
    try {
      value = compute();
    } finally {
      basis = this.end(mark);
    }
    return { value, basis };
  }

  /** For a result that lasts as long as the view. Whatever uses it has read what it read. */
  remember<K, T>(cache: Map<K, Recorded<T>>, key: K, compute: () => NoInfer<T>): T {
    const known = cache.get(key);
    if (known) this.note(known.basis);
    return (known ?? remember(cache, key, () => this.record(compute))).value;
  }

  /** For a result that outlasts the view. It must be plain data, and rest only on the file's blob and on recorded reads. */
  keep<T>(file: ViewFile, key: string | number, compute: () => T): T {
    const latest = kept.get(file)?.get(key);
    for (let known = latest; known; known = known.other) {
      if (known.heldIn !== this.#id && !this.#stands(known.basis)) continue;
      known.heldIn = this.#id;
      this.note(known.basis);
      return known.value as T;
    }
    const { value, basis } = this.record(compute);
    if (++parts > MOST_PARTS) [kept, parts] = [new WeakMap(), 0];
    if (latest) latest.other = undefined;
    remember(kept, file, () => new Map()).set(key, { value, basis, heldIn: this.#id, other: latest });
    return value;
  }

  #stands(basis: Basis | undefined): boolean {
    if (!basis) return true;
    let verdict = this.#verdicts.get(basis);
    if (verdict === undefined) {
      const mark = this.#open.length;
      verdict = "question" in basis ? this.#holds(basis) : basis.every((part) => this.#stands(part));
      // Asking again is no part of whatever is being recorded.
      this.#open.length = mark;
      this.#verdicts.set(basis, verdict);
    }
    return verdict;
  }
}

/** Each read of a basis, once. */
export function readsIn(basis: Basis | undefined): Read[] {
  const all = new Set<Basis>(basis ? [basis] : []);
  const reads: Read[] = [];
  for (const part of all) {
    if ("question" in part) reads.push(part);
    else for (const inner of part) all.add(inner);
  }
  return reads;
}
