import { expect, test } from "vitest";
import { fn } from "../../support/repo.js";
import { overviewOf, SHOP } from "./support.js";

const body = (name: string, uses = "") => `export function ${name}() {\n${`  ${uses};\n`.repeat(60)}}\n`;

test("a tour goes from the documents and entry points down to what they use, and ends with tests", async () => {
  const { text } = await overviewOf({ ...SHOP, "README.md": "# Shop\n" }, { topic: "tour" });
  expect(text).toMatchInlineSnapshot(`
    "Read in this order: 7 files, 18 lines.
    1. documents:
      README.md  1 line  what it is and how it is used
    2. entry points:
      src/index.ts  1 line  the library shop
      src/cli.ts  2 lines  the command shop
    3. the core:
      src/cart/cart.ts  7 lines  used by src/index.ts and 1 more; defines Cart. "What a customer means to buy."
      src/money/index.ts  3 lines  used by cart.ts and 1 more; defines round
    4. outside the core:
      src/cart/line.ts  2 lines  no entry point leads to it; defines line
    5. tests:
      test/cart.test.ts  2 lines  tests cart.ts
    "
  `);
});

test("a shared helper is a foundation, and plugins are shown by one of them", async () => {
  const plugin = (name: string) => `import { clamp } from "../../utils.js";\n${body(name, "clamp()")}`;
  const { stops, passed } = await overviewOf(
    {
      "package.json": '{ "name": "app", "main": "src/index.ts" }',
      "src/index.ts": 'export { serve } from "./server.js";\n',
      "src/server.ts": `import { route } from "./router.js";\n${body("serve", "route()")}`,
      "src/router.ts": `import { clamp } from "./utils.js";\n${body("route", "clamp()")}`,
      "src/utils.ts": fn("clamp"),
      ...Object.fromEntries([..."abcde"].map((name) => [`src/plugins/${name}/index.ts`, plugin(name)])),
      "test/c.test.ts": 'import { c } from "../src/plugins/c/index.js";\nc();\n',
    },
    { topic: "tour" },
  );
  expect(stops.map(({ layer, path, why }) => `${layer} ${path}: ${why}`)).toEqual([
    "entry src/index.ts: the library app",
    "core src/server.ts: used by src/index.ts",
    "core src/router.ts: used by server.ts",
    "foundations src/utils.ts: used by 6 files",
    "extensions src/plugins/c/index.ts: one of 5 such files in src/plugins/",
  ]);
  expect(passed).toBe(4);
});

test("a folder's tour starts where the rest of the code enters it, and stays inside", async () => {
  const { stops } = await overviewOf(SHOP, { topic: "tour", path: "src/cart" });
  expect(stops[0]).toMatchObject({ path: "src/cart/cart.ts", layer: "entry", lines: 7, symbols: ["Cart"] });
  expect(stops.filter(({ layer }) => layer !== "tests").map(({ path }) => path)).toEqual([
    "src/cart/cart.ts",
    "src/cart/line.ts",
  ]);
});

test("files that use nothing of one another still have a tour", async () => {
  const { stops } = await overviewOf({ "a.py": "def a(): pass\n", "b.py": "def b(): pass\n" }, { topic: "tour" });
  expect(stops.map(({ path }) => path)).toEqual(["a.py", "b.py"]);
});
