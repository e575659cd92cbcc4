import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { extractFacts } from "../../../src/index/lang/extract.js";
import { LANGUAGE_IDS, languageById, languageOf } from "../../../src/index/lang/index.js";
import { Allowance } from "../../../src/index/lang/limits.js";
import { forgetTrees, parse, parserFor } from "../../../src/index/lang/parse.js";
import { readContracts } from "../../../src/index/lang/read-contracts.js";

const SAMPLES = new URL("samples/", import.meta.url);

// Test files share their process.
beforeAll(forgetTrees);
afterEach(() => {
  vi.restoreAllMocks();
  forgetTrees();
});

/** A language's parser, and for each of its parses whether that had an old tree. */
async function watched(id: string) {
  const language = await parserFor(languageById(id), await languageById(id).extractor());
  const spy = vi.spyOn(language.parser, "parse");
  const parses = () => spy.mock.calls.splice(0).map(([, old]) => (old ? "edited" : "whole"));
  return { language, parses };
}

const long = (name: string, count = 400) =>
  Array.from({ length: count }, (_, n) => `def ${name}${n}(a):\n    return ${name}(a)\n`).join("");

const copied = (node) => [node.type, node.role, node.start, node.end, node.children.map(copied)];

const EDITS: ((lines: string[], at: number, other: number) => unknown)[] = [
  (lines, at, other) => lines.splice(at, 1 + (other % 3)),
  (lines, at, other) => lines.splice(at, 0, ...lines.slice(other, other + 2)),
  (lines, at) => lines.splice(at, 1, `    ${lines[at]}`),
  (lines, at) => lines.splice(at, 1, lines[at].trimStart()),
  (lines, at) => lines.splice(at, 2, lines.slice(at, at + 2).join(" ")),
  (lines, at) => lines.splice(at, 1, lines[at].replace(/\b[a-z]\w*/, "é𝒳")),
  (lines, at, other) => lines.splice(at, 1, lines[at] + ["(", "}", '"', "`", "/*", " // a", " # a", "\\"][other % 8]),
  (lines, _, other) => lines.push(lines[other]),
];

const extractors = await Promise.all(LANGUAGE_IDS.map((id) => languageById(id).extractor()));
const editable = readdirSync(SAMPLES)
  .map((name) => [languageOf(name), name])
  .filter(([id]) => extractors[LANGUAGE_IDS.indexOf(id)]?.isEditable && !languageById(id).grammar);

test.each(editable)("%s: after any edits, the syntax tree is that of a first parse", async (id, name) => {
  const { language, parses } = await watched(id);
  // Trees are kept by parser, and this one's are never edited.
  const parser = new language.parser.constructor().setLanguage(language.parser.language);
  const fresh = { ...language, parser, extractor: { ...language.extractor, isEditable: false } };
  const read = (by, text: string) => JSON.stringify(parse(by, text), (key, it) => (key === "root" ? copied(it) : it));
  const sample = readFileSync(new URL(name, SAMPLES), "utf8");
  let text = sample.repeat(Math.ceil(9000 / sample.length));
  parse(language, text);
  const edits = fc.tuple(fc.constantFrom(...EDITS), fc.noBias(fc.nat()), fc.noBias(fc.nat()));
  let reused = 0;
  for (const [edit, at, other] of fc.sample(edits, { seed: 1, numRuns: 12 })) {
    const lines = text.split("\n");
    edit(lines, at % lines.length, other % lines.length);
    const edited = lines.join("\n");
    parses();
    expect(read(language, edited)).toBe(read(fresh, edited));
    if (parses().includes("whole")) continue;
    text = edited;
    reused++;
  }
  expect(reused).toBeGreaterThan(2);
});

test("an edited text has the facts of a first parse, and is not parsed again for its contracts", async () => {
  const { parses } = await watched("python");
  const edited = `${long("f")}def added(b): f0(b)\n`;
  const expected = await extractFacts("python", edited);
  forgetTrees();
  await extractFacts("python", long("f"));
  await extractFacts("python", long("other"));
  expect(parses()).toEqual(["whole", "whole", "whole"]);

  expect(await extractFacts("python", edited)).toEqual(expected);
  expect((await readContracts("python", edited)).declared.at(-1).name).toBe("added");
  expect(parses()).toEqual(["edited"]);
});

test("a text with an error is parsed from nothing, and its mending from the last sound tree", async () => {
  const { language, parses } = await watched("python");
  parse(language, long("f"));
  parses();
  expect(parse(language, `${long("f")}def broken(:\n`).errors).not.toEqual([]);
  expect(parses().slice(0, 2)).toEqual(["edited", "whole"]);
  expect(parse(language, `${long("f")}def mended(): pass\n`).errors).toEqual([]);
  expect(parses()).toEqual(["edited"]);
});

test("an edit that leaves little of the allowance does not count", async () => {
  const { language, parses } = await watched("python");
  parse(language, long("f"));
  vi.spyOn(Allowance.prototype, "isAmple", "get").mockReturnValue(false);
  parse(language, `${long("f")}x = 1\n`);
  expect(parses()).toEqual(["whole", "edited", "whole"]);
});

test("an allowance goes on from the work of an earlier one", () => {
  const earlier = new Allowance("");
  while (earlier.isAmple) earlier.step(false);
  expect(earlier.isSpent).toBe(false);
  expect(new Allowance("", earlier).isAmple).toBe(false);
});

test("only so many trees are kept, and only so much text", async () => {
  const { language, parses } = await watched("python");
  const comment = (letter: string) => `# ${letter.repeat(600_000)}\n`;
  for (const others of [Array.from({ length: 16 }, (_, n) => `x = ${n}\n`), [comment("a"), comment("b")]]) {
    for (const text of ["first = 1\n", ...others]) parse(language, text);
    parses();
    parse(language, others.at(-1));
    expect(parses()).toEqual([]);
    parse(language, "first = 1\n");
    expect(parses()).toEqual(["whole"]);
  }
});
