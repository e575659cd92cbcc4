import { LRUCache } from "lru-cache";
import type { Database } from "./database.js";
import { nameToken } from "./packed-facts.js";

/** In ids, and each name counts as a few. */
const CACHE_SIZE = 1_000_000;
const SIZE_OF_NAME = 10;

/** The full-text index tells no ASCII letter from its capital. */
const folded = (tokens: string): string => tokens.replace(/[A-Z]+/g, (it) => it.toLowerCase());

/** Which facts have a name. Each new view asks for thousands that the last one did, so the answers are kept up to date. */
export class Postings {
  readonly #db: Database;
  readonly #known = new LRUCache<string, readonly number[]>({
    maxSize: CACHE_SIZE,
    sizeCalculation: (ids) => ids.length + SIZE_OF_NAME,
  });
  /** What is known covers the facts up to this id, and has to cover those up to the one that was last met. */
  #covered = 0;
  #met = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  of(name: string): readonly number[] {
    if (this.#met > this.#covered) {
      this.#known.clear();
      this.#covered = this.#met;
    }
    const token = folded(nameToken(name));
    const query = this.#db.sql<number>("SELECT rowid FROM terms WHERE terms MATCH ?").pluck();
    const ids = this.#known.get(token) ?? query.all(`names : "${token}"`);
    if (!this.#known.has(token)) this.#known.set(token, ids);
    return ids;
  }

  /** Hears of facts that may become part of a view, whichever process stored them. */
  meet(id: number): void {
    this.#met = Math.max(this.#met, id);
  }

  /** Hears of facts that this process has stored. After a gap, another's are missing, and nothing known can be trusted. */
  add(id: number, tokens: string): void {
    if (id !== this.#covered + 1) return;
    this.#covered = id;
    for (const token of this.#known.size > 0 ? folded(tokens).split(" ") : []) {
      const ids = this.#known.peek(token);
      if (ids && !ids.includes(id)) this.#known.set(token, [...ids, id]);
    }
  }
}
