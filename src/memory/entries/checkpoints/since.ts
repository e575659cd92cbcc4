import { compareText, rememberPair } from "../../../base/core/collections.js";
import { isAncestor, listCommits, listOids, shownSubject } from "../../../base/git/history.js";
import { listTree, type TreeEntry } from "../../../base/git/tree.js";
import type { Checkpoint, Memory } from "../types.js";

const LISTED_COMMITS = 10;

/** What has happened since a checkpoint was made. */
export interface Since {
  /** How many commits HEAD has that the checkpoint's did not, and the latest of them. */
  count: number;
  commits: { commit: string; subject: string }[];
  /** HEAD no longer has the checkpoint's commit, as after a rebase or on another branch. */
  hasDiverged: boolean;
  files: { path: string; status: "added" | "removed" | "modified" }[];
}

/** Null if Git has pruned the commit that it was made at. Edits that the checkpoint knew of are no change. */
export async function changedSince(memory: Memory, checkpoint: Checkpoint): Promise<Since | null> {
  const { repository, head } = memory;
  const { madeAt } = checkpoint;
  const files = await filesSince(memory, madeAt, checkpoint);
  if (!files) return null;
  const range = head === null ? [] : [head, ...(madeAt === null ? [] : [`^${madeAt}`])];
  const [oids, latest] = await Promise.all([
    listOids(repository, range),
    listCommits(repository, range, [`--max-count=${LISTED_COMMITS}`]),
  ]);
  return {
    count: oids.length,
    commits: latest.map((commit) => ({ commit: commit.oid, subject: shownSubject(commit) })),
    hasDiverged: madeAt !== null && (head === null || !(await isAncestor(repository, madeAt, head))),
    files,
  };
}

const trees = new WeakMap<Memory, Map<string, Promise<Map<string, TreeEntry> | null>>>();

/** Listed once for an answer. Null if Git has pruned the commit. */
export const treeOf = (memory: Memory, commit: string) =>
  rememberPair(trees, memory, commit, async () =>
    (await listOids(memory.repository, [commit], ["--no-walk"])).length > 0
      ? listTree(memory.repository, commit)
      : null,
  );

/** The files that differ from a commit with some uncommitted ones laid over it. Null if Git has pruned that commit. */
export async function filesSince(
  memory: Memory,
  commit: string | null,
  { dirty, blobs }: Pick<Checkpoint, "dirty" | "blobs">,
): Promise<Since["files"] | null> {
  const { files } = memory;
  const tree = commit === null ? [] : await treeOf(memory, commit);
  if (!tree) return null;
  const then = new Map<string, string | null>([...tree].map(([path, { oid }]) => [path, oid]));
  for (const [at, blob] of blobs?.entries() ?? []) then.set(dirty[at] ?? "", blob);

  const changed = [...new Set([...then.keys(), ...files.paths()])].flatMap((path): Since["files"] => {
    const [before = null, now = null] = [then.get(path), files.blobAt(path)];
    if (before === now) return [];
    return [{ path, status: before === null ? "added" : files.has(path) ? "modified" : "removed" }];
  });
  return changed.sort((a, b) => compareText(a.path, b.path));
}
