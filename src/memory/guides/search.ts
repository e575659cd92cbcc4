import { firstOfEach, increase, sortedBy } from "../../base/core/collections.js";
import { oneLine } from "../../base/core/text.js";
import { parseQuery, Searched } from "../../base/words/query.js";
import type { Recalled } from "../entries/recall/recalled.js";
import type { Guide } from "./guide.js";
import { quotationOf } from "./quotation.js";

/** A title that matches makes every paragraph below it match. */
const MOST_BY_TITLE = 1;
/** Past these, a guide's paragraphs come after those of all others. */
const FIRST_OF_EACH = 2;
/** The part of a record that says what was decided. */
const DECISION = /^decision(?: outcome)?$/i;

/** The paragraphs that have most of a query's words, in themselves or in their headings, best first. */
export function searchGuides(guides: readonly Guide[], query: string, limit: number) {
  const words = parseQuery(query);
  const all = guides.flatMap((guide) =>
    guide.paragraphs.flatMap((paragraph) => {
      if (paragraph.kind === "heading") return [];
      const [own, above] = [new Searched(paragraph.text), new Searched(`${guide.title ?? ""} ${paragraph.heading}`)];
      return { guide, paragraph, shares: words.map((isIn): number => (isIn(own) ? 1 : isIn(above) ? 0.6 : 0)) };
    }),
  );
  // A rare word says more than a common one.
  const rarities = words.map((_, at) => Math.log(1 + all.length / (1 + all.filter((it) => it.shares[at]).length)));
  const enough = all.filter(({ shares }) => shares.filter(Boolean).length >= Math.max(1, words.length * 0.6));
  const ranked = sortedBy(enough, ({ guide, paragraph, shares }) => {
    const score = shares.reduce((sum, share, at) => sum + share * (rarities[at] ?? 0), 0);
    const ofPart = DECISION.test(paragraph.heading) ? 1.8 : paragraph.kind === "code" ? 0.6 : 1;
    return [-score * ofPart * (guide.status?.force === "ended" ? 0.5 : 1)];
  });
  const seen = new Map<string, number>();
  const found = firstOfEach(ranked, ({ paragraph }) => oneLine(paragraph.text)).filter(
    ({ guide, shares }) => increase(seen, guide.path) <= MOST_BY_TITLE || shares.includes(1),
  );
  const taken = new Map<string, number>();
  const varied = sortedBy(found, ({ guide }) => [increase(taken, guide.path) > FIRST_OF_EACH]);
  const results = varied.slice(0, limit).map(({ guide, paragraph }): Recalled => {
    const sought = query
      .split(/\s+/)
      .find((it) => it.length > 3 && paragraph.text.toLowerCase().includes(it.toLowerCase()));
    return quotationOf(guide, paragraph, sought);
  });
  return { results, omitted: found.length - results.length };
}

/** For a question with no words: what each guide decides or begins with. */
export function listGuides(guides: readonly Guide[], limit: number) {
  const openings = guides.flatMap((guide) => {
    const said = guide.paragraphs.filter(({ kind }) => kind !== "heading");
    const paragraph = said.find(({ heading }) => DECISION.test(heading)) ?? said[0];
    return paragraph ? { guide, paragraph } : [];
  });
  const results = openings.slice(0, limit).map(({ guide, paragraph }) => quotationOf(guide, paragraph));
  return { results, omitted: openings.length - results.length };
}
