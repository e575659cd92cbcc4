import type { Repository } from "./repository.js";
import { git, gitOrNull, records } from "./run.js";

export interface Commit {
  oid: string;
  tree: string;
  parents: string[];
  author: string;
  /** In seconds. A rebase, a cherry-pick and an amend all keep it. */
  authoredAt: number;
  committedAt: number;
  message: string;
}

export const subjectOf = ({ message }: Commit): string => message.split("\n", 1)[0] ?? "";

// `git revert --reference` abbreviates the OID. At the start of a line only: indented, it is being quoted.
const TRAILER = /^This reverts commit ([0-9a-f]{7,64})\b/gm;

/** A squash lists the messages of its commits, and a revert among them undid nothing that the squash contains. */
const isSquash = (commit: Commit): boolean =>
  /^\* Revert "/m.test(commit.message) && !/revert/i.test(subjectOf(commit));

/** The commits that Git's own trailer says it reverts. */
export const revertedBy = (commit: Commit): string[] =>
  isSquash(commit) ? [] : [...commit.message.matchAll(TRAILER)].map(([, oid = ""]) => oid);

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
  const args = ["rev-list", "--ignore-missing", "--format=%T%x00%P%x00%ae%x00%at %ct%x00%B%x00", ...options, "--stdin"];
  if (paths.length > 0) args.push("--", ...paths.map((path) => `:(literal)${path}`));
  const fields = (await git(root, args, revisions.map((revision) => `${revision}\n`).join(""))).split("\0");
  const commits: Commit[] = [];
  for (let at = 0; at + 5 < fields.length; at += 5) {
    const [opening = "", parents = "", author = "", times = "", message = ""] = fields.slice(at, at + 5);
    const [, oid = "", tree = ""] = opening.trim().split(/\s/);
    const [authoredAt = 0, committedAt = 0] = times.split(" ").map(Number);
    commits.push({
      oid,
      tree,
      parents: parents === "" ? [] : parents.split(" "),
      author,
      authoredAt,
      committedAt,
      message,
    });
  }
  return commits;
}

/** The commit that a full or abbreviated OID names, if the repository has it. */
export async function findCommit(repository: Repository, oid: string): Promise<Commit | undefined> {
  return (await listCommits(repository, [oid], ["--no-walk"]))[0];
}

/** The commit at the tip of every ref and of every worktree's HEAD. */
export async function allTips({ root }: Repository): Promise<string[]> {
  return records(await git(root, ["rev-list", "--no-walk", "--all"]), "\n");
}

export async function isAncestor({ root }: Repository, commit: string, of: string): Promise<boolean> {
  return (await gitOrNull(root, ["merge-base", "--is-ancestor", commit, of])) !== null;
}

/** Whether some local or some remote-tracking branch has the commit. */
export async function isOnBranch({ root }: Repository, commit: string, among: "heads" | "remotes"): Promise<boolean> {
  return Boolean(await gitOrNull(root, ["for-each-ref", "--count=1", `--contains=${commit}`, `refs/${among}`]));
}

export async function mergeBase({ root }: Repository, a: string, b: string): Promise<string | null> {
  return (await gitOrNull(root, ["merge-base", a, b]))?.trim() ?? null;
}
