import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { counted, shortCommit } from "../../base/core/text.js";
import { within } from "../../base/core/within.js";
import { collectFacts } from "../../base/db/collector.js";
import { type Database, isBusy } from "../../base/db/database.js";
import type { FactsStore } from "../../base/db/facts-store.js";
import type { Repository } from "../../base/git/repository.js";
import { resolveCommit } from "../../base/git/revision.js";
import { type FlaggedFile, readStatus, readUnfinished, type Status, type Unfinished } from "../../base/git/status.js";
import { ABSENT, type Coverage, cover, type Plan, planView } from "./coverage.js";
import { flaggedLister } from "./flagged.js";
import { HeadTree, type Tree } from "./head-tree.js";
import { historyReader, type PastCommit } from "./history.js";
import { Indexer, type Progress } from "./indexer.js";
import { type Content, type Overlay, OverlayReader } from "./overlay.js";
import type { PathRules } from "./path-rules.js";
import { readPin, writePin } from "./pin.js";
import type { Unobeyed } from "./rule-files.js";
import { RuleKeeper } from "./rule-keeper.js";
import type { Staged } from "./staged.js";
import { sweeperOf } from "./sweeper.js";
import { Variants } from "./variants.js";
import { WatchedStatus } from "./watched-status.js";
import { type Origin, WorkingFiles } from "./working-files.js";

export interface GitState extends Omit<Status, "ignored"> {
  unfinished: Unfinished | null;
  /** The commit at the tip of each local branch. */
  tips: ReadonlyMap<string, string>;
  /** The commit that `rollback` has pinned the view to. */
  pin: string | null;
  /** The ignore files that keep their whole folders out, since their rules cannot be known. */
  unobeyed: readonly Unobeyed[];
}

export interface Synced extends Coverage {
  state: GitState;
  /** What is on disk, whatever the view is pinned to. */
  files: WorkingFiles;
  /** The blobs that this sync parsed. */
  parsed: number;
  /** Set if this sync erased facts: the files that were newly ignored, or none after an upgrade. */
  erased?: readonly string[];
  /** For the view of another commit, or with edits that are only in memory. */
  variants(): Variants;
  /** The same of what is about to be committed. */
  staged(): Promise<Staged>;
  /** The last commits of HEAD, or of the pin. Undefined if more than `mostNew` of them have yet to be read. */
  history(mostNew?: number): Promise<readonly PastCommit[] | undefined>;
}

export interface SyncOptions {
  /** How long to wait for indexing before answering from what is there. Indexing then goes on. */
  patienceMs?: number;
  /** The words of the question, by which a caller with such a limit has the likeliest files indexed first. */
  question?: string;
  /** With more blobs than this to parse, none is, and the view is incomplete. */
  mostBlobs?: number;
  /** Read the history now, beside the indexing, so that no later question waits for it. */
  withHistory?: boolean;
  /** The process will ask again and again, so the worktree is worth watching from the start. */
  isLasting?: boolean;
  /** It is for no answer, and none is expected soon. So it need not look for writes that raise no event. */
  isIdle?: boolean;
  /** From now on it hears that a file was touched, if the worktree is watched. */
  onTouch?: () => void;
  onProgress?: (progress: Progress) => void;
}

/** After indexing for longer than this, the repository may have moved on, so it is looked at again. */
const RECHECK_AFTER_MS = 1000;

/** A command or a hook looks no more often than this, and would end before watching had paid for itself. */
const LOOKS_BEFORE_WATCHING = 3;

/** This many are parsed well within any patience, in whatever order. */
const FEW_BLOBS = 50;

const NO_OVERLAY: Overlay = { contents: new Map(), dirty: [] };

/** One reading of Git's state, and of the dirty files. */
interface Observation extends Pick<Synced, "state" | "files">, Origin {
  status: Status;
  generation: number;
}

/** Turns the state of one worktree into a view. */
export class Mirror {
  readonly #repository: Repository;
  readonly #worktree: string;
  readonly #db: Database;
  readonly #log: (text: string) => void;
  readonly #store: FactsStore;
  readonly #headTree: HeadTree;
  readonly #pinnedTree: HeadTree;
  readonly #notify: (notice: string) => void;
  readonly #history: ReturnType<typeof historyReader>;
  readonly #flagged: ReturnType<typeof flaggedLister>;
  readonly #overlay: OverlayReader;
  readonly #indexer: Indexer;
  readonly #rules: RuleKeeper;
  readonly #sweep: ReturnType<typeof sweeperOf>;
  #last: { tree: Tree; rules: PathRules; overlay: Overlay; coverage: Coverage } | undefined;
  #generation = 0;
  #watched: WatchedStatus | undefined;
  #looks = 0;

  constructor(
    repository: Repository,
    db: Database,
    store: FactsStore,
    notify: (notice: string) => void,
    log: (text: string) => void,
  ) {
    // Relative, so that a repository which is moved keeps its state.
    const worktree = relative(repository.commonDir, repository.gitDir);
    this.#repository = repository;
    this.#worktree = worktree;
    this.#db = db;
    this.#log = log;
    this.#store = store;
    this.#headTree = new HeadTree(repository, db, worktree);
    this.#pinnedTree = new HeadTree(repository, db, `${worktree}:pin`);
    this.#notify = notify;
    this.#history = historyReader(repository, db, worktree);
    this.#flagged = flaggedLister(repository, db, worktree);
    this.#overlay = new OverlayReader(repository);
    this.#indexer = new Indexer(repository, store, notify);
    this.#rules = new RuleKeeper(repository);
    this.#sweep = sweeperOf(db, worktree);
  }

  /** With `observed`, the view is of that state, and Git is not asked for it again. */
  async sync(options: SyncOptions, observed?: Observation): Promise<Synced> {
    // Only a server has a limit to its patience.
    if (options.isLasting || options.patienceMs !== undefined) this.#looks = LOOKS_BEFORE_WATCHING;
    const started = performance.now();
    const first = await this.#syncOnce(options, observed);
    if (this.#watched && options.onTouch) this.#watched.onTouch = options.onTouch;
    if (observed || first.incomplete || first.parsed === 0 || performance.now() - started < RECHECK_AFTER_MS)
      return first;
    const second = await this.#syncOnce(options);
    return { ...first, ...second, parsed: first.parsed + second.parsed };
  }

  close(): void {
    this.#watched?.close();
  }

  #status(flagged: Promise<readonly FlaggedFile[]>, isIdle: boolean) {
    if (++this.#looks <= LOOKS_BEFORE_WATCHING) return readStatus(this.#repository);
    const giveUp = (why: string) =>
      this.#log(`every answer runs git status, since the worktree cannot be watched: ${why}`);
    this.#watched ??= new WatchedStatus(this.#repository, this.#headTree, giveUp);
    return this.#watched.read(flagged, isIdle);
  }

  /** Git's state alone, for an answer that may need no view. */
  async observe(isIdle = false): Promise<Observation> {
    this.#forgetCollected();
    const generation = this.#generation;
    const listing = this.#flagged();
    const [status, flagged] = await Promise.all([this.#status(listing, isIdle), listing]);
    const unfinished = readUnfinished(this.#repository);
    const tree = await this.#headTree.at(status.head);
    const rules = await this.#rules.read(tree, status, flagged);
    const overlay = await this.#overlay.read(status.dirty, flagged, tree, rules);
    const origin = { repository: this.#repository, tree, overlay, rules, store: this.#store, indexer: this.#indexer };
    const { ignored: _, ...shown } = status;
    const state = { ...shown, dirty: overlay.dirty, unfinished, pin: await this.#pin(), unobeyed: rules.unobeyed };
    return { ...origin, state, files: new WorkingFiles(origin), status, generation };
  }

  #forgetCollected(): void {
    if (!this.#store.forgetCollected()) return;
    this.#overlay.forget();
    this.#last = undefined;
    this.#generation += 1;
  }

  async #pin(): Promise<string | null> {
    const pin = readPin(this.#repository);
    if (pin === null || (await resolveCommit(this.#repository, pin))) return pin;
    writePin(this.#repository, null);
    this.#notify(`Git no longer has ${shortCommit(pin)}, so the rollback to it has ended.`);
    return null;
  }

  async #syncOnce(options: SyncOptions, observed?: Observation): Promise<Synced> {
    const { patienceMs, mostBlobs = Number.POSITIVE_INFINITY, withHistory } = options;
    if (observed) this.#forgetCollected();
    // An observation from before a collection may lack the bytes of files whose facts are gone now.
    const { state, files, generation, ...onDisk } =
      observed?.generation === this.#generation ? observed : await this.observe(options.isIdle);
    const { tree, overlay } =
      state.pin === null ? onDisk : { tree: await this.#pinnedTree.at(state.pin), overlay: NO_OVERLAY };
    const rules = state.pin === null ? onDisk.rules : await this.#rules.pinned(onDisk.rules, state.pin, tree);
    const head = state.pin ?? state.head;
    const history = (mostNew?: number) => this.#history(head, mostNew);
    const synced = (coverage: Coverage, parsed: number): Synced => ({
      ...coverage,
      state,
      parsed,
      files,
      history,
      variants: () => new Variants({ ...onDisk, head, tree, overlay, rules, view: coverage.view }),
      staged: async () => (await import("./staged.js")).stagedOver({ ...onDisk, tree, overlay, rules }, head, coverage),
    });

    const last = this.#last?.rules === rules ? this.#last : undefined;
    const committed = last && this.#headTree.between(last.tree, tree);
    const changed = last && committed && new Set([...committed, ...pathsBetween(last.overlay, overlay)]);
    if (last && changed?.size === 0) {
      this.#last = { ...last, tree };
      if (withHistory) await history();
      return synced(last.coverage, 0);
    }

    // A caller that limits its parsing has no time for erasing either.
    const erased = await this.#sweep(onDisk, !Number.isFinite(mostBlobs));
    if (erased) {
      this.#log("erased the facts of files that are now ignored, or that an earlier version had made");
      return { ...(await this.#syncOnce(options)), erased };
    }

    if (!changed) this.#store.findAll();
    const plan = planView(changed, tree, overlay, rules);
    const missing = plan.files.filter((file) => !this.#store.find(file));
    const isParsed = missing.length > 0 && missing.length <= mostBlobs;
    const [parsed] = await Promise.all([
      isParsed ? within(patienceMs, this.#index(missing, head, options)) : 0,
      withHistory && history(),
    ]);
    const coverage = cover(plan, this.#store, this.#indexer.absent, (changed ? last : this.#last)?.coverage);
    if (
      generation === this.#generation &&
      !coverage.incomplete &&
      !coverage.skipped.some(({ reason }) => reason === ABSENT)
    ) {
      this.#last = { tree, rules, overlay, coverage };
      for (const content of overlay.contents.values()) if (content && "bytes" in content) content.bytes = undefined;
    }
    // Not for a caller that limits its parsing, and so has no time for this either.
    if (parsed && !Number.isFinite(mostBlobs)) await this.#collect(onDisk.overlay);
    return synced(coverage, parsed ?? 0);
  }

  async #index(missing: Plan["files"], head: string | null, { patienceMs, question, onProgress }: SyncOptions) {
    // A look that asks nothing must not undo the order that a question has set.
    if (patienceMs !== undefined && missing.length > FEW_BLOBS && (question || !this.#indexer.isRunning)) {
      const { byUrgency } = await import("./urgency.js");
      this.#indexer.prefer(await byUrgency(this.#repository, head, missing, question));
    }
    return this.#indexer.index(missing, onProgress);
  }

  async #collect({ contents }: Overlay): Promise<void> {
    const dirtyBlobs = [...contents.values()].flatMap((it) => (it && "blob" in it ? it.blob : []));
    const isGone = (worktree: string) => !existsSync(join(this.#repository.commonDir, worktree.replace(/:pin$/, "")));
    const count = await collectFacts(this.#db, { worktree: this.#worktree, dirtyBlobs }, isGone).catch(
      (error: unknown) => {
        if (!isBusy(error)) throw error;
      },
    );
    if (count) this.#log(`collected the facts of ${counted(count, "blob")} that no recent view used`);
  }
}

/** The paths at which two overlays differ. */
function pathsBetween({ contents: old }: Overlay, { contents }: Overlay): string[] {
  const keyOf = (it: Content | null | undefined) => it && ("blob" in it ? it.blob : it.skipped);
  return [...old.keys(), ...contents.keys()].filter((path) => keyOf(old.get(path)) !== keyOf(contents.get(path)));
}
