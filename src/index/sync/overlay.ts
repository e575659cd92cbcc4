import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { compareText, remember } from "../../base/core/collections.js";
import { systemCode } from "../../base/core/errors.js";
import { hashBlob } from "../../base/git/blobs.js";
import type { Repository } from "../../base/git/repository.js";
import { settledStamp } from "../../base/git/stamps.js";
import type { DirtyFile, FlaggedFile } from "../../base/git/status.js";
import { readInWorktree, statInWorktree } from "../../base/git/worktree-file.js";
import { fileLanguage } from "./file-language.js";
import type { Tree } from "./head-tree.js";
import type { PathRules } from "./path-rules.js";
import { skipBySize } from "./skips.js";

/** What stands at a path. `bytes` are the very bytes that were hashed, kept until their facts are stored. */
export type Content = { blob: string; bytes?: Uint8Array | undefined } | { skipped: string };

export interface Overlay {
  /** Where the working tree may differ from HEAD's tree; null for a file that is gone. */
  contents: Map<string, Content | null>;
  dirty: DirtyFile[];
}

export const OUTSIDE_CHECKOUT = "outside the sparse checkout";
export const SYMLINK = "symlink";
export const SUBMODULE = "submodule (not entered)";

/** Reads the files that differ from HEAD. Each overlay is made anew, so a restored file simply drops out of it. */
export class OverlayReader {
  readonly #repository: Repository;
  #hashed = new Map<string, { stamp: string | null; content: Content }>();

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** So that each file is read again, whose facts may have to be made anew. */
  forget(): void {
    this.#hashed.clear();
  }

  async read(reported: DirtyFile[], flagged: FlaggedFile[], tree: Tree, rules: PathRules): Promise<Overlay> {
    const contents: Overlay["contents"] = new Map();
    const dirty = reported.filter(({ path }) => !rules.ignores(path));
    for (const { path, change } of dirty) {
      // Git lists a nested repository as a folder.
      if (path.endsWith("/")) contents.set(path.slice(0, -1), { skipped: "nested repository (not entered)" });
      // A file that left Git's index may still be on disk, ignored, and ignored files are not read.
      else contents.set(path, change === "D" ? null : await this.#contentAt(path, rules));
    }

    // Outside a sparse checkout whole folders are missing, which spares a look at each of their files.
    const folders = new Map<string, boolean>();
    const hasFolder = (folder: string) =>
      remember(folders, folder, () => existsSync(join(this.#repository.root, folder)));
    for (const { path, skipWorktree } of flagged) {
      if (contents.has(path) || rules.ignores(path)) continue;
      const content = hasFolder(posix.dirname(path)) ? await this.#contentAt(path, rules) : null;
      contents.set(path, content ?? (skipWorktree ? { skipped: OUTSIDE_CHECKOUT } : null));
      if (!content && !skipWorktree) dirty.push({ path, change: "D" });
      if (content && "blob" in content && content.blob !== tree.get(path)?.oid) dirty.push({ path, change: "M" });
    }

    for (const path of rules.filteredIn(tree)) {
      if (!contents.has(path)) contents.set(path, await this.#contentAt(path, rules));
    }

    for (const path of this.#hashed.keys()) if (!contents.has(path)) this.#hashed.delete(path);
    return { contents, dirty: dirty.sort((a, b) => compareText(a.path, b.path)) };
  }

  async #contentAt(path: string, rules: PathRules): Promise<Content | null> {
    try {
      const stats = statInWorktree(this.#repository, path);
      if (!stats) return path.includes("\ufffd") ? { skipped: "its name is not UTF-8" } : null;
      if (stats.isSymbolicLink()) return { skipped: SYMLINK };
      if (stats.isDirectory()) {
        return existsSync(join(this.#repository.root, path, ".git")) ? { skipped: SUBMODULE } : null;
      }
      if (!stats.isFile()) return { skipped: "not a regular file" };
      const skipped = rules.skips(path) ?? skipBySize(Number(stats.size), fileLanguage(path));
      if (skipped) return { skipped };

      const stamp = settledStamp(stats);
      const known = this.#hashed.get(path);
      if (stamp !== null && known?.stamp === stamp) return known.content;
      const bytes = readInWorktree(this.#repository, path);
      const content = { blob: await hashBlob(this.#repository, path, bytes), bytes };
      this.#hashed.set(path, { stamp, content });
      return content;
    } catch (error) {
      const code = systemCode(error);
      if (code === "ENOENT") return null;
      if (/^E[A-Z]+$/.test(code)) return { skipped: `unreadable (${code})` };
      throw error;
    }
  }
}
