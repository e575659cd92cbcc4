import { increase, memoized } from "../../base/core/collections.js";
import { keysBetween, LayeredMap } from "../../base/core/layered-map.js";
import type { Database } from "../../base/db/database.js";
import { type StoredTree, TreeStore } from "../../base/db/tree-store.js";
import type { Repository } from "../../base/git/repository.js";
import { diffTrees, listTree, type TreeChanges, type TreeEntry } from "../../base/git/tree.js";

export type Tree = ReadonlyMap<string, TreeEntry>;

const EMPTY_TREE: Tree = new Map();

/** With more changes than this, a tree gets a map of its own. */
const MOST_CHANGES = 2000;

type Layers = { base: Tree; changes: ReadonlyMap<string, TreeEntry | null> };

const layersOf = (tree: Tree): Layers => (tree instanceof LayeredMap ? tree : { base: tree, changes: new Map() });

function changed(tree: Tree, step: TreeChanges): Tree {
  const { base, changes: earlier } = layersOf(tree);
  const changes = new Map(earlier);
  for (const [path, entry] of step) {
    const original = base.get(path);
    if (entry?.oid === original?.oid && entry?.kind === original?.kind) changes.delete(path);
    else changes.set(path, entry);
  }
  const layered = new LayeredMap(base, changes);
  return changes.size > MOST_CHANGES ? new Map(layered) : layered;
}

/** Lists the paths of a tree that pass a test. For a tree that was made from another, that costs what differs. */
export function pathsWhere(test: (path: string, entry: TreeEntry) => boolean): (tree: Tree) => readonly string[] {
  const pathsIn = memoized((tree: Tree): readonly string[] => {
    const { base, changes } = layersOf(tree);
    const paths = base === tree ? [] : pathsIn(base).filter((path) => !changes.has(path));
    for (const [path, entry] of base === tree ? tree : changes) if (entry && test(path, entry)) paths.push(path);
    return paths.sort();
  });
  return pathsIn;
}

export const submodulesOf = pathsWhere((_, { kind }) => kind === "submodule");

/** The files in each folder, or for a tree that was made from another, how many more it has than that. */
const countsOf = memoized((tree: Tree): ReadonlyMap<string, number> => {
  const { base, changes } = layersOf(tree);
  const counts = new Map<string, number>();
  const count = (path: string, amount: number) => {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1))
      increase(counts, path.slice(0, end), amount);
  };
  if (base === tree) for (const path of tree.keys()) count(path, 1);
  for (const [path, entry] of changes) count(path, Number(entry !== null) - Number(base.has(path)));
  return counts;
});

/** How many files are in a folder, at any depth. */
export function filesIn(tree: Tree, folder: string): number {
  const { base } = layersOf(tree);
  return (countsOf(tree).get(folder) ?? 0) + (base === tree ? 0 : filesIn(base, folder));
}

/** Follows the tree of one worktree's HEAD. While HEAD stays, it hands out the same object. */
export class HeadTree {
  readonly #repository: Repository;
  readonly #store: TreeStore<TreeEntry>;
  #last: StoredTree<TreeEntry> | undefined;

  #step: { from: Tree; to: Tree; paths: readonly string[] } | undefined;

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
    const entries = changes ? changed(last.entries, changes) : await listTree(this.#repository, head);
    this.#last = { head, entries };
    this.#step = changes ? { from: last.entries, to: entries, paths: [...changes.keys()] } : undefined;
    this.#store.publish(this.#last, changes ? { from: last.head, changes } : undefined);
    return entries;
  }

  /** The paths at which two trees differ, if they share a base or are the last two that it handed out. */
  between(from: Tree, to: Tree): readonly string[] | undefined {
    if (from === this.#step?.from && to === this.#step.to) return this.#step.paths;
    const [a, b] = [layersOf(from), layersOf(to)];
    return a.base === b.base ? keysBetween(a.changes, b.changes) : undefined;
  }
}
