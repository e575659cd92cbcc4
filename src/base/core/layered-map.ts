import { compareText } from "./collections.js";

/**
 * A map in key order with some changes on it, where null takes a key out. Making one and looking a key up cost only
 * the changes. The two are merged when it is first walked.
 */
export class LayeredMap<V> implements ReadonlyMap<string, V> {
  readonly size: number;
  readonly base: ReadonlyMap<string, V>;
  readonly changes: ReadonlyMap<string, V | null>;
  #merged: Map<string, V> | undefined;

  constructor(base: ReadonlyMap<string, V>, changes: ReadonlyMap<string, V | null>) {
    this.base = base;
    this.changes = changes;
    this.size = [...changes].reduce(
      (size, [key, value]) => size + Number(value !== null) - Number(base.has(key)),
      base.size,
    );
  }

  get(key: string): V | undefined {
    return this.changes.has(key) ? (this.changes.get(key) ?? undefined) : this.base.get(key);
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  keys() {
    return this.#whole().keys();
  }

  values() {
    return this.#whole().values();
  }

  entries() {
    return this.#whole().entries();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  forEach(visit: (value: V, key: string, map: ReadonlyMap<string, V>) => void): void {
    this.#whole().forEach(visit);
  }

  #whole(): Map<string, V> {
    if (this.#merged) return this.#merged;
    const merged = new Map<string, V>();
    const put = (key: string) => {
      const value = this.get(key);
      if (value !== undefined) merged.set(key, value);
    };
    const added = [...this.changes.keys()].filter((key) => !this.base.has(key)).sort((a, b) => compareText(b, a));
    for (const key of this.base.keys()) {
      while (added.length > 0 && (added.at(-1) as string) < key) put(added.pop() as string);
      put(key);
    }
    added.reverse().forEach(put);
    this.#merged = merged;
    return merged;
  }
}

/** The keys at which two layers of changes on one map differ. */
export function keysBetween<V>(a: ReadonlyMap<string, V | null>, b: ReadonlyMap<string, V | null>): string[] {
  return a === b ? [] : [...new Set([...a.keys(), ...b.keys()])].filter((key) => a.get(key) !== b.get(key));
}
