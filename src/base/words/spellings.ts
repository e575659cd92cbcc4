const SLOTS = 1 << 17;
const MOST_SPELLINGS = SLOTS / 2;
const MOST_CODES = 1 << 20;
/** A longer one is data, which seldom comes twice. */
const LONGEST = 100;
/** Words can be made to share a hash. One that finds no place in this many is not kept. */
const MOST_PROBES = 16;

/** Keeps a value for each spelling, and finds it from a stretch of a text without cutting that out. */
export class Spellings<Value> {
  readonly #make: (spelling: string) => Value;
  /** By hash, the number of a spelling from 1. */
  readonly #slots = new Int32Array(SLOTS);
  /** All spellings end to end, and where each ends. */
  readonly #codes = new Uint16Array(MOST_CODES);
  readonly #ends = new Int32Array(MOST_SPELLINGS + 1);
  readonly #values: Value[] = [];

  constructor(make: (spelling: string) => Value) {
    this.#make = make;
  }

  /** It then keeps no more, and makes the value of a new spelling each time. */
  get isFull(): boolean {
    const count = this.#values.length;
    return count === MOST_SPELLINGS || (this.#ends[count] as number) + LONGEST > MOST_CODES;
  }

  /** `codes` are those of the text. */
  at(text: string, codes: Uint16Array, start: number, end: number): Value {
    const slots = this.#slots;
    const ends = this.#ends;
    const kept = this.#codes;
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (codes[at] as number), 0x9e3779b1);
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const slot = ((hash >>> 15) + probe) & (SLOTS - 1);
      const number = slots[slot] as number;
      if (number === 0) return this.#add(text, codes, start, end, slot);
      let from = ends[number - 1] as number;
      if ((ends[number] as number) - from !== end - start) continue;
      let at = start;
      while (at < end && codes[at] === kept[from++]) at++;
      if (at === end) return this.#values[number - 1] as Value;
    }
    return this.#add(text, codes, start, end, -1);
  }

  #add(text: string, codes: Uint16Array, start: number, end: number, slot: number): Value {
    // A slice would keep all of the text in memory, and this is a copy.
    const value = this.#make(` ${text.slice(start, end)}`.slice(1));
    if (slot < 0 || end - start > LONGEST || this.isFull) return value;
    const number = this.#values.push(value);
    let to = this.#ends[number - 1] as number;
    for (let at = start; at < end; at++) this.#codes[to++] = codes[at] as number;
    this.#ends[number] = to;
    this.#slots[slot] = number;
    return value;
  }
}
