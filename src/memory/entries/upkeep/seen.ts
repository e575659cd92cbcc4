import { shortDigest } from "../../../base/core/digest.js";
import { SynapError } from "../../../base/core/errors.js";
import type { Checkpoint, Comment, Decision, Lesson, Memory, NoteRevision, SavedReview } from "../types.js";

/** What a person reads and then acts on. */
export type Readable = Lesson | Decision | Checkpoint | NoteRevision | Comment | SavedReview;

/** What Synap's own upkeep changes, such as an anchor, is left out, so that it refuses nobody's action. */
function readOf(entry: Readable): unknown[] {
  switch (entry.kind) {
    case "lesson":
      return [entry.status, entry.paths, entry.symbols ?? [], entry.branch, entry.days, ...(entry.bans ?? [])];
    case "decision":
      return [entry.reason, entry.paths, entry.isRetired ?? false];
    case "checkpoint":
      return [entry.next, entry.done, entry.order];
    case "note":
      return [entry.status, entry.paths, ...(entry.symbols ?? [])];
    case "comment":
      return [entry.resolution];
    case "review":
      return [];
  }
}

/** Changes when the words of a saved entry do, or what it is about, or its status. */
export function stampOf(entry: Readable, branch: string | null = null): string {
  // A checkpoint is restored to the branch that is checked out, so that is part of what was seen.
  const place = entry.kind === "checkpoint" && branch;
  return shortDigest(JSON.stringify([entry.id, entry.text, readOf(entry), place]));
}

export const changedMeanwhile = (what: string): SynapError =>
  new SynapError("stale", `${what} has changed since you saw it. Nothing was done.`, {
    hint: "Read it as it is now, and decide again.",
  });

/**
 * Memory that takes a write only while an entry is as it was seen, which by default is as it is now. The check runs under
 * the write's lock, so it also covers the time in which a question waits for its answer.
 */
export function asSeen(memory: Memory, kind: Readable["kind"], id: string, seen?: string): Memory {
  const entry = memory.store.get(kind, id);
  const wanted = seen ?? stampOf(entry, memory.branch);
  const check = () => {
    if (stampOf(memory.store.get(kind, id), memory.branch) !== wanted) throw changedMeanwhile(entry.id);
  };
  check();
  return { ...memory, store: memory.store.observed(check) };
}
