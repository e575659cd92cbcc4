import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { SynapError } from "../core/errors.js";
import { firstFew, showPath } from "../core/text.js";
import { textAt } from "../disk/files.js";
import type { Repository } from "./repository.js";
import { git, indexFileOfCaller, records } from "./run.js";
import { parseRawDiff, type RawChange } from "./tree.js";

/** What a commit would change if it were made now. It looks at no file of the worktree. */
export async function stagedChanges(repository: Repository, head: string | null): Promise<RawChange[]> {
  const where = { root: repository.root, indexFile: indexFileOf(repository) };
  const from = head ?? (await git(repository.root, ["hash-object", "-t", "tree", "--stdin"])).trim();
  // After `git add --intent-to-add` the index has an empty file, which a commit leaves out.
  const options = ["--cached", "-z", "--no-renames", "--ignore-submodules=none", "--ita-invisible-in-index"];
  const [diff, unmerged] = await Promise.all([
    git(where, ["diff-index", ...options, from, "--"]),
    git(where, ["ls-files", "--unmerged", "-z"]),
  ]);
  const conflicts = new Set(records(unmerged, "\0").map((it) => showPath(it.slice(it.indexOf("\t") + 1))));
  if (conflicts.size === 0) return parseRawDiff(diff).get("") ?? [];
  throw new SynapError("usage", `Nothing can be committed yet, with conflicts in ${firstFew([...conflicts], 3)}.`, {
    hint: "Resolve them, and `git add` the files.",
  });
}

/** `git commit --all` and `git commit <path>` commit from an index of their own, which they name to their hooks. */
function indexFileOf({ root, gitDir }: Repository): string {
  const [own, named] = [join(gitDir, "index"), indexFileOfCaller()];
  // Git takes a relative name from the top of the worktree, wherever it is run.
  const path = named ? resolve(root, named) : own;
  if (path === own) return own;
  // A hook of one worktree may ask about another.
  const folder = dirname(path);
  if (existsSync(join(folder, "HEAD")) && realpathSync(folder) !== realpathSync(gitDir)) return own;
  // Git would take it for an empty index, and every file for deleted.
  if (existsSync(path)) return path;
  throw new SynapError("not-found", `GIT_INDEX_FILE names ${showPath(path)}, which does not exist.`, {
    hint: "Unset that variable.",
  });
}

/** The commits that a merge in progress brings in. */
export const mergeHeads = ({ gitDir }: Repository): string[] =>
  textAt(join(gitDir, "MERGE_HEAD"))?.match(/^[0-9a-f]{40,64}/gm) ?? [];
