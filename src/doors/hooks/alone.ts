// What a hook does when no daemon has answered. It is in the large bundle, which a hook reads only then. SQLite may fail
// to load, so all that needs it is imported late.
import { explain, unlessFailed } from "../../base/core/errors.js";
import { ownProcess } from "../../base/core/tuning.js";
import type { Delivery } from "../../base/usage/activity.js";
import { isOwn, type NearbyWorktree } from "./nearby-worktree.js";
import type { Reply, Request } from "./request.js";

/** Longer than any one write holds the database, and too short to be felt. */
const LOCK_PATIENCE_MS = 50;

export type Alone = typeof import("./alone.js");

/** `onLocated` hears that Git has answered. */
export async function answerAlone(
  worktree: NearbyWorktree,
  request: Request,
  onExtend: () => void,
  onLocated: () => void,
): Promise<Reply> {
  ownProcess("brief");
  try {
    const { errand } = request;
    if (errand.rewrites.length > 0 && (await import("./hazards.js")).isHarmless(worktree, worktree.layout, errand))
      return { output: "" };
    const { locate } = await import("../../engine/workspace/location.js");
    const location = await locate(request.root);
    onLocated();
    const [{ answer }, { Workspace }] = await Promise.all([
      import("./answer.js"),
      import("../../engine/workspace/workspace.js"),
    ]);
    return await answer(new Workspace(location, undefined, LOCK_PATIENCE_MS), request, onExtend);
  } catch (error) {
    const { code, message, hint } = explain(error);
    return { failure: { code, message, hint } };
  }
}

const placeOf = (worktree: NearbyWorktree) => ({ layout: worktree.layout, repository: worktree });

export async function countMiss(worktree: NearbyWorktree, visit: Omit<Delivery, "id" | "at">): Promise<void> {
  (await import("../../engine/workspace/background.js")).countVisit(placeOf(worktree), visit);
}

/** Makes the next event quick, with a daemon. Lateness usually comes from indexing, which must go on even without one. */
export async function prepareNext(worktree: NearbyWorktree, wasLate: boolean): Promise<void> {
  const { catchUpLater, startOnDemand } = await import("../../engine/workspace/background.js");
  // The answer is ready, and must not be lost to this.
  unlessFailed(() => {
    // A hook would not trust the socket in another user's repository.
    const isStarted = isOwn(worktree.layout.journal) && startOnDemand(placeOf(worktree));
    if (wasLate && !isStarted) catchUpLater(placeOf(worktree));
  });
}
