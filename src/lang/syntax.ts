import type { Tree } from "web-tree-sitter";

const NO_CHILDREN: SyntaxNode[] = [];

/** A node of a syntax tree, copied out of wasm. Offsets are UTF-16, into the whole source. */
export class SyntaxNode {
  children = NO_CHILDREN;

  constructor(
    readonly type: string,
    /** Its role in its parent, if the grammar names one. */
    readonly role: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly source: string,
    public parent: SyntaxNode | undefined,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  field(role: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.role === role) return child;
    return undefined;
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }
}

/** How to copy the nodes of one grammar, by the grammar's own ids. */
export interface NodeTable {
  /** Undefined for a node that is left out. */
  readonly types: readonly (string | undefined)[];
  readonly isLeaf: readonly boolean[];
  readonly roles: readonly (string | undefined)[];
}

const ERROR_TYPE_ID = 0xffff;

/**
 * Copies a tree that was parsed from `source` at `offset`. Each read of the cursor is a call into wasm and costs more
 * than all that extraction then does with the node, so a node that is left out is asked for its type alone.
 */
export function copyTree(tree: Tree, table: NodeTable, source: string, offset: number): SyntaxNode {
  const cursor = tree.walk();
  const root = new SyntaxNode(cursor.nodeType, undefined, offset, offset + cursor.endIndex, source, undefined);
  let parent: SyntaxNode | undefined = cursor.gotoFirstChild() ? root : undefined;
  while (parent) {
    const id = cursor.nodeTypeId;
    const type = id === ERROR_TYPE_ID ? "ERROR" : table.types[id];
    if (type !== undefined) {
      const role = table.roles[cursor.currentFieldId];
      const node: SyntaxNode = new SyntaxNode(
        type,
        role,
        offset + cursor.startIndex,
        offset + cursor.endIndex,
        source,
        parent,
      );
      if (parent.children === NO_CHILDREN) parent.children = [node];
      else parent.children.push(node);
      if (!table.isLeaf[id] && cursor.gotoFirstChild()) {
        parent = node;
        continue;
      }
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = parent.parent;
    }
  }
  cursor.delete();
  return root;
}
