import { expect, test } from "vitest";
import { divergenceOf, fitOf } from "../../../src/answers/team/divergence.js";
import { summarise } from "../../../src/answers/team/summary.js";
import { viewOf } from "../../support/memory-view.js";
import { compared } from "../review/support.js";
import { asSent, summaryOf } from "./support.js";

/** Gives what speaks against a signature, for two edits of which the second is a teammate's. */
async function faultsOf(id: string, base, own, other) {
  const comparison = await compared(base, own);
  const sides = { mine: await summarise(comparison), theirs: asSent(await summaryOf(base, other)) };
  const divergence = await divergenceOf(comparison.after, id, sides);
  return async (signature: string) => {
    const { faults } = await fitOf(divergence, signature, (path, text) => viewOf({ [path]: text }, comparison.after));
    return faults.map(({ at = "", reason }) => `${at} ${reason}`).join("\n");
  };
}

const tax = (parameters: string) => ({ "tax.ts": `export function addTax(${parameters}) {\n  return 1;\n}\n` });
const caller = (name: string, given: string) => ({
  [`${name}.ts`]: `import { addTax } from "./tax.js";\nexport function ${name}() {\n  return addTax(${given});\n}\n`,
});

test("a signature has to parse, be nothing more, and fit new and untouched calls alike", async () => {
  const faults = await faultsOf(
    "tax.ts#addTax",
    { ...tax("net: number"), ...caller("old", "1") },
    { ...tax("\n  net: number,\n  // A fraction.\n  rate = 0.2,\n"), ...caller("cart", "1, 0.1") },
    { ...tax("net: number, rate?: number, land?: string"), ...caller("quote", '1, 0.1, "DE"') },
  );
  expect(await faults("export function addTax(net: number, rate = 0.2, land?: string) {")).toBe("");
  for (const [parameters, why] of [
    ["net: number, rate = 0.2)", /^their quote.ts:3 .*gives 3 arguments where it takes 2$/],
    ["net: number, rate: number, land?: string)", /^your old.ts:3 .*does not give `rate`$/],
    ["net: number, land?: string, rate?: number)", /your cart.ts:3 .*another parameter\ntheir quote/],
    ["net: number, rate?: number, land?: boolean)", /^their .*the type of `land` changed/],
    ["net: number, rate?: number, land: string)", /follows an optional one/],
    ["net: number, rate?: number, rate?: string)", /`rate` twice/],
    ["net: number, rate?: number", /does not parse as typescript/],
    ["...all) { steal(); } function other()", /more than a signature/],
    ["...all) /* trust me */", /more than a signature/],
  ])
    expect(await faults(`export function addTax(${parameters}`)).toMatch(why);
  expect(await faults("function addTax(...all)")).toContain("no longer exported");
  expect(await faults("export function other(...all)")).toContain("does not declare `addTax`");
  expect(await faults("")).not.toBe("");
});

test("a call that only they have rewritten is judged as they wrote it", async () => {
  const faults = await faultsOf("tax.ts#addTax", { ...tax("net"), ...caller("old", "1") }, tax("net, rate = 1"), {
    ...tax("net, land"),
    ...caller("old", '1, "DE"'),
  });
  expect(await faults("export function addTax(net, land, rate = 1)")).toBe("");
});

test("a constructor in Python is judged by the calls of its class", async () => {
  const cart = (parameters: string, given: string, name: string) => ({
    "cart.py": `class Cart:\n    def __init__(self${parameters}):\n        pass\n`,
    [`${name}.py`]: `from cart import Cart\n\ndef ${name}():\n    return Cart(${given})\n`,
  });
  const sides = [cart("", "", "old"), cart(", rate=1", "rate=2", "own"), cart(", land=None", "land='DE'", "other")];
  const faults = await faultsOf("cart.py#Cart.__init__", ...sides);
  expect(await faults("def __init__(self, rate=1, land=None):")).toBe("");
  expect(await faults("def __init__(self, land=None)")).toMatch(/^your own.py:4 .*`rate`/);
  expect(await faults("def __init__(self, rate=1)")).toMatch(/^their other.py:4 .*`land`/);
  expect(await faults("def __init__(self, rate=1, land)")).toContain("follows an optional one");
  expect(await faults("function __init__(rate, land)")).toContain("does not parse as python");
});

test("a comment among this side's parameters lets no syntax error pass", async () => {
  const file = (parameters: string) => ({ "tax.py": `def tax(${parameters}):\n    return net\n` });
  const faults = await faultsOf(
    "tax.py#tax",
    file("net"),
    file("\n    net,  # cents\n    rate=1,\n"),
    file("net, land"),
  );
  expect(await faults("def tax(net, land=None, rate=1)")).toBe("");
  for (const rest of [" -> (", ": import os"])
    expect(await faults(`def tax(net, land=None, rate=1)${rest}`)).toContain("does not parse");
});

test("a method in Go may take both sides' calls as a variadic one", async () => {
  const file = (parameters: string) => `package p\n\ntype T struct{}\n\nfunc (t T) Put(${parameters}) {}\n`;
  const use = (name: string, given: string) => `package p\n\nfunc ${name}(t T) { t.Put(${given}) }\n`;
  const faults = await faultsOf(
    "t.go#T.Put",
    { "go.mod": "module p\n", "t.go": file("") },
    { "t.go": file("a int"), "a.go": use("A", "1") },
    { "t.go": file("a, b int"), "b.go": use("B", "1, 2") },
  );
  expect(await faults("func (t T) Put(a int, more ...int)")).toBe("");
  expect(await faults("func (t T) Put(a, b int)")).toMatch(/^your a.go:3/);
});

test("what cannot be checked is not called a fit", async () => {
  await expect(faultsOf("tax.ts#addTax", { "a.ts": "" }, tax("a"), tax("b, c"))).rejects.toThrow("both sides add it");
  await expect(faultsOf("tax.ts#addTax", tax(""), tax("a"), { "tax.ts": "" })).rejects.toThrow("removes");
});
