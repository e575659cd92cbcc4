import { setPriority } from "node:os";
import { acquireLock, isLocked } from "../db/lock.js";
import { foldTraffic } from "../usage/traffic.js";
import { writePages } from "../wiki/files.js";
import { ownsFiles } from "../wiki/stamp.js";
import type { Location } from "../workspace/location.js";
import { Workspace } from "../workspace/workspace.js";

/** Does what is too slow for an answer, unless another process has been set to that. It never calls a model. */
export async function catchUp(location: Location): Promise<void> {
  const { layout } = location;
  const lock = acquireLock(layout.catchUpLock);
  if (!lock) return;
  const workspace = new Workspace(location);
  try {
    const { memory, state, ledger } = await workspace.refresh({ withHistory: true });
    for (const commit of new Set([state.head, state.pin ?? state.head]))
      await (await memory.reverts(commit)).standing();
    await foldTraffic(ledger, layout.traffic);

    // Nothing waits for the wiki, so it must not keep the next catching up from starting.
    lock.release();
    setPriority(10);
    const snapshot = await workspace.refresh();
    if (ownsFiles(snapshot) && !isLocked(layout.pagesLock)) await writePages(snapshot);
  } finally {
    await workspace.close();
    lock.release();
  }
}
