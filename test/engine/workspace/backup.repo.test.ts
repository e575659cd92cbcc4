import { copyFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { checkBackup, restoreFrom } from "../../../src/engine/workspace/backup.js";
import { locate } from "../../../src/engine/workspace/location.js";
import { Workspace } from "../../../src/engine/workspace/workspace.js";
import { QUESTIONS, released } from "../../release/fixture.js";
import { opened } from "../../support/library.js";
import { fn, type Repo, tempRepo } from "../../support/repo.js";
import { openToOthers } from "../../support/state.js";

const JOURNAL = ".git/synap/journal.jsonl";
const FILE = { file: "../saved" };

const lessonsOf = async (synap) =>
  (await synap.run("lessons list")).lessons.map((it) => `${it.id} ${it.status} ${it.text}`);

function removeSynap(repo: Repo): void {
  for (const folder of [".git/synap", ".synap"]) rmSync(repo.path(folder), { recursive: true });
}

test("a backup brings everything back into a repository that has lost it all", async () => {
  const { repo } = released();
  const questions = QUESTIONS.filter(({ name }) => !["team status", "collisions list"].includes(name));
  const answersOf = async (synap) => {
    const answers = [];
    for (const { name, input } of questions) answers.push(await synap.run(name, input));
    for (const page of ["tax.ts", "cart.ts", "Wildlife"]) answers.push(await synap.text("wiki show", { page }));
    answers.push(
      (await synap.run("collisions list")).collisions,
      (await synap.run("recall", { query: "herons" })).results,
    );
    // A stamp tells the dashboard of a change, and `since` comes from the clock. Neither is what was stored.
    return JSON.parse(JSON.stringify(answers, (key, value) => (["stamp", "since"].includes(key) ? undefined : value)));
  };
  expect(await repo.synap("backup", "../saved")).toMatch(
    /^Wrote <tmp>\/saved: 8 lessons, 5 decisions, .*3 edited pages.* 2 imported items, 1 wiki file\.\n\[exit 0/,
  );
  expect(statSync(repo.path("../saved")).mode & 0o777).toBe(0o600);
  expect(readFileSync(repo.path("../saved"), "utf8")).not.toContain("PRIVATE-WORDS");
  const before = await answersOf(await opened(repo));

  await repo.settled();
  removeSynap(repo);
  await repo.ok("init", "--skip-llm");
  expect(await repo.synap("restore", "../saved")).toMatch(/needs the user's word.*\[exit 2\]/s);
  expect(await repo.ok("restore", "../saved", "--yes")).toMatch(/^Restored 8 lessons.*\nWith it comes the opt-in/);
  expect(readFileSync(repo.path(".synap/wiki/files/tax.ts.md"), "utf8")).toContain("Ask the accountant first");
  const synap = await opened(repo);
  expect(await answersOf(synap)).toEqual(before);
  expect(readFileSync(repo.path(".synap/wiki/mine.md"), "utf8")).toBe("A page of my own.\n");
  expect(await synap.text("restore", FILE)).toContain("nothing that is missing");
  expect(await synap.run("lessons add", { text: "New." })).toMatchObject({ id: "L10" });
  expect(openToOthers(repo)).toBe("");
});

test.each([
  ["`restore`", (synap) => synap.run("backup", FILE), (synap) => synap.text("restore", FILE)],
  [
    "copying the journal",
    (_, repo) => copyFileSync(repo.path(JOURNAL), repo.path("../saved")),
    async (synap, repo) => {
      copyFileSync(repo.path("../saved"), repo.path(JOURNAL));
      await synap.run("status");
      return synap.notices.join();
    },
  ],
])("an older copy rolls nothing back, by %s", async (_, save, bringBack) => {
  const repo = tempRepo({ "a.ts": fn("a") });
  const synap = await opened(repo);
  await synap.run("lessons add", { text: "OLD-RULE" });
  await synap.run("remember", { kind: "lesson", text: "DRAFT" });
  await save(synap, repo);
  await synap.run("lessons retire", { id: "L1" });
  await synap.run("lessons approve", { id: "L2", text: "NEW-WORDS" });
  expect(await bringBack(synap, repo)).toContain("L1, L2");
  repo.loseIndex();
  expect(await lessonsOf(synap)).toEqual(["L1 retired OLD-RULE", "L2 approved NEW-WORDS"]);
});

test("what was pruned comes back only when the user restores it", async () => {
  const repo = tempRepo({ "a.ts": fn("a") });
  const synap = await opened(repo);
  await synap.run("lessons add", { text: "FORGET-ME" });
  copyFileSync(repo.path(JOURNAL), repo.path("../saved"));
  await synap.run("memory prune", { ids: ["L1"] });
  copyFileSync(repo.path("../saved"), repo.path(JOURNAL));
  expect(await lessonsOf(synap)).toEqual([]);
  await synap.run("restore", FILE);
  expect(await lessonsOf(synap)).toEqual(["L1 approved FORGET-ME"]);
});

test("another clone's backup joins this one's memory, and a later one brings its changes", async () => {
  const there = tempRepo({ "a.ts": fn("a") });
  there.git("clone", "-q", ".", "../here");
  const [theirs, ours] = [await opened(there), await opened(there.at("../here"))];
  await theirs.run("decisions add", { text: "Floats." });
  await theirs.run("decisions supersede", { id: "D1", text: "Cents." });
  await theirs.run("lessons add", { text: "Cool it first." });
  await ours.run("decisions add", { text: "UTC." });
  await theirs.run("backup", FILE);
  expect(await ours.run("restore", { ...FILE, dryRun: true })).toMatchObject({
    applied: false,
    counts: { decisions: 2 },
  });
  expect(await lessonsOf(ours)).toEqual([]);
  expect(await ours.text("restore", FILE)).toContain("the backup's D1 becomes D3");

  await theirs.run("lessons retire", { id: "L1" });
  await theirs.run("backup", FILE);
  await ours.run("restore", FILE);
  expect(await lessonsOf(ours)).toEqual(["L1 retired Cool it first."]);
  expect((await ours.run("decisions list")).decisions.map(({ text }) => text).sort()).toEqual(["Cents.", "UTC."]);
  expect((await ours.run("decisions list", { all: true })).decisions).toHaveLength(3);
});

test("a file that is no whole backup changes nothing, and one that Windows saved again is read", async () => {
  const repo = tempRepo({ "a.ts": fn("a") });
  const synap = await opened(repo);
  await synap.run("lessons add", { text: "Округляй в конце." });
  await synap.run("backup", FILE);
  await synap.run("memory prune", { ids: ["L1"] });
  const whole = readFileSync(repo.path("../saved"), "utf8");
  for (const [text, why] of [
    ["", "is empty"],
    ["# Notes\n", "is no backup"],
    [whole.slice(0, -20), "cut short"],
    [whole.replace("конце", "начале"), "changed"],
    [whole.replace('"backup":1', '"backup":2'), "newer Synap"],
  ]) {
    writeFileSync(repo.path("../saved"), text);
    await expect(synap.run("restore", FILE)).rejects.toThrow(why);
  }
  await expect(synap.run("backup", { file: JOURNAL })).rejects.toThrow("among the files");
  expect(await lessonsOf(synap)).toEqual([]);
  writeFileSync(repo.path("../saved"), `\ufeff${whole.replaceAll("\n", "\r\n")}\r\n`);
  await synap.run("restore", FILE);
  expect(await lessonsOf(synap)).toEqual(["L1 approved Округляй в конце."]);
});

test("a backup that is replaced while the user is asked restores nothing", async () => {
  const { repo } = released();
  await repo.ok("backup", "../saved");
  await repo.settled();
  removeSynap(repo);
  await repo.ok("init", "--skip-llm");
  const workspace = new Workspace(await locate(repo.root));
  onTestFinished(() => workspace.close());
  const snapshot = await workspace.refresh();
  const checked = await checkBackup(repo.path("../saved"));
  writeFileSync(repo.path("../saved"), readFileSync(repo.path("../saved")).subarray(0, -20));
  const before = await snapshot.memory.store.history();
  await expect(restoreFrom(snapshot, checked, false)).rejects.toThrow("has changed since it was read");
  expect([await snapshot.memory.store.history(), snapshot.vault.journal.segments()]).toEqual([before, []]);
});

test("a backup in the worktree is not indexed, and the user is told that Git could commit it", async () => {
  const repo = await tempRepo();
  repo.write({ "a.ts": fn("a") });
  const synap = await opened(repo);
  await synap.run("lessons add", { text: "UNREVIEWED words" });
  await synap.run("backup", FILE);
  expect(synap.notices).toEqual([]);
  await synap.run("backup", { file: "saved" });
  expect(synap.notices).toEqual([expect.stringContaining("a commit could publish it")]);
  copyFileSync(repo.path(JOURNAL), repo.path("copy.jsonl"));
  repo.write({ "said.txt": "UNREVIEWED too\n" });
  const found = await synap.text("search", { query: "UNREVIEWED", text: true });
  expect(found).toContain("said.txt");
  expect(found).not.toMatch(/saved|copy\.jsonl/);
});

test("a journal that is copied back after a new `init` is not said to have lost anything", async () => {
  const repo = await tempRepo();
  repo.write({ "a.ts": fn("a") });
  await (await opened(repo)).run("lessons add", { text: "Kept." });
  const copy = readFileSync(repo.path(JOURNAL));
  removeSynap(repo);
  const synap = await opened(repo);
  await synap.run("status");
  writeFileSync(repo.path(JOURNAL), copy);
  expect(await lessonsOf(synap)).toEqual([expect.stringContaining("Kept.")]);
  expect(synap.notices).toEqual([]);
});
