import fc from "fast-check";
import { expect, test } from "vitest";
import { countOf, countWords, hitsOf, keyOf, lengthsOf, passageOf } from "../../../src/base/words/counts.js";
import { termsAmong, wordsIn } from "../../../src/base/words/lexicon.js";
import { stemsOf } from "../../../src/base/words/stems.js";
import { distinctTerms } from "../../../src/base/words/terms.js";

const PIECES = ["parse", "Parsing", "HTTP", "x", "_", "2", " ", ".", "\n", "é", "名前", "→", "𝒳", "a".repeat(70)];
const texts = fc.array(fc.constantFrom(...PIECES), { size: "medium" }).map((pieces) => pieces.join(""));

const hits = (counts, field, stem) =>
  Array.from(hitsOf(counts, keyOf(field, stem)), (hit) => [passageOf(hit), countOf(hit)]);

test("the lexicon gives the terms and stems that the patterns do", () => {
  const agrees = (text: string) => {
    expect(termsAmong(wordsIn(text))).toEqual(distinctTerms(text));
    const [counts, stems] = [countWords(text, []), stemsOf(text)];
    expect([...lengthsOf(counts)]).toEqual([stems.length]);
    for (const stem of stems)
      expect(hits(counts, "text", stem)).toEqual([[0, stems.filter((it) => it === stem).length]]);
  };
  fc.assert(fc.property(texts, agrees), { seed: 1 });
});

test("a text with more words than the lexicon holds loses none", () => {
  const text = Array.from({ length: 67_000 }, (_, n) => n).join(" ");
  expect(termsAmong(wordsIn(`${text} 66999 0`)).join(" ")).toBe(text);
  expect(termsAmong(wordsIn("0 again 0"))).toEqual(["0", "again"]);
});

test("a passage's counts add up over its stretches and the forms of a word, as far as a count goes", () => {
  const lift = { name: "liftLifts", kind: "function", line: 2, endLine: 2 };
  const counts = countWords(`crane ${"load ".repeat(200)}\ncrane\ncranes ${"loads ".repeat(200)}`, [lift]);
  expect(hits(counts, "text", "crane").join(" ")).toBe("0,2 1,1");
  expect(hits(counts, "text", "load")).toEqual([[0, 255]]);
  expect(hits(counts, "name", "lift")).toEqual([[1, 2]]);
  expect(hits(counts, "exact", "liftLifts")).toEqual([[1, 1]]);
  expect([...lengthsOf(counts)]).toEqual([402, 1]);
});
