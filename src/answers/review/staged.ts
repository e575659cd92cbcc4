import { remember } from "../../base/core/collections.js";
import { firstFew, showPath } from "../../base/core/text.js";
import { mergeHeads } from "../../base/git/staged.js";
import type { Ground } from "../../index/search/unparsed.js";
import type { Synced } from "../../index/sync/mirror.js";
import { movesNow } from "../../memory/entries/ties/moves.js";
import type { Memory } from "../../memory/entries/types.js";
import { replacementsIn } from "./bans/added-lines.js";
import { type ReviewRange, requireComparable } from "./change/comparison.js";
import { changedFiles } from "./change/files.js";

/** A worktree as it would be with only what is about to be committed, and the range that a review of it needs. */
export async function asStaged<Worktree extends Synced & Ground & { memory: Memory }>(worktree: Worktree) {
  const { dirty, unstaged, ...staged } = await requireComparable(worktree).staged();
  const memory = { ...worktree.memory, files: staged.files };
  memory.moved = await movesNow(memory, memory.store.all("lesson"));
  const range: ReviewRange = {
    merging: mergeHeads(memory.repository),
    // A file that was never added is on the disk, and the commit will lack it. One that Git ignores may be generated.
    isStray: (path) => worktree.files.has(path) && !staged.files.has(path),
  };
  const judged: Worktree = { ...worktree, ...staged, state: { ...worktree.state, dirty }, memory };
  return { judged, range, unstaged };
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
