import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unpackSites } from "../../../src/base/core/sites.js";
import { checkGrammar, extractFacts } from "../../../src/index/lang/extract.js";
import { LANGUAGE_IDS, languageOf } from "../../../src/index/lang/index.js";

const samples = readdirSync(new URL("samples", import.meta.url))
  .filter((name) => languageOf(name))
  .map((name) => ({
    name,
    language: languageOf(name) as string,
    text: readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8"),
  }));

const namesIn = async (language: string, text: string) =>
  (await extractFacts(language, text)).definitions.map((definition) => definition.qualifiedName);

test.each(LANGUAGE_IDS)("%s has a working grammar and a sample", async (language) => {
  await checkGrammar(language);
  expect(samples.map((sample) => sample.language)).toContain(language);
});

test.each(samples)("annotates $name", async ({ name, language, text }) => {
  const { definitions } = await extractFacts(language, text);
  const annotated = text
    .split("\n")
    .flatMap((source, index) => [
      source,
      ...definitions
        .filter(({ line }) => line === index + 1)
        .map(({ exported, kind, qualifiedName, endLine, signature, doc }) =>
          [
            `  ^ ${exported ? "exported " : ""}${kind} ${qualifiedName} to ${endLine}`,
            signature,
            ...(doc ? [doc] : []),
          ].join(" | "),
        ),
    ]);
  await expect(annotated.join("\n")).toMatchFileSnapshot(`samples/${name}.txt`);
});

test.each(samples)("gives sound facts for $name with any stretch cut out", ({ language, text }) =>
  fc.assert(
    fc.asyncProperty(fc.nat(text.length), fc.nat(40), async (start, length) => {
      const names = await namesIn(language, text.slice(0, start) + text.slice(start + length));
      expect(new Set(names).size).toBe(names.length);
    }),
    { seed: 1, numRuns: 60 },
  ),
);

test.each([
  ["typescript", "function a() {}\nclass B { m( {\nfunction c() {}\ntype D = 1\n", ["a", "c", "D"]],
  ["python", "def a(): pass\nx = f(1,\ndef c(): pass\nclass D: pass\n", ["a", "c", "D"]],
])("%s keeps the declarations after a syntax error", async (language, text, names) => {
  expect(await namesIn(language, text)).toEqual(expect.arrayContaining(names));
  expect((await extractFacts(language, text)).errorLines).toEqual([2]);
});

test.each([
  ["typescript", "function f(a) { if (a && b) for (;;) {} function g() { return a ? 1 : 2; } }\nfunction h() {}"],
  ["python", "def f(a):\n  def g(): return 1 if a else 2\n  if a and b:\n    while a: pass\ndef h(): pass"],
])("%s counts a branch towards the innermost definition", async (language, text) => {
  const { definitions } = await extractFacts(language, text);
  expect(definitions.map(({ complexity }) => complexity)).toEqual([4, 2, undefined]);
});

test.each([
  [
    "typescript",
    'export type * from "./a";\ninterface A<in out T> {\n  <X>(x: X): B<X>\n\n  // Two.\n  <Y>(y: Y): Y\n}\n',
  ],
  [
    "typescript",
    'interface A<\n  /** Why. */\n  out T> {}\nlet a: import("./a").B<A>;\nload<typeof import("./a")>(\n  a,\n);\n',
  ],
  ["javascript", 'const A = () => <div class="a" />;\n'],
  ["markdown", "# A"],
])("reads the %s that the grammar lacks", async (language, text) => {
  expect(await extractFacts(language, text)).toMatchObject({ errorLines: [] });
  expect(await namesIn(language, text)).toContain("A");
});

test.each(["javascript", "python"])("%s keeps every call in a very long chain", async (language) => {
  const calls = Array.from({ length: 10_000 }, (_, n) => `f${n}()`);
  for (const operator of [" + ", "."]) {
    const { sites } = await extractFacts(language, `x = (${calls.join(`\n${operator}`)})\n`);
    expect(unpackSites(sites).filter(({ kind }) => kind === "calls")).toHaveLength(calls.length);
  }
});

test.each([
  ["a route that looks like a comment's start", "/**\n * Why.\n *\n * app.use('/api/*', f)\n */\nfunction f(a) {}"],
  ["a linter's directive", "/** Why. */\n// eslint-disable-next-line no-any\nfunction f(a) {}"],
  ["a comment among the parameters", "// Why.\nfunction f(\n  // Not this.\n  a,\n) {}"],
])("a doc and a signature are not misled by %s", async (_, text) => {
  const { definitions } = await extractFacts("typescript", text);
  expect(definitions).toMatchObject([{ doc: "Why.", signature: "function f(a)" }]);
});
