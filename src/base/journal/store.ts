import { remember } from "../core/collections.js";
import { type Entry, latestOf } from "../core/entry.js";
import { counted } from "../core/text.js";
import type { Database } from "../db/database.js";
import { EntryStore } from "../db/entry-store.js";
import { withLockNow } from "../db/lock.js";
import type { Journal, JournalState } from "./journal.js";
import type { Log } from "./log.js";

const APPLIED = "journal";

/** How far the database has replayed the journal. */
type Applied = JournalState & { digest?: string };

/** The latest version of everything, and what the user should hear of how it came about. */
export interface Reconciled {
  entries: Entry[];
  notice?: string;
}

/** What every store of one open database shares. */
export interface Backing {
  db: Database;
  journal: Journal;
  log: Log;
  notify(notice: string): void;
  /** For a journal that was replaced under the database. It takes knowing what the entries mean. */
  reconcile(applied: readonly Entry[], journaled: readonly Entry[]): Reconciled;
}

/** Entries that are written to the journal first and read from the database, which only ever replays the journal. */
export class JournalStore<Kinds extends Entry> {
  readonly log: Log;
  readonly notify: (notice: string) => void;
  readonly #db: Database;
  readonly #entries: EntryStore;
  readonly #journal: Journal;
  readonly #reconcile: Backing["reconcile"];
  readonly #name: string;
  readonly #cache = new Map<string, Entry[]>();
  #cachedAt: JournalState | undefined;

  constructor({ db, journal, log, notify, reconcile }: Backing, name: string) {
    this.#db = db;
    this.#entries = new EntryStore(db);
    this.#journal = journal;
    this.#reconcile = reconcile;
    this.#name = name;
    this.log = log;
    this.notify = notify;
  }

  /** Applies what a crashed writer, or a database that was lost, has left unapplied. */
  async catchUp(): Promise<void> {
    if (!isSame(this.#db.meta(APPLIED), this.#journal.state())) await this.#write(() => {});
  }

  /** Oldest first. */
  all<Kind extends Kinds["kind"]>(kind: Kind): readonly Extract<Kinds, { kind: Kind }>[] {
    return this.#cached(kind, () => this.#entries.all(kind)) as Extract<Kinds, { kind: Kind }>[];
  }

  /** Those of them that have a field. */
  having<Kind extends Kinds["kind"]>(kind: Kind, field: string): readonly Extract<Kinds, { kind: Kind }>[] {
    const read = () => this.#cache.get(kind)?.filter((it) => field in it) ?? this.#entries.having(kind, field);
    return this.#cached(`${kind} ${field}`, read) as Extract<Kinds, { kind: Kind }>[];
  }

  #cached(key: string, read: () => Entry[]): Entry[] {
    const applied = this.#db.meta<JournalState>(APPLIED);
    if (!isSame(applied, this.#cachedAt)) this.#cache.clear();
    this.#cachedAt = applied;
    return remember(this.#cache, key, read);
  }

  count(kind: Kinds["kind"]): number {
    return this.#entries.count(kind);
  }

  find<Kind extends Kinds["kind"]>(kind: Kind, id: string): Extract<Kinds, { kind: Kind }> | undefined {
    return this.#entries.find(kind, id) as Extract<Kinds, { kind: Kind }> | undefined;
  }

  /**
   * Saves the entries that `make` returns. `make` runs under the write lock and sees every earlier write. When this
   * resolves, the entries are on disk.
   */
  append<const Entries extends readonly Kinds[]>(make: () => Entries): Promise<Entries> {
    return this.#write(() => {
      const made = make();
      if (made.length > 0) this.#journal.append(made);
      this.#replay();
      return made;
    });
  }

  /** Every version of every entry, oldest first. */
  history(): Promise<Entry[]> {
    return this.#write(() => this.#history());
  }

  /**
   * Deletes entries, and the earlier versions of all, from the journal and the database's files. What `remainder` makes
   * is saved in the same step.
   */
  async erase(entries: readonly Entry[], remainder: () => Kinds[] = () => []): Promise<void> {
    await this.#write(() => {
      for (const entry of remainder()) this.#entries.put(entry);
      for (const entry of entries) this.#entries.remove(entry);
      this.#rewrite(this.#entries.all());
      this.#journal.removeDrafts();
    });
    await this.#db.scrub();
  }

  /** Writes the journal anew, with the entries that `change` makes of its history. */
  replace<T extends Reconciled>(change: (history: Entry[]) => T): Promise<T> {
    return this.#write(() => {
      const changed = change(this.#history());
      this.#rewrite(changed.entries);
      return changed;
    });
  }

  /** What was worked out and could be worked out again. It goes with the database. */
  derived<T>(key: string): T | undefined {
    return this.#db.meta<T>(`${this.#name}:${key}`);
  }

  keepDerived(key: string, value: unknown): void {
    this.#db.writeIfFree(() => this.#db.setMeta(`${this.#name}:${key}`, value));
  }

  /** The same, where it is worth a wait for the lock. */
  saveDerived(key: string, value: unknown): Promise<void> {
    return this.saveAllDerived([[key, value]]);
  }

  async saveAllDerived(values: readonly [key: string, value: unknown][]): Promise<void> {
    if (values.length === 0) return;
    await this.#db.write(() => {
      for (const [key, value] of values) this.#db.setMeta(`${this.#name}:${key}`, value);
    });
  }

  /**
   * Runs `body` on a database that has replayed the whole journal. The database's own lock is not enough: once it has
   * been deleted or set aside, some processes lock the old file and some the new, and two could give out one id.
   */
  #write<T>(body: () => T): Promise<T> {
    const replayed = () => {
      this.#replay();
      return body();
    };
    return this.#db.write(() => withLockNow(this.#journal.lock, replayed));
  }

  #history(): Entry[] {
    return this.#journal.entries(0, this.#journal.state().size).entries;
  }

  #rewrite(entries: readonly Entry[]): void {
    this.#journal.create(entries, this.#journal.state().id);
    this.#entries.replaceAll(entries);
    this.#noteApplied(this.#journal.state());
  }

  #noteApplied({ id, size }: JournalState): void {
    this.#db.setMeta(APPLIED, { id, size, digest: this.#journal.digestAt(size) } satisfies Applied);
  }

  #replay(): void {
    const applied = this.#db.meta<Applied>(APPLIED);
    const state = this.#journal.state();
    if (isSame(applied, state)) return;
    const hasGrown =
      applied?.id === state.id &&
      applied.size < state.size &&
      (applied.digest === undefined || applied.digest === this.#journal.digestAt(applied.size));
    const { entries, unreadable } = this.#journal.entries(hasGrown ? applied.size : 0, state.size);
    if (applied && !hasGrown && state.after !== applied.id) {
      const both = this.#reconcile(this.#entries.all(), entries);
      this.#rewrite(both.entries);
      if (both.notice) this.notify(both.notice);
    } else {
      if (hasGrown) for (const entry of entries) this.#entries.put(entry);
      else this.#entries.replaceAll(latestOf(entries));
      this.#noteApplied(state);
    }
    if (unreadable > 0) {
      this.notify(`Passed over ${counted(unreadable, "unreadable line")} in the journal, as a crash mid-write leaves.`);
    }
  }
}

const isSame = (a: JournalState | undefined, b: JournalState | undefined): boolean =>
  a?.id === b?.id && a?.size === b?.size;
