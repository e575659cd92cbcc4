import { clip, counted, shortCommit } from "../core/text.js";
import { within } from "../core/within.js";
import { type Database, isBusy } from "../db/database.js";
import { FactsStore } from "../db/facts-store.js";
import { Graph } from "../graph/graph.js";
import { saveSpooled } from "../memory/automatic.js";
import { followHistory } from "../memory/follow.js";
import { MemoryStore } from "../memory/store.js";
import type { Memory } from "../memory/types.js";
import type { TermIndex } from "../search/scope.js";
import { type GitState, Mirror, type Synced, type SyncOptions } from "../sync/mirror.js";
import { type Location, requireInitialised } from "./location.js";
import { openDatabase } from "./state.js";

/** One state of a worktree: all that an answer and its header are made from. */
export interface Snapshot extends Synced {
  location: Location;
  graph: Graph;
  terms: TermIndex;
  memory: Memory;
}

export type Glance = Pick<Snapshot, "state" | "memory">;

/** For a caller that will not wait for indexing, nor therefore for a lock that another process holds. */
const MEMORY_PATIENCE_MS = 1500;

interface Stores {
  db: Database;
  facts: FactsStore;
  memory: MemoryStore;
  mirror: Mirror;
}

/** An open worktree. Nothing is read from it except through `refresh`, so no answer can skip being brought up to date. */
export class Workspace {
  readonly location: Location;
  readonly #notify: (notice: string) => void;
  readonly #lockPatienceMs: number | undefined;
  #stores: Promise<Stores> | undefined;
  #graph: Graph | undefined;
  #following: Promise<void> = Promise.resolve();

  /**
   * `onNotice` hears of what Synap did unasked, such as rebuilding a deleted index. With `lockPatienceMs`, a lock that
   * is held for longer fails a sync, and leaves memory as it was.
   */
  constructor(location: Location, onNotice?: (notice: string) => void, lockPatienceMs?: number) {
    this.location = location;
    this.#lockPatienceMs = lockPatienceMs;
    this.#notify = (notice) => {
      location.log.write("notice", notice);
      onNotice?.(notice);
    };
  }

  async refresh(options: SyncOptions = {}): Promise<Snapshot> {
    const started = performance.now();
    const { location } = this;
    const { facts, memory: store, mirror } = await this.#open();
    const synced = await mirror.sync(options);
    const memory = await this.#memoryAt(store, synced.state, options.patienceMs && MEMORY_PATIENCE_MS);

    if (this.#graph?.view !== synced.view) {
      // A command that finds nothing to parse has changed nothing worth a line.
      if (this.#graph || synced.parsed > 0)
        location.log.write("sync", describeSync(synced, performance.now() - started));
      this.#graph = new Graph(synced.view);
    }
    return { ...synced, location, graph: this.#graph, terms: facts, memory };
  }

  /** Git's state and memory, for an answer that shows no code and so needs no view. */
  async glance(): Promise<Glance> {
    const { memory: store, mirror } = await this.#open();
    const state = await mirror.state();
    return { state, memory: await this.#memoryAt(store, state) };
  }

  /** What is stored, which may be of any branch. It can show that there is nothing to say, and is never an answer. */
  async stored(): Promise<{ facts: FactsStore; memory: MemoryStore }> {
    const { facts, memory } = await this.#open();
    await this.#unlessLocked(memory.catchUp());
    return { facts, memory };
  }

  /** Leaves them for the next process if the database is locked. */
  async saveSpooled(): Promise<void> {
    await this.#unlessLocked(saveSpooled((await this.#open()).memory, this.location.layout.spool));
  }

  async #memoryAt(store: MemoryStore, { branch, head, unfinished, tips }: GitState, patienceMs?: number) {
    const { repository, layout } = this.location;
    const memory = { store, repository, branch: branch ?? unfinished?.branch ?? null, head, tips };
    const following = this.#following.then(async () => {
      await followHistory(memory);
      await saveSpooled(store, layout.spool);
    });
    this.#following = following.catch(() => {});
    const caughtUp = await within(patienceMs, this.#unlessLocked(following));
    if (!caughtUp) this.#notify("Memory is still catching up with Git, so the header may lack a new lesson.");
    return memory;
  }

  async #unlessLocked(work: Promise<void>): Promise<boolean> {
    try {
      await work;
      return true;
    } catch (error) {
      if (this.#lockPatienceMs === undefined || !isBusy(error)) throw error;
      return false;
    }
  }

  async close(): Promise<void> {
    const stores = await this.#stores?.catch(() => undefined);
    this.#stores = undefined;
    stores?.db.close();
  }

  /** Each call waits for the one before it, so that two never open the database side by side. */
  #open(): Promise<Stores> {
    requireInitialised(this.location);
    const previous = this.#stores?.catch(() => undefined);
    this.#stores = (async () => {
      const stores = await previous;
      if (stores && !stores.db.isOrphaned()) return stores;
      stores?.db.close();
      const { repository, journal, log } = this.location;
      const db = await openDatabase(this.location, this.#notify, this.#lockPatienceMs);
      const facts = new FactsStore(db);
      const memory = new MemoryStore(db, journal, log, this.#notify);
      return { db, facts, memory, mirror: new Mirror(repository, db, facts) };
    })();
    return this.#stores;
  }
}

function describeSync({ state, view, parsed, incomplete }: Synced, ms: number): string {
  const where = `${clip(state.branch ?? "detached HEAD", 80)} @ ${state.head ? shortCommit(state.head) : "no commit"}`;
  const what = `${counted(view.files.size, "file")}, ${state.dirty.length} dirty, ${counted(parsed, "blob")} parsed`;
  return `${where}: ${what}${incomplete ? ", incomplete" : ""} (${Math.round(ms)} ms)`;
}
