import ignore from "ignore";
import { groupBy } from "../core/collections.js";
import { termsOf } from "../core/terms.js";
import { escapeRegex } from "../core/text.js";
import { compileRegex, searchRegex } from "./regex.js";
import type { Hit, Scope } from "./scope.js";
import { type ScoredHit, searchSymbols } from "./symbols.js";
import { searchText } from "./text.js";

export const SEARCH_MODES = ["auto", "symbol", "text", "regex"] as const;
export type SearchMode = (typeof SEARCH_MODES)[number];

export interface Found {
  results: Hit[];
  /** Whether matches past the limit were left out. */
  more: boolean;
  /** Whether nothing had every word, so that the results have only some. */
  partial: boolean;
}

export function search(scope: Scope, query: string, mode: SearchMode, limit: number): Found {
  // One more than is shown tells whether there are more, without finding them all.
  const hits = findHits(scope, query, mode, limit + 1);
  const partial = hits.length === 0 && mode !== "regex" && mode !== "text" ? withSomeWords(scope, query) : [];
  const results = [...hits, ...partial];
  return { results: results.slice(0, limit), more: results.length > limit, partial: partial.length > 0 };
}

function findHits(scope: Scope, query: string, mode: SearchMode, limit: number): Hit[] {
  if (mode === "regex" || (mode === "auto" && /^\/.+\/i?$/s.test(query))) {
    return searchRegex(scope, compileRegex(query), limit);
  }
  if (mode === "text") {
    const hits = searchText(scope, query, limit);
    // Terms cannot find the middle of a word, which someone who asks for text expects.
    return hits.length > 0 ? hits : searchRegex(scope, new RegExp(escapeRegex(query), "gi"), limit);
  }
  const symbols = searchSymbols(scope, query).slice(0, limit).map(withoutScore);
  if (mode === "symbol" || symbols.length === limit) return symbols;
  const declared = new Set(symbols.map(placeOf));
  return [...symbols, ...searchText(scope, query, limit).filter((hit) => !declared.has(placeOf(hit)))];
}

/** For a query of several words: the symbols that match two of them, or one of two; those that match most first. */
function withSomeWords(scope: Scope, query: string): Hit[] {
  const words = query.split(/\s+/).filter((word) => termsOf(word).join("").length > 2);
  if (words.length < 2) return [];
  const total = (hits: ScoredHit[]) => hits.reduce((sum, { score }) => sum + score, 0);
  const bySymbol = groupBy(
    words.flatMap((word) => searchSymbols(scope, word)),
    ({ id }) => id,
  );
  return [...bySymbol.values()]
    .filter((hits) => hits.length >= Math.min(2, words.length / 2))
    .sort((a, b) => b.length - a.length || total(b) - total(a))
    .flatMap((hits) => hits.slice(0, 1).map(withoutScore));
}

const withoutScore = ({ score: _, ...hit }: ScoredHit): Hit => hit;

const placeOf = ({ path, line }: Hit): string => `${line}:${path}`;

/** A filter for a file, a folder, or a pattern as in `.gitignore`. */
export function pathFilter(pattern: string | undefined): (path: string) => boolean {
  if (!pattern) return () => true;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
  // The plain comparisons are for names that a pattern would misread, such as `app/[id]`.
  return (path) => path === pattern || path.startsWith(`${pattern}/`) || patterns.ignores(path);
}
