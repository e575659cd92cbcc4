import type { Entry } from "../core/entry.js";
import type { Database } from "./database.js";

/** The latest journal entry for each kind and id. */
export class EntryStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** In the order in which they were first written. */
  all(kind?: string): Entry[] {
    return this.#db
      .sql<string>("SELECT body FROM entries WHERE kind = coalesce(?, kind) ORDER BY rowid")
      .pluck()
      .all(kind ?? null)
      .map((body) => JSON.parse(body) as Entry);
  }

  remove({ kind, id }: Entry): void {
    this.#db.sql("DELETE FROM entries WHERE kind = ? AND id = ?").run(kind, id);
  }

  put(entry: Entry): void {
    this.#db
      .sql("INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body")
      .run(entry.kind, entry.id, JSON.stringify(entry));
  }
}
