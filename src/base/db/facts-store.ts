import { LRUCache } from "lru-cache";
import { remember } from "../core/collections.js";
import type { Definition, Facts, WordCounts } from "../core/facts.js";
import type { FactsReader, View } from "../core/view.js";
import { isPrefix } from "../words/terms.js";
import type { Database } from "./database.js";
import { inflate, type PackedContents, type PackedFacts } from "./packed-facts.js";
import { Postings } from "./postings.js";

/** A hash of the code that turns bytes into facts, set by the build. Facts from other code are never used. */
declare const EXTRACTOR_VERSION: string;
export const EXTRACTOR = typeof EXTRACTOR_VERSION === "string" ? EXTRACTOR_VERSION : "unbuilt";

/** The key of a count that rises whenever facts are deleted. */
export const GENERATION = "facts generation";

/**
 * The blob alone is not enough: `<T>x` is a cast in a .ts file and an opening tag in a .tsx file.
 * The path stays out so that a moved file is not parsed again.
 */
export interface FactsKey {
  blob: string;
  language: string;
}

interface FactsSummary {
  id: number;
  /** Why the content was left out, if it was. */
  skipped: string | null;
  symbols: number;
  errorLines: number[];
}

type Column = "specifiers" | "definitions" | "uses" | "text";

/** Counted in characters of stored text, per cache. A stored row never changes, so no entry can go stale. */
const CACHE_SIZE = 48_000_000;

const VIEWS_PER_SWEEP = 8;
const FILES_PER_VIEW = 500;

export class FactsStore implements FactsReader {
  readonly #db: Database;
  readonly #postings: Postings;
  readonly #summaries = new Map<string, FactsSummary>();
  readonly #specifiers = new Map<number, string[]>();
  readonly #texts = new LRUCache<number, string>({ maxSize: CACHE_SIZE });
  readonly #definitions = new LRUCache<number, Definition[]>({ maxSize: CACHE_SIZE });
  readonly #facts = new LRUCache<number, Facts>({ maxSize: CACHE_SIZE });
  readonly #wordCounts = new LRUCache<number, WordCounts>({ maxSize: CACHE_SIZE });

  #generation: number | undefined;
  /** The facts that were read, and the views that were made, since the caches were last swept. */
  #used = new Set<number>();
  #views = 0;

  constructor(db: Database) {
    this.#db = db;
    this.#postings = new Postings(db);
  }

  /** Whether facts have been deleted since the last call. Nothing that was found before may then be used again. */
  forgetCollected(): boolean {
    const [before, now] = [this.#generation, this.#db.meta<number>(GENERATION) ?? 0];
    this.#generation = now;
    if (before === now) return false;
    this.#summaries.clear();
    this.#specifiers.clear();
    return true;
  }

  /**
   * Hears of each new view. Now and then it forgets the facts that this one lacks and that nobody has read lately, since
   * each edit would otherwise leave a version of its file behind. A sweep walks the view, so a larger one has fewer.
   */
  follow({ files }: View): void {
    if (++this.#views < Math.max(VIEWS_PER_SWEEP, files.size / FILES_PER_VIEW)) return;
    const kept = this.#used;
    [this.#used, this.#views] = [new Set(), 0];
    for (const { factsId } of files.values()) kept.add(factsId);
    for (const cache of [this.#specifiers, this.#texts, this.#definitions, this.#facts, this.#wordCounts]) {
      for (const id of [...cache.keys()]) if (!kept.has(id)) cache.delete(id);
    }
    for (const [key, { id }] of this.#summaries) if (!kept.has(id)) this.#summaries.delete(key);
  }

  /** Reads what `find` gives for every blob at once, which for a whole view is several times quicker. */
  findAll(): void {
    const query = `SELECT json_group_array(json_array(blob || language, id, skipped, symbols, json(error_lines)))
      FROM facts WHERE extractor = ?`;
    const rows: [string, number, string | null, number, number[]][] = JSON.parse(
      this.#db.sql<string>(query).pluck().get(EXTRACTOR) as string,
    );
    for (const [key, id, skipped, symbols, errorLines] of rows) {
      this.#summaries.set(key, { id, skipped, symbols, errorLines });
      this.#postings.meet(id);
    }
  }

  find({ blob, language }: FactsKey): FactsSummary | undefined {
    const key = blob + language;
    const known = this.#summaries.get(key);
    if (known) return known;
    const row = this.#db
      .sql<Omit<FactsSummary, "errorLines"> & { errorLines: string }>(
        `SELECT id, skipped, symbols, error_lines AS errorLines FROM facts
         WHERE blob = ? AND language = ? AND extractor = ?`,
      )
      .get(blob, language, EXTRACTOR);
    if (!row) return undefined;
    const summary = { ...row, errorLines: JSON.parse(row.errorLines) as number[] };
    this.#summaries.set(key, summary);
    this.#postings.meet(row.id);
    return summary;
  }

  /** Stores one batch in one transaction. What another process stored first is left as it is. */
  async add(batch: readonly [FactsKey, PackedFacts][]): Promise<void> {
    const added = await this.#db.write(() => {
      const names = new Map<number, string>();
      for (const [{ blob, language }, packed] of batch) {
        const { symbols, errorLines } = packed.skipped === null ? packed : { symbols: 0, errorLines: [] };
        const { changes, lastInsertRowid } = this.#db
          .sql("INSERT OR IGNORE INTO facts VALUES (NULL, ?, ?, ?, ?, ?, ?)")
          .run(blob, language, EXTRACTOR, packed.skipped, symbols, JSON.stringify(errorLines));
        if (changes > 0) names.set(Number(lastInsertRowid), packed.skipped === null ? packed.terms.names : "");
        if (changes === 0 || packed.skipped !== null) continue;
        const id = BigInt(lastInsertRowid);
        this.#db
          .sql("INSERT INTO contents VALUES (?, ?, ?, ?, ?)")
          .run(id, packed.specifiers, packed.definitions, packed.uses, packed.text);
        this.#db.sql("INSERT INTO word_counts VALUES (?, ?)").run(id, packed.wordCounts);
        this.#db
          .sql("INSERT INTO terms (rowid, names, definitions, text) VALUES (?, ?, ?, ?)")
          .run(id, packed.terms.names, packed.terms.definitions, packed.terms.text);
      }
      return names;
    });
    for (const [id, names] of added) this.#postings.add(id, names);
  }

  text(id: number): string {
    return this.#load(this.#texts, id, "text", (text) => text);
  }

  definitions(id: number): Definition[] {
    return this.#load(this.#definitions, id, "definitions", (json) => JSON.parse(json) as Definition[]);
  }

  wordCounts(id: number): WordCounts {
    const cached = this.#wordCounts.get(id);
    if (cached) return cached;
    const bytes = this.#db.sql<Buffer>("SELECT counts FROM word_counts WHERE id = ?").pluck().get(id) as Buffer;
    const counts = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / Uint32Array.BYTES_PER_ELEMENT);
    this.#wordCounts.set(id, counts, { size: bytes.length });
    return counts;
  }

  specifiers(id: number): string[] {
    return remember(this.#specifiers, id, () => JSON.parse(this.#column<string>(id, "specifiers")) as string[]);
  }

  facts(id: number): Facts {
    return this.#load(this.#facts, id, "uses", (json) => ({
      ...(JSON.parse(json) as Facts),
      definitions: this.definitions(id),
      specifiers: this.specifiers(id),
      errorLines: JSON.parse(
        this.#db.sql<string>("SELECT error_lines FROM facts WHERE id = ?").pluck().get(id) ?? "[]",
      ) as number[],
    }));
  }

  /** The contents as they are stored. */
  packed(id: number): Pick<PackedContents, Column | "wordCounts"> {
    const row = this.#db.sql("SELECT specifiers, definitions, uses, text FROM contents WHERE id = ?").get(id);
    return { ...(row as Pick<PackedContents, Column>), wordCounts: this.wordCounts(id) };
  }

  postings(name: string): readonly number[] {
    return this.#postings.of(name);
  }

  /** The facts, of any branch, that have all of these terms in their text or in the names that they define. */
  withTerms(column: "definitions" | "text", terms: readonly string[]): number[] {
    // Terms hold only letters and digits, so nothing that a user types can act as FTS syntax.
    return this.#match(terms.map((term) => `${column} : "${term}"${isPrefix(term) ? "*" : ""}`).join(" AND "));
  }

  /** How many facts have this very term, up to `most`. Unlike a prefix, it costs no more than that many. */
  countWith(column: "definitions" | "text", term: string, most: number): number {
    const query = "SELECT count(*) FROM (SELECT 1 FROM terms WHERE terms MATCH ? LIMIT ?)";
    return this.#db.sql<number>(query).pluck().get(`${column} : "${term}"`, BigInt(most)) as number;
  }

  #match(query: string): number[] {
    return this.#db.sql<number>("SELECT rowid FROM terms WHERE terms MATCH ?").pluck().all(query);
  }

  #column<T>(id: number, column: Column): T {
    return this.#db.sql<T>(`SELECT ${column} FROM contents WHERE id = ?`).pluck().get(id) as T;
  }

  #load<T extends object | string>(cache: LRUCache<number, T>, id: number, column: Column, parse: (text: string) => T) {
    this.#used.add(id);
    const cached = cache.get(id);
    if (cached !== undefined) return cached;
    const text = inflate(this.#column<Buffer>(id, column));
    const value = parse(text);
    cache.set(id, value, { size: text.length + 1 });
    return value;
  }
}
