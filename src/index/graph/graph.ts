import { groupBy, memoized, remember, sortedBy } from "../../base/core/collections.js";
import { type Certainty, type Edge, type EdgeKind, symbolId } from "../../base/core/edge.js";
import { isTestPath } from "../../base/core/paths.js";
import type { View, ViewFile } from "../../base/core/view.js";
import { type Group, Links } from "../links/links.js";
import { Evaluator } from "../resolve/evaluator.js";
import { Modules } from "../resolve/modules.js";
import { Probe } from "../resolve/probe.js";
import { readsIn } from "../resolve/reads.js";
import { type Incoming, ordered, Resolver } from "../resolve/resolver.js";
import { Targets } from "../resolve/targets.js";
import { keysAt, type SymbolKey } from "./keys.js";
import { reachOf } from "./reach.js";
import { type CodeSymbol, symbolById } from "./symbols.js";

/** The other end of an edge. For what points at a symbol, the place is the site; for a callee, its definition. */
export interface Link {
  id: string;
  path: string;
  line: number;
  certainty: Certainty;
  /** The key that makes the link, if no name does. */
  via?: string;
  isWrite?: true;
  /** The root of the repository that it is in, if that is another. */
  repo?: string;
}

export interface Neighbours {
  callers: Link[];
  callees: Link[];
  /** The nearest tests that reach it, directly or through other symbols. */
  tests: Link[];
  references: Link[];
  bases: Link[];
  subtypes: Link[];
  /** For a type, its subtypes at any depth. For a method, the methods that override or implement it. */
  implementations: Link[];
  overrides: Link[];
  keys: SymbolKey[];
  /** Calls that resolve to nothing: those elsewhere that spell this name, and those in this symbol's body. */
  unknown: { callers: number; callees: number };
}

/** Enough to name the tests to run first, at a cost that a look-up can bear. `review` searches further. */
const TEST_REACH = { depth: 4, symbols: 25, files: 40, enoughTests: 10 };

/** The one graph of a view, so that no answer works out again what another has. */
export const graphOf = memoized((view: View) => new Graph(view));

/** What the names in one view lead to. It owns the view's evaluator, whose answers never depend on earlier questions. */
export class Graph {
  readonly view: View;
  readonly modules: Modules;
  readonly resolver: Resolver;
  readonly probe: Probe;
  readonly links: Links;
  readonly #incoming = new Map<string, Incoming>();
  readonly #edges = new Map<string, readonly Edge[]>();

  constructor(view: View) {
    this.view = view;
    this.modules = new Modules(view);
    const evaluator = new Evaluator(this.modules);
    const targets = new Targets(evaluator);
    this.resolver = new Resolver(evaluator, targets);
    this.probe = new Probe(evaluator, targets);
    this.links = new Links(this.modules, this.probe);
  }

  /**
   * Runs `compute`, and gives what the resolver and the modules read for it, as pairs of a question and its answer. What they
   * found for a file is right in any view, and any process on this database, in which that file has the same blob and
   * `questions.holds` each read. An edit inside a body leaves the reads of other files' outgoing edges as they were.
   */
  recorded<T>(compute: () => T): { value: T; reads: [question: string, answer: string][] } {
    const { value, basis } = this.modules.reads.record(compute);
    return { value, reads: readsIn(basis).map((read) => [questionText(read.question), read.answer]) };
  }

  /** Every edge whose site is in the file, by a name or by a key. The resolver has only those by a name. */
  edgesFrom(path: string): readonly Edge[] {
    return remember(this.#edges, path, () => {
      const file = this.view.files.get(path);
      return merged(this.resolver.edgesFrom(path), file ? this.links.edgesFrom(file) : []);
    });
  }

  edgesTo(path: string, qualifiedName: string): Incoming {
    const id = symbolId(path, qualifiedName);
    return remember(this.#incoming, id, () => {
      const { edges, unknown } = this.resolver.edgesTo(path, qualifiedName);
      return { edges: merged(edges, this.links.edgesTo(id, this.groupsAt(id))), unknown };
    });
  }

  /** The groups of keys that a symbol may provide or use. */
  groupsAt(id: string): Group[] {
    const symbol = symbolById(this.view, id);
    if (!symbol) return [];
    const { edges } = this.resolver.edgesTo(symbol.path, symbol.qualifiedName);
    const paths = [...new Set(edges.map(({ path }) => path))].filter((path) => path !== symbol.path);
    const users = paths.flatMap((path) => this.view.files.get(path) ?? []);
    return this.links.groupsAt(id, symbol.name, this.view.files.get(symbol.path) as ViewFile, users);
  }

  neighbours({ id, path, qualifiedName }: CodeSymbol): Neighbours {
    const { edges, unknown } = this.edgesTo(path, qualifiedName);
    const outgoing = this.resolver.edgesIn(path, qualifiedName);
    const byKey = this.links.edgesFrom(this.view.files.get(path) as ViewFile, id);
    return {
      callers: sources(edges, "calls"),
      callees: this.#targets([...outgoing.edges, ...byKey], "calls"),
      tests: reachOf(this, id, TEST_REACH).tests,
      references: sources(edges, "references"),
      bases: this.#targets(outgoing.edges, "inherits"),
      subtypes: sources(edges, "inherits"),
      implementations: this.resolver.implementationsOf(path, qualifiedName).flatMap((it) => this.linkTo(it)),
      overrides: this.resolver.overridesOf(path, qualifiedName).flatMap((it) => this.linkTo(it)),
      keys: keysAt(this, id),
      unknown: { callers: unknown.length, callees: outgoing.unknown },
    };
  }

  /** The files that a file imports. */
  importsOf(path: string): string[] {
    return [...new Set(this.resolver.edgesFrom(path).flatMap(({ kind, to }) => (kind === "imports" ? to : [])))];
  }

  /** A link to a symbol's definition, or none if the id is no symbol's. */
  linkTo(id: string, certainty: Certainty = "resolved", via?: string): Link[] {
    const symbol = symbolById(this.view, id);
    return symbol ? [{ id, path: symbol.path, line: symbol.line, certainty, ...(via && { via }) }] : [];
  }

  #targets(edges: readonly Edge[], kind: EdgeKind): Link[] {
    const ofKind = edges.filter((edge) => edge.kind === kind);
    const links = [...groupBy(ofKind, ({ to }) => to)].flatMap(([id, same]) => {
      const { certainty, via } = same.find((edge) => edge.certainty === "resolved") ?? (same[0] as Edge);
      return this.linkTo(id, certainty, via);
    });
    return sortedBy(links, ({ certainty }) => [certainty === "possible"]);
  }
}

const questionText = memoized((question: readonly string[]) => JSON.stringify(question));

const merged = (byName: readonly Edge[], byKey: readonly Edge[]): readonly Edge[] =>
  byKey.length === 0 ? byName : ordered([...byName, ...byKey]);

/** What is certain first, then source before tests. */
export function sources(edges: readonly Edge[], kind: EdgeKind): Link[] {
  const links = edges
    .filter((edge) => edge.kind === kind)
    .map(({ from, path, line, certainty, via, isWrite }) => ({
      id: from,
      path,
      line,
      certainty,
      ...(via && { via }),
      ...(isWrite && { isWrite }),
    }));
  return sortedBy(links, ({ certainty, path, line }) => [certainty === "possible", isTestPath(path), path, line]);
}
