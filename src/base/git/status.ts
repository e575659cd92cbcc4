import { existsSync } from "node:fs";
import { join } from "node:path";
import { textAt } from "../disk/files.js";
import { type Refs, readRefs } from "./refs.js";
import type { Repository } from "./repository.js";
import { git, gitOrNull, literal, records } from "./run.js";

/** Modified, added, deleted, unmerged or untracked. */
type StatusLetter = "M" | "A" | "D" | "U" | "?";

export interface DirtyFile {
  path: string;
  change: StatusLetter;
}

export interface Status {
  /** Null when HEAD is detached. */
  branch: string | null;
  /** Null before the first commit. */
  head: string | null;
  dirty: DirtyFile[];
  /** The paths that an ignore pattern matches. A folder ends in a slash, and stands for all in it. */
  ignored: string[];
}

const STATUS = [
  "status",
  "--porcelain=v2",
  "-z",
  "--branch",
  "--no-ahead-behind",
  "--untracked-files=all",
  // Git meets these anyway, and enters no ignored folder for them.
  "--ignored=matching",
  "--no-renames",
  "--ignore-submodules=dirty",
];

/** In a long rebase HEAD does not stay for a whole status, and no answer would be current for long. */
const MAX_ATTEMPTS = 10;

/** With `paths`, only the changes at those and below them. */
export async function readStatus(repository: Repository, paths: readonly string[] = []): Promise<Status & Refs> {
  for (let attempt = 1; ; attempt++) {
    const status = parseStatus(await git(repository.root, [...STATUS, "--", ...paths.map(literal)]));
    const { head, tips } = await readRefs(repository);
    // Git reads HEAD twice in a status. A commit in between would pair the old HEAD with no changes.
    if (head === status.head || attempt === MAX_ATTEMPTS) return { ...status, tips };
  }
}

/** How many fields stand before the path, by the kind of record. */
const LEADING_FIELDS: Record<string, number> = { "1": 8, u: 10, "?": 1 };

function parseStatus(output: string): Status {
  const headers = new Map<string, string>();
  const changes = new Map<string, StatusLetter>();
  const ignored: string[] = [];
  for (const record of records(output, "\0")) {
    if (record.startsWith("! ")) ignored.push(record.slice(2));
    const fields = record.split(" ");
    const [kind = "", code = ""] = fields;
    if (kind === "#") headers.set(code, fields[2] ?? "");
    const leading = LEADING_FIELDS[kind];
    if (leading === undefined) continue;
    const path = fields.slice(leading).join(" ");
    // After `git rm --cached` a path is listed twice, and its untracked record, which comes last, is the true one.
    changes.set(path, kind === "?" ? "?" : kind === "u" ? "U" : changeOf(code));
  }
  const branch = headers.get("branch.head");
  const head = headers.get("branch.oid");
  return {
    branch: branch === undefined || branch === "(detached)" ? null : branch,
    head: head === undefined || head === "(initial)" ? null : head,
    dirty: [...changes].map(([path, change]) => ({ path, change })),
    ignored,
  };
}

const changeOf = (code: string): StatusLetter => (code.includes("D") ? "D" : code.includes("A") ? "A" : "M");

/** A Git command that stopped half way and waits for the user. */
export interface Unfinished {
  command: "rebase" | "am" | "merge" | "cherry-pick" | "revert" | "bisect";
  /** The branch that is being rebased, while HEAD is detached for it. */
  branch: string | null;
}

const MARKERS = [
  ["rebase-apply/applying", "am"],
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["BISECT_LOG", "bisect"],
] as const;

export function readUnfinished({ gitDir }: Repository): Unfinished | null {
  const found = MARKERS.find(([marker]) => existsSync(join(gitDir, marker)));
  if (!found) return null;
  const [marker, command] = found;
  // There is none while the rebase is just starting or has just ended.
  const headName = command === "rebase" ? textAt(join(gitDir, marker, "head-name")) : null;
  return { command, branch: /^refs\/heads\/(.+)/.exec(headName ?? "")?.[1] ?? null };
}

/** A tracked file whose edits `git status` does not report. */
export interface FlaggedFile {
  path: string;
  /** With `skip-worktree`, a missing file is outside the sparse checkout. With `assume-unchanged` it was deleted. */
  skipWorktree: boolean;
}

export async function readFlagged({ root }: Repository): Promise<FlaggedFile[]> {
  // Nearly no file is flagged, so the others are not cut out of the list.
  const flagged = `\0${await git(root, ["ls-files", "-v", "-z"])}`.matchAll(/\0([Ssh]) ([^\0]+)/g);
  return Array.from(flagged, ([, flag, path = ""]) => ({ path, skipWorktree: flag !== "h" }));
}

/** The paths at which Git's index differs from a commit, or null if that is gone. It looks at no file of the worktree. */
export async function stagedSince({ root }: Repository, commit: string): Promise<string[] | null> {
  const options = ["--cached", "--name-only", "-z", "--no-renames", "--ignore-submodules=none"];
  const output = await gitOrNull(root, ["diff-index", ...options, commit, "--"]);
  return output === null ? null : records(output, "\0");
}
