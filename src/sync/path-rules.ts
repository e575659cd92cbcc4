import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { SHARED_FOLDER, STATE_FOLDER } from "../config/layout.js";
import { remember } from "../core/collections.js";
import { SynapError } from "../core/errors.js";
import { backtracks, MOST_GLOBSTARS } from "../core/globs.js";
import { decode, showPath } from "../core/text.js";
import type { Repository } from "../git/repository.js";
import { readInWorktree, statInWorktree } from "../git/worktree-file.js";
import type { Tree } from "./head-tree.js";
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

/** Filters that keep a file secret in Git. On disk it is plain text, which must not be stored. */
const ENCRYPTING = /^filter=.*(?:crypt|sops|secret|vault|age$|strongbox)/;

/** What `.synapignore` and `.gitattributes` files say of a path. */
export class PathRules {
  readonly #ignored: Scoped;
  readonly #skipped: [reason: string, Scoped][];
  readonly #filtered: Scoped;
  readonly #filteredIn = new WeakMap<Tree, string[]>();

  constructor(ruleFiles: readonly [string, string][]) {
    const scoped = (name: string, patternsIn: (text: string) => string[]): Scoped =>
      ruleFiles
        .filter(([path]) => posix.basename(path) === name)
        // Deeper files come last, as their patterns overrule those above them.
        .sort(([a], [b]) => a.length - b.length)
        .map(([path, text]) => ({ folder: path.slice(0, -name.length), lines: checked(path, patternsIn(text)) }))
        .filter(({ lines }) => lines.length > 0)
        .map(({ folder, lines }) => ({
          folder,
          patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(lines),
        }));
    const withAttribute = (name: string, isSet: RegExp) =>
      scoped(ATTRIBUTES_FILE, (text) => attributePatterns(text, name, isSet));

    this.#ignored = scoped(IGNORE_FILE, (text) => text.split("\n"));
    this.#skipped = [
      ["generated (linguist-generated)", withAttribute("linguist-generated", /^linguist-generated(?:=true)?$/)],
      ["secret file", withAttribute("filter", ENCRYPTING)],
      ["in Git LFS", withAttribute("filter", /^filter=lfs$/)],
    ];
    this.#filtered = withAttribute("filter", /^filter=/);
  }

  ignores(path: string): boolean {
    return path.startsWith(`${STATE_FOLDER}/`) || matches(this.#ignored, path);
  }

  /** Why a file is listed as skipped without being read. */
  skips(path: string): string | undefined {
    // Indexed, their words would reach agents without anyone having approved them.
    if (path.startsWith(`${SHARED_FOLDER}/`)) return "shared lesson";
    return skipByName(path) ?? this.#skipped.find(([, scoped]) => matches(scoped, path))?.[0];
  }

  /** The files that a filter stands between, so that their blobs need not hold what is on disk. */
  filteredIn(tree: Tree): string[] {
    const isFiltered = (path: string) => matches(this.#filtered, path) && !this.ignores(path) && !this.skips(path);
    return remember(this.#filteredIn, tree, () => [...tree.keys()].filter(isFiltered));
  }
}

/** To pass over such a pattern would index the files that it is there to keep out. */
function checked(path: string, patterns: string[]): string[] {
  if (!patterns.some(backtracks)) return patterns;
  throw new SynapError("bad-config", `${showPath(path)} has a pattern with more than ${MOST_GLOBSTARS} \`**\`.`, {
    hint: "Matching it could take hours. Write it with fewer.",
  });
}

/** The lines of a `.gitattributes` file that speak of one attribute, as ignore patterns for the paths that have it. */
function attributePatterns(text: string, name: string, isSet: RegExp): string[] {
  return text.split("\n").flatMap((line) => {
    const [pattern = "", ...settings] = line.trim().split(/\s+/);
    const setting = settings.find((word) => word.replace(/^[-!]|=.*/g, "") === name);
    if (!setting) return [];
    return isSet.test(setting) ? pattern : `!${pattern}`;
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
