/** Some marks. */
export interface MarkSet {
  has(mark: number): boolean;
  list(): number[];
}

/** A count for each mark. A large file has a hundred thousand, for which a `Map` takes ten times as long. */
export class MarkCounts {
  /** Each mark plus one, at the first free place from its own lowest bits on. It is a hash already. */
  readonly #keys: Int32Array;
  readonly #counts: Int32Array;

  /** It has room for `most` marks. */
  constructor(most: number) {
    const size = 2 ** Math.ceil(Math.log2(most * 1.5 + 2));
    this.#keys = new Int32Array(size);
    this.#counts = new Int32Array(size);
  }

  add(mark: number, amount: number): void {
    const at = this.#placeOf(mark);
    this.#keys[at] = mark + 1;
    this.#counts[at] = (this.#counts[at] as number) + amount;
  }

  /** The marks that were added, and whose count has this sign. */
  signed(sign: -1 | 0 | 1): MarkSet {
    const isAt = (at: number) => this.#keys[at] !== 0 && Math.sign(this.#counts[at] as number) === sign;
    return {
      has: (mark) => isAt(this.#placeOf(mark)),
      list: () => {
        const marks: number[] = [];
        for (let at = 0; at < this.#keys.length; at++) if (isAt(at)) marks.push((this.#keys[at] as number) - 1);
        return marks;
      },
    };
  }

  #placeOf(mark: number): number {
    const keys = this.#keys;
    let at = mark & (keys.length - 1);
    while (keys[at] !== 0 && keys[at] !== mark + 1) at = (at + 1) & (keys.length - 1);
    return at;
  }
}
