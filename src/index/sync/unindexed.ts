import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import ignore from "ignore";
import { remember } from "../../base/core/collections.js";
import { backtracks } from "../../base/core/globs.js";
import type { View } from "../../base/core/view.js";
import { filesAbove } from "../lang/folders.js";
import type { Unindexed } from "../lang/world.js";
import { IGNORE_FILE } from "./rule-files.js";

/**
 * What a worktree has beyond its view. Without a root, the disk is not looked at. No file is read. `isStray` knows what
 * is on the disk and does not count.
 */
export function unindexedOf(
  { view, skipped }: { view: View; skipped: readonly { path: string }[] },
  root?: string,
  isStray: (path: string) => boolean = () => false,
): Unindexed {
  const listings = new Map<string, string[]>();
  return {
    namesIn: (folder) =>
      remember(listings, folder, () =>
        [
          ...skipped.flatMap(({ path }) => (posix.dirname(path) === folder ? posix.basename(path) : [])),
          ...(root === undefined ? [] : listing(join(root, folder))).filter(
            (name) => !isStray(posix.join(folder, name)),
          ),
        ].filter((name) => !view.files.has(posix.join(folder, name))),
      ),
    // What is skipped and has paths below it is a link or a submodule.
    mayHide: (path) => skipped.some((it) => path.startsWith(`${it.path}/`)) || isIgnored(view, path),
  };
}

function listing(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A folder that is not there, or may not be read, gives a compiler nothing either.
    return [];
  }
}

const isIgnored = (view: View, path: string): boolean =>
  filesAbove(view, posix.dirname(path), ".gitignore", IGNORE_FILE).some((file) => {
    const patterns = view
      .text(file)
      .split("\n")
      .filter((line) => !backtracks(line));
    const below = path.slice(file.path.lastIndexOf("/") + 1);
    return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns).ignores(below);
  });
