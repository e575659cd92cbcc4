import { expect, test } from "vitest";
import { changesIn, withChanges } from "../../../src/knowledge/wiki/edits/changes.js";
import { marksOf, sealed, sealIn } from "../../../src/knowledge/wiki/edits/seal.js";
import { pageSetOf } from "../../../src/knowledge/wiki/page-set.js";
import { fileBody, fileHead } from "../../../src/knowledge/wiki/pages/file.js";
import { Writer } from "../../../src/knowledge/wiki/pages/writer.js";
import { usageByAsking } from "../../../src/knowledge/wiki/users.js";
import { viewOf } from "../../support/memory-view.js";
import { fn } from "../../support/repo.js";
import { docsIn, TWINS } from "./support.js";

/** The page of a file that has no history, memory or prose. */
async function pageOf(source: string): Promise<string> {
  const view = await viewOf({ "d.ts": source });
  const pageSet = pageSetOf(view);
  const history = { commitsOf: () => [], pastOf: () => ({ undone: [], latest: [], isCut: false }) };
  const page = pageSet.pageOf("d.ts");
  const writer = new Writer({ view, pageSet, usage: usageByAsking(pageSet.project), history, entries: [] }, page);
  writer.add('---\nof: "d.ts"\n---');
  fileHead(writer, page);
  fileBody(writer, page);
  return writer.text();
}

test.each([
  ["the first", (text) => text.replace("Deprecated.", "Use z instead."), ["Use z instead.", "Deprecated."]],
  ["the last", (text) => text.replace(/(.*)Deprecated\./s, "$1Use z instead."), ["Deprecated.", "Use z instead."]],
  [
    "what follows the last",
    (text) => text.replace(/.*Deprecated\./s, "$&\nNOTE"),
    ["Deprecated.", "Deprecated.", "NOTE"],
  ],
])("of lines that are alike, an edit of %s changes no other", async (_, change, docs) => {
  const page = await pageOf(TWINS);
  const file = change(sealed(page, marksOf(page)));
  const changes = changesIn(file, sealIn(file));
  expect(docsIn(withChanges(page, changes).text)).toEqual(docs);
  const later = await pageOf(`\n/** Deprecated. */\n${fn("w")}${TWINS}`);
  expect(docsIn(withChanges(later, changes).text)).toEqual(["Deprecated.", ...docs]);
});
