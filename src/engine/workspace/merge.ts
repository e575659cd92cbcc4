// Two copies of a journal become one: the present one and a backup, or the database and a journal that was replaced.
// No clock decides which is newer. A version is older if the other copy has had it, and in doubt the present one stays.

import { isDeepStrictEqual } from "node:util";
import { groupBy, highest } from "../../base/core/collections.js";
import type { Entry } from "../../base/core/entry.js";
import { entryKey, latestOf } from "../../base/core/entry.js";
import { counted, firstFew } from "../../base/core/text.js";
import type { Reconciled } from "../../base/journal/store.js";
import { NUMBERED_KINDS } from "../../memory/entries/store.js";

/** The fields that a merge has to know of. */
interface Known extends Entry {
  createdAt?: string;
  text?: string;
  automatic?: true;
  status?: string;
  source?: string;
  isReworded?: boolean;
  revert?: string | null;
  shared?: { name: string };
  pages?: string[];
  last?: Record<string, number>;
  origins?: string[];
}

export interface Merge {
  /** The latest version of everything. */
  entries: Entry[];
  /** What came from the other copy. */
  taken: Entry[];
  /** What both have, and where the present version stays. */
  kept: Entry[];
  /** What the other copy has under an id that names something else here. */
  renumbered: { from: string; to: string }[];
}

const numberOf = ({ id }: Entry): number => Number(id.slice(1));

/** Lessons, decisions and the like. Each clone counts those by itself, so an id alone does not say which. */
export const isNumbered = ({ kind }: Entry): boolean => NUMBERED_KINDS.some((it) => it === kind);

/** A lesson that a new clone proposes by itself, and that the other copy has met already. */
const isDraftOf = (draft: Known, lesson: Known): boolean =>
  draft.status === "pending" &&
  !draft.isReworded &&
  (draft.source === "revert" || draft.source === "teammate") &&
  draft.createdAt !== lesson.createdAt &&
  lesson.kind === "lesson" &&
  (draft.shared ? draft.text === lesson.text : draft.revert === lesson.revert);

/** Each copy is given with all its versions, oldest first. With `revives`, what was pruned here comes back. */
export function merge(present: readonly Known[], other: readonly Known[], { revives }: { revives: boolean }): Merge {
  const [ourVersions, theirVersions, theirs] = [groupBy(present, entryKey), groupBy(other, entryKey), latestOf(other)];
  const ours = new Map(
    latestOf(present)
      .filter((it) => it.kind !== "lesson" || !theirs.some((lesson) => isDraftOf(it, lesson)))
      .map((it) => [entryKey(it), it]),
  );
  const theirStart = theirs.find(({ kind }) => kind === "baseline")?.createdAt;
  const isSameClone = theirStart === present.find(({ kind }) => kind === "baseline")?.createdAt;
  const [ourPruned, theirPruned] = [ours.get("pruned all"), theirVersions.get("pruned all")?.at(-1)];
  const wasPruned = (it: Known) => isSameClone && numberOf(it) <= (ourPruned?.last?.[it.kind] ?? 0);
  const hasHad = (versions: Map<string, Known[]>, entry: Known) =>
    versions.get(entryKey(entry))?.some((it) => isDeepStrictEqual(it, entry)) ?? false;
  const byBirth = groupBy(present.filter(isNumbered), ({ kind, createdAt }) => `${kind} ${createdAt}`);

  const [taken, kept, ids] = [[] as Known[], [] as Known[], new Map<string, string>()];
  const result: Merge["renumbered"] = [];
  const lastOf = (kind: string) =>
    Math.max(
      ...[ourPruned, theirPruned].map((it) => it?.last?.[kind] ?? 0),
      highest([...ours.values(), ...theirs, ...taken], (it) => (it.kind === kind ? numberOf(it) : 0)),
    );
  for (const entry of theirs) {
    const own = ours.get(entryKey(entry));
    if (entry.kind === "pruned" || isDeepStrictEqual(own, entry)) continue;
    if (!own) {
      if (revives || !isNumbered(entry) || !wasPruned(entry)) taken.push(entry);
    } else if (hasHad(theirVersions, own) && !hasHad(ourVersions, entry)) taken.push(entry);
    else if (entry.kind === "page-edits" && !isSameClone && !hasHad(ourVersions, entry)) {
      // Two people's words for one page, which shows them together.
      const beside = { ...entry, id: `${entry.id} ${theirStart}`, pages: entry.pages ?? [entry.id] };
      if (!ours.has(entryKey(beside))) taken.push(beside);
    } else if (!isNumbered(entry) || entry.automatic || own.createdAt === entry.createdAt) kept.push(own);
    else {
      const earlier = byBirth.get(`${entry.kind} ${entry.createdAt}`)?.find(({ text }) => text === entry.text);
      const id = earlier?.id ?? `${entry.id[0]}${lastOf(entry.kind) + 1}`;
      ids.set(entry.id, id);
      if (earlier) continue;
      taken.push({ ...entry, id });
      result.push({ from: entry.id, to: id });
    }
  }

  const linked = taken.map((entry) => (isNumbered(entry) ? withIds(entry, ids) : entry));
  const pruned = theirPruned ? [bothPruned(theirPruned, ourPruned)] : [];
  return { entries: latestOf([...ours.values(), ...linked, ...pruned]), taken: linked, kept, renumbered: result };
}

/** A journal that was cut short, or replaced by an older copy, leaves the database with the last copy of what is newer. */
export function reconcile(applied: readonly Entry[], journaled: readonly Entry[]): Reconciled {
  const { entries, renumbered } = merge(applied, journaled, { revives: false });
  const theirs = new Set(latestOf(journaled).map((it) => JSON.stringify(it)));
  // A new `init` has made a baseline of its own, which the copy cannot have lost.
  const isOwnStart = ({ kind }: Entry) => kind === "baseline" && journaled.some((it) => it.kind === kind);
  const lost = entries.filter((it) => !isOwnStart(it) && !theirs.has(JSON.stringify(it)));
  if (lost.length === 0) return { entries };
  const named = lost.filter(isNumbered).map(({ id }) => id);
  const notice =
    `The journal had lost ${counted(lost.length, "entry", "entries")} or had older ones${named.length > 0 ? ` (${firstFew(named, 8)})` : ""}. ` +
    `Wrote them back from the database.${renumbered.map(({ from, to }) => ` Its ${from} is now ${to}.`).join("")}`;
  return { entries, notice };
}

/** An entry names others by their ids, as a decision does the one that it replaces. */
function withIds(entry: Known, ids: ReadonlyMap<string, string>): Known {
  const links = Object.entries(entry).filter(
    ([field, value]) => !["id", "text", "title"].includes(field) && ids.has(value),
  );
  return { ...entry, ...Object.fromEntries(links.map(([field, value]) => [field, ids.get(value)])) };
}

function bothPruned(theirs: Known, ours: Known | undefined): Known {
  const last = { ...ours?.last };
  for (const [kind, number] of Object.entries(theirs.last ?? {})) last[kind] = Math.max(number, last[kind] ?? 0);
  return { ...theirs, last, origins: [...new Set([...(ours?.origins ?? []), ...(theirs.origins ?? [])])] };
}
