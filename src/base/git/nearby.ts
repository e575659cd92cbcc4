import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { layoutOf } from "../config/layout.js";
import type { Repository } from "./repository.js";

const STATE = layoutOf(".git", null).stateDir;

/** `cd .synap/wiki` follows a link into the Git directory. Whoever stands there means the worktree that they came from. */
export function outOfState(path: string): string {
  const real = existsSync(path) ? realpathSync.native(path) : path;
  const at = (real + sep).lastIndexOf(sep + STATE + sep);
  return at > 0 ? real.slice(0, at) : path;
}

/**
 * The worktree around a folder, found without starting Git, which would be a fifth of a hook's time and may be the very
 * thing that hangs. It is only a guess: nothing is answered for a root that Git has not named too.
 */
export function nearbyRepository(folder: string): Omit<Repository, "objectFormat"> | undefined {
  try {
    for (let root = realpathSync.native(outOfState(folder)); basename(root) !== ".git"; root = dirname(root)) {
      let gitDir = join(root, ".git");
      if (statSync(gitDir, { throwIfNoEntry: false })?.isFile())
        gitDir = resolve(root, readFileSync(gitDir, "utf8").replace(/^gitdir: |\r?\n$/g, ""));
      if (existsSync(join(gitDir, "HEAD"))) {
        gitDir = realpathSync.native(gitDir);
        const link = join(gitDir, "commondir");
        const commonDir = existsSync(link) ? resolve(gitDir, readFileSync(link, "utf8").trimEnd()) : gitDir;
        return { root, gitDir, commonDir };
      }
      if (root === dirname(root)) break;
    }
  } catch {
    // A folder that is gone, or closed to this user, is in no worktree.
  }
  return undefined;
}
