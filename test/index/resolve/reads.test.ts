import { expect, test } from "vitest";
import { Graph } from "../../../src/index/graph/graph.js";
import { anew, viewOf } from "../../support/memory-view.js";
import { answersIn } from "../../support/survival.js";

const tax = (body: string, returns = "Rate", more = "") =>
  `export class Rate { of() {} }\nexport class Flat { of() {} }\n${more}` +
  `export function rate(): ${returns} { ${body} }\nexport function other() {}\n`;

const SOURCES = {
  "src/tax.ts": tax(""),
  "src/cart.ts": 'import { rate } from "@/tax";\nexport const total = () => rate().of();\n',
  "src/till.ts": 'import { other } from "./tax.js";\nother();\n',
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
};

/** The files whose edges are the very ones that were found before the edit. */
async function keptAfter(edits: Record<string, string | null>) {
  const before = await viewOf(SOURCES);
  const paths = Object.keys(SOURCES).filter((path) => path.endsWith(".ts"));
  const found = paths.map((path) => new Graph(before).resolver.edgesFrom(path));
  answersIn(before);
  const after = await viewOf(edits, before);
  const kept = paths.filter((path, at) => new Graph(after).resolver.edgesFrom(path) === found[at]);
  expect(answersIn(after)).toEqual(answersIn(anew(after)));
  return kept;
}

test.each([
  ["an edit inside a body", { "src/tax.ts": tax("\nother();\nconst it = { a: new Flat() };\n") }, ["cart", "till"]],
  ["a new function", { "src/tax.ts": tax("", "Rate", "export function first() {}\n") }, ["cart", "till"]],
  ["another return type", { "src/tax.ts": tax("", "Flat") }, ["till"]],
  ["a new file that nothing imports", { "src/new.ts": "export {};\n" }, ["tax", "cart", "till"]],
  [
    "a subclass elsewhere",
    { "src/sub.ts": 'import { Rate } from "./tax";\nclass S extends Rate { of() {} }' },
    ["tax", "till"],
  ],
  ["an alias that is gone", { "tsconfig.json": "{}" }, ["tax", "till"]],
  ["a deleted file", { "src/tax.ts": null }, []],
])("%s leaves the edges that did not read it", async (_, edits, kept) => {
  expect(await keptAfter(edits)).toEqual(kept.map((name) => `src/${name}.ts`));
});

test("recorded reads are plain text, and tell a graph with no past whether a result still holds", async () => {
  const view = await viewOf(SOURCES);
  const graph = new Graph(view);
  const reads = JSON.parse(JSON.stringify(graph.recorded(() => graph.resolver.edgesFrom("src/cart.ts")).reads));
  const holdAfter = async (text: string) => {
    const later = new Graph(anew(await viewOf({ "src/tax.ts": text }, view)));
    return reads.every(([question, answer]) =>
      later.modules.questions.holds({ question: JSON.parse(question), answer }),
    );
  };
  expect(await holdAfter(tax("other();"))).toBe(true);
  expect(await holdAfter(tax("", "Flat"))).toBe(false);
});

test("an edit resolves no other file's imports again", async () => {
  const before = await viewOf(SOURCES);
  expect(new Graph(before).resolver.importersOf("src/tax.ts")).toEqual(["src/cart.ts", "src/till.ts"]);
  const after = await viewOf({ "src/till.ts": 'import "./cart.js";\n' }, before);
  const [read, specifiers] = [[], after.specifiers.bind(after)];
  after.specifiers = (file) => read.push(file.path) && specifiers(file);
  expect(new Graph(after).resolver.importersOf("src/tax.ts")).toEqual(["src/cart.ts"]);
  expect(read).toEqual(["src/till.ts"]);
});
