import { isDeepStrictEqual } from "node:util";
import { settleNote } from "../notes.js";
import { NUMBERED_KINDS, type Written } from "../store.js";
import type { Memory, MemoryEntry } from "../types.js";
import { asSeen, changedMeanwhile, type Readable, stampOf } from "./seen.js";

/**
 * One entry before and after an action. There is no `before` if the action made it. An opposite operation would not do
 * for an undo, since one action may change much: approving a lesson also rewords it, and may retire another.
 */
export interface Step {
  before: Readable | undefined;
  after: Readable;
}

const isReadable = (entry: MemoryEntry): entry is Readable => NUMBERED_KINDS.some((kind) => kind === entry.kind);

/** What some writes came to, or none if they cannot be taken back. */
export function stepsOf(writes: readonly Written[]): Step[] {
  const steps = new Map<string, Step>();
  for (const { before, after } of writes) {
    if (!isReadable(after)) return [];
    steps.set(after.id, { before: (steps.get(after.id) ?? { before: before as Step["before"] }).before, after });
  }
  return [...steps.values()];
}

/**
 * Puts back what an action changed, unless someone has changed it since. Gives the ids of the entries that the action
 * made, which are the caller's to delete.
 */
export async function undoSteps(memory: Memory, steps: readonly Step[]): Promise<string[]> {
  const [first] = steps;
  if (first?.after.kind === "note") {
    // A revision keeps its number, and cannot be taken from under a later one.
    const { store } = asSeen(memory, "note", first.after.id, stampOf(first.after));
    await settleNote(store, first.after.id, first.before?.kind === "note" ? first.before.status : "rejected");
    return [];
  }
  await memory.store.write("undone", () =>
    steps.flatMap(({ before, after }) => {
      const now = memory.store.get(after.kind, after.id);
      if (stampOf(now) !== stampOf(after)) throw changedMeanwhile(after.id);
      return before ? reverted(now, before, after) : [];
    }),
  );
  return steps.flatMap(({ before, after }) => (before ? [] : after.id));
}

/** Only the fields that the action changed go back, since Synap may have learnt more of the entry meanwhile. */
function reverted<Entry extends Readable>(now: Entry, before: Entry, after: Entry): Entry {
  const fields = Object.keys({ ...before, ...after }) as (keyof Entry)[];
  const changed = fields.filter((it) => !isDeepStrictEqual(before[it], after[it]));
  return { ...now, ...Object.fromEntries(changed.map((it) => [it, before[it]])) };
}
