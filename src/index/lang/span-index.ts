import type { Span } from "../../base/core/spans.js";
import { countBelow } from "./offsets.js";

/** Finds spans by their place, in any order of asking. Of those that start together, the one given first counts. */
export class SpanIndex<T extends Span> {
  readonly #spans: T[];
  readonly #starts: number[];
  /** For each span, the nearest before it that ends later, or -1. */
  readonly #outer: number[] = [];

  constructor(spans: readonly T[]) {
    this.#spans = spans.toReversed().sort((a, b) => a.start - b.start);
    this.#starts = this.#spans.map(({ start }) => start);
    for (const [at, { end }] of this.#spans.entries()) this.#outer.push(this.#reaching(at - 1, end));
  }

  get size(): number {
    return this.#spans.length;
  }

  /** The first that starts in a stretch. */
  firstIn(start: number, end: number): T | undefined {
    const found = this.#starts[countBelow(this.#starts, start)] ?? end;
    return found < end ? this.#spans[this.#lastFrom(found)] : undefined;
  }

  /** Of those around an offset, the one that starts last. */
  around(offset: number): T | undefined {
    return this.#spans[this.#reaching(this.#lastFrom(offset), offset)];
  }

  #lastFrom(offset: number): number {
    return countBelow(this.#starts, offset + 1) - 1;
  }

  #reaching(from: number, offset: number): number {
    let at = from;
    while (at >= 0 && (this.#spans[at] as T).end <= offset) at = this.#outer[at] as number;
    return at;
  }
}
