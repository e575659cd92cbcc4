import fc from "fast-check";
import { expect, test } from "vitest";
import { corpusOf } from "../../../src/answers/rank/corpus.js";
import { rank } from "../../../src/answers/rank/rank.js";
import { readTask } from "../../../src/answers/rank/task.js";
import { View } from "../../../src/base/core/view.js";
import { tellingStems } from "../../../src/base/words/stems.js";
import { viewOf } from "../../support/memory-view.js";

const WORDS = ["order", "invoice", "parcel", "weight", "refund"];
const PATHS = ["cart/order.js", "cart/parcel.js", "bill/order.js", "refund.js", "test/order.test.js", "docs/parcel.md"];
const TASKS = ["the parcel weight of an order is wrong", "fix(cart): `refundOrder` fails in bill/order.js"];

const history = [...PATHS, "old/refund.js"].map((path, at) => {
  const subject = `Round the ${WORDS[at % WORDS.length]}`;
  return { commit: `c${at}`, subject, stems: tellingStems(subject).join(" "), paths: [path, PATHS[at % 2]] };
});

const sourceOf = (words: string[]) =>
  words.map((word) => `export function ${word}Order(${word}) {\n  return ${words.join(" + ")};\n}\n`).join("");

function rankingsOf(view: View) {
  return TASKS.map((task) => {
    const work = { history, reverted: new Set<string>(), dirty: [PATHS[1]], checkpoint: [] };
    const { files, precedents, fileCount } = rank(view, readTask(task), work);
    return {
      fileCount,
      files: files.map(({ document, score, signals }) => [document.file, score, signals]),
      precedents: precedents.map((it) => [it.commit, it.closeness, it.documents.map(({ file }) => file)]),
    };
  });
}

/** The same files with a base of their own, of which nothing is known yet. */
function copyOf(view: View): View {
  const read = (part: string) => (id: number) => view[part]({ factsId: id });
  const [text, facts, definitions, specifiers, wordCounts] = "text facts definitions specifiers wordCounts"
    .split(" ")
    .map(read);
  return new View([...view.files.values()], { text, facts, definitions, specifiers, wordCounts, postings: () => [] });
}

test("ranks as a new process would after every edit, addition, deletion and move", async () => {
  const path = fc.constantFrom(...PATHS);
  const words = fc.array(fc.constantFrom(...WORDS), { maxLength: 3 });
  const step = fc.tuple(fc.constantFrom("write", "write", "delete", "move", "back"), path, path, words);
  const views = [await viewOf(Object.fromEntries(PATHS.map((it, at) => [it, sourceOf(WORDS.slice(at % 4))])))];
  const corpora = [];
  const steps = fc.sample(step, { seed: 3, numRuns: 80 });
  // Without any source, tests and documents are what counts.
  steps.splice(60, 0, ...PATHS.slice(0, 4).map((it): (typeof steps)[number] => ["delete", it, it, []]));
  for (const [kind, from, to, names] of steps) {
    const last = views.at(-1);
    const moved = last.files.get(from);
    const edits = {
      write: { [from]: sourceOf(names) },
      delete: { [from]: null },
      move: moved ? { [from]: null, [to]: last.text(moved) } : {},
    }[kind];
    const view = edits ? await viewOf(edits, last) : (views.at(-4) ?? last);
    views.push(view);
    expect(rankingsOf(view), `${kind} ${from} ${to}`).toEqual(rankingsOf(copyOf(view)));
    corpora.push(corpusOf(view));
  }
  expect(new Set(corpora).size).toBeLessThan(10);
});

test("does not grow with the number of edits", async () => {
  let view = await viewOf({ "a.js": sourceOf(WORDS) });
  const [file] = view.files.values();
  for (let n = 0; n < 1000; n++) {
    view = view.with([`${n - 1}.js`, `${n}.js`], [{ ...file, path: `${n}.js` }]);
    expect(corpusOf(view).documents.length).toBeLessThan(200);
  }
});
