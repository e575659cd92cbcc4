import { expect, test } from "vitest";
import { indexedRepo } from "../../support/repo.js";
import { commandsIn, faultsInSarif, NEEDS_RATE, SHOP, sarifRun } from "./support.js";

const ODD = "a b/ü#1,x:y%0A.ts";
const padding = (name: string) => Array.from({ length: 12 }, (_, n) => `export const ${name}${n} = ${n};\n`).join("");
const pay = (...lines: string[]) =>
  `${padding("a")}export function pay(order: Order) {\n${lines.join("")}  return charge(order.card, order.total);\n}\n`;
const CACHED = [
  "  const known = receipts.get(order.customer.id);\n",
  "  if (known && known.total === order.total) return known.receipt;\n",
];

const placeOf = ({ ruleId, level, locations: [{ physicalLocation: it }] }) =>
  `${level} ${ruleId} ${it.artifactLocation.uri}:${it.region.startLine}-${it.region.endLine}`;

test("SARIF and workflow commands put each finding on its line, and the repository's text stays text", async () => {
  const repo = await indexedRepo({
    ...SHOP,
    [ODD]: SHOP["cart.ts"].replace("./", "../"),
    "pay.ts": pay(),
    "view.pug": "p= addTax(1)\n",
    "rates.ts": "export function rateOf(country: string) {}\n",
    "use.ts": 'import { rateOf } from "./rates.js";\nrateOf("de");\n',
  });
  repo.commit("Cache [receipts](https://evil.test) {0} ##[error]", { "pay.ts": pay(...CACHED) });
  repo.git("revert", "--no-edit", "HEAD");
  await repo.ok(
    "lessons",
    "add",
    String.raw`No \[logs](1), {0} or 100%0A.`,
    "--forbid",
    String.raw`console\.log`,
    "-y",
  );
  repo.write({
    ...NEEDS_RATE,
    "rates.ts": "export function rateOf(country: number) {}\n",
    "pay.ts": `export const first = 1;\n${pay("  console.log(1);\n", ...CACHED)}`,
    "job.pl": "print 1;\n",
  });

  const sarif = await repo.run("review", "--format", "sarif", "--budget", "100", "--fail-on", "any");
  expect(sarif.code).toBe(1);
  const { results, invocations, tool } = sarifRun(sarif.stdout);
  expect(results.map(placeOf)).toEqual([
    "error broken a%20b/%C3%BC%231%2Cx%3Ay%250A.ts:2-2",
    "error violation pay.ts:15-15",
    "error broken cart.ts:2-2",
    "warning repeat pay.ts:16-17",
    "warning uncertain use.ts:2-2",
    "note unchecked view.pug:1-1",
  ]);
  for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  expect(results[1].message.text).toMatch(/^Lesson L\d: No \\\\\\\[logs\\\]\(1\), \{\{0\}\} or 100%0A\.$/);
  expect(results[3].message.text).toContain(String.raw`Cache \[receipts\](https://evil.test) {{0}}`);
  expect(invocations[0].toolExecutionNotifications).toContainEqual({
    level: "warning",
    message: { text: "Could not check the changes to job.pl." },
  });
  const [result] = results;
  const withResult = (it: object) => ({ version: "2.1.0", runs: [{ tool, results: [{ ...result, ...it }] }] });
  expect(faultsInSarif(withResult({ level: "fatal" }))).not.toEqual([]);
  expect(faultsInSarif(withResult({ analysisTarget: { uri: ODD } }))).not.toEqual([]);

  const [summary, ...commands] = commandsIn(await repo.ok("review", "--format", "github"));
  expect(summary).toMatchObject({ name: "notice", text: expect.stringContaining("\nCould not check the changes to") });
  expect(commands.map(({ name, file, line }) => `${name} ${file}:${line}`)).toEqual([
    `error ${ODD}:2`,
    "error pay.ts:15",
    "error cart.ts:2",
    "warning pay.ts:16",
    "warning use.ts:2",
    "notice view.pug:1",
  ]);
  expect(commands[1]).toMatchObject({ title: "Synap: Violated lesson", text: expect.stringContaining("100%0A.") });

  // Lines move, and more sites break than GitHub shows.
  repo.write({ "cart.ts": `// Totals.\n${SHOP["cart.ts"]}${"addTax(2);\n".repeat(12)}` });
  const later = sarifRun(await repo.ok("review", "--format", "sarif")).results;
  const printsOf = (all) => all.map((it) => it.partialFingerprints["synap/v1"]);
  expect(printsOf(later)).toEqual(expect.arrayContaining(printsOf(results)));
  expect(new Set(printsOf(later)).size).toBe(18);
  const many = commandsIn(await repo.ok("review", "--format", "github", "--budget", "100"));
  expect(many[0].text).toContain("GitHub shows 10 of the 15 errors. The step's log has all.");
  expect(many.filter(({ name }) => name === "error")).toHaveLength(15);

  const { stderr } = await repo.runWith({ env: { GITHUB_ACTIONS: "true" } }, "review", "--base", "##[error]x");
  expect(stderr).toContain("`## [error]x` names no commit.");
});

test("a repeat that only takes code out is put where that code was", async () => {
  const repo = await indexedRepo({ "pay.ts": pay(...CACHED) });
  repo.commit("Drop the cache", { "pay.ts": pay() });
  repo.git("revert", "--no-edit", "HEAD");
  repo.write({ "pay.ts": `export const first = 1;\n${pay()}` });
  expect((await repo.json("review")).reverted).toMatchObject([{ path: "pay.ts", line: 15, endLine: 15 }]);
});
