import { stemmer } from "stemmer";
import { type Item, originOf } from "../core/item.js";
import { escapeRegex } from "../core/text.js";
import type { VaultStore } from "../db/vault-store.js";
import type { Recalled } from "../memory/recalled.js";
import { densestPlace, excerptAt } from "./excerpt.js";
import type { Vault } from "./vault.js";
import { phrase, wordsOf } from "./words.js";

export const labelOf = (item: Item): string => `import ${item.id} (untrusted; ${originOf(item)})`;

/** In quotation marks, on one line, and under a label that says what it is. */
export const cited = (item: Item, place: number): Recalled => ({
  kind: "import",
  id: item.id,
  text: JSON.stringify(excerptAt(item.text, place)),
  source: labelOf(item),
  paths: [],
});

/** Stems are not always the start of their words: that of "retry" is "retri". */
const patternOf = (word: string): RegExp =>
  new RegExp(escapeRegex(/^[a-z]{4,}$/i.test(word) ? stemmer(word).replace(/(?<=...)i$/, "") : word), "gi");

/** The items that have every word of a question, and then those that have most of them. */
export function searchImports({ journal }: Vault, store: VaultStore, query: string, limit: number): Recalled[] {
  const words = wordsOf(query);
  if (words.length === 0) return [];
  const patterns = words.map(patternOf);
  const found = new Map<string, Recalled>();
  for (const joint of words.length > 1 ? [" AND ", " OR "] : [" AND "]) {
    for (const row of found.size < limit ? store.matching(words.map(phrase).join(joint), limit + found.size) : []) {
      const item = found.has(row.id) ? undefined : journal.read(row);
      if (!item) continue;
      const { place, found: count } = densestPlace(item.text, patterns);
      if (joint === " AND " || count >= words.length / 2) found.set(item.id, cited(item, place));
    }
  }
  return [...found.values()].slice(0, limit);
}
