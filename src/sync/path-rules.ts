import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { STATE_FOLDER } from "../config/layout.js";
import { decode } from "../core/text.js";
import type { Repository } from "../git/repository.js";
import { readInWorktree, statInWorktree } from "../git/worktree-file.js";
import { MAX_FILE_BYTES, skipByName } from "./skips.js";

const IGNORE_FILE = ".synapignore";
const ATTRIBUTES_FILE = ".gitattributes";

export const isRuleFile = (path: string): boolean => [IGNORE_FILE, ATTRIBUTES_FILE].includes(posix.basename(path));

/** The text of each rule file on disk, by path. The root's ignore file counts even when Git ignores it. */
export function readRuleFiles(repository: Repository, paths: Iterable<string>): [string, string][] {
  return [...new Set([IGNORE_FILE, ...paths])].sort().flatMap((path) => {
    const stats = statInWorktree(repository, path);
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? [[path, decode(readInWorktree(repository, path))]] : [];
  });
}

/** Patterns that hold in a folder and below it. */
type Scoped = { folder: string; patterns: Ignore }[];

/** Which paths stay out, by `.synapignore` files and by `linguist-generated` in `.gitattributes` files. */
export class PathRules {
  readonly #ignored: Scoped = [];
  readonly #generated: Scoped = [];

  constructor(ruleFiles: readonly [string, string][]) {
    // Deeper files come last, as their patterns overrule those above them.
    for (const [path, text] of ruleFiles.toSorted(([a], [b]) => a.length - b.length)) {
      const folder = path.slice(0, path.lastIndexOf("/") + 1);
      const isIgnoreFile = path.endsWith(IGNORE_FILE);
      const lines = isIgnoreFile ? [text] : generatedPatterns(text);
      if (lines.length === 0) continue;
      const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines.join("\n"));
      (isIgnoreFile ? this.#ignored : this.#generated).push({ folder, patterns });
    }
  }

  ignores(path: string): boolean {
    return path.startsWith(`${STATE_FOLDER}/`) || matches(this.#ignored, path);
  }

  /** Why a file is listed as skipped without being read. */
  skips(path: string): string | undefined {
    return skipByName(path) ?? (matches(this.#generated, path) ? "generated (linguist-generated)" : undefined);
  }
}

function generatedPatterns(attributes: string): string[] {
  return attributes.split("\n").flatMap((line) => {
    const [pattern = "", ...settings] = line.trim().split(/\s+/);
    const setting = settings.find((word) => word.includes("linguist-generated"));
    if (!setting) return [];
    return /^linguist-generated(?:=true)?$/.test(setting) ? pattern : `!${pattern}`;
  });
}

function matches(scoped: Scoped, path: string): boolean {
  let matched = false;
  for (const { folder, patterns } of scoped) {
    if (!path.startsWith(folder) || path === folder) continue;
    const { ignored, unignored } = patterns.test(path.slice(folder.length));
    if (ignored || unignored) matched = ignored;
  }
  return matched;
}
