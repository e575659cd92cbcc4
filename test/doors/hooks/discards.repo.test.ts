import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { conversationIn } from "../../support/hook.js";
import { CACHE, shop, TAX } from "./shop.js";

const RENAMED = CACHE.replaceAll("known", "seen").replaceAll("hit", "found").replaceAll("gross", "sum");
const OTHER = "export const taxes = (all: number[]) =>\n  all.filter(Number.isFinite)\n    .map((it) => addTax(it));\n";

/** An agent makes the attempt, `between` happens, and another conversation makes it again. */
async function again(between: string, path = "tax.ts") {
  const { repo, chat } = await shop();
  const start = path === "tax.ts" ? TAX : "import { addTax } from './tax';\n";
  await chat.edit(path, start + CACHE);
  repo.at("..").write({ other: `${TAX}${CACHE.split("\n", 3).join("\n")}\n  return hit ?? addTax(net);\n}\n` });
  await conversationIn(repo).shell(between, { session_id: undefined });
  const later = conversationIn(repo, { id: "two" });
  await later.start();
  return { repo, later, told: await later.edit(path, start + RENAMED) };
}

test.each([
  ["restored", "git restore tax.ts"],
  ["committed and reset", "git commit -qam Cache && git reset -q --hard HEAD~"],
  ["stashed and dropped", "git stash -q && git stash drop"],
  [
    "on a branch that is deleted",
    "git switch -qc try && git commit -qam Cache && git switch -q main && git branch -D try",
  ],
  ["rewound, with other work after it", "git show HEAD:tax.ts > tax.ts && echo >> cart.ts && git commit -qam Other"],
  ["restored, in a file that changed since", "git restore tax.ts && sed -i s/1.2/1.3/ tax.ts && git commit -qam Rate"],
  ["a new file that is cleaned", "git clean -fq cache.ts", "cache.ts"],
])("an attempt that was %s is known again", async (_, between, path?: string) => {
  expect((await again(between, path)).told).toMatch(/ts repeats what an agent wrote on 20\d\d-.*then discarded/);
});

test.each([
  ["is in a stash", "git stash -q"],
  ["is a new file in a stash", "git stash -qu", "cache.ts"],
  ["was stashed and popped", "git stash -q && git stash pop"],
  ["is on another branch", "git switch -qc try && git commit -qam Cache && git switch -q main"],
  ["is in another worktree", "git worktree add -q ../side && cp tax.ts ../side && git restore tax.ts"],
  [
    "was committed and later taken out",
    "git commit -qam Cache && git checkout HEAD~ tax.ts && git commit -qm Simplify",
  ],
  ["was moved to another file", "cp tax.ts memo.ts && git restore tax.ts && git add . && git commit -qm Memo"],
  ["was refined by the user", "cp ../other tax.ts"],
])("an attempt that %s is not discarded", async (_, between, path?: string) => {
  const { repo, told } = await again(between, path);
  expect(told).not.toContain("discarded");
  if (between === "git stash -q") expect((await repo.json("memory", "discards")).discards).toEqual([]);
});

test("an attempt that is still there is not discarded to a conversation that never saw the file", async () => {
  const { repo, chat } = await shop();
  await chat.edit("tax.ts", TAX + CACHE);
  expect(await conversationIn(repo, { id: "two" }).edit("tax.ts", `// Cached.\n${TAX}${CACHE}`)).not.toContain(
    "discarded",
  );
});

test("it is told once and in review, keeps no code, asks for no review and expires", async () => {
  const { repo, later, told } = await again("git restore tax.ts");
  expect(told.replace(/20\d\d.*UTC/, "…")).toMatchInlineSnapshot(`
    "[synap] This was tried here before, and discarded. Unless the user has asked for it again, check with them:
    tax.ts repeats what an agent wrote on …, which was then discarded."
  `);
  expect(await later.edit("tax.ts", `// Cached.\n${TAX}${RENAMED}`)).toBe("");
  expect((await repo.json("review")).discarded).toMatchObject([{ path: "tax.ts" }]);
  expect(await repo.lessons()).toEqual([]);
  expect(await repo.ok("memory", "discards")).toMatch(/^20\S+ {2}tax.ts {2}on main, made again since\n$/);

  const file = repo.path(".git/synap/attempts", readdirSync(repo.path(".git/synap/attempts"))[0]);
  expect(readFileSync(file, "utf8")).not.toMatch(/cachedTax|Math/);
  writeFileSync(file, readFileSync(file, "utf8").replace(/"at":\d+/g, `"at":${Date.now() - 31 * 86_400_000}`));
  expect((await repo.json("review")).discarded).toEqual([]);
});

test("a rewound turn is known again after another way was taken, and in pieces", async () => {
  const { repo, chat } = await shop();
  const first = `// Prices are net.\n${TAX}`;
  await chat.edit("tax.ts", first);
  await chat.prompt("now cache it");
  await chat.edit("tax.ts", first + CACHE);
  repo.write({ "tax.ts": first });
  await chat.prompt("try something else");
  await chat.edit("tax.ts", first + OTHER);
  repo.commit("Taxes");

  const later = conversationIn(repo, { id: "two" });
  await later.start();
  expect(await later.edit("tax.ts", `${first}${OTHER}${RENAMED.split("\n", 3).join("\n")}\n}\n`)).toBe("");
  await later.prompt("go on");
  expect(await later.edit("tax.ts", first + OTHER + RENAMED)).toContain("then discarded");
});

test("an agent's own second thoughts, a small edit and the same conversation get no warning", async () => {
  const { repo, chat } = await shop();
  await chat.edit("tax.ts", TAX + CACHE);
  await chat.shell("git restore tax.ts");
  expect(await chat.edit("tax.ts", TAX + CACHE)).toBe("");
  await chat.prompt("simpler please");
  await chat.edit("tax.ts", TAX + OTHER);
  repo.commit("Taxes");
  await chat.edit("tax.ts", TAX.replace("1.2", "1.25") + OTHER);
  repo.git("restore", "tax.ts");

  const later = conversationIn(repo, { id: "two" });
  await later.start();
  expect(await later.edit("tax.ts", TAX.replace("1.2", "1.25") + OTHER)).toBe("");
  expect(await later.edit("tax.ts", TAX + OTHER + CACHE)).toBe("");
});

test("a stash that comes back within a later conversation is no repeat", async () => {
  const { repo, chat } = await shop();
  await chat.edit("tax.ts", TAX + CACHE);
  repo.git("stash");
  const later = conversationIn(repo, { id: "two" });
  await later.start();
  expect(await later.shell("git stash pop && sed -i s/1.2/1.3/ tax.ts")).toBe("");
});
