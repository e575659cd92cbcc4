import { escapeRegex } from "../../base/core/text.js";
import { distinctTerms, hasTerm, isPrefix, termsOf } from "../../base/words/terms.js";
import { candidates, type Hit, inReadingOrder, rarestFirst, type SearchArea } from "./area.js";
import { lineHit, matchingLines } from "./lines.js";

/** Up to `limit` lines that have every part of the query. Lines that spell it as typed come first. */
export function searchText(scope: SearchArea, query: string, limit: number): Hit[] {
  const wanted = termsOf(query);
  const phrase = query.toLowerCase();
  const patternOf = (text: string, flags = "i") => new RegExp(escapeRegex(text), flags);
  const longest = patternOf(wanted.toSorted((a, b) => b.length - a.length)[0] ?? query);
  const byRarity = rarestFirst(scope, "text", wanted);
  const patterns = byRarity.map((term) => patternOf(term));
  // A rare term of a letter or two is still a part of most lines.
  const sought = patternOf(byRarity.find(isPrefix) ?? byRarity[0] ?? query, "gi");
  const asTyped = patternOf(query, "gi");

  const exact: Hit[] = [];
  const loose: Hit[] = [];
  const hitsFor = (line: string) => (line.toLowerCase().includes(phrase) ? exact : loose);
  const isHit = (line: string) => {
    if (!patterns.every((pattern) => pattern.test(line)) || hitsFor(line).length >= limit) return false;
    const terms = distinctTerms(line);
    return wanted.every((term) => hasTerm(terms, term));
  };
  for (const file of inReadingOrder(candidates(scope, "text", byRarity))) {
    // With enough lines, only one that spells the query can still take a place.
    const pattern = exact.length + loose.length >= limit ? asTyped : sought;
    for (const { line, text } of matchingLines(scope.view.text(file), pattern, isHit)) {
      hitsFor(text).push(lineHit(file.path, { line, text, column: text.search(longest) }));
    }
    if (exact.length >= limit) break;
  }
  return [...exact, ...loose].slice(0, limit);
}
