import type { Definition } from "../../base/core/facts.js";
import type { FactsStore } from "../../base/db/facts-store.js";
import type { Repository } from "../../base/git/repository.js";
import { fileLanguage } from "./file-language.js";
import { filesIn, type Tree } from "./head-tree.js";
import type { Indexer } from "./indexer.js";
import type { Overlay } from "./overlay.js";
import type { PathRules } from "./path-rules.js";
import { ruleFilesAbove, ruleFilesAt } from "./rule-files.js";

/** One version of a file, as the index has it. */
export interface FileText {
  text: string;
  definitions: readonly Definition[];
}

/** What one look at a worktree found, and where its facts are. */
export interface Origin {
  repository: Repository;
  tree: Tree;
  overlay: Overlay;
  rules: PathRules;
  store: FactsStore;
  indexer: Indexer;
}

/** The files of a worktree, one at a time. Unlike a view it costs nothing to make, and it knows the skipped ones. */
export class WorkingFiles {
  readonly #origin: Origin;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  /** Whether a file or a folder is there. */
  has(path: string): boolean {
    const { tree, overlay } = this.#origin;
    if (overlay.contents.has(path)) return overlay.contents.get(path) !== null;
    if (tree.has(path)) return true;
    const committed = filesIn(tree, path);
    const changed = [...overlay.contents].filter(([other]) => other.startsWith(`${path}/`));
    return changed.some(([, content]) => content) || committed > changed.filter(([other]) => tree.has(other)).length;
  }

  blobAt(path: string): string | undefined {
    const content = this.#origin.overlay.contents.get(path);
    return content === undefined ? this.committedAt(path) : content && "blob" in content ? content.blob : undefined;
  }

  committedAt(path: string): string | undefined {
    return this.#origin.tree.get(path)?.oid;
  }

  paths(): string[] {
    return [...this.#origin.tree.keys(), ...this.added()];
  }

  /** The files that HEAD lacks. */
  added(): string[] {
    const { tree, overlay } = this.#origin;
    return [...overlay.contents].flatMap(([path, content]) => (content && !tree.has(path) ? path : []));
  }

  /** The files of HEAD that are gone. */
  removed(): string[] {
    return [...this.#origin.overlay.contents].flatMap(([path, content]) => (content ? [] : path));
  }

  /** Whether an ignore file covers the path, so that not even its name is to be told. */
  isIgnored(path: string): boolean {
    return this.#origin.rules.ignores(path);
  }

  /** Why the index leaves the path out whatever is in it, other than by an ignore file. */
  whySkipped(path: string): string | undefined {
    return this.#origin.rules.skips(path);
  }

  /** Whether the index leaves the path out, whatever is in it. */
  isLeftOut(path: string): boolean {
    return this.isIgnored(path) || this.whySkipped(path) !== undefined;
  }

  /** The same files, without those among `paths` that the rules of any of these commits left out. */
  async underRulesOf(commits: readonly string[], paths: Iterable<string>): Promise<WorkingFiles> {
    const { repository, rules } = this.#origin;
    const above = ruleFilesAbove(paths);
    const then = await Promise.all(commits.map((commit) => ruleFilesAt(repository, commit, above)));
    return new WorkingFiles({ ...this.#origin, rules: then.reduce((all, files) => all.and(files), rules) });
  }

  /** Undefined if that blob is skipped, or has yet to be parsed. */
  read(path: string, blob = this.blobAt(path)): FileText | undefined {
    const { store } = this.#origin;
    const facts = blob === undefined ? undefined : store.find({ blob, language: fileLanguage(path) });
    return facts?.skipped === null
      ? { text: store.text(facts.id), definitions: store.definitions(facts.id) }
      : undefined;
  }

  /** Parses committed blobs, so that they can be read. */
  async load(versions: readonly { path: string; blob: string }[]): Promise<void> {
    const wanted = versions.filter(({ path }) => !this.isLeftOut(path));
    await this.#origin.indexer.index(wanted.map(({ path, blob }) => ({ blob, language: fileLanguage(path) })));
  }
}
