import { encode } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { withInput } from "../../support/hook.js";
import { ask, headerOf, syncedRepo } from "../../support/library.js";
import { agentIn } from "../../support/mcp.js";
import { fn } from "../../support/repo.js";
import { SHOP } from "./support.js";

test("a pack has ranges, source, callers, tests and memory, the same through the tool", async () => {
  const repo = await syncedRepo(SHOP);
  repo.commit("Round the tax early", { "src/tax.ts": SHOP["src/tax.ts"].replace("1.2", "1.25") });
  repo.git("revert", "--no-edit", "HEAD");
  await ask(repo, "lessons add", { text: "Round last.", paths: ["src/tax.ts"] });
  await ask(repo, "decisions add", { text: "Prices are in cents", paths: ["src/tax.ts"] });
  await ask(repo, "decisions add", { text: "Parcels go by rail", paths: ["src/ship.ts"] });

  const task = "addTax should take a rate";
  const pack = await ask(repo, "context", { task });
  expect(pack.text).toMatchInlineSnapshot(`
    "[synap] main @ 9475398 · clean
    lesson L2 (src/tax.ts): Round last.
    new revert: 9475398
    1 lesson awaits the user's review

    What this task is about, best first:
    src/tax.ts:2-4  export function addTax(net: number)
      why: named in the task; changed by 9475398 "Revert "Round the tax early""
      callers: src/cart.ts:2 total
      tests: test/tax.test.ts:2 adds
    2  export function addTax(net: number) {
    3    return net * 1.2;
    4  }
    decision D1 (src/tax.ts): Prices are in cents
    earlier revert 9475398 (src/tax.ts): Revert "Round the tax early""
  `);
  expect(pack).toMatchObject({ tokens: encode(pack.text).length, header: await headerOf(repo), match: "strong" });
  expect(pack.files).toEqual(["src/tax.ts", "src/cart.ts", "test/tax.test.ts"]);
  expect(pack.items[0]).toMatchObject({ path: "src/tax.ts", line: 2, endLine: 4, id: "src/tax.ts#addTax" });
  expect((await (await agentIn(repo)).call("context", { task })).text).toBe(pack.text);

  await ask(repo, "lessons reject", { id: "L1" });
  expect(await repo.ok("context", task)).not.toContain("earlier revert");
});

test("a revert that was itself reverted is not shown", async () => {
  const repo = await syncedRepo(SHOP);
  repo.commit("Raise it", { "src/tax.ts": SHOP["src/tax.ts"].replace("1.2", "1.25") });
  repo.git("revert", "--no-edit", "HEAD");
  expect(await repo.ok("context", "addTax")).toContain("earlier revert");
  repo.git("revert", "--no-edit", "HEAD");
  expect(await repo.ok("context", "addTax")).not.toContain("earlier revert");
});

test("a task that matches nothing says so, and an empty or endless one is refused", async () => {
  const repo = await syncedRepo(SHOP);
  repo.write({ "src/tax.ts": `${SHOP["src/tax.ts"]}\n` });
  for (const task of ["bake a chocolate cake", "请写一首关于大海的诗", '" OR * NEAR(', "the of and"]) {
    const { text, files, items } = await ask(repo, "context", { task });
    expect([text.split("\n\n")[1].split(".")[0], files, items]).toEqual(["No code matches this task", [], []]);
  }
  expect(await repo.synap("context", "  ")).toMatch(/task: is empty.*\[exit 2\]/s);
  expect(await withInput(repo, ["context", "-"], "x ".repeat(1_000_001))).toMatchObject({ code: 2 });
  expect((await (await syncedRepo()).json("context", "anything")).files).toEqual([]);
});

test("a pasted log of 200 KB is read to the trace in its middle", async () => {
  const repo = await syncedRepo(SHOP);
  const noise = "2026-01-01 INFO request served in 3 ms\r\n".repeat(2600);
  const log = `${noise}Error: gone\r\n    at dispatch (/srv/app/src/ship.ts:2:9)\r\n${noise}`;
  const { items, tokens } = JSON.parse((await withInput(repo, ["context", "-", "--json"], log)).stdout);
  expect(items[0]).toMatchObject({
    id: "src/ship.ts#dispatch",
    why: expect.stringContaining("line 2 is in the stack"),
  });
  expect(tokens).toBeLessThanOrEqual(1500);
});

test("every reply keeps to its budget with its header, and counts what it left out", async () => {
  const users = Array.from({ length: 600 }, (_, n) => [
    `u${n}.ts`,
    `import { pivot } from './core'; export function u${n}() { pivot(); }`,
  ]);
  const repo = await syncedRepo({ "core.ts": fn("pivot"), ...Object.fromEntries(users) });
  repo.git("checkout", "-b", "分支".repeat(30));
  for (let n = 0; n < 6; n++) await ask(repo, "lessons add", { text: "🙂 word ".repeat(60), paths: ["core.ts"] });
  await ask(repo, "checkpoint create", { doing: "turning ".repeat(100) });
  repo.write({ "core.ts": "export function pivot(by: number) {}\n" });

  const agent = await agentIn(repo);
  const questions = {
    context: { task: "change pivot()" },
    symbol: { name: "pivot" },
    trace: { from: "pivot" },
    review: {},
    overview: {},
  };
  for (const [tool, input] of Object.entries(questions)) {
    for (const budget of [100, 137, 250, 500, undefined]) {
      const { text, isError } = await agent.call(tool, { ...input, budget });
      expect([isError, text.startsWith("[synap] 分")]).toEqual([false, true]);
      expect(encode(text).length, `${tool} at ${budget}`).toBeLessThanOrEqual(budget ?? 2000);
      if (budget === 500 && tool !== "overview") expect(text, tool).toMatch(/\+5\d\d more|600 other files/);
    }
    for (const budget of [-1, 1_000_000_000]) expect((await agent.call(tool, { ...input, budget })).isError).toBe(true);
  }
  expect((await agent.call("context", { task: "change pivot()", budget: 300 })).body).toMatch(
    /core.ts:1.*Left out: .*\d more notes/s,
  );
});

test("the prompts carry the facts that they ask about", async () => {
  const repo = await syncedRepo(SHOP);
  repo.write({ "src/tax.ts": SHOP["src/tax.ts"].replace("number", "number, rate: number") });
  const { client } = await agentIn(repo);
  const prompt = async (name: string, given = {}) =>
    (await client.getPrompt({ name, arguments: given })).messages[0].content.text;
  expect(await prompt("briefing")).toMatch(/^\[synap\] main .*modules/s);
  expect(await prompt("briefing", { task: "addTax" })).toContain("src/tax.ts:2-4");
  expect(await prompt("review")).toContain("at src/cart.ts:2");
  expect(await prompt("debug", { error: "the courier has left the depot" })).toMatch(
    /src\/ship.ts:1-3.*1 broken site|2 broken sites/s,
  );
  await expect(prompt("debug")).rejects.toThrow("Give the error.");
  await expect(prompt("lunch")).rejects.toThrow("Use briefing, review, debug, refactor,");
  expect(client.getInstructions()).toContain("synap_context");
});
