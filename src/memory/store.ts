import { highest, remember } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { SynapError } from "../core/errors.js";
import { counted, oneLine } from "../core/text.js";
import type { Database } from "../db/database.js";
import { EntryStore } from "../db/entry-store.js";
import type { Journal, JournalState } from "../journal/journal.js";
import type { Log } from "../journal/log.js";
import type { EntryOf, MemoryEntry } from "./types.js";

const APPLIED = "journal";

const NUMBERED = {
  lesson: { prefix: "L", list: "synap lessons list" },
  checkpoint: { prefix: "C", list: "synap checkpoint list --all" },
  decision: { prefix: "D", list: "synap decisions list --all" },
} as const;
type NumberedKind = keyof typeof NUMBERED;

/** Memory, written to the journal first and read from the database, which only ever replays the journal. */
export class MemoryStore {
  readonly #db: Database;
  readonly #entries: EntryStore;
  readonly #journal: Journal;
  readonly #log: Log;
  readonly notify: (notice: string) => void;
  readonly #cache = new Map<string, Entry[]>();
  #cachedAt: JournalState | undefined;

  constructor(db: Database, journal: Journal, log: Log, notify: (notice: string) => void) {
    this.#db = db;
    this.#entries = new EntryStore(db);
    this.#journal = journal;
    this.#log = log;
    this.notify = notify;
  }

  /** Applies what a crashed writer, or a database that was lost, has left unapplied. */
  async catchUp(): Promise<void> {
    if (!isSame(this.#db.meta(APPLIED), this.#journal.state())) await this.#db.write(() => this.#replay());
  }

  /** Oldest first. */
  all<Kind extends MemoryEntry["kind"]>(kind: Kind): readonly EntryOf<Kind>[] {
    const applied = this.#db.meta<JournalState>(APPLIED);
    if (!isSame(applied, this.#cachedAt)) this.#cache.clear();
    this.#cachedAt = applied;
    return remember(this.#cache, kind, () => this.#entries.all(kind)) as EntryOf<Kind>[];
  }

  /** Takes an id as people type it: `L7`, `l7` or `7`. */
  get<Kind extends NumberedKind>(kind: Kind, id: string): EntryOf<Kind> {
    const { prefix, list } = NUMBERED[kind];
    const wanted = /^\d+$/.test(id) ? prefix + id : id.toUpperCase();
    const entry = this.all(kind).find((candidate) => (candidate as Entry).id === wanted);
    if (entry) return entry;
    throw new SynapError("not-found", `There is no ${kind} ${oneLine(id)}.`, { hint: `\`${list}\` shows the ids.` });
  }

  /** Only inside `write`, where no other process can take the same id. `taken` were given out in this write already. */
  nextId(kind: NumberedKind, taken = 0): string {
    const last = highest(this.all(kind), ({ id }) => Number(id.slice(1)));
    return `${NUMBERED[kind].prefix}${Math.max(last, this.all("pruned")[0]?.last[kind] ?? 0) + taken + 1}`;
  }

  /**
   * Saves the entries that `make` returns, and logs `action` for each. `make` runs under the write lock and sees
   * every earlier write. When this resolves, the entries are on disk.
   */
  async write<const Entries extends readonly MemoryEntry[]>(action: string, make: () => Entries): Promise<Entries> {
    const entries = await this.#db.write(() => {
      this.#replay();
      const made = make();
      if (made.length > 0) this.#journal.append(made);
      this.#replay();
      return made;
    });
    for (const { kind, id } of entries) this.#log.write("memory", `${kind} ${id} ${action}`);
    return entries;
  }

  /** Rewrites the journal without some entries, and with the one that `remainder` makes, so that they stay deleted. */
  async remove(entries: readonly Entry[], remainder: () => MemoryEntry): Promise<void> {
    await this.#db.write(() => {
      this.#replay();
      this.#entries.put(remainder());
      for (const entry of entries) this.#entries.remove(entry);
      this.#journal.create(this.#entries.all());
      this.#db.setMeta(APPLIED, this.#journal.state());
    });
    for (const { kind, id } of entries) this.#log.write("memory", `${kind} ${id} pruned`);
  }

  /** Takes an id with its letter. */
  byId(id: string): EntryOf<NumberedKind> {
    const kind = (Object.keys(NUMBERED) as NumberedKind[]).find((it) =>
      id.toUpperCase().startsWith(NUMBERED[it].prefix),
    );
    return this.get(kind ?? "lesson", id);
  }

  /** What memory has worked out from Git and could work out again. It goes with the database. */
  derived<T>(key: string): T | undefined {
    return this.#db.meta<T>(`memory:${key}`);
  }

  keepDerived(key: string, value: unknown): void {
    this.#db.writeIfFree(() => this.#db.setMeta(`memory:${key}`, value));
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
