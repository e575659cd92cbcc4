import { escapeRegex } from "../../base/core/text.js";
import { distinctTerms, hasTerm, termsOf } from "../../base/words/terms.js";
import { candidates, type Hit, inReadingOrder, type SearchArea } from "./area.js";
import { lineHit, matchingLines } from "./lines.js";

/** Up to `limit` lines that have every part of the query. Lines that spell it as typed come first. */
export function searchText(scope: SearchArea, query: string, limit: number): Hit[] {
  const wanted = termsOf(query);
  const phrase = query.toLowerCase();
  const patternOf = (text: string, flags: string) => new RegExp(escapeRegex(text), flags);
  const [longest = query, ...others] = wanted.toSorted((a, b) => b.length - a.length);
  const [withLongest, asTyped] = [patternOf(longest, "gi"), patternOf(query, "gi")];
  const withOthers = others.map((term) => patternOf(term, "i"));

  const exact: Hit[] = [];
  const loose: Hit[] = [];
  const hitsFor = (line: string) => (line.toLowerCase().includes(phrase) ? exact : loose);
  const isHit = (line: string) => {
    if (!withOthers.every((pattern) => pattern.test(line)) || hitsFor(line).length >= limit) return false;
    const terms = distinctTerms(line);
    return wanted.every((term) => hasTerm(terms, term));
  };
  for (const file of inReadingOrder(candidates(scope, "text", wanted))) {
    // With enough lines, only one that spells the query can still take a place.
    const pattern = exact.length + loose.length >= limit ? asTyped : withLongest;
    for (const { line, text } of matchingLines(scope.view.text(file), pattern, isHit)) {
      hitsFor(text).push(lineHit(file.path, { line, text, column: text.search(withLongest) }));
    }
    if (exact.length >= limit) break;
  }
  return [...exact, ...loose].slice(0, limit);
}
