import { expect, test } from "vitest";
import { labelsOf, linesOf } from "../../../src/doors/dashboard/graph/labels.js";
import { SHOP, TAX } from "../../knowledge/wiki/support.js";
import { opened } from "../../support/library.js";
import { agentIn } from "../../support/mcp.js";
import { fn, indexedRepo, tempRepo } from "../../support/repo.js";

test("the map goes from modules to files to symbols, with heat and reverts", async () => {
  const repo = await indexedRepo({ ...SHOP, "src/money/deep/er/coin.ts": fn("coin") });
  repo.commit("Spare the free", { "src/money/tax.ts": TAX.replace("net * rate()", "net > 0 ? net * rate() : 0") });
  repo.commit("Lower the rate", { "src/money/format.ts": fn("shown") });
  repo.git("revert", "HEAD");
  const levels = [
    [],
    ["--path", "src/money"],
    ["--path", "src/money/tax.ts"],
    ["--path", "src/money", "--limit", "1"],
    ["--path", "lib"],
  ];
  expect(
    (await Promise.all(levels.map((flags) => repo.run("map", ...flags))))
      .map((it) => it.stdout || it.stderr)
      .join("\n"),
  ).toMatchInlineSnapshot(`
    "src/cart/  4 symbols, heat 0, 0 reverts  uses src/money/
    src/money/  3 symbols, heat 4, 1 revert
    src/money/deep/er/  1 symbol, heat 0, 0 reverts

    tax.ts  2 symbols, heat 4, 0 reverts
    deep/er/  1 symbol, heat 0, 0 reverts
    format.ts  1 symbol, heat 0, 1 revert  uses tax.ts

    addTax  3 lines, complexity 2  uses rate
    rate  3 lines, complexity 1

    tax.ts  2 symbols, heat 4, 0 reverts
    +2 smaller. Raise the limit.

    error: No indexed file is at lib.
    hint: Give a folder or a file from the repository's root.
    "
  `);
});

test("`review --diff` and `activity` show lines and answers, and no secret", async () => {
  const secret = `ghp_${"a1".repeat(18)}`;
  const repo = await indexedRepo({ "a.ts": fn("a") });
  repo.write({ "a.ts": `${fn("a")}const key = "${secret}";\n`, ".env": `KEY=${secret}\n` });
  expect((await repo.json("review", "--diff")).diffs).toEqual([
    { path: "a.ts", lines: ["@@ -1,1 +1,2 @@", " export function a() {}", '+const key = "[redacted]";'] },
  ]);

  const agent = await agentIn(repo);
  const { text } = await agent.call("symbol", { name: "a.ts" });
  await agent.call("symbol", { name: `../${secret}` });
  await agent.header();
  const { deliveries } = await repo.json("activity", "--match", "SYNAP_symbol");
  expect(deliveries).toMatchObject([
    { isError: true, input: '{"name":"../[redacted]"}' },
    { text, isError: false },
  ]);
  expect(JSON.stringify(deliveries)).not.toContain(secret);
  expect(await repo.ok("activity", deliveries[1].id)).toContain(text);
});

test("the map gives a file's text as the index has it, and says why it has none of a skipped one", async () => {
  const secret = `ghp_${"a1".repeat(18)}`;
  const repo = tempRepo({ "a.test.js": `\ufefftest("${secret}");\r\n\r\ngo();\r\n`, ".env": "A=1\n", "empty.js": "" });
  const synap = await opened(repo);
  expect(await synap.text("map", { path: "a.test.js" })).toContain("`--source` gives its text");
  expect(await synap.text("map", { path: "a.test.js", source: true })).toBe('1  test("[redacted]");\n2\n3  go();');
  expect((await synap.run("map", { path: "empty.js", source: true })).source).toEqual([]);
  await expect(synap.run("map", { path: ".env", source: true })).rejects.toMatchObject({
    hint: "It was skipped: secret file.",
  });
});

test("a long name keeps what tells it from the others, and is drawn whole", () => {
  const labels = (kind: string, ...names: string[]) => [
    ...labelsOf(names.map((label) => ({ id: label, label, kind }))).values(),
  ];
  const owner = "ReflectiveTypeAdapterFactory";
  expect(labels("symbol", owner, `${owner}.create`, `${owner}.Field.read`, `${owner}.Record.read`)).toEqual([
    owner,
    "create",
    "Field.read",
    "Record.read",
  ]);
  const base = "src/main/java/com/example";
  expect(labels("folder", `core/${base}/io`, `core/${base}/a/util`, `core/${base}/b/util`, "docs")).toEqual([
    "core/…/io/",
    "core/…/a/util/",
    "core/…/b/util/",
    "docs/",
  ]);
  expect(linesOf(`${owner}.getBoundFields`)).toEqual(["ReflectiveTypeAdapter", "Factory.getBoundFields"]);
});

test("the map lists the routes and links that have an end at a path, without those of tests alone", async () => {
  const app = (path: string) =>
    `import express from "express";\nconst app = express();\nfunction list() {}\napp.get("${path}", list);\n`;
  const repo = await indexedRepo({
    "api/app.js": app("/orders"),
    "api/app.test.js": app("/mock"),
    "web/load.js": 'export const load = () => fetch("/orders");\n',
    "jobs/db.js": "export const url = process.env.DB_URL;\n",
    "compose.yaml": "services:\n  jobs:\n    environment:\n      DB_URL: x\n",
  });
  expect(await repo.ok("map", "--links")).toMatchInlineSnapshot(`
    "route GET /orders  api/app.js#list  at api/app.js:4
        used at web/load.js:1
    environment variable DB_URL  at compose.yaml:4
        used at jobs/db.js:1
    "
  `);
  expect((await repo.json("map", "--links", "--path", "web")).links.keys).toMatchObject([{ key: "GET /orders" }]);
  expect((await repo.json("map")).edges).toMatchObject([{ from: "web", to: "api", keys: ["route GET /orders"] }]);
});
