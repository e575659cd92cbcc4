import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { SHARED_FOLDER } from "../../../base/config/layout.js";
import { clip, firstFew, lines, oneLine, showPath } from "../../../base/core/text.js";
import type { Memory } from "../../../memory/entries/types.js";
import type { Readable } from "../../../memory/entries/upkeep/seen.js";
import { pruneMemory, spentMemory } from "../../../memory/entries/upkeep/upkeep.js";
import { type Call, defineOperation } from "../define.js";
import { requireConsent } from "../input/consent.js";

function stateOf(entry: Readable) {
  if (entry.kind === "lesson" || entry.kind === "note") return entry.status;
  if (entry.kind === "decision") return entry.isRetired ? "retired" : null;
  if (entry.kind === "comment") return entry.resolution && "resolved";
  return entry.kind === "checkpoint" && entry.done ? "done" : null;
}

const shown = (entry: Readable) => ({ kind: entry.kind, id: entry.id, state: stateOf(entry), text: entry.text });

const prunedLine = ({ kind, id, state, text }: ReturnType<typeof shown>) =>
  `  ${kind} ${id}${state ? ` (${state})` : ""}: ${clip(oneLine(text), 100)}`;

/** A note's own id stands for all its revisions. */
export function named({ store }: Memory, ids: readonly string[]): Readable[] {
  const entries = ids.map((id) => store.byId(id));
  return [...new Set([...entries, ...store.all("note").filter(({ note }) => entries.some(({ id }) => id === note))])];
}

export async function erase(call: Call, entries: readonly Readable[]): Promise<void> {
  const { store } = call.memory;
  const versions = (await store.history()).filter((it) =>
    entries.some(({ kind, id }) => kind === it.kind && id === it.id),
  );
  try {
    await pruneMemory(call.memory, entries);
  } finally {
    // Even if the database could not be scrubbed, since the ids cannot be named a second time.
    const gone = versions.filter((it) => !store.find(it.kind as Readable["kind"], it.id));
    if (gone.length > 0) await (await import("../../workspace/traces.js")).eraseTraces(call, gone);
  }
}

export const prune = defineOperation({
  name: "memory prune",
  description:
    "Delete spent memory for good: expired, rejected and retired lessons, retired decisions, resolved comments and finished checkpoints",
  input: z.object({
    ids: z
      .array(z.string().min(1))
      .default([])
      .describe("Delete this instead, whatever its state, such as L7, D2 or R1"),
    dryRun: z.boolean().default(false).describe("Only show what would go"),
  }),
  async run(call, { ids, dryRun }) {
    const { memory } = call;
    const entries = ids.length > 0 ? named(memory, ids) : spentMemory(memory);
    const pruned = entries.map(shown);
    const sharedFiles = entries
      .flatMap((it) => (it.kind === "lesson" && it.shared ? `${SHARED_FOLDER}/${it.shared.name}` : []))
      .filter((path) => existsSync(join(memory.repository.root, path)));
    if (dryRun || entries.length === 0) return { pruned, applied: false, sharedFiles };
    await requireConsent(call, lines(...pruned.map(prunedLine), "Delete these for good?"), {
      what: "Deleting memory",
      declined: ["Nothing was deleted.", "To delete only some, name each with `--id`."],
    });
    await erase(call, entries);
    return { pruned, applied: true, sharedFiles };
  },
  render: ({ pruned, applied, sharedFiles }) =>
    pruned.length === 0
      ? "Nothing to prune."
      : lines(
          applied ? "Deleted:" : "Would delete:",
          ...pruned.map(prunedLine),
          sharedFiles.length > 0 &&
            `The repository's own files keep what was shared. Remove it with Git: ${firstFew(sharedFiles.map(showPath), 5)}`,
        ),
});
