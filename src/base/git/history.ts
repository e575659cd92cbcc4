import { redact } from "../core/redact.js";
import { clip, oneLine } from "../core/text.js";
import { gitIfFetched } from "./partial-clone.js";
import type { Repository } from "./repository.js";
import { asInput, git, gitOrNull, literal, records } from "./run.js";

export interface Commit {
  oid: string;
  tree: string;
  parents: string[];
  /** The author's e-mail address. */
  author: string;
  authorName: string;
  /** In seconds. A rebase, a cherry-pick and an amend all keep it. */
  authoredAt: number;
  committedAt: number;
  message: string;
}

export const subjectOf = ({ message }: Commit): string => message.split("\n", 1)[0] ?? "";

/** A subject that is safe to store and to print. */
export const shownSubject = (commit: Commit): string =>
  clip(oneLine(redact(subjectOf(commit).slice(0, 1000), "prose")), 120);

const FORMAT = "--format=%T%x00%P%x00%ae%x00%at %ct %an%x00%B%x00";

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
  const args = ["rev-list", "--ignore-missing", FORMAT, ...options, "--stdin"];
  if (paths.length > 0) args.push("--", ...paths.map(literal));
  // To keep to paths takes trees, which a partial clone may lack.
  const fields = ((await (paths.length > 0 ? gitIfFetched : git)(root, args, asInput(revisions))) ?? "").split("\0");
  const commits: Commit[] = [];
  for (let at = 0; at + 5 < fields.length; at += 5) {
    const [opening = "", parents = "", author = "", times = "", message = ""] = fields.slice(at, at + 5);
    const [, oid = "", tree = ""] = opening.trim().split(/\s/);
    const [authoredAt, committedAt, ...name] = times.split(" ");
    commits.push({
      oid,
      tree,
      parents: parents === "" ? [] : parents.split(" "),
      author,
      authorName: name.join(" "),
      authoredAt: Number(authoredAt),
      committedAt: Number(committedAt),
      message,
    });
  }
  return commits;
}

/** The same, for when the OIDs are enough. */
export async function listOids({ root }: Repository, revisions: readonly string[], options: readonly string[] = []) {
  return records(await git(root, ["rev-list", "--ignore-missing", ...options, "--stdin"], asInput(revisions)), "\n");
}

/** Those of some files that were changed after a commit, or else since a time in milliseconds. */
export async function pathsChangedSince(
  { root }: Repository,
  head: string,
  since: { at: number; commit?: string },
  paths: readonly string[],
): Promise<string[]> {
  if (paths.length === 0) return [];
  const range = since.commit ? `^${since.commit}` : `--max-age=${Math.max(0, Math.floor(since.at / 1000))}`;
  const files = ["--", ...paths.map(literal)];
  const commits = await gitIfFetched(root, ["rev-list", "--no-merges", head, range, ...files]);
  const names = ["diff-tree", "--stdin", "--root", "-r", "-z", "--name-only", "--no-commit-id", ...files];
  return commits ? records(await gitIfFetched(root, names, commits), "\0") : [];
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

/** Those of some commits that are in a commit's history. At most two processes, however many are asked about. */
export async function containedIn(repository: Repository, tip: string, commits: readonly string[]) {
  const outside = new Set(commits.length > 0 ? await listOids(repository, [...commits, `^${tip}`]) : []);
  const rest = commits.filter((oid) => !outside.has(oid));
  // One that Git has pruned is not listed as outside either.
  return new Set(rest.length > 0 ? await listOids(repository, rest, ["--no-walk"]) : []);
}

/** The full names of the local and remote-tracking branches that have the commit. */
export async function branchesWith({ root }: Repository, commit: string): Promise<string[]> {
  const args = ["for-each-ref", "--format=%(refname)", `--contains=${commit}`, "refs/heads", "refs/remotes"];
  return records(await gitOrNull(root, args), "\n");
}

/** Whether some local or some remote-tracking branch has the commit. */
export async function isOnBranch({ root }: Repository, commit: string, among: "heads" | "remotes"): Promise<boolean> {
  return Boolean(await gitOrNull(root, ["for-each-ref", "--count=1", `--contains=${commit}`, `refs/${among}`]));
}

/** With several `others`, it is that of `a` and of a merge of those. */
export async function mergeBase({ root }: Repository, a: string, ...others: string[]): Promise<string | null> {
  return (await gitOrNull(root, ["merge-base", a, ...others]))?.trim() ?? null;
}
