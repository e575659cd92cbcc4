import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { layoutOf } from "../config/layout.js";

/**
 * The worktree around a folder and its daemon's socket, found without starting Git, which would be a fifth of a hook's
 * time. It is only a guess: the daemon answers for no root but those that Git has told it of.
 */
export function nearbyDaemon(folder: string): { root: string; socket: string } | undefined {
  try {
    let root = realpathSync.native(folder);
    for (; !existsSync(join(root, ".git")); root = dirname(root)) {
      if (root === dirname(root) || basename(root) === ".git") return undefined;
    }
    let gitDir = join(root, ".git");
    if (statSync(gitDir).isFile())
      gitDir = resolve(root, readFileSync(gitDir, "utf8").replace(/^gitdir: |\r?\n$/g, ""));
    const link = join(gitDir, "commondir");
    const { socket } = layoutOf(
      existsSync(link) ? resolve(gitDir, readFileSync(link, "utf8").trimEnd()) : gitDir,
      null,
    );
    // Git would refuse a repository that another user has put above this folder.
    return statSync(socket).uid === process.getuid?.() ? { root, socket } : undefined;
  } catch {
    return undefined;
  }
}
