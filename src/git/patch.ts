import { createHash } from "node:crypto";
import { gitIfFetched } from "./partial-clone.js";
import type { Repository } from "./repository.js";
import { gitOrNull, records } from "./run.js";

/** None in a clone that lacks the commit's trees. */
export async function changedPaths({ root }: Repository, commit: string): Promise<string[]> {
  const args = ["diff-tree", "-r", "-z", "--root", "--no-commit-id", "--no-renames", "--name-only", commit];
  return records((await gitIfFetched(root, args)) ?? "", "\0");
}

/**
 * A short hash of each line that a commit, or the step between two, adds or removes. Line numbers and context
 * stay out, so a change has the same marks wherever it is applied. Empty when a commit has been pruned.
 */
export async function changeMarks({ root }: Repository, ...commits: [string] | [string, string]): Promise<string[]> {
  const args = ["diff-tree", "-p", "-U0", "--root", "--no-commit-id", "--no-renames", "--diff-algorithm=myers"];
  const marks = new Set<string>();
  for (const file of ((await gitOrNull(root, [...args, ...commits])) ?? "").split(/^diff --git /m).slice(1)) {
    const [name, ...rest] = file.split("\n");
    const firstHunk = rest.findIndex((line) => line.startsWith("@@"));
    // With no hunk (a binary file, a mode), the header is all that tells the change.
    const changed = firstHunk < 0 ? [rest.join()] : rest.slice(firstHunk).filter((line) => /^[+-]/.test(line));
    for (const line of changed) marks.add(digest(`${name}\n${line}`).slice(0, 12));
  }
  return [...marks].sort();
}

export const digest = (text: string): string => createHash("sha256").update(text).digest("hex");
