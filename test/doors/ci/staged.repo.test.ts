import { chmodSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN, indexedRepo, type Repo, run, tempRepo } from "../../support/repo.js";
import { GIVES_RATE, NEEDS_RATE, SHOP } from "./support.js";

const staged = (repo: Repo, ...args: string[]) => repo.json("review", "--staged", ...args);
const places = (sites: { path: string; line: number }[]) => sites.map(({ path, line }) => `${path}:${line}`);

function stage(repo: Repo, files: Record<string, string | null>): void {
  repo.write(files);
  repo.git("add", "--", ...Object.keys(files));
}

test("judges Git's index, whatever the worktree would mend or break", async () => {
  const generated = (line: string) => `// @generated\n${line}\n`;
  const repo = await indexedRepo({ ...SHOP, "api.gen.ts": generated("addTax(1);") });
  await repo.ok("reviews", "comment", "cart.ts:2", "Which rate?");
  stage(repo, NEEDS_RATE);
  repo.write({ ...GIVES_RATE, "api.gen.ts": generated(""), "draft.ts": SHOP["cart.ts"] });
  const index = readFileSync(repo.path(".git/index"));
  const first = await staged(repo);
  expect(first).toMatchObject({ isStaged: true, files: [{ path: "tax.ts" }] });
  expect([places(first.broken), places(first.unchecked)]).toEqual([["cart.ts:2"], ["api.gen.ts:2"]]);
  expect(first.caveats).toContain("Not staged, so not reviewed: api.gen.ts, cart.ts, draft.ts.");
  expect(first.caveats).toContain("The comments are on the worktree's lines.");
  expect(readFileSync(repo.path(".git/index")).equals(index)).toBe(true);

  // Both halves are staged, and then undone on the disk.
  repo.git("add", "cart.ts");
  repo.write({ "cart.ts": SHOP["cart.ts"], "tax.ts": null });
  repo.git("add", "--intent-to-add", "draft.ts");
  expect(await staged(repo)).toMatchObject({ broken: [], files: [{ path: "cart.ts" }, { path: "tax.ts" }] });

  // The file that it imports is on the disk, and was never added.
  repo.git("reset", "-q", "--hard");
  repo.write({ "fee.ts": "export const fee = 1;\n" });
  stage(repo, { "page.ts": 'import { fee } from "./fee.js";\nexport const shown = fee;\n' });
  expect((await staged(repo)).broken).toMatchObject([{ path: "page.ts", line: 1, reason: "missing" }]);

  // The change hides the caller that it breaks.
  repo.git("reset", "-q", "--hard");
  stage(repo, { ...NEEDS_RATE, ".synapignore": "cart.ts\n" });
  expect((await staged(repo)).caveats).toContain(
    "It changes .synapignore. Uses in the files that are now left out were not checked.",
  );

  repo.git("reset", "-q", "--hard");
  repo.git("mv", "tax.ts", "vat.ts");
  const moved = await staged(repo);
  expect(moved.files).toEqual([{ path: "vat.ts", status: "moved", was: "tax.ts" }]);
  expect(places(moved.broken)).toContain("cart.ts:1");
  expect(await repo.runWith({ input: "" }, "review", "--staged", "--patch", "-")).toMatchObject({ code: 2 });
  const lost = await repo.runWith({ env: { GIT_INDEX_FILE: "gone" } }, "review", "--staged");
  expect(lost.stderr).toMatch(/GIT_INDEX_FILE names .*gone, which does not exist/);
});

test("checks a first commit, and a ban on a secret that only the index has", async () => {
  const repo = tempRepo();
  expect(await repo.ok("review", "--staged", "--init")).toBe("Staged changes: none.\n");
  stage(repo, { "src/keys.ts": 'export const token = "ghp_R8mN2xKq7LpW4vYt9ZbC3dFh6JsA1eGu5oXi";\n' });
  await repo.ok("lessons", "add", "No tokens.", "--forbid", "ghp_R8", "--path", "src/keys.ts", "--yes");
  repo.write({ "src/keys.ts": null });
  expect((await staged(repo)).violations).toEqual([{ lesson: "L1", path: "src/keys.ts", line: 1 }]);
});

test("in a merge it finds what the two sides break together, and blames no line of the other side", async () => {
  const repo = await indexedRepo({ ...SHOP, "log.ts": "export const level = 1;\n" });
  await repo.ok("lessons", "add", "Use the logger.", "--forbid", String.raw`console\.log`, "--yes");
  repo.git("switch", "-qc", "work");
  repo.commit("Add a page", { "page.ts": SHOP["cart.ts"], "log.ts": "export const level = 2;\n" });
  repo.git("switch", "-q", "main");
  const theirs = "export const level = 3;\nconsole.log(level);\n";
  const main = repo.commit("Take a rate", { ...NEEDS_RATE, ...GIVES_RATE, "log.ts": theirs });
  repo.git("switch", "-q", "work");
  expect(repo.tryGit("merge", "main")).toBe(false);
  expect(await repo.synap("review", "--staged")).toContain("Nothing can be committed yet, with conflicts in log.ts.");

  stage(repo, { "log.ts": `${theirs}console.log("merged");\n` });
  const merged = await staged(repo);
  expect([places(merged.broken), places(merged.violations)]).toEqual([["page.ts:2"], ["log.ts:3"]]);
  expect(await staged(repo, "--base", "main")).toMatchObject({
    commit: main,
    files: [{ path: "log.ts" }, { path: "page.ts" }],
  });
});

test("as a plain Git hook it judges what `commit <path>` and `commit --all` commit, in a linked worktree too", async () => {
  const main = tempRepo(SHOP);
  const hook = `#!/bin/sh\nexec "${process.execPath}" "${BIN}" review --staged --init --fail-on any\n`;
  main.write({ ".git/hooks/pre-commit": hook });
  chmodSync(main.path(".git/hooks/pre-commit"), 0o755);
  main.git("worktree", "add", "-q", "../linked");
  const commit = (repo: Repo, ...args: string[]) =>
    run("git", ["commit", "-m", "Take a rate", ...args], { cwd: repo.root, env: repo.env });

  const linked = main.at("../linked");
  stage(linked, { ...NEEDS_RATE, ...GIVES_RATE });
  expect(await commit(linked, "tax.ts")).toMatchObject({ code: 1, stderr: expect.stringContaining("at cart.ts:2") });
  // The index of another worktree is not this one's.
  const env = { GIT_INDEX_FILE: main.path(".git/worktrees/linked/index") };
  expect((await main.runWith({ env }, "review", "--staged")).stdout).toBe("Staged changes: none.\n");

  stage(main, NEEDS_RATE);
  main.write(GIVES_RATE);
  expect(await commit(main, "--all")).toMatchObject({ code: 0, stderr: expect.stringContaining("2 files") });
  expect(main.git("status", "--porcelain")).toBe("");
});
