/** Code-unit order. `localeCompare` would make answers depend on the machine. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The same where an item belongs under any number of keys. */
export function groupByEach<T, K>(items: Iterable<T>, keysOf: (item: T) => Iterable<K>): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) for (const key of keysOf(item)) remember(groups, key, () => []).push(item);
  return groups;
}

/** In ascending order of the first key that differs, with false before true. Items that tie keep their order. */
export function sortedBy<T>(items: Iterable<T>, keysOf: (item: T) => readonly (number | string | boolean)[]): T[] {
  const keyed = Array.from(items, (item) => ({ item, keys: keysOf(item) }));
  keyed.sort(({ keys: a }, { keys: b }) => {
    const at = a.findIndex((key, at) => key !== b[at]);
    return at < 0 ? 0 : (a[at] ?? 0) < (b[at] ?? 0) ? -1 : 1;
  });
  return keyed.map(({ item }) => item);
}

/** Some items and all that they lead to at any depth, nearest first. */
export function reachedFrom<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const reached = new Set(starts);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return reached;
}

/** Those that pass the test, or all if none does. */
export function preferring<T>(items: T[], test: (item: T) => boolean): T[] {
  const preferred = items.filter(test);
  return preferred.length > 0 ? preferred : items;
}

/** Adds to the count under a key, and gives the new count. */
export function increase<K>(counts: Map<K, number>, key: K, amount = 1): number {
  const count = (counts.get(key) ?? 0) + amount;
  counts.set(key, count);
  return count;
}

type Cache<K, V> = { has(key: K): boolean; get(key: K): V | undefined; set(key: K, value: V): unknown };

/** The value under `key`, computed and kept the first time. */
export function remember<K, V>(cache: Cache<K, V>, key: K, compute: () => NoInfer<V>): V {
  if (cache.has(key)) return cache.get(key) as V;
  const value = compute();
  cache.set(key, value);
  return value;
}

/** The same under two keys, in a cache of maps. */
export function rememberPair<A, B, V>(cache: Cache<A, Map<B, V>>, first: A, second: B, compute: () => NoInfer<V>): V {
  const inner = remember(cache, first, () => new Map());
  return remember(inner, second, compute);
}

/** Makes `compute` run once for an object. The result lasts as long as the object does. */
export function memoized<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => remember(known, key, () => compute(key));
}

/** The highest of some numbers, or 0 when there are none. */
export const highest = <T>(items: readonly T[], numberOf: (item: T) => number): number =>
  items.reduce((most, item) => Math.max(most, numberOf(item)), 0);

/** The first item that has each key, in order. */
export const firstOfEach = <T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] =>
  Array.from(groupBy(items, keyOf).values(), ([first]) => first as T);

/** The first items in some order, without sorting the rest. The order must leave no ties. */
export function firstOf<T>(items: Iterable<T>, most: number, compare: (a: T, b: T) => number): T[] {
  let first: T[] = [];
  let last: T | undefined;
  for (const item of items) {
    if (last !== undefined && compare(item, last) > 0) continue;
    if (first.push(item) < 2 * most) continue;
    first = first.sort(compare).slice(0, most);
    last = first.at(-1);
  }
  return first.sort(compare).slice(0, most);
}
