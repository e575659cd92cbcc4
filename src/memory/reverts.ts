import { type Commit, findCommit, listCommits, revertedBy } from "../git/history.js";
import type { Repository } from "../git/repository.js";
import type { Evidence } from "./types.js";

/** How far back a commit's tree is compared with those of its first-parent ancestors. */
const TREE_WINDOW = 20;

export interface Revert {
  commit: Commit;
  /** A commit that a shallow clone lacks is known only by its OID. */
  reverted: (Commit | string)[];
  evidence: Evidence;
}

/** The reverts among `commits`, in the order given. */
export async function findReverts(repository: Repository, commits: readonly Commit[]): Promise<Revert[]> {
  const known = new Map(commits.map((commit) => [commit.oid, commit]));
  const parentOf = async ({ parents: [oid] }: Commit): Promise<Commit | undefined> => {
    if (oid === undefined) return undefined;
    if (!known.has(oid)) {
      const line = await listCommits(repository, [oid], ["--first-parent", `--max-count=${TREE_WINDOW}`]);
      for (const commit of line) known.set(commit.oid, commit);
    }
    return known.get(oid);
  };

  const reverts: Revert[] = [];
  for (const commit of commits) {
    if (commit.parents.length > 1) continue;
    const named: Revert["reverted"] = [];
    for (const oid of revertedBy(commit)) named.push((await findCommit(repository, oid)) ?? oid);
    const reverted = named.length > 0 ? named : await undoneBy(commit, parentOf);
    if (reverted.length > 0) reverts.push({ commit, reverted, evidence: named.length > 0 ? "trailer" : "tree" });
  }
  return reverts;
}

/** The commits between `commit` and the nearest ancestor with its tree. An empty commit has none between. */
async function undoneBy(commit: Commit, parentOf: (commit: Commit) => Promise<Commit | undefined>): Promise<Commit[]> {
  const between: Commit[] = [];
  let ancestor = await parentOf(commit);
  while (ancestor && between.length < TREE_WINDOW) {
    if (ancestor.tree === commit.tree) return between;
    between.push(ancestor);
    ancestor = await parentOf(ancestor);
  }
  return [];
}
