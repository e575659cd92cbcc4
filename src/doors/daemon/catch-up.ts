import { checkCollisions } from "../../answers/team/check.js";
import { acquireLock, isLocked } from "../../base/db/lock.js";
import { foldTraffic } from "../../base/usage/traffic.js";
import { catchUpWithTeam } from "../../engine/ops/team/team.js";
import { daemonState, keepsEverything } from "../../engine/workspace/heartbeat.js";
import type { Location } from "../../engine/workspace/location.js";
import { MOST_COMMITS, Workspace } from "../../engine/workspace/workspace.js";
import { writePages } from "../../knowledge/wiki/files/write.js";
import { ownsFiles } from "../../knowledge/wiki/stamp.js";
import { giveWay } from "./priority.js";

/** Does what is too slow for an answer, unless another process has been set to that. It never calls a model. */
export async function catchUp(location: Location): Promise<void> {
  const { layout } = location;
  const lock = acquireLock(layout.catchUpLock);
  if (!lock) return;
  const workspace = new Workspace(location);
  try {
    // A hook may be waiting for the index. With a limit, memory does not wait for a long history to be mined.
    await workspace.refresh({ withHistory: true, mostCommits: MOST_COMMITS.hook });
    giveWay();
    const first = await workspace.refresh();
    const { memory, state, ledger } = first;
    await checkCollisions(first);
    for (const commit of new Set([state.head, state.pin ?? state.head]))
      await (await memory.reverts(commit)).standing();
    if (!first.vault.isEmpty) await first.vault.use(() => {});
    await foldTraffic(ledger, layout.traffic);

    // Nothing waits for the network or the wiki, so they must not keep the next catching up from starting.
    lock.release();
    if (!keepsEverything(daemonState(layout))) await catchUpWithTeam(await workspace.refresh());
    const snapshot = await workspace.refresh();
    if (ownsFiles(snapshot) && !isLocked(layout.pagesLock)) await writePages(snapshot);
  } finally {
    await workspace.close();
    lock.release();
  }
}
