import type { Item, ItemHead } from "../core/item.js";
import type { Database } from "./database.js";
import type { Schema } from "./schema.js";

/** The vault has a database of its own, so that a large import never holds the lock that every answer needs. */
export const VAULT_SCHEMA: Schema = {
  format: 1,
  tables: `
  -- How far each file of the imports' journal has been read.
  CREATE TABLE segments (name TEXT PRIMARY KEY, applied INTEGER NOT NULL) WITHOUT ROWID;

  -- An item's text stays in the journal, at this place.
  CREATE TABLE items (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,
    segment TEXT NOT NULL,
    start INTEGER NOT NULL,
    length INTEGER NOT NULL,
    source TEXT NOT NULL,
    title TEXT NOT NULL,
    date TEXT,
    part INTEGER NOT NULL,
    digests TEXT NOT NULL
  );
  CREATE INDEX items_by_key ON items (key);
  CREATE INDEX items_by_segment ON items (segment);
  CREATE VIRTUAL TABLE words USING fts5(title, text, content = '', contentless_delete = 1, tokenize = 'porter unicode61');

  CREATE TABLE vectors (model TEXT NOT NULL, digest TEXT NOT NULL, vector BLOB NOT NULL, UNIQUE (digest, model));
  -- The passages of items that have been embedded. Those of code and memory are cut anew for each question.
  CREATE TABLE passages (item TEXT NOT NULL, start INTEGER NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (item, start)) WITHOUT ROWID;
  `,
};

export interface Row extends ItemHead {
  segment: string;
  start: number;
  length: number;
}

const ROW = "id, source, title, date, part, segment, start, length";

const vectorOf = (bytes: Buffer) => new Float32Array(Uint8Array.from(bytes).buffer);

export class VaultStore {
  readonly db: Database;
  readonly #keeps: ((row: Row) => boolean) | undefined;

  /** With `keeps`, it lists and matches only those items. */
  constructor(db: Database, keeps?: (row: Row) => boolean) {
    this.db = db;
    this.#keeps = keeps;
  }

  applied(): Map<string, number> {
    return new Map(this.db.sql<[string, number]>("SELECT name, applied FROM segments").raw().all());
  }

  setApplied(segment: string, offset: number): void {
    this.db.sql("INSERT OR REPLACE INTO segments VALUES (?, ?)").run(segment, offset);
  }

  add(item: Item, span: Pick<Row, "segment" | "start" | "length">, words: { title: string; text: string }): void {
    const { id, key, source, title, date, part, digests } = item;
    const { changes, lastInsertRowid } = this.db
      .sql("INSERT OR IGNORE INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
      .run(id, key, span.segment, span.start, span.length, source, title, date, part, digests);
    const index = this.db.sql("INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)");
    if (changes > 0) index.run(lastInsertRowid, words.title, words.text);
  }

  remove(id: string): void {
    this.db.sql("DELETE FROM words WHERE rowid = (SELECT number FROM items WHERE id = ?)").run(id);
    this.db.sql("DELETE FROM vectors WHERE digest IN (SELECT digest FROM passages WHERE item = ?)").run(id);
    this.db.sql("DELETE FROM passages WHERE item = ?").run(id);
    this.db.sql("DELETE FROM items WHERE id = ?").run(id);
  }

  forget(segment: string): void {
    this.db.sql("DELETE FROM segments WHERE name = ?").run(segment);
  }

  /** Deleted words stay in the index, in free pages and in the WAL until each is written anew. */
  async scrub(): Promise<void> {
    await this.db.write(() => this.db.sql("INSERT INTO words (words) VALUES ('optimize')").run());
    await this.db.scrub();
  }

  row(id: string): Row | undefined {
    return this.db.sql<Row>(`SELECT ${ROW} FROM items WHERE id = ?`).get(id);
  }

  /** Oldest first. */
  rows(segment?: string): Row[] {
    const rows =
      segment === undefined
        ? this.db.sql<Row>(`SELECT ${ROW} FROM items ORDER BY number`).all()
        : this.db.sql<Row>(`SELECT ${ROW} FROM items WHERE segment = ? ORDER BY number`).all(segment);
    return this.#keeps ? rows.filter(this.#keeps) : rows;
  }

  count(segment: string): number {
    return this.db.sql<number>("SELECT count(*) FROM items WHERE segment = ?").pluck().get(segment) ?? 0;
  }

  /** The parts of one conversation. */
  partsOf(key: string): Pick<Item, "id" | "part" | "digests">[] {
    return this.db.sql<Item>("SELECT id, part, digests FROM items WHERE key = ? ORDER BY part").all(key);
  }

  /** Best first. */
  matching(query: string, limit: number): Row[] {
    const best =
      "SELECT rowid, bm25(words, 3, 1) AS score FROM words WHERE words MATCH ? ORDER BY score, rowid LIMIT ?";
    const rows = this.db
      .sql<Row>(`SELECT ${ROW} FROM (${best}) AS best JOIN items ON number = best.rowid ORDER BY score, id`)
      .all(query, this.#keeps ? -1 : limit);
    return this.#keeps ? rows.filter(this.#keeps).slice(0, limit) : rows;
  }

  vector(model: string, digest: string): Float32Array | undefined {
    const query = "SELECT vector FROM vectors WHERE digest = ? AND model = ?";
    const bytes = this.db.sql<Buffer>(query).pluck().get(digest, model);
    return bytes && vectorOf(bytes);
  }

  hasVector(model: string, digest: string): boolean {
    return this.db.sql("SELECT 1 FROM vectors WHERE digest = ? AND model = ?").get(digest, model) !== undefined;
  }

  putVector(model: string, digest: string, vector: Float32Array): void {
    this.db.sql("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)").run(model, digest, Buffer.from(vector.buffer));
  }

  putPassage(item: string, start: number, digest: string): void {
    this.db.sql("INSERT OR IGNORE INTO passages SELECT id, ?, ? FROM items WHERE id = ?").run(start, digest, item);
  }

  *passageVectors(model: string): Generator<{ item: string; start: number; vector: Float32Array }> {
    const query = "SELECT item, start, vector FROM passages JOIN vectors USING (digest) WHERE model = ?";
    const rows = this.db.sql<{ item: string; start: number; vector: Buffer }>(query).iterate(model);
    for (const { vector, ...rest } of rows) yield { ...rest, vector: vectorOf(vector) };
  }
}
