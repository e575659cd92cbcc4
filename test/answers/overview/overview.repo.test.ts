import { describe, expect, test } from "vitest";
import { countTokens } from "../../../src/base/tokens/tokens.js";
import { agentIn } from "../../support/mcp.js";
import { type Files, fn, indexedRepo } from "../../support/repo.js";
import { expectOnlyDead, SHOP, TOPICS } from "./support.js";

test("the map tells a newcomer where to start", async () => {
  const repo = await indexedRepo(SHOP);
  expect(await repo.synap("overview")).toMatchInlineSnapshot(`
    "shop: "Sells things" (package.json)
    files: typescript 7
    entry points:
      command shop  src/cli.ts:1
      library shop  src/index.ts:1
      subpaths: shop/money
    modules (→ what they use):
      src/cart/  2 files, 3 symbols → money
      src/money/  1 file, 1 symbol
      src/  2 files, 0 symbols → cart
    central symbols (files that use each):
      class Cart  src/cart/cart.ts:3-7 (2)  What a customer means to buy.
      function round  src/money/index.ts:1-3 (2)
    run tests: \`npm test\` (vitest run)
    test files: test/ 1
    other code: examples/ 1
    [exit 0]"
  `);
  expect(await repo.json("overview", ".")).toMatchObject({
    topic: "map",
    languages: [{ language: "typescript", files: 7 }],
    tests: { commands: [{ command: "npm test", folder: "." }] },
  });
});

test("it follows edits that are not committed, and survives a broken manifest", async () => {
  const repo = await indexedRepo(SHOP);
  repo.write({
    "package.json": '{"name": "sh',
    "README.md": "# Shop\n\n[![ci](a)](b)\n\nShop is a **small** store.\n",
  });
  expect(await repo.ok("overview")).toContain('"Shop is a small store." (README.md)');
});

test("an agent gets the same answer as a person", async () => {
  const repo = await indexedRepo(SHOP);
  const { text } = await (await agentIn(repo)).call("overview", { topic: "api" });
  expect(text).toMatch(/^\[synap\] main/);
  expect(text).toContain((await repo.ok("overview", "api")).trimEnd());
});

describe("bad input", () => {
  test("gets a near match, the list, or what to do", async () => {
    const repo = await indexedRepo(SHOP);
    const inputs = [
      ["hotspts"],
      ["cycles"],
      ["constructor"],
      ["--path", "src/cli.ts"],
      ["--path", "gone"],
      ["--path", ".."],
    ];
    expect(await repo.ok("overview", "tour", "src")).toBe(await repo.ok("overview", "tour", "--path", "src"));
    const answers = await Promise.all(inputs.map((input) => repo.synap("overview", ...input)));
    expect(answers.join("\n")).toMatchInlineSnapshot(`
      "error: There is no topic "hotspts".
      hint: Did you mean hotspots? The topics are map, api, routes, deps, hotspots, unused, security, tour, licences, untested, and the wiki's pages.
      [exit 2]
      error: There is no topic "cycles".
      hint: Did you mean deps? The topics are map, api, routes, deps, hotspots, unused, security, tour, licences, untested, and the wiki's pages.
      [exit 2]
      error: There is no topic "constructor".
      hint: The topics are map, api, routes, deps, hotspots, unused, security, tour, licences, untested, and the wiki's pages.
      [exit 2]
      error: src/cli.ts is a file, not a folder.
      hint: Ask \`symbol\` for a file's outline.
      [exit 2]
      error: No indexed file is in gone.
      hint: Give a folder from the repository's root.
      [exit 2]
      error: .. is outside this worktree.
      hint: Give a path from the repository's root.
      [exit 2]"
    `);
  });

  test("an empty repository gets a plain answer", async () => {
    const repo = await indexedRepo();
    for (const topic of TOPICS) {
      expect(await repo.ok("overview", topic)).toBe("This repository has no code in a language that Synap parses.\n");
    }
    expect(await repo.ok("overview", "licenses")).toMatch(/^No dependencies are declared/);
    expect(await repo.json("overview", "api")).toMatchObject({ files: 0, symbols: [] });
  });

  test("code that was never committed is mapped, and has no hotspots", async () => {
    const repo = await indexedRepo();
    repo.write(SHOP);
    expect(await repo.ok("overview")).toContain("command shop  src/cli.ts:1");
    expect(await repo.ok("overview", "hotspots")).toBe("There are no commits to count changes in.\n");
  });
});

test("hotspots multiply changes by branches, and follow a file that was moved", async () => {
  const branching = (name: string, branches: number, edit = 0) =>
    `export function ${name}(n: number) {\n${"  if (n) n++;\n".repeat(branches)}  return ${edit};\n}\n`;
  const repo = await indexedRepo({ "still.ts": branching("still", 5), "old.ts": branching("busy", 2) });
  for (const edit of [1, 2]) {
    repo.commit("Edit", {
      "old.ts": branching("busy", 2, edit),
      "flat.ts": branching("flat", 0, edit),
      "a.test.ts": branching("check", 9, edit),
    });
  }
  repo.git("mv", "old.ts", "busy.ts");
  repo.commit("Move");
  expect(await repo.ok("overview", "hotspots")).toMatchInlineSnapshot(`
    "hotspots in the last 4 commits (changes × complexity, then the most complex symbols):
      busy.ts  4 × 3  busy :1-5 (3)
      still.ts  1 × 6  still :1-8 (6)
    "
  `);

  repo.git("clone", "-q", "--depth", "2", `file://${repo.root}`, "../shallow");
  const shallow = repo.at("..", "shallow");
  await shallow.ok("init");
  expect((await shallow.json("overview", "hotspots")).hotspots).toMatchObject([{ path: "busy.ts", churn: 1 }]);
});

test("the text of `unused` is longest first, counts what was spared, and follows edits", async () => {
  const repo = await indexedRepo({
    "a.ts": `${fn("offered")}function short() {}\nfunction long() {\n  function part() {}\n  long();\n}\n`,
    "b.ts": "export {};\nfunction broken() {}\nconst = ;\n",
  });
  expect(await repo.ok("overview", "unused")).toMatchInlineSnapshot(`
    "unused (named nowhere else, even in strings):
      function long  a.ts:3-6
      function short  a.ts:2
    Not listed, though nothing names them: 1 that may be public API, 1 in files parsed only in part.
    "
  `);
  repo.write({ "page.html": '<a onclick="short(); long(); part()">' });
  expect(await repo.ok("overview", "unused")).toContain("No symbol is sure to be unused.");
});

test("every topic keeps to its budget, and says what it cut", async () => {
  const module = (n: number) => `import { exec } from "node:child_process";
export function run${n}(a: string) { if (a) exec(a); }
function idle${n}() {}
app.get("/m${n}", handle);
`;
  const repo = await indexedRepo(Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`m${n}/a.ts`, module(n)])));
  for (const topic of TOPICS) {
    const text = await repo.ok("overview", topic, "--budget", "150");
    expect(countTokens(text.trimEnd()), topic).toBeLessThanOrEqual(150);
    expect(text, topic).toMatch(/\+\d+ more|Not on the tour/);
  }
  expect((await repo.json("overview", "unused", "--budget", "150")).symbols).toHaveLength(60);
});

async function checkUnused(files: Files) {
  const repo = await indexedRepo(files);
  expectOnlyDead(await repo.exported("symbol"), (await repo.json("overview", "unused")).symbols);
}

test("`unused` finds a name in a value that the index masks", async () => {
  const files = { "a.py": "def _load_key9(): ...\ndef _dead(): ...\n", "app.ini": "secret_key = a._load_key9\n" };
  await checkUnused(files);
});

test("`unused` in Go: interfaces, `init`, directives and generated callers", () =>
  checkUnused({
    "go.mod": "module example.test/kit\n",
    "kit.go": `package kit

type Box struct{}

func Offered() Box { return Box{} }
func (Box) String() string { return "" }
func (Box) dead() {}
func deadToo() {}
func init() {}
func helper() {}

//go:linkname linked
func linked() {}
`,
    "parser.go": "// Code generated by goyacc. DO NOT EDIT.\npackage kit\n\nfunc parse() { helper() }\n",
    "internal/store/store.go": "package store\n\nfunc Dead() {}\n",
    "cmd/kit/main.go": "package main\n\nfunc main() {}\n",
  }));
