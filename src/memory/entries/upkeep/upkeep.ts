import { highest } from "../../../base/core/collections.js";
import { inOrder } from "../checkpoints/checkpoints.js";
import { decisionsInForce } from "../decisions/decisions.js";
import { lessonsInForce } from "../lessons/lessons.js";
import { isOvertaken } from "../lessons/relands.js";
import { isSameHome } from "../lines/place.js";
import { notesHere } from "../notes.js";
import { NUMBERED_KINDS } from "../store.js";
import { type Drift, driftOf, located } from "../ties/ties.js";
import type { Checkpoint, Comment, Decision, Lesson, Memory, NoteRevision, Pruned } from "../types.js";
import { changedMeanwhile, type Readable, stampOf } from "./seen.js";

interface Doubt {
  entry: Lesson | Decision | NoteRevision;
  drifts: Drift[];
  /** The change that its revert took out has landed again. */
  isRelanded: boolean;
}

/** The lessons, decisions and notes that hold here, or await review, and may no longer be true. */
export async function verifyMemory(memory: Memory): Promise<{ checked: number; doubts: Doubt[] }> {
  const pending = memory.store.all("lesson").flatMap((it) => (it.status === "pending" ? located(memory, it) : []));
  const entries = [...lessonsInForce(memory), ...pending, ...(await decisionsInForce(memory)), ...notesHere(memory)];
  const doubts = entries.map((entry) => ({
    entry,
    drifts: driftOf(memory, entry),
    isRelanded: entry.kind === "lesson" && isOvertaken(memory, entry),
  }));
  return {
    checked: entries.length,
    doubts: doubts.filter(({ drifts, isRelanded }) => drifts.length > 0 || isRelanded),
  };
}

/** What no agent is told any more: lessons that ended, retired decisions, resolved comments, and checkpoints that are over. */
export function spentMemory(memory: Memory): (Lesson | Decision | Comment | Checkpoint)[] {
  const { store } = memory;
  const hidesAnother = (it: Checkpoint) => {
    const ofLine = inOrder(store.all("checkpoint").filter((other) => isSameHome(other, it)));
    return ofLine[0] === it && ofLine.some(({ done }) => !done);
  };
  return [
    ...store.all("lesson").filter(({ status }) => status !== "pending" && status !== "approved"),
    ...store.all("decision").filter(({ isRetired }) => isRetired),
    ...store.all("comment").filter(({ resolution }) => resolution),
    // Without the latest, an earlier checkpoint that was never marked done would be back in the header.
    ...store.all("checkpoint").filter((it) => it.done && !hidesAnother(it)),
    // Each short-lived branch or worktree leaves one of these.
    ...store.all("checkpoint").filter((it) => it.automatic && !it.done && it.endedAt !== undefined),
  ];
}

/** Deletes for good. Their ids are not given out again, and their reverts and shared files propose nothing anew. */
export async function pruneMemory({ store }: Memory, entries: readonly Readable[]): Promise<void> {
  await store.erase(entries, (): [Pruned, ...Decision[]] => {
    // Its question may have waited for a long time.
    for (const it of entries) if (stampOf(store.get(it.kind, it.id)) !== stampOf(it)) throw changedMeanwhile(it.id);
    const [earlier] = store.all("pruned");
    const highestOf = (kind: Readable["kind"]) =>
      highest(entries, (it) => (it.kind === kind ? Number(it.id.slice(1)) : 0));
    const last = Object.fromEntries(
      NUMBERED_KINDS.map((kind) => [kind, Math.max(store.lastPruned(kind), highestOf(kind))]),
    );
    const origins = entries.flatMap((it) =>
      it.kind === "lesson" ? [it.revert ?? [], it.shared?.versions ?? []].flat() : [],
    );
    return [
      { kind: "pruned", id: "all", last, origins: [...new Set([...(earlier?.origins ?? []), ...origins])] },
      ...relinked(store.all("decision"), new Set(entries.map(({ id }) => id))),
    ];
  });
  for (const { kind, id } of entries) store.log.write("memory", `${kind} ${id} pruned`);
}

/** A decision whose predecessor goes must go on replacing what that one replaced. */
function relinked(decisions: readonly Decision[], going: ReadonlySet<string>): Decision[] {
  const earlier = new Map(decisions.map(({ id, supersedes }) => [id, supersedes]));
  const kept = (id: string | null): string | null => (id && going.has(id) ? kept(earlier.get(id) ?? null) : id);
  return decisions
    .filter(({ id, supersedes }) => !going.has(id) && kept(supersedes) !== supersedes)
    .map((it) => ({ ...it, supersedes: kept(it.supersedes) }));
}
