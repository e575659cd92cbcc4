import { relative } from "node:path";
import { compareText, remember } from "../core/collections.js";
import { shortCommit } from "../core/text.js";
import { View, type ViewFile } from "../core/view.js";
import { within } from "../core/within.js";
import type { Database } from "../db/database.js";
import type { FactsStore } from "../db/facts-store.js";
import type { Repository } from "../git/repository.js";
import { resolveCommit } from "../git/revision.js";
import { readStatus, readUnfinished, type Status, type Unfinished } from "../git/status.js";
import type { TreeEntry } from "../git/tree.js";
import { moduleKeyOf } from "../lang/index.js";
import { fileLanguage } from "./file-language.js";
import { FlaggedFiles } from "./flagged.js";
import { HeadTree, type Tree } from "./head-tree.js";
import { History, type PastCommit } from "./history.js";
import { Indexer, type Progress, type WantedBlob } from "./indexer.js";
import { type Content, type Overlay, OverlayReader, SUBMODULE, SYMLINK } from "./overlay.js";
import { isRuleFile, PathRules, readRuleFiles } from "./path-rules.js";
import { readPin, writePin } from "./pin.js";
import { Variants } from "./variants.js";
import { WorkingFiles } from "./working-files.js";

export interface GitState extends Status {
  unfinished: Unfinished | null;
  /** The commit at the tip of each local branch. */
  tips: ReadonlyMap<string, string>;
  /** The commit that `rollback` has pinned the view to. */
  pin: string | null;
}

export interface SkippedFile {
  path: string;
  reason: string;
}

/** A view, and an account of what it leaves out. */
export interface Coverage {
  view: View;
  symbols: number;
  skipped: SkippedFile[];
  /** Files with syntax that the grammar could not follow. */
  partial: { path: string; lines: number[] }[];
  /** How many files are in, while some are not yet; otherwise null. */
  incomplete: Progress | null;
}

export interface Synced extends Coverage {
  state: GitState;
  /** What is on disk, whatever the view is pinned to. */
  files: WorkingFiles;
  /** The blobs that this sync parsed. */
  parsed: number;
  /** For the view of another commit, or with edits that are only in memory. */
  variants(): Variants;
  /** The last commits of HEAD, or of the pin. Undefined if more than `mostNew` of them have yet to be read. */
  history(mostNew?: number): Promise<readonly PastCommit[] | undefined>;
}

export interface SyncOptions {
  /** How long to wait for indexing before answering from what is there. Indexing then goes on. */
  patienceMs?: number;
  /** With more blobs than this to parse, none is, and the view is incomplete. */
  mostBlobs?: number;
  /** Read the history now, beside the indexing, so that no later question waits for it. */
  withHistory?: boolean;
  onProgress?: (progress: Progress) => void;
}

/** After indexing for longer than this, the repository may have moved on, so it is looked at again. */
const RECHECK_AFTER_MS = 1000;

const NO_OVERLAY: Overlay = { contents: new Map(), dirty: [] };

const ABSENT = "missing from Git's object store";

/** What is to be in the view, before any facts are looked up. */
interface Plan {
  files: (WantedBlob & { path: string; moduleKey: string })[];
  skipped: SkippedFile[];
}

/** Turns the state of one worktree into a view. */
export class Mirror {
  readonly #repository: Repository;
  readonly #store: FactsStore;
  readonly #headTree: HeadTree;
  readonly #pinnedTree: HeadTree;
  readonly #notify: (notice: string) => void;
  readonly #history: History;
  readonly #flagged: FlaggedFiles;
  readonly #overlay: OverlayReader;
  readonly #indexer: Indexer;
  readonly #ruleFilesOf = new WeakMap<Tree, string[]>();
  #rules: { key: string; value: PathRules } | undefined;
  #last: { tree: Tree; rules: PathRules; overlayKey: string; coverage: Coverage } | undefined;

  constructor(repository: Repository, db: Database, store: FactsStore, notify: (notice: string) => void) {
    // Relative, so that a repository which is moved keeps its state.
    const worktree = relative(repository.commonDir, repository.gitDir);
    this.#repository = repository;
    this.#store = store;
    this.#headTree = new HeadTree(repository, db, worktree);
    this.#pinnedTree = new HeadTree(repository, db, `${worktree}:pin`);
    this.#notify = notify;
    this.#history = new History(repository, db, worktree);
    this.#flagged = new FlaggedFiles(repository, db, worktree);
    this.#overlay = new OverlayReader(repository);
    this.#indexer = new Indexer(repository, store);
  }

  async sync(options: SyncOptions): Promise<Synced> {
    const started = performance.now();
    const first = await this.#syncOnce(options);
    if (first.incomplete || first.parsed === 0 || performance.now() - started < RECHECK_AFTER_MS) return first;
    const second = await this.#syncOnce(options);
    return { ...second, parsed: first.parsed + second.parsed };
  }

  /** Git's state alone, for an answer that needs no view. */
  state(): Promise<Pick<Synced, "state" | "files">> {
    return this.#observe();
  }

  async #observe() {
    const [status, flagged] = await Promise.all([readStatus(this.#repository), this.#flagged.list()]);
    const unfinished = readUnfinished(this.#repository);
    const tree = await this.#headTree.at(status.head);
    const rules = this.#rulesFor(tree, status);
    const overlay = await this.#overlay.read(status.dirty, flagged, tree, rules);
    const files = new WorkingFiles({ tree, overlay, rules, store: this.#store, indexer: this.#indexer });
    const state = { ...status, dirty: overlay.dirty, unfinished, pin: await this.#pin() };
    return { state, files, tree, rules, overlay };
  }

  async #pin(): Promise<string | null> {
    const pin = readPin(this.#repository);
    if (pin === null || (await resolveCommit(this.#repository, pin))) return pin;
    writePin(this.#repository, null);
    this.#notify(`Git no longer has ${shortCommit(pin)}, so the rollback to it has ended.`);
    return null;
  }

  async #syncOnce({ patienceMs, mostBlobs = Number.POSITIVE_INFINITY, withHistory, onProgress }: SyncOptions) {
    const { state, files, rules, ...onDisk } = await this.#observe();
    const { tree, overlay } =
      state.pin === null ? onDisk : { tree: await this.#pinnedTree.at(state.pin), overlay: NO_OVERLAY };
    const head = state.pin ?? state.head;
    const history = (mostNew?: number) => this.#history.at(head, mostNew);
    const origin = { repository: this.#repository, store: this.#store, indexer: this.#indexer, head };
    const synced = (coverage: Coverage, parsed: number): Synced => ({
      ...coverage,
      state,
      parsed,
      files,
      history,
      variants: () => new Variants({ ...origin, tree, overlay, rules, view: coverage.view }),
    });

    const overlayKey = keyOf(overlay);
    const last = this.#last;
    if (last?.tree === tree && last.rules === rules && last.overlayKey === overlayKey) {
      if (withHistory) await history();
      return synced(last.coverage, 0);
    }

    const plan = planView(tree, overlay, rules);
    const missing = plan.files.filter((file) => !this.#store.find(file));
    const isParsed = missing.length > 0 && missing.length <= mostBlobs;
    const [parsed] = await Promise.all([
      isParsed ? within(patienceMs, this.#indexer.index(missing, onProgress)) : 0,
      withHistory && history(),
    ]);
    const coverage = this.#cover(plan);
    if (!coverage.incomplete && !coverage.skipped.some(({ reason }) => reason === ABSENT)) {
      this.#last = { tree, rules, overlayKey, coverage };
      for (const content of overlay.contents.values()) if (content && "bytes" in content) content.bytes = undefined;
    }
    return synced(coverage, parsed ?? 0);
  }

  #rulesFor(tree: Tree, { dirty }: Status): PathRules {
    const tracked = remember(this.#ruleFilesOf, tree, () => [...tree.keys()].filter(isRuleFile));
    const files = readRuleFiles(this.#repository, [...tracked, ...dirty.map(({ path }) => path).filter(isRuleFile)]);
    const key = JSON.stringify(files);
    if (this.#rules?.key !== key) this.#rules = { key, value: new PathRules(files) };
    return this.#rules.value;
  }

  #cover(plan: Plan): Coverage {
    const files: ViewFile[] = [];
    const skipped = [...plan.skipped];
    const partial: Coverage["partial"] = [];
    let symbols = 0;
    let waiting = 0;
    for (const { path, blob, language, moduleKey } of plan.files) {
      const facts = this.#store.find({ blob, language });
      if (facts?.skipped === null) {
        files.push({ path, blob, language, moduleKey, factsId: facts.id });
        symbols += facts.symbols;
        if (facts.errorLines.length > 0) partial.push({ path, lines: facts.errorLines });
      } else if (facts) skipped.push({ path, reason: facts.skipped });
      else if (this.#indexer.absent.has(blob)) skipped.push({ path, reason: ABSENT });
      else waiting += 1;
    }
    const total = plan.files.length;
    return {
      view: new View(files, this.#store),
      symbols,
      skipped: skipped.sort((a, b) => compareText(a.path, b.path)),
      partial: partial.sort((a, b) => compareText(a.path, b.path)),
      incomplete: waiting > 0 ? { done: total - waiting, total } : null,
    };
  }
}

function planView(tree: Tree, overlay: Overlay, rules: PathRules): Plan {
  const plan: Plan = { files: [], skipped: [] };
  const add = (path: string, content: Content) => {
    if ("skipped" in content) return plan.skipped.push({ path, reason: content.skipped });
    const language = fileLanguage(path);
    return plan.files.push({ ...content, path, language, moduleKey: moduleKeyOf(path, language) });
  };
  for (const [path, entry] of tree) {
    if (!overlay.contents.has(path) && !rules.ignores(path)) add(path, committedContent(path, entry, rules));
  }
  for (const [path, content] of overlay.contents) if (content) add(path, content);
  return plan;
}

function committedContent(path: string, { kind, oid }: TreeEntry, rules: PathRules): Content {
  const skipped = kind === "symlink" ? SYMLINK : kind === "submodule" ? SUBMODULE : rules.skips(path);
  return skipped ? { skipped } : { blob: oid };
}

const keyOf = ({ contents }: Overlay): string =>
  JSON.stringify([...contents].map(([path, it]) => [path, it && ("blob" in it ? it.blob : it.skipped)]));
