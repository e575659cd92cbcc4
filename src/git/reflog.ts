import { statSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "./repository.js";
import { gitOrNull, records } from "./run.js";

const MAX_ENTRIES = 2000;

interface Move {
  oid: string;
  /** Git's note of why the ref moved, such as `commit (amend): Subject`. */
  why: string;
}

/** Newest first. Null when there is no such ref. */
async function reflog({ root }: Repository, ref: string): Promise<Move[] | null> {
  const output = await gitOrNull(root, [
    "log",
    "--walk-reflogs",
    `--max-count=${MAX_ENTRIES}`,
    "--format=%H %gs",
    ref,
    "--",
  ]);
  if (output === null) return null;
  return records(output, "\n").map((line) => ({
    oid: line.split(" ", 1)[0] ?? "",
    why: line.slice(line.indexOf(" ") + 1),
  }));
}

/**
 * A branch's own commits, oldest first: those made on it, and those that it pulled from its own upstream. Catching up
 * with another branch adds none. Once the branch is deleted, HEAD's reflog still tells.
 */
export async function ownCommits(repository: Repository, branch: string): Promise<string[]> {
  const own = await reflog(repository, `refs/heads/${branch}`);
  const commits: string[] = [];
  let onBranch = own !== null;
  for (const { oid, why } of own ?? (await reflog(repository, "HEAD")) ?? []) {
    const left = /^checkout: moving from (\S+) to /.exec(why)?.[1];
    if (left !== undefined) onBranch = left === branch;
    else if (onBranch && isOwn(why, branch)) commits.unshift(oid);
  }
  return commits;
}

function isOwn(why: string, branch: string): boolean {
  if (/^(?:commit|cherry-pick|revert)|: Merge made by /.test(why)) return true;
  const pulled = /^pull\b([^:]*): Fast-forward/.exec(why)?.[1];
  const [, source = branch] = pulled?.split(" ").filter((word) => /^[^-]/.test(word)) ?? [];
  return pulled !== undefined && source === branch;
}

/** The commit that a branch started from, as far back as its reflog goes. */
export async function firstCommit(repository: Repository, branch: string): Promise<string | undefined> {
  return (await reflog(repository, `refs/heads/${branch}`))?.at(-1)?.oid;
}

/** Whether a branch has ever been at a commit, as it has at the one that an amend or a rebase replaced. */
export async function hasBeenAt(repository: Repository, branch: string, commit: string): Promise<boolean> {
  return (await reflog(repository, `refs/heads/${branch}`))?.some(({ oid }) => oid === commit) ?? false;
}

/** The names that a branch had before. */
export async function formerNames(repository: Repository, branch: string): Promise<string[]> {
  const moves = (await reflog(repository, `refs/heads/${branch}`)) ?? [];
  return moves.flatMap(({ why }) => /^Branch: renamed refs\/heads\/(\S+) to /.exec(why)?.[1] ?? []);
}

/** The commits that `git revert` made in this worktree, whether or not a branch still has them. */
export async function revertsMadeHere(repository: Repository): Promise<string[]> {
  return ((await reflog(repository, "HEAD")) ?? []).flatMap(({ oid, why }) => (why.startsWith("revert") ? oid : []));
}

/** Changes whenever HEAD has moved, even if it is back where it was. */
export const headLogSize = ({ gitDir }: Repository): number =>
  statSync(join(gitDir, "logs", "HEAD"), { throwIfNoEntry: false })?.size ?? 0;
