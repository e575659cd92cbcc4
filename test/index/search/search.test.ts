import { expect, test } from "vitest";
import { termColumns } from "../../../src/base/db/packed-facts.js";
import { hasTerm } from "../../../src/base/words/terms.js";
import { search } from "../../../src/index/search/search.js";
import { viewOf } from "../../support/memory-view.js";

test("finds the same in a large view whether or not a common term is looked up", async () => {
  const small = await viewOf({
    "a.js": "export function parcelWeight() {}\n// The weight of a parcel.\n",
    "b.js": "export function parcelweight() {}\n",
    "c.js": "export function parcel() {}\n",
    "filler.js": "export {};\n",
  });
  const files = [...small.files.values()];
  const fillers = Array.from({ length: 4000 }, (_, at) => ({ ...files[3], path: `filler/${at}.js` }));
  const view = small.with(
    fillers.map(({ path }) => path),
    fillers,
  );
  const searched = (common: string) => {
    const asked = new Set<string>();
    const withTerms = (column: string, wanted: string[]) => {
      for (const term of wanted) asked.add(term);
      const termsIn = (file) => termColumns(view.text(file), view.definitions(file), [])[column].split(" ");
      return files.filter((file) => wanted.every((term) => hasTerm(termsIn(file), term))).map((it) => it.factsId);
    };
    const terms = { withTerms, countWith: (_, term: string, most: number) => (term === common ? most : 0) };
    const { results } = search({ view, terms, includes: () => true }, "parcel weight", "auto", 10);
    return { places: results.map(({ path, line }) => `${path}:${line}`), asked: [...asked] };
  };
  expect(searched("")).toEqual({ places: ["a.js:1", "a.js:2"], asked: ["parcel", "weight"] });
  expect(searched("weight")).toEqual({ places: ["a.js:1", "a.js:2"], asked: ["parcel"] });
});
