import { expect } from "vitest";
import type { View } from "../../../src/base/core/view.js";
import { overview } from "../../../src/engine/ops/code/overview.js";
import { callOn } from "../../support/memory-call.js";
import { viewOf } from "../../support/memory-view.js";
import { type Files, fn } from "../../support/repo.js";

export const TOPICS = ["map", "api", "routes", "deps", "hotspots", "unused", "security", "tour", "untested"];

export const SHOP: Files = {
  "package.json": JSON.stringify({
    name: "shop",
    description: "Sells things",
    bin: { shop: "dist/cli.js" },
    exports: { ".": "./dist/index.js", "./money": "./dist/money/index.js" },
    scripts: { test: "vitest run" },
  }),
  "src/cli.ts": 'import { Cart } from "./cart/cart.js";\nnew Cart().total();\n',
  "src/index.ts": 'export { Cart } from "./cart/cart.js";\n',
  "src/cart/cart.ts": `import { round } from "../money/index.js";
/** What a customer means to buy. It is never saved. */
export class Cart {
  total() {
    return round(1);
  }
}
`,
  "src/cart/line.ts": 'import { round } from "../money/index.js";\nexport const line = () => round(2);\n',
  "src/money/index.ts": "export function round(n: number) {\n  return n;\n}\n",
  "test/cart.test.ts": 'import { Cart } from "../src/index.js";\nnew Cart();\n',
  "examples/demo.ts": fn("demo"),
};

/** The operation's answer for a view in memory. History, and files that are masked or skipped, need a repository. */
export async function overviewOf(files: Files | View, input: object = {}) {
  const view = "withFacts" in files ? files : await viewOf(files);
  const { data, text } = await overview.prepare(input)(callOn(view));
  return { ...data, text: `${text()}\n` };
}

/** In each case, exactly the symbols with `dead` in their names must be listed. */
export function expectOnlyDead(all: { id: string; name: string }[], unused: { id: string }[]): void {
  const dead = all.filter(({ name }) => /dead/i.test(name)).map(({ id }) => id);
  expect(dead).not.toEqual([]);
  expect(unused.map(({ id }) => id).sort()).toEqual(dead.sort());
}
