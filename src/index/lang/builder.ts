import type { EdgeKind } from "../../base/core/edge.js";
import { type Ref, UNKNOWN_REF } from "../../base/core/expression.js";
import type { Exports, Extension, Facts, Site, SymbolKind } from "../../base/core/facts.js";
import { extensionKey } from "../../base/core/naming.js";
import { packSites } from "../../base/core/sites.js";
import { countBranches } from "./complexity.js";
import { Draft } from "./draft.js";
import { adopt, type Extent, innermostOf, isMember, nest } from "./enclosures.js";
import { type EndDraft, finishEnds } from "./ends.js";
import { ExpressionTable } from "./expression-table.js";
import { DEEPEST_DEFINITION, tooDeep } from "./limits.js";
import { keywordsOf, withOverload } from "./modifiers.js";
import { lineFinder } from "./offsets.js";
import { SpanIndex } from "./span-index.js";
import { signatureOf } from "./summary.js";
import type { SyntaxNode } from "./syntax.js";
import type { Term } from "./term.js";
import type { Writes } from "./writes.js";

export interface Declaration {
  name: string;
  kind: SymbolKind;
  /** The offset of its name. */
  at: number;
  /** The signature runs from the start of its node to the end, unless these say otherwise. */
  start?: number | undefined;
  bodyStart?: number | undefined;
  /** For a signature that is not simply that part of the source. */
  signature?: string | undefined;
  /** Where its decorators start, if they stand before its node. */
  opening?: number | undefined;
  /** Where it ends, if not with its node. */
  end?: number | undefined;
  doc?: string | undefined;
  /** Stands in for a parent that is declared elsewhere, as `Crane` does in Go's `func (c *Crane) Lift()`. */
  qualifier?: string | undefined;
}

/** An `Extension` while its blob is still being read. */
export interface ExtensionDraft {
  readonly members: Map<string, Term>;
  readonly bases: Term[];
}

/** When declarations merge, one of these kinds gives way to any other. */
const WEAK_KINDS: ReadonlySet<SymbolKind> = new Set(["variable", "property", "type", "interface", "namespace"]);

/** Collects what an extractor finds in one blob. */
export class FactsBuilder {
  readonly exports = new Map<string, Term>();
  readonly wildcards: string[] = [];
  readonly specifiers = new Set<string>();
  readonly provides = new Set<string>();
  readonly ends: EndDraft[] = [];
  listed: string[] | undefined;
  whole: Term | undefined;
  /** How many bounded visits are under way. */
  depth = 0;

  readonly #lineAt: (offset: number) => number;
  readonly #drafts = new Map<string, Draft>();

  readonly #sites: { kind: EdgeKind; term: Term; at: number; owner: Draft | undefined; isWrite: boolean }[] = [];
  readonly #extensions: (ExtensionDraft & { name: string; type: Term; variables: string[] })[] = [];
  readonly #postponed: (() => void)[] = [];
  readonly #topLevel: { latest: Draft | undefined } = { latest: undefined };

  readonly #extents: Extent[] = [];
  readonly #openEnclosures: Extent[] = [];
  #indexed: SpanIndex<Extent> | undefined;
  #terms: Map<number, Term> | undefined;

  /** An extractor may add to `branches` the offsets of those that no node type tells. */
  constructor(
    source: string,
    readonly branches: number[] = [],
    readonly writes?: Writes,
  ) {
    this.#lineAt = lineFinder(source);
  }

  /** Declarations with one qualified name become one definition. */
  define(parent: Draft | undefined, node: SyntaxNode, declaration: Declaration): Draft {
    const { name, kind, at, start = node.start, bodyStart = node.end, end = node.end, doc, qualifier } = declaration;
    const { signature = signatureOf(node.source, start, bodyStart) } = declaration;
    const modifiers = keywordsOf({ name, kind, signature });
    if (parent && parent.depth >= DEEPEST_DEFINITION) throw tooDeep();
    const owner = qualifier ?? parent?.definition.qualifiedName;
    const qualifiedName = owner === undefined ? name : `${owner}.${name}`;
    const place = { kind, line: this.#lineAt(at), endLine: this.#lineAt(Math.max(at, end - 1)), signature };
    const startLine = this.#lineAt(declaration.opening ?? node.start);
    const siblings = parent ?? this.#topLevel;
    const enclosure = isMember(kind) ? parent?.enclosure : this.#enclosureAt(at);
    const key = enclosure ? `${enclosure.start}\n${qualifiedName}` : qualifiedName;
    let draft = this.#drafts.get(key);
    if (!draft) {
      draft = new Draft({ name, qualifiedName, ...place, exported: false }, parent, at);
      draft.modifiers = modifiers;
      draft.enclosure = enclosure;
      if (startLine < place.line && kind !== "key" && kind !== "section") draft.definition.startLine = startLine;
      this.#drafts.set(key, draft);
    } else if (WEAK_KINDS.has(draft.definition.kind) && !WEAK_KINDS.has(kind)) {
      Object.assign(draft.definition, place);
      if (startLine < place.line) draft.definition.startLine = startLine;
      else delete draft.definition.startLine;
      draft.modifiers = modifiers;
    } else {
      if (kind === "method" || kind === "function") draft.modifiers = withOverload(draft.modifiers, modifiers);
      if (siblings.latest === draft && kind !== "variable")
        draft.definition.endLine = Math.max(draft.definition.endLine, place.endLine);
    }
    if (doc) draft.definition.doc ??= doc;
    siblings.latest = draft;
    this.#extents.push({ start: at, end, draft });
    return draft;
  }

  /**
   * Makes a symbol of a node that declares no name, such as a callback. The sites and definitions in the node become its
   * own, whether they are read before or after. A name that repeats gets a number, as in `adds (2)`.
   */
  enclose(node: SyntaxNode, declaration: Omit<Declaration, "qualifier">): Draft {
    const { name, kind, at, start = node.start, bodyStart = node.end, end = node.end, doc } = declaration;
    const { signature = signatureOf(node.source, start, bodyStart) } = declaration;
    const key = `${node.start}-${end}\n`;
    const known = this.#drafts.get(key);
    if (known) return known;
    const place = { kind, line: this.#lineAt(at), endLine: this.#lineAt(Math.max(at, end - 1)), signature };
    const definition = { name, qualifiedName: name, ...place, exported: false, ...(doc && { doc }) };
    const draft = new Draft(definition, undefined, node.start);
    const extent: Extent = { start: node.start, end, draft, isEnclosure: true };
    this.#drafts.set(key, draft);
    this.#extents.push(extent);
    this.#openEnclosures.push(extent);
    return draft;
  }

  #enclosureAt(at: number): Draft | undefined {
    const open = this.#openEnclosures;
    while (open.length > 0 && (open.at(-1) as Extent).end <= at) open.pop();
    return open.findLast(({ start }) => start <= at)?.draft;
  }

  /** Starts adding to the type that `type` names, wherever that is declared. `name` is the type's own. */
  extend(name: string, type: Term, variables: string[] = []): ExtensionDraft {
    const extension = { name, type, variables, members: new Map(), bases: [] };
    this.#extensions.push(extension);
    this.provides.add(extensionKey(name));
    return extension;
  }

  site(kind: EdgeKind, term: Term, at: number, owner: Draft | undefined, isWrite = false): void {
    this.#sites.push({ kind, term, at, owner, isWrite });
  }

  /** Runs `work` after the walk, when every name has been declared. */
  postpone(work: () => void): void {
    this.#postponed.push(work);
  }

  get drafts(): Draft[] {
    return [...this.#drafts.values()];
  }

  /** Does the work that was postponed. */
  settle(): void {
    for (const work of this.#postponed) work();
    this.#postponed.length = 0;
  }

  /** What the name at an offset is used as. It knows only the sites that there were when it was first asked. */
  termAt(offset: number): Term | undefined {
    if (!this.#terms) {
      this.#terms = new Map();
      for (const { kind, at, term } of this.#sites) if (kind !== "imports") this.#terms.set(at, term);
    }
    return this.#terms.get(offset);
  }

  /** The first definition whose name lies in a declaration. */
  definedBy({ start, end }: SyntaxNode): Draft | undefined {
    return this.#extentIndex.firstIn(start, end)?.draft;
  }

  /** The innermost definition around an offset. */
  ownerAt(offset: number): Draft | undefined {
    return this.#extentIndex.around(offset)?.draft;
  }

  get #extentIndex(): SpanIndex<Extent> {
    if (this.#indexed?.size !== this.#extents.length) this.#indexed = new SpanIndex(this.#extents);
    return this.#indexed;
  }

  finish(errors: readonly number[]): Facts {
    this.settle();
    this.#sites.sort((a, b) => a.at - b.at);
    if (this.#extents.some(({ isEnclosure }) => isEnclosure)) {
      nest(this.#extents);
      adopt(this.#extents, this.#sites);
    }
    const drafts = [...this.#drafts.values()].sort(
      (a, b) => a.definition.line - b.definition.line || a.start - b.start,
    );
    for (const [index, draft] of drafts.entries()) draft.index = index;
    // In order of definition, so that a parent is settled before its children.
    for (const { definition, parent, isPublicMember, modifiers } of this.#drafts.values()) {
      if (modifiers.length > 0) definition.modifiers = modifiers;
      if (!parent) continue;
      definition.parent = parent.index;
      definition.exported ||= isPublicMember && parent.definition.exported;
    }

    countBranches(this.#extents, this.branches);

    const table = new ExpressionTable();
    const definitions = drafts.map((draft) => draft.definition);
    const extentAt = innermostOf(this.#extents);
    const ends = finishEnds(this.ends, {
      table,
      definitions,
      lineAt: this.#lineAt,
      ownerAt: (at) => extentAt(at)?.draft,
    });
    return {
      definitions,
      specifiers: [...this.specifiers],
      errorLines: [...new Set(errors.map((at) => this.#lineAt(at)))].sort((a, b) => a - b),
      sites: packSites(this.#finishSites(table)),
      shapes: drafts.map((draft) => draft.shape(table)),
      exports: this.#finishExports(table),
      ...(this.#extensions.length > 0 && { extensions: this.#finishExtensions(table) }),
      ...(this.provides.size > 0 && { provides: [...this.provides] }),
      ...(ends.length > 0 && { ends }),
      expressions: table.expressions,
    };
  }

  #finishExtensions(table: ExpressionTable): Extension[] {
    return this.#extensions.map(({ name, type, members, bases, variables }) => ({
      name,
      type: table.add(type),
      members: table.addAll(members),
      bases: bases.map((base) => table.add(base)),
      variables,
    }));
  }

  #finishSites(table: ExpressionTable): Site[] {
    const sites: Site[] = [];
    let lineStart = 0;
    for (const { kind, term, at, owner, isWrite } of this.#sites) {
      let expression: Ref = table.add(term);
      if (!table.isNamed(expression)) expression = UNKNOWN_REF;
      // Only a call is worth counting when it leads nowhere.
      if (kind !== "calls" && table.isUnknown(expression)) continue;

      const site = { kind, expression, line: this.#lineAt(at), owner: owner?.index ?? -1, isWrite };
      if (sites[lineStart]?.line !== site.line || sites.length - lineStart > 64) lineStart = sites.length;
      const same = earlier(site, sites, lineStart);
      if (same) same.isWrite ||= isWrite;
      else sites.push(site);
    }
    return sites;
  }

  #finishExports(table: ExpressionTable): Exports {
    const exports: Exports = { names: table.addAll(this.exports) };
    if (this.wildcards.length > 0) exports.wildcards = this.wildcards;
    if (this.listed) exports.listed = this.listed;
    if (this.whole) exports.whole = table.add(this.whole);
    return exports;
  }
}

function earlier({ kind, expression, owner }: Site, sites: readonly Site[], from: number): Site | undefined {
  for (let at = from; at < sites.length; at++) {
    const other = sites[at] as Site;
    if (other.expression === expression && other.kind === kind && other.owner === owner) return other;
  }
  return undefined;
}
