import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../../src/base/db/database.js";
import { listCommits } from "../../../src/base/git/history.js";
import { locate } from "../../../src/engine/workspace/location.js";
import { claimOf } from "../../../src/memory/reverts/claim.js";
import { Lineage } from "../../../src/memory/reverts/lineage.js";
import { Miner } from "../../../src/memory/reverts/miner.js";
import { fn, type Repo, tempDir, tempRepo } from "../../support/repo.js";

/** Adds commits that each write one file. */
function grow(repo: Repo, commits: [subject: string, path: string, text: string][]): void {
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  const branch = repo.git("symbolic-ref", "HEAD").trim();
  const stream = commits.map(
    ([subject, path, text], at) =>
      `commit ${branch}\ncommitter A <a@example.com> ${1_600_000_000 + at} +0000\n${data(subject)}M 100644 inline ${path}\n${data(text)}`,
  );
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.root, env: repo.env, input: stream.join("") });
  repo.git("reset", "-q", "--hard");
}

async function database(): Promise<Database> {
  const db = await Database.open(join(tempDir(), "synap.db"));
  onTestFinished(() => db.close());
  return db;
}

test("a scan that is ended has the latest reverts, and goes on from there", async () => {
  const repo = tempRepo();
  const tries = Array.from({ length: 260 }, (_, at) => [
    [`Try ${at}`, "a.ts", fn(`tried${at}`)],
    [`Revert "Try ${at}"`, "a.ts", fn("plain")],
  ]);
  grow(repo, [["Start", "a.ts", fn("plain")], ...tries.flat()]);
  const [{ repository }, db, head] = [await locate(repo.root), await database(), repo.head()];
  const write = db.write.bind(db);
  let writes = 0;
  db.write = (body) => (++writes === 2 ? Promise.reject(new Error("ended")) : write(body));
  await expect(new Miner(repository, db).at(head)).rejects.toThrow("ended");

  const partly = await new Miner(repository, db).at(head, 50);
  expect([partly.isBehind, partly.all[0].subject]).toEqual([true, 'Revert "Try 259"']);
  expect(partly.all.map(({ subject }) => subject)).not.toContain('Revert "Try 0"');

  const later = repo.commit("Go on", { "b.ts": fn("b") });
  const resumed = await new Miner(repository, db).at(later);
  // The one stretch that was left, and the new commit.
  expect(writes).toBe(4);
  expect(resumed.all).toEqual((await new Miner(repository, await database()).at(later)).all);
  expect(resumed.all.map(({ subject }) => subject)).toContain('Revert "Try 0"');
});

test("a new revert reads history only as far back as what it names", async () => {
  const repo = tempRepo();
  grow(
    repo,
    Array.from({ length: 600 }, (_, at) => [`Add ${at}`, `${at % 9}.ts`, fn(`f${at}`)]),
  );
  const { repository } = await locate(repo.root);
  const [root] = await listCommits(repository, [repo.head()], ["--max-parents=0"]);
  const reachesRoot = async (message: string) => {
    const [commit] = await listCommits(repository, [repo.commit(message, { "b.ts": `// ${message}` })], ["--no-walk"]);
    const lineage = await Lineage.of(repository, [commit], new Map([[commit, claimOf(commit)]]));
    return lineage.named(commit, { kind: "commit", value: root.oid, isFirm: true }).length > 0;
  };
  expect(await reachesRoot(`Revert "Add 599" (#7)\n\nThis reverts commit ${repo.head()}.`)).toBe(false);
  expect(await reachesRoot('Revert "Add 3"')).toBe(true);
});
