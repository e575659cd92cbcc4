import { existsSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { conversationIn } from "../../support/hook.js";
import { eventually, fn, indexedRepo, isAlive, type Repo } from "../../support/repo.js";

const daemonOf = async (repo: Repo) => (await repo.json("status")).daemon;

/** As a user has it, who has set nothing. */
async function usedOnce(env = {}) {
  const repo = await indexedRepo({ "a.ts": fn("pivot"), "b.ts": 'import { pivot } from "./a.js";\npivot();\n' });
  onTestFinished(() => repo.ok("stop"));
  const agent = conversationIn(repo.inNewProcesses(), { env: { SYNAP_AUTOSTART: undefined, ...env } });
  expect(await agent.prompt("fix pivot()")).toContain("a.ts:1");
  return { repo, agent };
}

test("a hook starts a daemon, which answers later events and gives way to one that the user starts", async () => {
  const { repo, agent } = await usedOnce();
  await eventually(() => daemonOf(repo)).toMatchObject({ running: true, onDemand: true, model: null });
  const { pid } = await daemonOf(repo);
  let count = 0;
  // In a worktree that it has yet to hear of.
  repo.git("worktree", "add", "../other");
  await eventually(async () => {
    await conversationIn(repo.at("../other"), { id: `later ${count++}` }).start();
    return (await repo.json("log")).entries.findLast(({ event }) => event === "push").pid;
  }).toBe(pid);
  expect(await agent.edit("a.ts", fn("axis"))).toContain("b.ts:1");

  const { started, daemon } = await repo.json("start");
  expect([started, daemon.onDemand]).toEqual([true, undefined]);
  await eventually(() => isAlive(pid)).toBe(false);
});

test("it ends when nothing asks it", async () => {
  const { repo } = await usedOnce({ SYNAP_IDLE_MS: "500" });
  await eventually(() => repo.ok("log")).toContain("stopped: nothing has asked it for a while");
  await eventually(() => daemonOf(repo)).toEqual({ running: false });
});

test("work in a worktree that it does not follow is not left to it", async () => {
  const repo = await indexedRepo({ "a.ts": fn("pivot"), "private.ts": fn("hidden") });
  repo.git("worktree", "add", "../other");
  onTestFinished(() => repo.ok("stop"));
  // The folder for temporary files is gone, as after a session that has cleaned up.
  const env = { SYNAP_AUTOSTART: undefined, TMPDIR: repo.path("../gone") };
  await conversationIn(repo.at("../other").inNewProcesses(), { env }).start();
  await eventually(() => daemonOf(repo)).toMatchObject({ onDemand: true });

  const hasPage = () => existsSync(repo.path(".synap/wiki/files/private.ts.md"));
  expect(hasPage()).toBe(true);
  repo.write({ ".synapignore": "private.ts\n" });
  await repo.ok("status");
  await eventually(hasPage).toBe(false);
  await repo.settled();
});
