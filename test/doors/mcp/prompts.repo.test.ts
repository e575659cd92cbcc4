import { expect, test } from "vitest";
import { countTokens } from "../../../src/base/tokens/tokens.js";
import { SHOP } from "../../answers/overview/support.js";
import { agentIn } from "../../support/mcp.js";
import { indexedRepo } from "../../support/repo.js";

test("each prompt carries the answers that it asks about, and the user's words stay text", async () => {
  const repo = await indexedRepo({
    ...SHOP,
    "src/run.ts": 'import { execSync } from "node:child_process";\nexport const run = (it) => execSync(it);\n',
    "package-lock.json": JSON.stringify({
      packages: { "node_modules/pdf": { version: "1.0.0", license: "AGPL-3.0-only" } },
    }),
  });
  const { client, call } = await agentIn(repo);
  await call("remember", { kind: "decision", text: "We round half up.", paths: ["src/money/index.ts"] });
  repo.write({ "src/money/index.ts": "export function round(n: number, places: number) {\n  return n;\n}\n" });
  const prompt = async (name: string, given = {}): Promise<string> => {
    const { text } = (await client.getPrompt({ name, arguments: given })).messages[0].content;
    expect(text, name).toMatch(/^\[synap\] main /);
    return text;
  };

  expect((await client.listPrompts()).prompts.map(({ name }) => name).join(" ")).toBe(
    "briefing review debug refactor onboard reuse security dependencies handover",
  );
  expect(await prompt("refactor", { symbol: "round", goal: "Use cents" })).toMatch(
    /src\/cart\/cart.ts:5.*We round half up.*Use cents$/s,
  );
  expect(await prompt("onboard")).toMatch(/Sells things.*Read in this order.*We round half up/s);
  expect(await prompt("onboard", { path: "src/cart" })).toMatch(/entry points:\n {2}src\/cart\/cart.ts/);
  expect(await prompt("reuse", { need: "round a number" })).toContain("src/money/index.ts:1");
  expect(await prompt("security", { path: "" })).toMatch(/execution:\n {2}run .*no test reaches.*run {2}src\/run.ts/s);
  expect(await prompt("dependencies")).toMatch(/No import cycles.*may conflict:\n.*pdf 1.0.0/s);
  expect(await prompt("handover")).toMatch(/2 broken sites.*We round half up/s);

  const need = `/(a+$/ $& \`id\` ${"word ".repeat(400)}`;
  const reuse = await prompt("reuse", { need });
  expect([reuse.endsWith(need), /^error:/m.test(reuse)]).toEqual([true, false]);
  expect(await prompt("handover", { base: "--output=x" })).toMatch(/^error: /m);
  await expect(prompt("refactor", { symbol: " " })).rejects.toThrow("Give the symbol.");

  for (const topic of ["tour", "licenses", "untested"]) {
    const { text } = await call("overview", { topic, budget: 200 });
    expect(text).toMatch(/Read in this order|1 may conflict|no test reaches/);
    expect(countTokens(text), topic).toBeLessThanOrEqual(200);
  }
});
