import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Repository } from "../../base/git/repository.js";
import type { FlaggedFile, Status } from "../../base/git/status.js";
import { pathsWhere, type Tree } from "./head-tree.js";
import { PathRules } from "./path-rules.js";
import { isRuleFile, type RuleFile, readRuleFiles, ruleFilesAt } from "./rule-files.js";

export const ruleFilesIn = pathsWhere(isRuleFile);

/** Follows the rules of one worktree. While they stay, it hands out the same object. */
export class RuleKeeper {
  readonly #repository: Repository;
  #own: { key: string; rules: PathRules } | undefined;
  #sparse: { key: string; files: RuleFile[] } | undefined;
  #pinned: { own: PathRules; tree: Tree; rules: PathRules } | undefined;

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** A rule file counts even when Git ignores it. */
  async read(tree: Tree, { head, dirty, ignored }: Status, flagged: readonly FlaggedFile[]): Promise<PathRules> {
    const changed = dirty.map(({ path }) => path).filter(isRuleFile);
    const paths = [...ruleFilesIn(tree), ...changed, ...ignored.filter(isRuleFile)];
    const isLink = (path: string) => tree.get(path)?.kind === "symlink" && !changed.includes(path);
    const files = [
      ...readRuleFiles(this.#repository, paths, isLink),
      ...(await this.#leftOutOfCheckout(head, flagged)),
    ];
    const key = JSON.stringify(files);
    if (this.#own?.key !== key) this.#own = { key, rules: new PathRules(files) };
    return this.#own.rules;
  }

  /** A sparse checkout may have a folder without its rule file. */
  async #leftOutOfCheckout(head: string | null, flagged: readonly FlaggedFile[]): Promise<RuleFile[]> {
    const isThere = (path: string) => existsSync(join(this.#repository.root, path));
    const paths = flagged.flatMap(({ path, skipWorktree }) =>
      skipWorktree && isRuleFile(path) && !isThere(path) && isThere(posix.dirname(path)) ? path : [],
    );
    if (head === null || paths.length === 0) return [];
    const key = [head, ...paths].join("\0");
    if (this.#sparse?.key !== key) this.#sparse = { key, files: await ruleFilesAt(this.#repository, head, paths) };
    return this.#sparse.files;
  }

  /** A view that is pinned to a commit leaves out what that commit's rules did, too. */
  async pinned(own: PathRules, pin: string, tree: Tree): Promise<PathRules> {
    if (this.#pinned?.own !== own || this.#pinned.tree !== tree) {
      this.#pinned = { own, tree, rules: own.and(await ruleFilesAt(this.#repository, pin, ruleFilesIn(tree))) };
    }
    return this.#pinned.rules;
  }
}
