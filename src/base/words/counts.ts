import type { Definition, WordCounts } from "../core/facts.js";
import { keyOf } from "./keys.js";
import { LINE_END, newMark, wordsIn } from "./lexicon.js";

export { type Field, keyOf } from "./keys.js";

const MOST_COUNT = 255;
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

/** `words` are those of the text, for a caller that has them. */
export function countWords(text: string, definitions: readonly Definition[], words = wordsIn(text)): WordCounts {
  const passages = passagesOf(text.split("\n"), definitions);
  const lengths = new Uint32Array(definitions.length + 1);
  // Keys and their hits by turns. Each stretch of lines in one passage has a pair for each of its terms.
  const pairs: number[] = [];
  let line = 0;
  let passage = passages[0] as number;
  let mark = newMark();
  for (const word of words) {
    if (word === LINE_END && passages[++line] !== passage) {
      passage = passages[line] as number;
      mark = newMark();
    }
    lengths[passage] = (lengths[passage] as number) + word.telling.length;
    for (const term of word.telling) {
      if (term.mark !== mark) {
        term.mark = mark;
        term.place = pairs.push(term.key, passage << 8) - 1;
      }
      const hit = pairs[term.place] as number;
      if (countOf(hit) < MOST_COUNT) pairs[term.place] = hit + 1;
    }
  }
  definitions.forEach(({ name, kind }, index) => {
    if (kind === "key" || kind === "test") return;
    const once = ((index + 1) << 8) | 1;
    for (const { telling } of wordsIn(name)) for (const { stem } of telling) pairs.push(keyOf("name", stem) | 0, once);
    if (kind !== "section") pairs.push(keyOf("exact", name) | 0, once);
  });
  return laidOut(lengths, pairs);
}

/** Sorts the pairs, and adds up those of one key and passage. */
function laidOut(lengths: Uint32Array, pairs: readonly number[]): WordCounts {
  const sorted = new Uint32Array(pairs.length);
  for (let at = 0; at < pairs.length; at += 2) {
    sorted[at + 1] = pairs[at] as number;
    sorted[at] = pairs[at + 1] as number;
  }
  // As one number with its key in the higher half, a pair can be left to the native sort.
  new BigUint64Array(sorted.buffer).sort();

  let end = 0;
  for (let at = 0; at < sorted.length; at += 2) {
    const key = sorted[at + 1] as number;
    let hit = sorted[at] as number;
    if (end > 0 && sorted[end - 2] === key && passageOf(sorted[end - 1] as number) === passageOf(hit)) {
      end -= 2;
      hit += Math.min(countOf(sorted[end + 1] as number), MOST_COUNT - countOf(hit));
    }
    sorted[end++] = key;
    sorted[end++] = hit;
  }

  const [start, size] = [1 + lengths.length, end / 2];
  const counts = new Uint32Array(start + end);
  counts[0] = lengths.length;
  counts.set(lengths, 1);
  for (let at = 0; at < size; at++) {
    counts[start + at] = sorted[2 * at] as number;
    counts[start + size + at] = sorted[2 * at + 1] as number;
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
