import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { groupBy, remember } from "../../../base/core/collections.js";
import { digest } from "../../../base/core/digest.js";
import { showPath } from "../../../base/core/text.js";
import { type Changes, type Edits, isEmpty, NO_CHANGES, pageOf, pagesOf, type WikiStore } from "../store.js";
import { changesIn } from "./changes.js";
import { merged, type Seen, seenIn } from "./merge.js";
import { blobsIn, isBlank, marksOf, type Seal, sealIn, sealOf } from "./seal.js";

/** With the seal that Synap last wrote, for when a person has deleted that. */
type Recorded = Seen & { marks?: string | undefined };

/** A topic's name may hold words that are later deleted. */
const keyOf = (name: string): string => `file:${digest(name).slice(0, 24)}`;

/** A file shows what a person wrote, but not what they deleted. That is what this record has and the file lacks. */
export const lastSeen = (wiki: WikiStore, name: string): Recorded | undefined =>
  wiki.derived<Recorded | null>(keyOf(name)) ?? undefined;

export type SeenRecord = [key: string, seen: Recorded];

/** What to save once Synap has written a page's file, with these of a person's changes. None if it is on record. */
export function seenRecords(wiki: WikiStore, name: string, file: string, marks: string, shown: Changes): SeenRecord[] {
  const seen = { marks, ...seenIn(isEmpty(shown) ? shown : changesIn(file, sealOf(marks)), shown) };
  return isDeepStrictEqual(seen, lastSeen(wiki, name)) ? [] : [[keyOf(name), seen]];
}

export const recordRemoved = (wiki: WikiStore, name: string): Promise<void> => wiki.saveDerived(keyOf(name), null);

const byPage = new WeakMap<readonly Edits[], Map<string, Edits[]>>();

export function editsOn(wiki: WikiStore, name: string): Edits[] {
  const all = wiki.all("page-edits");
  return remember(byPage, all, () => groupBy(all, pageOf)).get(name) ?? [];
}

interface PageFile {
  name: string;
  file: string | undefined;
  /** The page as it would be made now, to go by if nothing else says which lines are Synap's. */
  generated?: string | undefined;
  /** The page is gone, so its edits will have to be known again by its code. */
  isGone?: boolean;
}

/** Journals what a person has changed in a page's file. */
export async function keepEdits(wiki: WikiStore, { name, file, generated, isGone }: PageFile): Promise<void> {
  // A file that is empty was cut short, by a crash or by an editor that is still saving.
  if (!file?.trim()) return;
  const [before, own] = [lastSeen(wiki, name), sealIn(file)];
  const marks = before?.marks ?? (own ? undefined : generated && marksOf(generated));
  const seal = own ?? (marks ? sealOf(marks) : undefined);
  if (!seal) return;
  const now = changesIn(file, seal, own ? "own" : before?.marks ? "recorded" : "today's");

  const merge = () => {
    const known = editsOn(wiki, name);
    const old: Edits[] =
      known.length > 0 ? known : [{ kind: "page-edits", id: randomUUID(), pages: [name], ...NO_CHANGES }];
    // A file with a loose seal was written before there were records, from the entry of its name.
    const shown = (seal.isLoose && old.find(({ id }) => id === name)) || NO_CHANGES;
    const { entries, seen } = merged(old, before ?? seenIn(shown, shown), now);
    const located = entries.map((it) => (isGone && !isEmpty(it) ? { ...it, blobs: blobsIn(file) } : it));
    return { changed: located.filter((it, at) => !isDeepStrictEqual(it, old[at])), seen };
  };
  let outcome = merge();
  if (outcome.changed.length === 0) return;
  await wiki.append(() => {
    outcome = merge();
    return outcome.changed;
  });
  await wiki.saveDerived(keyOf(name), { marks: before?.marks, ...outcome.seen } satisfies Recorded);
  wiki.log.write("wiki", `kept the edits to ${showPath(name)}`);
}

/** Journals the words that only an older copy of a page's file has. What it lacks was written later, and stays. */
export async function keepEditsOfCopy(wiki: WikiStore, name: string, copy: string, seal: Seal): Promise<void> {
  await wiki.append((): Edits[] => {
    const entries = wiki.all("page-edits").filter((it) => pagesOf(it).includes(name));
    const known = new Set(entries.flatMap(({ added }) => added.flatMap(({ lines }) => lines.map((it) => it.trim()))));
    const added = changesIn(copy, seal)
      .added.map((it) => ({ ...it, lines: it.lines.filter((line) => isBlank(line) || !known.has(line.trim())) }))
      .filter(({ lines }) => !lines.every(isBlank));
    return added.length > 0 ? [{ kind: "page-edits", id: randomUUID(), pages: [name], added, removed: [] }] : [];
  });
}
