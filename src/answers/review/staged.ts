import { remember } from "../../base/core/collections.js";
import { MASK } from "../../base/core/redact.js";
import { firstFew, showPath } from "../../base/core/text.js";
import { smallBlobs } from "../../base/git/blobs.js";
import type { Repository } from "../../base/git/repository.js";
import { mergeHeads } from "../../base/git/staged.js";
import { type Ground, MOST_BYTES, mayHoldNames } from "../../index/search/unparsed.js";
import type { Coverage } from "../../index/sync/coverage.js";
import type { Synced } from "../../index/sync/mirror.js";
import type { Staged } from "../../index/sync/staged.js";
import { movesNow } from "../../memory/entries/ties/moves.js";
import type { Memory } from "../../memory/entries/types.js";
import { replacementsIn } from "./bans/added-lines.js";
import { type ReviewRange, requireComparable } from "./change/comparison.js";
import { changedFiles } from "./change/files.js";

/** A worktree as it would be with only what is about to be committed, and the range that a review of it needs. */
export async function asStaged<Worktree extends Synced & Ground & { memory: Memory }>(worktree: Worktree) {
  const { dirty, unstaged, blobs, ...staged } = await requireComparable(worktree).staged();
  const memory = { ...worktree.memory, files: staged.files };
  memory.moved = await movesNow(memory, memory.store.all("lesson"));
  const range: ReviewRange = {
    merging: mergeHeads(memory.repository),
    // A file that was never added is on the disk, and the commit will lack it. One that Git ignores may be generated.
    isStray: (path) => worktree.files.has(path) && !staged.files.has(path),
  };
  const stagedBytes = await unindexedBytes(memory.repository, staged, blobs);
  const judged: Worktree = { ...worktree, ...staged, stagedBytes, state: { ...worktree.state, dirty }, memory };
  return { judged, range, unstaged };
}

/** A review reads the disk for what the index has masked or left out. These take the place of that. */
async function unindexedBytes(repository: Repository, { view, skipped }: Coverage, blobs: Staged["blobs"]) {
  const searched = new Set(skipped.filter(mayHoldNames).map(({ path }) => path));
  const wanted = [...blobs].filter(([path]) => {
    const file = view.files.get(path);
    return file ? view.text(file).includes(MASK) : searched.has(path);
  });
  const bytes = await smallBlobs(repository, [...new Map(wanted).values()], MOST_BYTES);
  return new Map(wanted.map(([path, blob]) => [path, bytes.get(blob) ?? new Uint8Array()]));
}

export const unstagedText = (paths: readonly string[]): string =>
  `Not staged, so not reviewed: ${firstFew(paths.map(showPath), 3)}.`;

type Placed = { path: string; line?: number | undefined; endLine?: number | undefined };

/** Tells whether a merge wrote some of these lines itself. The others were committed before, on a branch that it brings in. */
export async function writtenByMerge(staged: Synced, merging: readonly string[]): Promise<(place: Placed) => boolean> {
  const tests: ((place: Placed) => boolean)[] = [];
  for (const commit of merging) {
    const { view: before, paths, skipped } = await staged.variants().at(commit);
    const files = changedFiles({ before, after: staged.view, paths, unread: new Set(skipped) });
    const added = new Map<string, number[]>();
    tests.push(({ path, line, endLine = line }) => {
      const { old, now } = files.find((it) => it.path === path) ?? {};
      if (!now || line === undefined || endLine === undefined) return old !== undefined;
      const lines = remember(added, path, () =>
        replacementsIn(old ? before.text(old).split("\n") : [], staged.view.text(now).split("\n")).flatMap(
          (it) => it.added,
        ),
      );
      return lines.some((it) => line <= it && it <= endLine);
    });
  }
  return (place) => tests.every((test) => test(place));
}
