import { remember } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { counted } from "../core/text.js";
import type { Database } from "../db/database.js";
import { EntryStore } from "../db/entry-store.js";
import { withLockNow } from "../db/lock.js";
import type { Journal, JournalState } from "./journal.js";
import type { Log } from "./log.js";

const APPLIED = "journal";

/** What every store of one open database shares. */
export interface Backing {
  db: Database;
  journal: Journal;
  log: Log;
  notify(notice: string): void;
}

/** Entries that are written to the journal first and read from the database, which only ever replays the journal. */
export class JournalStore<Kinds extends Entry> {
  readonly log: Log;
  readonly notify: (notice: string) => void;
  readonly #db: Database;
  readonly #entries: EntryStore;
  readonly #journal: Journal;
  readonly #name: string;
  readonly #cache = new Map<string, Entry[]>();
  #cachedAt: JournalState | undefined;

  constructor({ db, journal, log, notify }: Backing, name: string) {
    this.#db = db;
    this.#entries = new EntryStore(db);
    this.#journal = journal;
    this.#name = name;
    this.log = log;
    this.notify = notify;
  }

  /** Applies what a crashed writer, or a database that was lost, has left unapplied. */
  async catchUp(): Promise<void> {
    if (!isSame(this.#db.meta(APPLIED), this.#journal.state())) await this.#write(() => this.#replay());
  }

  /** Oldest first. */
  all<Kind extends Kinds["kind"]>(kind: Kind): readonly Extract<Kinds, { kind: Kind }>[] {
    const applied = this.#db.meta<JournalState>(APPLIED);
    if (!isSame(applied, this.#cachedAt)) this.#cache.clear();
    this.#cachedAt = applied;
    return remember(this.#cache, kind, () => this.#entries.all(kind)) as Extract<Kinds, { kind: Kind }>[];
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
      this.#replay();
      const made = make();
      if (made.length > 0) this.#journal.append(made);
      this.#replay();
      return made;
    });
  }

  /** Rewrites the journal without some entries, and with those that `remainder` makes, so that they stay deleted. */
  remove(entries: readonly Entry[], remainder: () => Kinds[] = () => []): Promise<void> {
    return this.#write(() => {
      this.#replay();
      for (const entry of remainder()) this.#entries.put(entry);
      for (const entry of entries) this.#entries.remove(entry);
      this.#journal.create(this.#entries.all());
      this.#db.setMeta(APPLIED, this.#journal.state());
    });
  }

  /** As `remove`, for words that must not stay in the database's free pages either. */
  async erase(entries: readonly Entry[]): Promise<void> {
    await this.remove(entries);
    await this.#db.vacuum();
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
    return this.#db.write(() => this.#db.setMeta(`${this.#name}:${key}`, value));
  }

  /**
   * The database's own lock is not enough. Once it has been deleted or set aside, some processes lock the old file and
   * some the new, and two of them could give out one id.
   */
  #write<T>(body: () => T): Promise<T> {
    return this.#db.write(() => withLockNow(this.#journal.lock, body));
  }

  #replay(): void {
    const applied = this.#db.meta<JournalState>(APPLIED);
    const state = this.#journal.state();
    if (isSame(applied, state)) return;
    const from = applied?.id === state.id && applied.size < state.size ? applied.size : 0;
    const { entries, unreadable } = this.#journal.entries(from, state.size);
    for (const entry of entries) this.#entries.put(entry);
    if (from === 0) this.#salvage(entries);
    this.#db.setMeta(APPLIED, this.#journal.state());
    if (unreadable > 0) {
      this.notify(`Passed over ${counted(unreadable, "unreadable line")} in the journal, as a crash mid-write leaves.`);
    }
  }

  /** A journal that was cut short or replaced leaves the database with the last copy of what it lacks. */
  #salvage(journaled: readonly Entry[]): void {
    const keys = new Set(journaled.map(({ kind, id }) => `${kind} ${id}`));
    const lost = this.#entries.all().filter(({ kind, id }) => !keys.has(`${kind} ${id}`));
    if (lost.length === 0) return;
    this.#journal.append(lost);
    this.notify(`The journal had lost ${counted(lost.length, "entry", "entries")}. Wrote them back from the database.`);
  }
}

const isSame = (a: JournalState | undefined, b: JournalState | undefined): boolean =>
  a?.id === b?.id && a?.size === b?.size;
