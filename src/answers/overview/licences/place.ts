import { readdirSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { unlessFailed } from "../../../base/core/errors.js";
import { decode } from "../../../base/core/text.js";
import { readInWorktree, statInWorktree } from "../../../base/git/worktree-file.js";

export const MOST_MEGABYTES = 32;
const LICENCE_FILE = /^(?:(?:un)?licen[cs]e|copying)(?:[.-](?!(?:[cm]?[jt]s|json|go|py|rs|php|docs?)$)[\w.-]+)?$/i;

/**
 * A folder that is meant to be read: the worktree, or one of the user's stores of packages. Paths are made of what a
 * repository says, so none may leave it, by `..` or by a symbolic link.
 */
export class Place {
  private constructor(readonly root: string) {}

  static at(root: string | undefined): Place | undefined {
    const real = root && isAbsolute(root) && unlessFailed(() => realpathSync(root));
    return real ? new Place(real) : undefined;
  }

  /** Whether anything has that name, even if it cannot be read. */
  has(path: string): boolean {
    return this.#stat(path) !== undefined;
  }

  text(path: string): string | undefined {
    const stats = this.#stat(path);
    const bytes =
      stats?.isFile() && stats.size <= MOST_MEGABYTES * 2 ** 20 && unlessFailed(() => readInWorktree(this, path));
    if (!bytes) return undefined;
    // PowerShell saves the output of `pip freeze` as UTF-16.
    return decode(bytes[0] === 0xff && bytes[1] === 0xfe ? Buffer.from(bytes.toString("utf16le")) : bytes);
  }

  folders(path: string): string[] {
    return this.#entries(path).flatMap((it) => (it.isDirectory() ? posix.join(path, it.name) : []));
  }

  files(path: string): string[] {
    return this.#entries(path).flatMap((it) => (it.isFile() ? posix.join(path, it.name) : []));
  }

  licenceFiles(folder: string): string[] {
    return this.files(folder).filter((path) => LICENCE_FILE.test(posix.basename(path)));
  }

  licenceTexts(folder: string): string[] {
    return this.licenceFiles(folder).map((path) => this.text(path) ?? "");
  }

  #entries(path: string) {
    const isFolder = path === "." || this.#stat(path)?.isDirectory();
    const entries = isFolder && unlessFailed(() => readdirSync(join(this.root, path), { withFileTypes: true }));
    return (entries || []).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  #stat(path: string) {
    const leaves = isAbsolute(path) || path.split(/[/\\]/).includes("..");
    return leaves ? undefined : unlessFailed(() => statInWorktree(this, path));
  }
}
