import { compareText } from "../../base/core/collections.js";
import { type Item, originOf } from "../../base/core/item.js";
import { escapeRegex } from "../../base/core/text.js";
import type { VaultStore } from "../../base/db/vault-store.js";
import { stemOf } from "../../base/words/stems.js";
import { ofItem, type Recalled } from "../../memory/entries/recall/recalled.js";
import { densestPlace, excerptAt } from "./excerpt.js";
import { isHash, soughtWords, termFor } from "./phrases.js";
import type { Vault } from "./vault.js";

const ACCENTED = Array.from({ length: 0xa0 }, (_, at) => String.fromCharCode(0xe0 + at));

export const labelOf = (item: Item): string => `import ${item.id} (untrusted; ${originOf(item)})`;

/** In quotation marks, on one line, and under a label that says what it is. */
export const cited = (item: Item, place: number): Recalled => ({
  ...ofItem(item),
  text: JSON.stringify(excerptAt(item.text, place)),
  source: labelOf(item),
  paths: [],
});

/** Stems are not always the start of their words: that of "retry" is "retri". Like the index, it ignores accents. */
function patternOf(word: string): RegExp {
  const start = isHash(word)
    ? word.slice(0, 7)
    : /^[a-z]{4,}$/i.test(word)
      ? stemOf(word).replace(/(?<=...)i$/, "")
      : word;
  const bare = start.replace(/[\u00c0-\u017f]/g, (it) => it.normalize("NFD").charAt(0));
  return new RegExp(
    escapeRegex(bare).replace(
      /[aceinouy]/gi,
      (it) => `[${it}${ACCENTED.filter((one) => one.normalize("NFD")[0] === it.toLowerCase()).join("")}]`,
    ),
    "gi",
  );
}

/** The items that have every word of a question, and then those that have most of them. */
export function searchItems({ journal }: Vault, store: VaultStore, query: string, limit: number): Recalled[] {
  const words = soughtWords(query);
  if (words.length === 0) return [];
  const patterns = words.map(patternOf);
  const found = new Map<string, Recalled>();
  for (const joint of words.length > 1 ? [" AND ", " OR "] : [" AND "]) {
    for (const row of found.size < limit ? store.matching(words.map(termFor).join(joint), limit + found.size) : []) {
      const item = found.has(row.id) ? undefined : journal.read(row);
      if (!item) continue;
      const { place, found: count } = densestPlace(item.text, patterns);
      if (joint === " AND " || count >= words.length / 2) found.set(item.id, cited(item, place));
    }
  }
  return [...found.values()].slice(0, limit);
}

/** The newest items, each quoted from its start. */
export const latestItems = ({ journal }: Vault, store: VaultStore, limit: number): Recalled[] =>
  store
    .rows()
    .reverse()
    .sort((a, b) => compareText(b.date ?? "", a.date ?? ""))
    .slice(0, limit)
    .flatMap((row) => journal.read(row) ?? [])
    .map((item) => cited(item, /^## \w+\n\n/.exec(item.text)?.[0].length ?? 0));
