import { existsSync } from "node:fs";
import { join } from "node:path";
import { Board, worktreeKey } from "../../answers/team/board.js";
import { type Checked, checkCollisions, isOpen } from "../../answers/team/check.js";
import { headerLine } from "../../answers/team/describe.js";
import { outlineOf, recordWork } from "../../answers/team/record.js";
import { explain } from "../../base/core/errors.js";
import { showPath } from "../../base/core/text.js";
import { mineLater, syncGitHubLater } from "./background.js";
import { daemonState, keepsEverything } from "./heartbeat.js";
import { type Location, locate } from "./location.js";
import type { Snapshot } from "./workspace.js";
import { worktreesOf } from "./worktrees.js";

/** The most changed files that an answer and a hook compare by themselves. More are left to the background. */
export const MOST_FILES = { server: 150, hook: 30 };

/** Without a daemon, the team is asked in the background when its state is older than this. */
const TEAM_REST_MS = 30_000;

const askedAt = new Map<string, number>();

/** Against the last known work of the others. Whatever is missing is fetched or worked out later, for the next time. */
export async function lastKnownCollisions(snapshot: Snapshot, mostFiles?: number): Promise<Checked> {
  const { location } = snapshot;
  const board = new Board(location.layout);
  const before = board.stamp("works");
  const checked = await checkCollisions(snapshot, mostFiles);
  syncGitHubLater(location);
  const isOld = (at = 0, restMs = TEAM_REST_MS) => Math.abs(Date.now() - at) > restMs;
  const wantsTeam =
    board.settings &&
    (before !== board.stamp("works") || isOld(board.contact?.triedAt)) &&
    !keepsEverything(daemonState(location.layout));
  if ((wantsTeam || (checked.isBehind && !snapshot.incomplete)) && isOld(askedAt.get(location.repository.root), 2000)) {
    askedAt.set(location.repository.root, Date.now());
    mineLater(location);
  }
  return checked;
}

/** An answer must not fail for want of this line. */
export async function collisionLine(snapshot: Snapshot): Promise<string> {
  try {
    const { collisions } = await lastKnownCollisions(snapshot, MOST_FILES.server);
    return headerLine(collisions.filter(isOpen), new Board(snapshot.location.layout));
  } catch (error) {
    snapshot.location.log.failure(error);
    return "collisions: unknown (see `synap log`)";
  }
}

/** Brings the work of every other worktree up to date on the board. Gives what could not be read. */
export async function refreshOthers(location: Location): Promise<string[]> {
  const { repository, layout, log } = location;
  const board = new Board(layout);
  if (!existsSync(join(repository.commonDir, "worktrees")) && board.keys("works").length <= 1) return [];
  const { Workspace } = await import("./workspace.js");
  const [kept, caveats] = [new Set([worktreeKey(repository)]), [] as string[]];
  for (const root of await worktreesOf(location)) {
    if (root === repository.root) continue;
    let workspace: InstanceType<typeof Workspace> | undefined;
    try {
      workspace = new Workspace(await locate(root));
      const key = worktreeKey(workspace.location.repository);
      kept.add(key);
      // Git's state is much cheaper than a view, and mostly shows that nothing has changed.
      const { stamp } = await outlineOf(await workspace.glance());
      if (board.get("works", key)?.stamp !== stamp) await recordWork(await workspace.refresh({ mostCommits: 0 }));
    } catch (error) {
      log.failure(error);
      caveats.push(`The worktree ${showPath(root)} could not be read for collisions: ${explain(error).message}`);
    } finally {
      await workspace?.close();
    }
  }
  for (const shelf of ["works", "seen"] as const) {
    for (const key of board.keys(shelf)) if (!kept.has(key) && caveats.length === 0) board.remove(shelf, key);
  }
  return caveats;
}

/** Against the other worktrees as they are now. */
export async function currentCollisions(snapshot: Snapshot): Promise<Checked> {
  const unread = await refreshOthers(snapshot.location);
  const checked = await lastKnownCollisions(snapshot);
  return { ...checked, caveats: [...checked.caveats, ...unread] };
}
