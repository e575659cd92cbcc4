import { compareText } from "../../base/core/collections.js";
import { filesSince, type Since } from "./checkpoints/since.js";
import { currentPlace } from "./lines/place.js";
import type { Memory, SavedReview } from "./types.js";
import { asMemoryText, asNoteText, now } from "./wording.js";

/** The journal keeps a review for good, so no change, however large, makes a long entry. */
const MOST = { files: 500, dirty: 500, broken: 100, uncertain: 100, violations: 100, tests: 20 };

export type ReviewDraft = Pick<
  SavedReview,
  "text" | "report" | "base" | "commit" | "risk" | "level" | keyof typeof MOST
>;

export async function saveReview(memory: Memory, draft: ReviewDraft): Promise<SavedReview> {
  const { store, files } = memory;
  const place = await currentPlace(memory);
  const lists = Object.keys(MOST) as (keyof typeof MOST)[];
  const whole = { ...draft, dirty: draft.dirty.toSorted(compareText) };
  const kept: ReviewDraft = { ...whole, ...Object.fromEntries(lists.map((it) => [it, whole[it].slice(0, MOST[it])])) };
  return store.writeOne("saved", () => ({
    kind: "review",
    id: store.nextId("review"),
    ...kept,
    text: asMemoryText(draft.text),
    report: asNoteText(draft.report),
    base: draft.base && asMemoryText(draft.base),
    blobs: kept.dirty.map((path) => files.blobAt(path) ?? null),
    cut: Object.fromEntries(lists.flatMap((it) => (draft[it].length > MOST[it] ? [[it, draft[it].length]] : []))),
    ...place,
    createdAt: now(),
  }));
}

/**
 * The files that are no longer as a review saw them, whether it changed them or not: a broken site is mended in another.
 * Null if that cannot be told.
 */
export async function changedSinceReview(memory: Memory, review: SavedReview): Promise<Since["files"] | null> {
  const judged = new Map(review.files.map(({ path, blob }) => [path, blob]));
  const differing = await filesSince(memory, review.head, review);
  // What it judged may have been a patch, which has been applied since.
  const changed = differing?.filter(({ path }) => judged.get(path) !== (memory.files.blobAt(path) ?? null));
  if (!changed || !review.cut.dirty) return changed ?? null;
  const known = changed.filter(({ path }) => path <= (review.dirty.at(-1) ?? ""));
  return known.length > 0 ? known : null;
}
