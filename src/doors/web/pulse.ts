import { statSync } from "node:fs";
import { Board } from "../../answers/team/board.js";
import { shortDigest } from "../../base/core/digest.js";
import { everyRefDigest } from "../../base/git/refs.js";
import { totalsOf } from "../../base/usage/totals.js";
import { daemonState } from "../../engine/workspace/heartbeat.js";
import type { Snapshot } from "../../engine/workspace/workspace.js";
import { queueState } from "../../knowledge/wiki/queue.js";
import { lastWritten } from "../../knowledge/wiki/stamp.js";
import { viewStamp } from "../../knowledge/wiki/view-stamp.js";
import { keepUpWithOthers } from "./keep-up.js";

/** For each kind of state, a value that changes when it does. A page asks again only for what has moved. */
export type Pulse = Record<"code" | "memory" | "activity" | "wiki" | "daemon" | "team", string>;

export async function pulseOf(snapshot: Snapshot): Promise<Pulse> {
  const { view, state, memory, location, incomplete, skipped } = snapshot;
  const { layout } = location;
  const board = new Board(layout);
  const { running, problem, model } = daemonState(layout);
  const { isBehind } = await memory.reverts(state.pin ?? state.head);
  if (!running) void keepUpWithOthers(location);
  const refs = await everyRefDigest(location.repository);
  // The line also changes with the clock, and when a comparison that was left to the background is done.
  const collisions = await snapshot.collisionLine();
  const { paused, failed } = queueState(snapshot);
  const stamp = (...parts: unknown[]) => shortDigest(JSON.stringify(parts));
  const written = (path: string) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [stats?.size, stats?.mtimeMs];
  };
  return {
    code: stamp(viewStamp(view), state, refs, incomplete, skipped.length, isBehind),
    memory: stamp(written(layout.journal), written(layout.ingestJournal), written(layout.imports)),
    activity: stamp(written(layout.activity), written(layout.catches)),
    // Neither a pause nor the end of a process that was calling a model shows in the journal.
    wiki: stamp(lastWritten(snapshot), paused, failed, totalsOf(snapshot.ledger.calls()).running),
    daemon: stamp(running, problem, model),
    team: stamp(
      board.stamp("works", "members"),
      board.settings,
      board.contact?.problem,
      // For "last heard". An exchange may come every few seconds, and mostly brings nothing.
      Math.floor((board.contact?.reachedAt ?? 0) / 30_000),
      board.members().length,
      collisions,
    ),
  };
}
