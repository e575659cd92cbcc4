import type { Location } from "../../engine/workspace/location.js";
import { Workspace } from "../../engine/workspace/workspace.js";
import { writePages } from "../../knowledge/wiki/files/write.js";
import { planFollowed } from "../../knowledge/wiki/prose/plan.js";
import { work } from "../../knowledge/wiki/prose/worker.js";
import { allowedModel, pauseFor } from "../../knowledge/wiki/queue.js";
import { isOutdated, isPlanned, lastWritten, ownsFiles, wasTouched } from "../../knowledge/wiki/stamp.js";
import { giveWay } from "./priority.js";
import { REST_FACTOR } from "./wiki-keeper.js";

/** After this long a shift ends, so that other worktrees get their turn and the files show what has been written. */
const LONGEST_SHIFT_MS = 60_000;

/**
 * One turn of the wiki's work for the daemon, in a process of its own and at a low priority: a large change takes
 * seconds and much memory, and the daemon has hooks to answer. It ends with the daemon, whose end closes its stdin.
 */
export async function runShift(location: Location, mayCallModel: boolean): Promise<void> {
  giveWay();
  const orphaned = new AbortController();
  process.stdin.on("close", () => orphaned.abort()).resume();
  const workspace = new Workspace(location);
  try {
    let snapshot = await workspace.refresh({ withHistory: true });
    const model = mayCallModel && allowedModel(snapshot);
    if (model && !isPlanned(snapshot)) await planFollowed(snapshot);
    if (model && !pauseFor(snapshot, model)) {
      const end = Date.now() + Math.max(LONGEST_SHIFT_MS, (lastWritten(snapshot)?.ms ?? 0) * REST_FACTOR);
      await work({ refresh: () => workspace.refresh(), signal: orphaned.signal, isOver: () => Date.now() > end });
      snapshot = await workspace.refresh();
    }
    if (ownsFiles(snapshot) && (isOutdated(snapshot) || wasTouched(snapshot)))
      await writePages(snapshot, orphaned.signal);
  } catch (error) {
    if (!orphaned.signal.aborted) throw error;
  } finally {
    await workspace.close();
    process.stdin.destroy();
  }
}
