import { LRUCache } from "lru-cache";
import type { Repository } from "./repository.js";
import { git, records } from "./run.js";

export interface CommitChange {
  commit: string;
  paths: string[];
}

const known = new LRUCache<string, CommitChange[]>({ max: 8 });

/**
 * The paths that each of the last commits touched, newest first, without merges. A file that was later moved unchanged
 * goes by its new path. `head` is null before the first commit.
 */
export async function recentChanges(
  repository: Repository,
  head: string | null,
  limit: number,
): Promise<CommitChange[]> {
  if (!head) return [];
  const key = `${limit} ${head} ${repository.commonDir}`;
  const changes = known.get(key) ?? (await readChanges(repository, head, limit));
  known.set(key, changes);
  return changes;
}

async function readChanges({ root }: Repository, head: string, limit: number): Promise<CommitChange[]> {
  const [commits, shallow] = await Promise.all([
    git(root, ["rev-list", "--no-merges", `--max-count=${limit}`, head, "--"]),
    git(root, ["rev-parse", "--is-shallow-repository"]),
  ]);
  // The oldest commit of a shallow clone only seems to have added every file.
  const roots = shallow.trim() === "true" ? [] : ["--root"];
  // Only exact renames can be found without reading blobs, which a partial clone lacks.
  const diff = ["diff-tree", "--stdin", "--always", "-r", "-z", "--raw", "-M100%", ...roots];
  // A clone without trees cannot answer, and fetching them is not Synap's to do.
  const output = await git(root, diff, commits).catch(() => "");

  const changes: CommitChange[] = [];
  const movedTo = new Map<string, string>();
  const fields = records(output, "\0").values();
  for (const field of fields) {
    if (!field.startsWith(":")) {
      changes.push({ commit: field, paths: [] });
      continue;
    }
    const old = fields.next().value ?? "";
    const path = field.endsWith(" R100") ? (fields.next().value ?? "") : old;
    const latest = movedTo.get(path) ?? path;
    if (old !== path) movedTo.set(old, latest);
    changes.at(-1)?.paths.push(latest);
  }
  return changes;
}
