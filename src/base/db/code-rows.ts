import { randomUUID } from "node:crypto";
import type { Database } from "./database.js";

const PREFIX = "of code:";
const OWNER = `${PREFIX}owner`;
/** Keeps each write to a few milliseconds. */
const ROWS_PER_WRITE = 200;

/** Without a value, the row goes. */
export type RowChange = [kind: string, key: string, value?: unknown];

/** The keys that start with something that ends in a colon. */
const rangeOf = (start: string) => [start, `${start.slice(0, -1)};`];

/** Only inside a write. They name files and symbols, so they go whenever facts are erased. */
export const eraseCodeRows = (db: Database): void =>
  void db.sql("DELETE FROM meta WHERE key >= ? AND key < ?").run(...rangeOf(PREFIX));

/** What one build has worked out from the code, and could work out again. One process at a time may have it open. */
export class CodeRows {
  readonly #db: Database;
  readonly #id: string;

  private constructor(db: Database, id: string) {
    this.#db = db;
    this.#id = id;
  }

  /** What another build has left is dropped. */
  static async open(db: Database, build: string): Promise<CodeRows> {
    const owner = db.meta<{ build: string; id: string }>(OWNER);
    if (owner?.build === build) return new CodeRows(db, owner.id);
    const id = randomUUID();
    await db.write(() => {
      eraseCodeRows(db);
      db.setMeta(OWNER, { build, id });
    });
    return new CodeRows(db, id);
  }

  /** By key. */
  all<T>(kind: string): Map<string, T> {
    const start = `${PREFIX}${kind}:`;
    const query = this.#db.sql<[string, string]>("SELECT key, value FROM meta WHERE key >= ? AND key < ?");
    const rows = query.raw().all(...rangeOf(start));
    return new Map(rows.map(([key, value]) => [key.slice(start.length), JSON.parse(value) as T]));
  }

  /** In their order, so a process that is ended has made the first ones. After an erasure, none is made. */
  async change(changes: readonly RowChange[]): Promise<void> {
    for (let at = 0; at < changes.length; at += ROWS_PER_WRITE) {
      const rows = changes
        .slice(at, at + ROWS_PER_WRITE)
        .map(([kind, key, value]) => [`${PREFIX}${kind}:${key}`, JSON.stringify(value) as string | undefined]);
      await this.#db.write(() => {
        if (this.#db.meta<{ id: string }>(OWNER)?.id !== this.#id) return;
        for (const [key, value] of rows) {
          if (value === undefined) this.#db.sql("DELETE FROM meta WHERE key = ?").run(key);
          else this.#db.sql("INSERT OR REPLACE INTO meta VALUES (?, ?)").run(key, value);
        }
      });
    }
  }
}
