import { groupByEach } from "../../../base/core/collections.js";
import { clip } from "../../../base/core/text.js";
import { cutsIn } from "../../../base/git/shallow.js";
import type { PastCommit } from "../../../index/sync/history.js";
import { revertText } from "../../../memory/entries/lessons/describe-reverts.js";
import type { Revert } from "../../../memory/reverts/types.js";
import type { WikiSource } from "../source.js";

/** What a page tells of the history of its files. */
export interface Past {
  undone: [commit: string, words: string][];
  latest: [commit: string, words: string][];
  isCut: boolean;
}

export interface History {
  commits: readonly PastCommit[];
  /** Whether the clone lacks older history. */
  isCut: boolean;
  /** Whether some commits have yet to be mined. */
  isBehind: boolean;
  /** The commits that changed any of some files, the latest first. */
  commitsOf(paths: readonly string[]): PastCommit[];
  pastOf(paths: readonly string[]): Past;
}

const MOST_REVERTS = 6;
const MOST_COMMITS = 5;

/** Finds those of some items that have any of some paths, in their order. */
function finderOf<T>(items: readonly T[], pathsOf: (item: T) => readonly string[]) {
  const places = groupByEach(items.keys(), (at) => pathsOf(items[at] as T));
  return (paths: readonly string[]): T[] =>
    [...new Set(paths.flatMap((path) => places.get(path) ?? []))].sort((a, b) => a - b).map((at) => items[at] as T);
}

/** `subjects` are the files of each page that will be made, so that Git is asked once which of their reverts stand. */
export async function historyOf(source: WikiSource, subjects: readonly (readonly string[])[]): Promise<History> {
  const { memory, state } = source;
  const head = state.pin ?? state.head;
  const [commits = [], reverts] = await Promise.all([source.history(), memory.reverts(head)]);
  const commitsOf = finderOf(commits, ({ paths }) => paths);
  const declared = finderOf(
    reverts.all.filter((it) => it.isDeclared && it.originals.length > 0),
    ({ paths }) => paths.flatMap((path) => reverts.pathsOf(path)),
  );
  const revertsOf = (paths: readonly string[]): Revert[] => declared(paths).slice(0, MOST_REVERTS);
  const standing = new Set(await reverts.standing([...new Set(subjects.flatMap(revertsOf))]));
  const isCut = (await cutsIn(memory.repository, head)).length > 0;
  const pastOf = (paths: readonly string[]): Past => ({
    undone: revertsOf(paths)
      .filter((it) => standing.has(it))
      .map((it) => [it.commit, clip(revertText(it), 300)]),
    latest: commitsOf(paths)
      .slice(0, MOST_COMMITS)
      .map(({ commit, subject }) => [commit, subject + reverts.fateOf(commit)]),
    isCut,
  });
  return { commits, isCut, isBehind: reverts.isBehind, commitsOf, pastOf };
}
