import type { Definition, WordCounts } from "../core/facts.js";
import { stemsOf, stemsOfWord, WORD } from "./stems.js";

/** A stem of the text; a stem of a definition's name; a definition's exact name. */
export type Field = "text" | "name" | "exact";

const MOST_COUNT = 255;
const SEEDS: Record<Field, number> = { text: 0x811c9dc5, name: 0x9e3779b9, exact: 0x7f4a7c15 };

/** FNV-1a. Two stems that share a key only blur a score. */
export function keyOf(field: Field, word: string): number {
  let hash = SEEDS[field];
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

const STRIDE = 16;
const NO_HITS = new Uint32Array();

/** One hit for each passage that has the key. */
export function hitsOf(counts: WordCounts, key: number): Uint32Array {
  const start = 1 + (counts[0] as number);
  const size = (counts.length - start) / 2;
  // Hashes are spread evenly, so a key is within a few steps of its share of the way.
  let low = start + Math.floor((key / 2 ** 32) * size);
  while (low > start && (counts[low - 1] as number) >= key)
    low -= low - STRIDE > start && (counts[low - STRIDE] as number) >= key ? STRIDE : 1;
  const end = start + size;
  while (low < end && (counts[low] as number) < key)
    low += low + STRIDE < end && (counts[low + STRIDE] as number) < key ? STRIDE : 1;
  let high = low;
  while (high < end && counts[high] === key) high++;
  return high > low ? counts.subarray(low + size, high + size) : NO_HITS;
}

/** Every hit, in the order of their keys, and the key of each. */
export function allHitsOf(counts: WordCounts): { keys: Uint32Array; hits: Uint32Array } {
  const start = 1 + (counts[0] as number);
  const middle = (start + counts.length) / 2;
  return { keys: counts.subarray(start, middle), hits: counts.subarray(middle) };
}

export const passageOf = (hit: number): number => hit >>> 8;
export const countOf = (hit: number): number => hit & MOST_COUNT;

/** In stems, by passage. */
export const lengthsOf = (counts: WordCounts): Uint32Array => counts.subarray(1, 1 + (counts[0] as number));

const MOST_CACHED_WORDS = 200_000;
const keysByWord = new Map<string, number[]>();

/** For a process that lasts. A word that was cut from a text keeps all of that text in memory. */
export const forgetWords = (): void => keysByWord.clear();

export function countWords(text: string, definitions: readonly Definition[]): WordCounts {
  if (keysByWord.size > MOST_CACHED_WORDS) keysByWord.clear();
  const lines = text.split("\n");
  const passages = passagesOf(lines, definitions);
  const lengths = new Uint32Array(definitions.length + 1);
  // A key and a passage fit one double exactly, which lets the native sort order them.
  const passageCount = Math.min(lengths.length, 2 ** 21);
  const uses: number[] = [];
  lines.forEach((line, at) => {
    const passage = passages[at] as number;
    for (const word of line.match(WORD) ?? []) {
      let keys = keysByWord.get(word);
      if (!keys) {
        keys = stemsOfWord(word).map((stem) => keyOf("text", stem));
        keysByWord.set(word, keys);
      }
      lengths[passage] = (lengths[passage] as number) + keys.length;
      for (const key of keys) uses.push(key * passageCount + passage);
    }
  });
  definitions.forEach(({ name, kind }, index) => {
    if (kind === "key" || kind === "test") return;
    const keys = stemsOf(name).map((stem) => keyOf("name", stem));
    if (kind !== "section") keys.push(keyOf("exact", name));
    for (const key of keys) uses.push(key * passageCount + index + 1);
  });

  const sorted = new Float64Array(uses).sort();
  let distinct = 0;
  for (let at = 0; at < sorted.length; at++) if (at === 0 || sorted[at] !== sorted[at - 1]) distinct++;
  const counts = new Uint32Array(1 + lengths.length + 2 * distinct);
  counts[0] = lengths.length;
  counts.set(lengths, 1);
  for (let at = 0, end = 0, slot = 1 + lengths.length; at < sorted.length; at = end, slot++) {
    const use = sorted[at] as number;
    while (end < sorted.length && sorted[end] === use) end++;
    const key = Math.floor(use / passageCount);
    counts[slot] = key;
    counts[slot + distinct] = ((use - key * passageCount) << 8) | Math.min(end - at, MOST_COUNT);
  }
  return counts;
}

const PREFACE = /^\s*(?:\/[/*]|\*|#|@)/;

/** The passage of each line. A comment belongs to what it stands above, and a local function to the one around it. */
export function passagesOf(lines: readonly string[], definitions: readonly Definition[]): Uint32Array {
  const passages = new Uint32Array(lines.length);
  definitions.forEach(({ kind, line, endLine, parent }, index) => {
    const owner = definitions[parent ?? -1]?.kind;
    if (
      kind === "key" ||
      kind === "test" ||
      (kind === "property" && line === endLine) ||
      owner === "function" ||
      owner === "method"
    )
      return;
    let start = line - 1;
    while (kind !== "section" && start > 0 && PREFACE.test(lines[start - 1] as string)) start--;
    passages.fill(index + 1, start, endLine);
  });
  return passages;
}
