import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { digest } from "../core/digest.js";
import { unlessFailed } from "../core/errors.js";
import { parseObject } from "../core/json.js";
import { namesIn, removeOlder, textAt } from "../disk/files.js";
import { ensureFolder } from "../disk/private.js";
import { replaceFile } from "../disk/replace-file.js";
import type { Finding } from "./findings.js";
import type { Linter } from "./settings.js";

/** Short, since a linter may be upgraded with no trace in the worktree. */
const KEPT_MS = 24 * 3600 * 1000;
/** The names of files that may set a linter up, or say which version of it is installed. */
const SETTINGS = /^\.|config|rc$|\.(?:jsonc?|toml|ya?ml|cfg|ini|lock|xml|neon)$/;

/** What linters found in each blob, in plain files, so that no hook waits for a lock. */
export class FindingCache {
  readonly #folder: string;
  readonly #key: string;

  /** For one file. A rule that is turned on must not make old code seem to have new findings, so its settings count too. */
  constructor(folder: string, linter: Linter, root: string, path: string) {
    this.#folder = folder;
    this.#key = JSON.stringify([linter.command, linter.folder, root, path, settingsAbove(root, path)]);
  }

  get(blob: string): Finding[] | undefined {
    const { at, findings } = parseObject(textAt(this.#fileOf(blob)) ?? "") ?? {};
    return Number(at) > Date.now() - KEPT_MS && Array.isArray(findings) ? findings : undefined;
  }

  set(blob: string, findings: readonly Finding[]): void {
    // On a full disk the linter only runs again.
    unlessFailed(() => {
      ensureFolder(this.#folder);
      replaceFile(this.#fileOf(blob), JSON.stringify({ at: Date.now(), findings }), { fsync: false });
    });
  }

  #fileOf(blob: string): string {
    return join(this.#folder, `${digest(this.#key + blob).slice(0, 32)}.json`);
  }
}

export const sweepFindings = (folder: string): void => removeOlder(folder, KEPT_MS);

function settingsAbove(root: string, path: string): string[] {
  const folders = path.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/"));
  return folders
    .flatMap((folder) => namesIn(join(root, folder)).flatMap((it) => (SETTINGS.test(it) ? posix.join(folder, it) : [])))
    .flatMap((other) => {
      const stats = other === path ? undefined : unlessFailed(() => statSync(join(root, other)));
      // Linters write caches of their own, such as `.eslintcache`.
      return stats?.isFile() && !other.endsWith("cache") ? `${other} ${stats.size} ${stats.mtimeMs}` : [];
    });
}
