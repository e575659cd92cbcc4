import { existsSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { memoized } from "../../base/core/collections.js";
import { explain, SynapError } from "../../base/core/errors.js";
import { VERSION } from "../../base/core/package.js";
import { tuneForDaemon } from "../../base/core/tuning.js";
import { acquireLock } from "../../base/db/lock.js";
import { namesIn } from "../../base/disk/files.js";
import { runGitAsServer } from "../../base/git/run.js";
import { syncGitHubLater } from "../../engine/workspace/background.js";
import { HEARTBEAT_MS, writeHeartbeat } from "../../engine/workspace/heartbeat.js";
import { type Location, locate } from "../../engine/workspace/location.js";
import { MOST_COMMITS, Workspace } from "../../engine/workspace/workspace.js";
import { worktreesOf } from "../../engine/workspace/worktrees.js";
import { HeadStart } from "./head-start.js";
import { removeAddress } from "./listen.js";
import { rehearse } from "./rehearsal.js";
import { serveOnSocket } from "./serve.js";
import { TeamKeeper } from "./team-keeper.js";
import { handOver, upgradeWatch } from "./upgrade.js";
import { backendFor, Waker } from "./waker.js";
import { WikiKeeper } from "./wiki-keeper.js";

const MIN_POLL_MS = 1000;
const MAX_POLL_MS = 10_000;
/** Rests this many times as long as an idle poll takes, so that a large repository costs no more than a small one. */
const REST_FACTOR = 150;
/** And this many times once nothing has been asked or touched for a while. */
const QUIET = { afterMs: 30_000, restFactor: 2000 };
/** And this many times however often it is woken, as by a build that writes without end. */
const LEAST_REST_FACTOR = 10;

/** For a daemon that a hook started. It outlasts a break, and is gone by the evening. */
const IDLE_MS = Number(process.env.SYNAP_IDLE_MS) || 30 * 60_000;

/** An agent that has asked within this time is likely to ask again. */
const AT_WORK_MS = 5 * 60_000;

/** Who a daemon is there for. A parent is a terminal, a service manager or `synap run`. */
export type Owner = "parent" | "nobody" | "hooks";

/** Keeps the worktrees' views warm until it is told to stop or the repository is gone. */
export async function runDaemon(location: Location, owner: Owner): Promise<void> {
  const { layout, journal, log } = location;
  const lock = acquireLock(layout.daemonLock);
  const onDemand = owner === "hooks";
  // Hooks that run side by side each start one.
  if (!lock && onDemand) return;
  if (!lock) throw new SynapError("daemon", "The daemon is already running.", { hint: "Run `synap stop` first." });
  // A working directory inside the repository would keep it from being deleted on Windows, or unmounted.
  process.chdir(parse(process.execPath).root);
  runGitAsServer();
  tuneForDaemon();
  const lockFile = () => statSync(layout.daemonLock, { throwIfNoEntry: false })?.ino;
  const ownLock = lockFile();

  const stop = (why: string, afterwards?: () => void) => {
    log.write("daemon", `stopped: ${why}`);
    if (lockFile() === ownLock) removeAddress(layout);
    // Also keeps the lock reachable: were it collected, SQLite would close it.
    lock.release();
    afterwards?.();
    process.exit();
  };
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => stop(signal));

  // Nobody has asked for this process, so it must not spend their money.
  const keeper = new WikiKeeper(!onDemand);
  const askedAt = new Map(onDemand ? [[location.repository.root, performance.now()]] : []);
  const unaskedMs = (root: string) => performance.now() - (askedAt.get(root) ?? Number.NEGATIVE_INFINITY);
  // Each worktree takes memory and watches, so one that nobody has asked for keeps only those in use.
  const isWanted = (root: string) => !onDemand || unaskedMs(root) < IDLE_MS;
  let problem: string | null = null;
  const report = (error: unknown): string => {
    const { message } = explain(error);
    // The same failure every second would push all else out of the log.
    if (message !== problem) log.failure(error);
    return message;
  };
  const isUpgraded = upgradeWatch();
  const beat = () => {
    // A new clone at the same path has a lock file of its own, and may get a daemon of its own.
    if (!journal.exists() || lockFile() !== ownLock) stop("the repository is gone");
    // The next hook starts the new build.
    if (isUpgraded()) stop("Synap was upgraded", () => onDemand || handOver(location, owner === "nobody"));
    if (onDemand && ![...askedAt.keys()].some(isWanted)) stop("nothing has asked it for a while");
    try {
      writeHeartbeat(layout, {
        problem: problem ?? keeper.problem,
        model: keeper.model,
        ...(onDemand && { onDemand }),
      });
    } catch (error) {
      problem = report(error);
    }
  };
  beat();
  setInterval(beat, HEARTBEAT_MS);
  log.write("daemon", `started, version ${VERSION}`);

  const workspaces = new Map<string, Workspace>();
  serveOnSocket(location, async (root) => {
    askedAt.set(root, performance.now());
    const workspace = workspaces.get(root);
    if (workspace) await headStartOf(workspace).asked();
    return workspaces.get(root);
  });
  const team = new TeamKeeper(location);
  void team.run();
  const waker = new Waker(backendFor(), (why) => log.write("daemon", `changes are found only by polling: ${why}`));
  for (;;) {
    const started = performance.now();
    // Rebuilding is left to whoever asks next, since the repository may be half way through being deleted.
    const { parsed, failures } = existsSync(layout.database)
      ? await poll(location, workspaces, keeper, team, { isWanted, unaskedMs })
      : { parsed: 0, failures: [] };
    problem = failures.length > 0 ? report(failures[0]) : null;
    syncGitHubLater(location);
    const busyMs = parsed > 0 || team.isLive ? 0 : performance.now() - started;
    const restMs = (factor: number) => Math.min(MAX_POLL_MS, Math.max(MIN_POLL_MS, busyMs * factor));
    const isQuiet = [...workspaces.values()].every((it) => headStartOf(it).stillMs > QUIET.afterMs);
    await waker.follow([...workspaces.keys()]);
    await waker.rest(restMs(LEAST_REST_FACTOR), restMs(isQuiet ? QUIET.restFactor : REST_FACTOR));
  }
}

const headStartOf = memoized(
  (workspace: Workspace) =>
    new HeadStart(async () => {
      // As for a poll, the repository may be half way through being deleted.
      if (existsSync(workspace.location.layout.database)) await workspace.refresh({ mostCommits: MOST_COMMITS.hook });
    }),
);

let listed: { stamp: string; roots: string[] } | undefined;

/** Starting Git would be most of an idle poll, so it is asked only when its record of the worktrees has changed. */
async function rootsOf(location: Location): Promise<string[]> {
  const folder = join(location.repository.commonDir, "worktrees");
  const links = namesIn(folder).map((name) => join(folder, name, "gitdir"));
  const stamp = links.map((link) => link + statSync(link, { throwIfNoEntry: false })?.ctimeMs).join();
  const isWhole =
    listed !== undefined &&
    listed.roots.length > links.length &&
    listed.roots.every((root) => existsSync(join(root, ".git")));
  if (!listed || !isWhole || listed.stamp !== stamp) listed = { stamp, roots: await worktreesOf(location) };
  return listed.roots;
}

async function poll(
  location: Location,
  workspaces: Map<string, Workspace>,
  keeper: WikiKeeper,
  team: TeamKeeper,
  { isWanted, unaskedMs }: { isWanted(root: string): boolean; unaskedMs(root: string): number },
) {
  const failures: unknown[] = [];
  let parsed = 0;
  const all = await rootsOf(location).catch((error: unknown) => {
    failures.push(error);
    return [...workspaces.keys()];
  });
  const roots = all.filter(isWanted);
  for (const root of new Set([...workspaces.keys(), ...roots])) {
    try {
      const isNew = !workspaces.has(root);
      const workspace = workspaces.get(root) ?? new Workspace(await locate(root));
      workspaces.set(root, workspace);
      if (roots.includes(root)) {
        const snapshot = await workspace.refresh({
          isLasting: true,
          isIdle: unaskedMs(root) > AT_WORK_MS,
          onTouch: headStartOf(workspace).touched,
          withHistory: true,
          mostCommits: MOST_COMMITS.hook,
        });
        if (!(await snapshot.memory.reverts()).isBehind) keeper.see(snapshot);
        await team.see(snapshot);
        if (isNew && root === location.repository.root)
          rehearse(snapshot).catch((error: unknown) => location.log.failure(error));
        parsed += snapshot.parsed;
        continue;
      }
    } catch (error) {
      failures.push(error);
    }
    // Removed, unused, or failing, in which case the next poll starts afresh.
    await workspaces.get(root)?.close();
    workspaces.delete(root);
  }
  return { parsed, failures };
}
