import { groupBy } from "../../src/base/core/collections.js";
import type { Facts } from "../../src/base/core/facts.js";
import { type FactsReader, View, type ViewFile } from "../../src/base/core/view.js";
import { countWords } from "../../src/base/words/counts.js";
import { extractFacts, postingsOf } from "../../src/index/lang/extract.js";
import { moduleKeyOf } from "../../src/index/lang/index.js";
import { fileLanguage, PARTLY_PARSED } from "../../src/index/sync/file-language.js";
import { asRead } from "../../src/index/sync/own-language.js";

const blobsOf = new WeakMap<View, { text: string; facts: Facts }[]>();
const readers = new WeakMap<View, FactsReader>();

/** The same files and facts, with nothing that was worked out for the view or for an earlier one. */
export const anew = (view: View): View =>
  new View(
    Array.from(view.files.values(), (file) => ({ ...file })),
    readers.get(view),
  );

/**
 * A view of these files with real facts, which pass through JSON as stored ones do. They may be edits to another such
 * view, in which null deletes a file.
 */
export async function viewOf(sources: Record<string, string | null>, base?: View): Promise<View> {
  const blobs = (base && blobsOf.get(base)) ?? [];
  const files: ViewFile[] = [];
  for (const [path, source] of Object.entries(sources)) {
    if (source === null) continue;
    const { language, text } = asRead(fileLanguage(path), source);
    const facts: Facts = JSON.parse(JSON.stringify(await extractFacts(language, text)));
    if (facts.unparsedLines) facts.provides = [...(facts.provides ?? []), PARTLY_PARSED];
    const factsId = blobs.push({ text, facts }) - 1;
    files.push({ path, blob: String(factsId), language, factsId, moduleKey: moduleKeyOf(path, fileLanguage(path)) });
  }
  const postings = groupBy(
    blobs.flatMap(({ facts }, id) => postingsOf(facts).map((name) => ({ name, id }))),
    ({ name }) => name,
  );
  const reader = {
    text: (id) => blobs[id].text,
    facts: (id) => blobs[id].facts,
    definitions: (id) => blobs[id].facts.definitions,
    specifiers: (id) => blobs[id].facts.specifiers,
    wordCounts: (id) => countWords(blobs[id].text, blobs[id].facts.definitions),
    postings: (name) => postings.get(name)?.map(({ id }) => id) ?? [],
  };
  const view = base ? base.with(Object.keys(sources), files, reader) : new View(files, reader);
  blobsOf.set(view, blobs);
  readers.set(view, reader);
  return view;
}
