import type { Database } from "./database.js";

export interface StoredTree<Entry> {
  head: string;
  entries: ReadonlyMap<string, Entry>;
}

/** The last indexed HEAD of one worktree, with its tree, for the next process to diff against. */
export class TreeStore<Entry extends { kind: string; oid: string }> {
  readonly #db: Database;
  readonly #worktree: string;

  constructor(db: Database, worktree: string) {
    this.#db = db;
    this.#worktree = worktree;
  }

  load(): StoredTree<Entry> | undefined {
    return this.#db.read(() => {
      const head = this.#head();
      if (head === undefined) return undefined;
      const rows = this.#db
        .sql<Entry & { path: string }>("SELECT path, kind, oid FROM tree_entries WHERE worktree = ?")
        .all(this.#worktree);
      return { head, entries: new Map(rows.map((row) => [row.path, row])) };
    });
  }

  /** Writes only the changed rows, unless another process has moved the stored tree away from `step.from`. */
  publish(tree: StoredTree<Entry>, step?: { from: string; changes: ReadonlyMap<string, Entry | null> }): void {
    this.#db.writeIfFree(() => {
      const stored = this.#head();
      if (stored === tree.head) return;
      const changes = step && step.from === stored ? step.changes : undefined;
      if (!changes) this.#db.sql("DELETE FROM tree_entries WHERE worktree = ?").run(this.#worktree);
      const put = this.#db.sql("INSERT OR REPLACE INTO tree_entries VALUES (?, ?, ?, ?)");
      const remove = this.#db.sql("DELETE FROM tree_entries WHERE worktree = ? AND path = ?");
      for (const [path, entry] of changes ?? tree.entries) {
        if (entry) put.run(this.#worktree, path, entry.kind, entry.oid);
        else remove.run(this.#worktree, path);
      }
      this.#db.sql("INSERT OR REPLACE INTO trees VALUES (?, ?)").run(this.#worktree, tree.head);
    });
  }

  #head(): string | undefined {
    return this.#db.sql<string>("SELECT head FROM trees WHERE worktree = ?").pluck().get(this.#worktree);
  }
}
