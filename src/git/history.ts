import type { Repository } from "./repository.js";
import { git, gitOrNull, records } from "./run.js";

export interface Commit {
  oid: string;
  tree: string;
  parents: string[];
  author: string;
  /** In seconds. A rebase, a cherry-pick and an amend all keep it. */
  authoredAt: number;
  message: string;
}

export const subjectOf = ({ message }: Commit): string => message.split("\n", 1)[0] ?? "";

/**
 * Commits, newest first. `revisions` holds OIDs, with `^` before those whose history
 * is left out; any that Git no longer has is ignored.
 */
export async function listCommits(
  { root }: Repository,
  revisions: readonly string[],
  options: readonly string[] = [],
  paths: readonly string[] = [],
): Promise<Commit[]> {
  const args = ["rev-list", "--ignore-missing", "--format=%T%x00%P%x00%ae%x00%at%x00%B%x00", ...options, "--stdin"];
  if (paths.length > 0) args.push("--", ...paths.map((path) => `:(literal)${path}`));
  const fields = (await git(root, args, revisions.map((revision) => `${revision}\n`).join(""))).split("\0");
  const commits: Commit[] = [];
  for (let at = 0; at + 5 < fields.length; at += 5) {
    const [opening = "", parents = "", author = "", time, message = ""] = fields.slice(at, at + 5);
    const [, oid = "", tree = ""] = opening.trim().split(/\s/);
    commits.push({
      oid,
      tree,
      parents: parents === "" ? [] : parents.split(" "),
      author,
      authoredAt: Number(time),
      message,
    });
  }
  return commits;
}

/** The commit that a full or abbreviated OID names, if the repository has it. */
export async function findCommit(repository: Repository, oid: string): Promise<Commit | undefined> {
  return (await listCommits(repository, [oid], ["--no-walk"]))[0];
}

/** The commit at the tip of each local branch. */
export async function branchTips({ root }: Repository): Promise<Map<string, string>> {
  const output = await git(root, ["for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads"]);
  return new Map(records(output, "\n").map((record) => record.split(" ") as [string, string]));
}

/** The commit at the tip of every ref and of every worktree's HEAD. */
export async function allTips({ root }: Repository): Promise<string[]> {
  return records(await git(root, ["rev-list", "--no-walk", "--all"]), "\n");
}

export async function isAncestor({ root }: Repository, commit: string, of: string): Promise<boolean> {
  return (await gitOrNull(root, ["merge-base", "--is-ancestor", commit, of])) !== null;
}

export async function isOnSomeBranch({ root }: Repository, commit: string): Promise<boolean> {
  return Boolean(await gitOrNull(root, ["for-each-ref", "--count=1", `--contains=${commit}`, "refs/heads"]));
}

export async function mergeBase({ root }: Repository, a: string, b: string): Promise<string | null> {
  return (await gitOrNull(root, ["merge-base", a, b]))?.trim() ?? null;
}

/** The commits made on `branch`, oldest first, by its reflog. Once it is deleted, HEAD's reflog still tells. */
export async function commitsMadeOn(repository: Repository, branch: string): Promise<string[]> {
  const own = await reflog(repository, `refs/heads/${branch}`);
  const commits: string[] = [];
  let onBranch = own !== null;
  for (const record of own ?? (await reflog(repository, "HEAD")) ?? []) {
    const [oid = "", action = ""] = record.split(" ");
    const left = /^\w+ checkout: moving from (\S+) to /.exec(record)?.[1];
    if (left !== undefined) onBranch = left === branch;
    else if (onBranch && /^(?:commit|cherry-pick|revert)/.test(action)) commits.unshift(oid);
  }
  return commits;
}

async function reflog({ root }: Repository, ref: string): Promise<string[] | null> {
  const output = await gitOrNull(root, ["log", "--walk-reflogs", "--max-count=2000", "--format=%H %gs", ref, "--"]);
  return output === null ? null : records(output, "\n");
}
