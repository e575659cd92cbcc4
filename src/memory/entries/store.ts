import { highest } from "../../base/core/collections.js";
import type { Entry } from "../../base/core/entry.js";
import { SynapError } from "../../base/core/errors.js";
import { oneLine } from "../../base/core/text.js";
import { type Backing, JournalStore } from "../../base/journal/store.js";
import type { EntryOf, MemoryEntry } from "./types.js";

const NUMBERED = {
  lesson: { prefix: "L", list: "synap lessons list" },
  checkpoint: { prefix: "C", list: "synap checkpoint list --all" },
  decision: { prefix: "D", list: "synap decisions list --all" },
  note: { prefix: "N", list: "synap notes list --all" },
  comment: { prefix: "M", list: "synap reviews comments --all" },
  review: { prefix: "R", list: "synap reviews list" },
} as const;
type NumberedKind = keyof typeof NUMBERED;
export const NUMBERED_KINDS = Object.keys(NUMBERED) as NumberedKind[];

/** An entry as it is about to be saved, and the one that it replaces. */
export interface Written {
  before: MemoryEntry | undefined;
  after: MemoryEntry;
}

/** Called under the lock, before a write is saved. It stops the write by throwing. */
type Observer = (writes: Written[]) => void;

/** Lessons, decisions and the rest of memory, with the ids that people call them by. */
export class MemoryStore extends JournalStore<MemoryEntry> {
  readonly #backing: Backing;
  readonly #observers: readonly Observer[];

  constructor(backing: Backing, observers: readonly Observer[] = []) {
    super(backing, "memory");
    this.#backing = backing;
    this.#observers = observers;
  }

  /** The same memory for one caller, whose writes `observer` sees. */
  observed(observer: Observer): MemoryStore {
    return new MemoryStore(this.#backing, [observer, ...this.#observers]);
  }

  /** Takes an id as people type it: `L7`, `l7` or `7`. */
  get<Kind extends NumberedKind>(kind: Kind, id: string): EntryOf<Kind> {
    const { prefix, list } = NUMBERED[kind];
    const wanted = /^\d+$/.test(id) ? prefix + id : id.toUpperCase();
    const entry = this.all(kind).find((candidate) => (candidate as Entry).id === wanted);
    if (entry) return entry;
    throw new SynapError("not-found", `There is no ${kind} ${oneLine(id)}.`, { hint: `\`${list}\` shows the ids.` });
  }

  /** The approved lessons that forbid something, on whatever branch. The others are not even read. */
  banning(): readonly EntryOf<"lesson">[] {
    return this.having("lesson", "bans").filter(({ status }) => status === "approved");
  }

  /** Only inside `write`, where no other process can take the same id. `taken` were given out in this write already. */
  nextId(kind: NumberedKind, taken = 0): string {
    const last = highest(this.all(kind), ({ id }) => Number(id.slice(1)));
    return `${NUMBERED[kind].prefix}${Math.max(last, this.lastPruned(kind)) + taken + 1}`;
  }

  lastPruned(kind: NumberedKind): number {
    return this.all("pruned")[0]?.last[kind] ?? 0;
  }

  /** Appends the entries that `make` returns, and logs `action` for each. */
  async write<const Entries extends readonly MemoryEntry[]>(action: string, make: () => Entries): Promise<Entries> {
    const entries = await this.append(() => {
      const made = make();
      for (const observe of this.#observers)
        observe(made.map((after) => ({ before: this.find(after.kind, after.id), after })));
      return made;
    });
    for (const { kind, id } of entries) this.log.write("memory", `${kind} ${id} ${action}`);
    return entries;
  }

  /** The same for one entry. */
  async writeOne<Saved extends MemoryEntry>(action: string, make: () => Saved): Promise<Saved> {
    return (await this.write(action, () => [make()]))[0];
  }

  /** The same for upkeep, which mostly has nothing to write and then takes no lock. */
  async writeIfAny(action: string, make: () => readonly MemoryEntry[]): Promise<void> {
    if (make().length > 0) await this.write(action, make);
  }

  /** Takes an id with its letter. */
  byId(id: string): EntryOf<NumberedKind> {
    const kind = NUMBERED_KINDS.find((it) => id.toUpperCase().startsWith(NUMBERED[it].prefix));
    return this.get(kind ?? "lesson", id);
  }
}
