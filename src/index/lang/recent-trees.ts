// The syntax trees that this thread made last, for a text that is parsed again as it is or after an edit.
//
// What comes from here must be what a first parse gives, or facts would depend on what a process had seen. So:
// - only a tree with no error is kept or handed out, since recovery takes other paths beside an old tree;
// - an edit goes on from the allowance of the trees that it builds on, and counts only if most of that is left;
// - a grammar is edited only if its extractor says that this is safe.
import type { Parser, Tree } from "web-tree-sitter";
import { Allowance } from "./limits.js";
import { commonTo, editBetween } from "./text-edit.js";

export interface Recent {
  parser: Parser;
  text: string;
  tree: Tree;
  allowance: Allowance;
}

const MOST_TREES = 16;
/** A tree takes some tens of bytes for each character. */
const MOST_CHARACTERS = 1_000_000;
/** A shorter text is parsed in a few milliseconds. */
const SHORTEST_EDITED = 8000;
/** Texts that share less are most likely two files. */
const LEAST_SHARE = 1 / 4;

export class RecentTrees {
  /** The latest comes first. */
  #kept: Recent[] = [];

  /** The tree of this very text. It stays here, and lasts until the next one is kept. */
  of(parser: Parser, text: string): Tree | undefined {
    const same = this.#kept.find((it) => it.parser === parser && it.text === text);
    if (same) this.#kept = [same, ...this.#kept.filter((it) => it !== same)];
    return same?.tree;
  }

  /** The same from the tree of an earlier version, which it replaces. `parse` gives none for a text with an error. */
  edited(parser: Parser, text: string, parse: (old: Tree, allowance: Allowance) => Tree | undefined): Tree | undefined {
    if (text.length < SHORTEST_EDITED || text.length > MOST_CHARACTERS) return undefined;
    const [nearest] = this.#kept
      .filter((it) => it.parser === parser)
      .map((old) => ({ old, ...commonTo(old.text, text) }))
      .sort((a, b) => b.head + b.tail - (a.head + a.tail));
    if (!nearest || nearest.head + nearest.tail < text.length * LEAST_SHARE) return undefined;

    const { old } = nearest;
    const allowance = new Allowance(text, old.allowance);
    // The old tree stays whole, for the edit that mends an error.
    const draft = old.tree.copy();
    let tree: Tree | undefined;
    try {
      draft.edit(editBetween(old.text, text, nearest));
      tree = parse(draft, allowance);
    } finally {
      draft.delete();
    }
    if (!tree) return undefined;
    this.#drop(old);
    if (this.keep({ parser, text, tree, allowance })) return tree;
    tree.delete();
    return undefined;
  }

  /** Returns whether it has taken the tree. If not, the caller deletes it. */
  keep(recent: Recent): boolean {
    if (recent.tree.rootNode.hasError || !recent.allowance.isAmple || recent.text.length > MOST_CHARACTERS)
      return false;
    this.#kept.unshift(recent);
    let characters = 0;
    for (const [at, it] of this.#kept.entries()) {
      characters += it.text.length;
      if (at >= MOST_TREES || characters > MOST_CHARACTERS) this.#drop(it);
    }
    return true;
  }

  clear(): void {
    for (const it of this.#kept) this.#drop(it);
  }

  #drop(recent: Recent): void {
    this.#kept = this.#kept.filter((it) => it !== recent);
    recent.tree.delete();
  }
}
