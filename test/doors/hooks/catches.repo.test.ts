import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { conversationIn } from "../../support/hook.js";
import { CACHE, CART, shop, TAX } from "./shop.js";

const fatesIn = async (repo) =>
  (await repo.json("usage", "catches")).catches
    .map(({ kind, stop, ending }) => [kind, stop, ending].filter(Boolean).join(", "))
    .reverse();

const renamed = (text: string, name = "addVat") => text.replaceAll("addTax", name);

test("a break counts once, and as mended only if the agent's own edit mended it", async () => {
  const { repo, chat } = await shop();
  const told = await chat.edit("tax.ts", renamed(TAX));
  await chat.edit("cart.ts", CART.replace("addTax", "addVat"));
  await chat.send("Stop");
  expect(await fatesIn(repo)).toEqual(["break, sent back"]);
  await chat.edit("cart.ts", renamed(CART));

  await chat.edit("tax.ts", renamed(TAX).replace("1.2", "(1.2"));
  await chat.edit("tax.ts", renamed(TAX));

  await chat.edit("tax.ts", renamed(TAX, "addLevy"));
  repo.write({ "cart.ts": renamed(CART, "addLevy") });
  await chat.prompt("I have fixed that myself");
  await chat.edit("cart.ts", `// The cart.\n${renamed(CART, "addLevy")}`);
  expect(await fatesIn(repo)).toEqual(["break, sent back, mended", "break, mended", "break, gone"]);
  expect(await repo.ok("usage", "show")).toMatch(/caught +refused +sent back +mended\nbreaks +3 +0 +1 +2\n/);

  rmSync(repo.path(".git/synap/activity.jsonl"));
  const [{ id }] = (await repo.json("usage", "catches")).catches.at(-1).sent;
  expect(await repo.ok("activity", id)).toContain(told);
  await repo.ok("usage", "clear", "--yes");
  expect(await repo.ok("usage", "catches")).toContain("Hooks have caught no break");
});

test("namesakes are two breaks, and a violation is followed when its file moves", async () => {
  const { repo, chat } = await shop();
  repo.commit("Add another tax", { "eu/tax.ts": TAX, "eu/cart.ts": CART });
  await repo.ok("lessons", "add", "Use the logger.", "--forbid", "console", "--yes");
  await chat.start();
  await chat.edit("tax.ts", renamed(TAX));
  await chat.edit("eu/tax.ts", renamed(TAX));
  await chat.edit("cart.ts", `${renamed(CART)}console.log(1);\n`);
  await chat.shell("mv cart.ts basket.ts");
  expect(await chat.send("Stop")).toContain("Use the logger.\n    at basket.ts:");
  await chat.edit("basket.ts", renamed(CART));
  expect(await fatesIn(repo)).toEqual(["break, mended", "break, sent back", "violation, sent back, mended"]);
});

test("violations and refused commands count, and are erased with their lesson", async () => {
  const { repo, chat } = await shop();
  await repo.ok("lessons", "add", "Use the logger.", "--forbid", "console", "--forbid-command", "^npm", "--yes");
  await chat.output("PreToolUse", { tool_name: "Bash", tool_input: { command: "npm i PRIVATE" } });
  await chat.edit("tax.ts", `${TAX}console.log(1);\n`);
  await chat.edit("tax.ts", `${TAX}console.log(1);\nconsole.log(2);\n`);
  await chat.edit("tax.ts", TAX);
  await chat.edit("cart.ts", `${CART}console.log(3);\n`);
  await chat.send("Stop");
  repo.write({ "cart.ts": CART });
  await chat.prompt("I took it out");
  await chat.edit("cart.ts", `// The cart.\n${CART}`);
  const fates = ["command, refused", "violation, mended", "violation, sent back, gone"];
  expect(await fatesIn(repo)).toEqual(fates);

  const kept = () => readFileSync(repo.path(".git/synap/catches.jsonl"), "utf8");
  expect(kept()).not.toMatch(/PRIVATE|took it out/);
  await repo.ok("lessons", "reject", "L1");
  await repo.ok("memory", "prune", "--yes");
  expect(kept()).not.toContain("logger");
  expect(await fatesIn(repo)).toEqual(fates);
  expect(await repo.ok("usage", "catches")).toContain("Its text was erased");
});

test("a repeat counts once for all who hear of it, and one that is committed is not mended", async () => {
  const { repo, chat } = await shop();
  repo.commit("Cache the tax", { "tax.ts": TAX + CACHE });
  repo.git("revert", "HEAD");
  await chat.start();
  const other = conversationIn(repo, { id: "two" });
  await other.start();
  expect(await chat.edit("tax.ts", TAX + CACHE)).toContain("and reverted");
  expect(await other.edit("tax.ts", `// Tax.\n${TAX}${CACHE}`)).toContain("and reverted");
  await other.edit("tax.ts", `// Tax.\n${TAX}`);
  expect(await fatesIn(repo)).toEqual(["repeat, mended"]);

  const sums = `export function sumOf(nets: number[]) {
  const taxed = nets.filter(Number.isFinite).map(addTax);
  return taxed.reduce((sum, gross) => sum + gross, 0);
}
`;
  await chat.edit("cart.ts", CART + sums);
  repo.git("restore", "cart.ts");
  await other.prompt("go on");
  expect(await other.edit("cart.ts", CART + sums)).toContain("and discarded");
  repo.commit("Sum it");
  await other.edit("cart.ts", `// The cart.\n${CART}${sums}`);
  expect(await fatesIn(repo)).toEqual(["repeat, mended", "discard"]);
});
