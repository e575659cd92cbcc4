import type { Database } from "../db/database.js";
import { type StoredTree, TreeStore } from "../db/tree-store.js";
import type { Repository } from "../git/repository.js";
import { diffTrees, listTree, type TreeEntry } from "../git/tree.js";

export type Tree = ReadonlyMap<string, TreeEntry>;

const EMPTY_TREE: Tree = new Map();

/** Follows the tree of one worktree's HEAD. While HEAD stays, it hands out the same object. */
export class HeadTree {
  readonly #repository: Repository;
  readonly #store: TreeStore<TreeEntry>;
  #last: StoredTree<TreeEntry> | undefined;

  constructor(repository: Repository, db: Database, worktree: string) {
    this.#repository = repository;
    this.#store = new TreeStore(db, worktree);
  }

  async at(head: string | null): Promise<Tree> {
    if (head === null) return EMPTY_TREE;
    this.#last ??= this.#store.load();
    const last = this.#last;
    if (last?.head === head) return last.entries;

    const changes = last && (await diffTrees(this.#repository, last.head, head));
    const entries = changes ? new Map(last.entries) : await listTree(this.#repository, head);
    for (const [path, entry] of changes ?? []) {
      if (entry) entries.set(path, entry);
      else entries.delete(path);
    }
    this.#last = { head, entries };
    this.#store.publish(this.#last, changes ? { from: last.head, changes } : undefined);
    return entries;
  }
}
