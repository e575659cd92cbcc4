import type { Language as Grammar, Tree } from "web-tree-sitter";
import type { Extractor } from "./language.js";
import { DEEPEST_SYNTAX, tooDeep } from "./limits.js";
import { SyntaxNode } from "./syntax.js";

/** The views are replaced whenever the memory grows. */
export interface WasmMemory {
  HEAPU8: Uint8Array;
  HEAPU16: Uint16Array;
  HEAPU32: Uint32Array;
}

// Byte offsets in tree-sitter's structs on wasm32. TSLanguage is its stable ABI (parser.h). Subtree is private
// (subtree.h), so web-tree-sitter is pinned, and a test holds the copy against the public cursor for every grammar.
const LANGUAGE = { aliasesPerProduction: 36, fieldSlices: 64, fieldEntries: 68, publicSymbols: 76, aliases: 84 };
const HEAP_SUBTREE = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 };
const INLINE_SUBTREE = { symbol: 1, padding: 6, size: 7 };
const SUBTREE_BYTES = 8;
/** An inline subtree has the same flags, after the bit that marks it as inline. */
const VISIBLE = 1;
const EXTRA = 4;
const ERROR_SYMBOL = 0xffff;

/** A subtree whose children are being read. Those of a hidden one go to the nearest visible node. */
interface Frame {
  slot: number;
  end: number;
  /** In bytes of UTF-16. */
  position: number;
  production: number;
  /** Counts the children that the production names, which extras such as comments are not. */
  index: number;
  parent: SyntaxNode;
  role: string | undefined;
  depth: number;
  /** Where the children of its node start among those that wait for a parent, or `HIDDEN`. */
  first: number;
}

const HIDDEN = -1;

type Roles = (string | undefined)[];

/**
 * Copies syntax trees out of wasm memory. The public cursor takes five calls into wasm for each node, which came to
 * a quarter of the time of a first index.
 */
export class TreeCopier {
  readonly #memory: WasmMemory;
  readonly #grammar: number;
  /** By symbol. Undefined for a node that is left out. */
  readonly #types: (string | undefined)[];
  readonly #isLeaf: boolean[];
  readonly #isBranch: boolean[];
  readonly #roleNames: readonly (string | null)[];
  /** By production, from its first use. */
  readonly #roles: (Roles | undefined)[] = [];

  constructor(
    memory: WasmMemory,
    grammar: Grammar,
    { tokens, leaves, branches }: Pick<Extractor, "tokens" | "leaves" | "branches">,
    hasComments = false,
  ) {
    this.#memory = memory;
    this.#grammar = addressOf(grammar);
    this.#roleNames = grammar.fields.map((name) => name && interned(name));
    const publicSymbols = this.#field(LANGUAGE.publicSymbols) >> 1;
    const symbols = Array.from(memory.HEAPU16.subarray(publicSymbols, publicSymbols + grammar.nodeTypeCount), (id) => ({
      name: interned(grammar.nodeTypeForId(id) ?? ""),
      isNamed: grammar.nodeTypeIsNamed(id),
    }));
    this.#types = symbols.map(({ name, isNamed }) =>
      (isNamed ? hasComments || !name.endsWith("comment") : tokens.has(name)) ? name : undefined,
    );
    this.#isLeaf = symbols.map(({ name, isNamed }) => leaves.has(name) || !isNamed);
    const nodeTypes = new Set(symbols.flatMap(({ name, isNamed }) => (isNamed ? name : [])));
    this.#isBranch = symbols.map(({ name, isNamed }) => !!branches?.has(name) && isNamed === nodeTypes.has(name));
  }

  /** Copies a tree that was parsed from `source` at `offset`, and adds the offset of each branch to `branches`. */
  copy(tree: Tree, source: string, offset: number, branches: number[] = []): SyntaxNode {
    const { HEAPU8: bytes, HEAPU16: shorts, HEAPU32: words } = this.#memory;
    const aliases = this.#field(LANGUAGE.aliases) >> 1;
    const aliasesPerProduction = shorts[(this.#grammar + LANGUAGE.aliasesPerProduction) >> 1] as number;
    // Frames are used again, and each list of children is made once at its size: one that grows takes room for 17.
    const frames: Frame[] = [];
    const waiting: SyntaxNode[] = [];
    let height = 0;
    let count = 0;
    const open = (
      address: number,
      position: number,
      parent: SyntaxNode,
      role: string | undefined,
      depth: number,
      first: number,
    ): void => {
      // Children are allocated right before their parent.
      const slot = address - (words[(address + HEAP_SUBTREE.childCount) >> 2] as number) * SUBTREE_BYTES;
      if (slot === address) return;
      const production = shorts[(address + HEAP_SUBTREE.production) >> 1] as number;
      if (height === frames.length)
        frames.push({ slot, end: address, position, production, index: 0, parent, role, depth, first });
      const frame = frames[height++] as Frame;
      frame.slot = slot;
      frame.end = address;
      frame.position = position;
      frame.production = production;
      frame.index = 0;
      frame.parent = parent;
      frame.role = role;
      frame.depth = depth;
      frame.first = first;
    };

    const { type, endIndex } = tree.rootNode;
    const root = new SyntaxNode(type, undefined, offset, offset + endIndex, source, undefined);
    const top = words[addressOf(tree) >> 2] as number;
    if (!(top & 1)) open(top, 0, root, undefined, 0, 0);
    while (height > 0) {
      const frame = frames[height - 1] as Frame;
      const { slot, position, production, parent } = frame;
      if (slot === frame.end) {
        height--;
        if (frame.first === HIDDEN || frame.first === count) continue;
        parent.children = listOf(waiting, frame.first, count);
        count = frame.first;
        continue;
      }
      const address = words[slot >> 2] as number;
      const isInline = (address & 1) === 1;
      const flags = isInline ? address >> 1 : (bytes[address + HEAP_SUBTREE.flags] as number);
      const padding = isInline ? bytes[slot + INLINE_SUBTREE.padding] : words[(address + HEAP_SUBTREE.padding) >> 2];
      const size = isInline ? bytes[slot + INLINE_SUBTREE.size] : words[(address + HEAP_SUBTREE.size) >> 2];
      const start = position + (padding as number);
      frame.position = start + (size as number);
      frame.slot += SUBTREE_BYTES;

      const index = flags & EXTRA ? -1 : frame.index++;
      const alias = index < 0 || production === 0 ? 0 : shorts[aliases + production * aliasesPerProduction + index];
      const role = index < 0 ? undefined : (this.#roleAt(production, index) ?? frame.role);
      if (!alias && !(flags & VISIBLE)) {
        if (!isInline) open(address, position, parent, role, frame.depth, HIDDEN);
        continue;
      }

      const own = isInline ? bytes[slot + INLINE_SUBTREE.symbol] : shorts[(address + HEAP_SUBTREE.symbol) >> 1];
      const symbol = alias || (own as number);
      const isError = symbol === ERROR_SYMBOL;
      if (!isError && this.#isBranch[symbol]) branches.push(offset + (start >> 1));
      const type = isError ? "ERROR" : this.#types[symbol];
      if (type === undefined) continue;
      const node = new SyntaxNode(type, role, offset + (start >> 1), offset + (frame.position >> 1), source, parent);
      waiting[count++] = node;
      if (isInline || (!isError && this.#isLeaf[symbol])) continue;
      const depth = node.start === parent.start ? frame.depth : frame.depth + 1;
      if (depth > DEEPEST_SYNTAX) throw tooDeep();
      open(address, position, node, undefined, depth, count);
    }
    return root;
  }

  #field(offset: number): number {
    return this.#memory.HEAPU32[(this.#grammar + offset) >> 2] as number;
  }

  #roleAt(production: number, index: number): string | undefined {
    if (production === 0) return undefined;
    const roles = this.#roles[production] ?? this.#readRoles(production);
    return index < roles.length ? roles[index] : undefined;
  }

  /** The field that a production gives each child. An inherited entry only repeats one of a hidden child's own. */
  #readRoles(production: number): Roles {
    const { HEAPU8: bytes, HEAPU16: shorts } = this.#memory;
    const roles: Roles = [];
    this.#roles[production] = roles;
    if (this.#roleNames.length < 2) return roles;
    const slice = (this.#field(LANGUAGE.fieldSlices) >> 1) + production * 2;
    const first = this.#field(LANGUAGE.fieldEntries) + (shorts[slice] as number) * 4;
    const end = first + (shorts[slice + 1] as number) * 4;
    for (let entry = first; entry < end; entry += 4) {
      const isInherited = bytes[entry + 3];
      if (!isInherited)
        roles[bytes[entry + 2] as number] ??= this.#roleNames[shorts[entry >> 1] as number] ?? undefined;
    }
    return roles;
  }
}

/** `slice`, which for the one or two children that most nodes have costs more than the rest of their copy. */
function listOf(nodes: SyntaxNode[], start: number, end: number): SyntaxNode[] {
  const first = nodes[start] as SyntaxNode;
  if (end - start === 1) return [first];
  return end - start === 2 ? [first, nodes[start + 1] as SyntaxNode] : nodes.slice(start, end);
}

/**
 * The same text, as the one string that V8 keeps for it as a key or a literal. Two of those are compared by their
 * address, and any others by their characters, in each `switch` on a node's type.
 */
const interned = (text: string): string => Object.keys({ [text]: true })[0] as string;

/** web-tree-sitter keeps each object's pointer under the key 0. */
const addressOf = (object: Grammar | Tree): number => (object as unknown as [number])[0];
