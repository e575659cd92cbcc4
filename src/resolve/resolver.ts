import { compareText, groupBy, remember } from "../core/collections.js";
import { type Certainty, type Edge, symbolId } from "../core/edge.js";
import { DEFAULT_EXPORT, type Ref } from "../core/expression.js";
import type { Site } from "../core/facts.js";
import { aliasesOf, endNames } from "../core/naming.js";
import { unpackSites } from "../core/sites.js";
import type { View, ViewFile } from "../core/view.js";
import { languageById } from "../lang/index.js";
import { Modules } from "./modules.js";
import { Targets } from "./targets.js";
import { LIBRARY, type Target, UNKNOWN, type Unit } from "./value.js";

interface Outcome {
  readonly links: readonly { to: string; certainty: Certainty }[];
  /** It may lead to something that `links` lacks. */
  readonly isOpen: boolean;
}

/** Finds the edges of one view, as they are asked for. No answer depends on the order of the questions. */
export class Resolver {
  readonly #view: View;
  readonly #modules: Modules;
  readonly #targets: Targets;
  readonly #edges = new Map<string, readonly Edge[]>();
  readonly #outcomes = new Map<Unit, Map<number, Outcome>>();
  #importers: Map<string, { importer: string }[]> | undefined;

  constructor(view: View) {
    this.#view = view;
    this.#modules = new Modules(view);
    this.#targets = new Targets(this.#modules);
  }

  /** Every edge whose site is in the file. */
  edgesFrom(path: string): readonly Edge[] {
    return remember(this.#edges, path, () => {
      const unit = this.#unit(path);
      return unit ? ordered(unpackSites(unit.facts.sites).flatMap((site) => this.#edgesAt(unit, site))) : [];
    });
  }

  /** The edges into a symbol, and how many other calls spelled with its name might be to it. */
  edgesTo(path: string, qualifiedName: string): { edges: Edge[]; unknown: number } {
    const id = symbolId(path, qualifiedName);
    const name = this.#unit(path)?.facts.definitions.find((d) => d.qualifiedName === qualifiedName)?.name;
    const edges: Edge[] = [];
    let unknown = 0;
    for (const [unit, names] of name === undefined ? [] : this.#spellings(id, name, path)) {
      const spelled = unit.facts.expressions.map((_, ref) => endNames(unit.facts, ref).some((end) => names.has(end)));
      for (const site of unpackSites(unit.facts.sites, (ref) => spelled[ref] === true)) {
        const found = this.#edgesAt(unit, site).filter((edge) => edge.to === id);
        edges.push(...found);
        if (found.length > 0 || site.kind !== "calls" || !this.#outcome(unit, site.expression, true).isOpen) continue;
        if (endNames(unit.facts, site.expression).some((end) => end === name)) unknown++;
      }
    }
    return { edges: ordered(edges), unknown };
  }

  /** How many calls in a symbol's own body lead to nothing that is known. */
  unknownCalls(path: string, qualifiedName: string): number {
    const unit = this.#unit(path);
    const index = unit?.facts.definitions.findIndex((definition) => definition.qualifiedName === qualifiedName) ?? -1;
    if (!unit || index < 0) return 0;
    return unpackSites(unit.facts.sites)
      .filter(({ kind, owner }) => kind === "calls" && owner === index)
      .map((site) => this.#outcome(unit, site.expression, true))
      .filter(({ links, isOpen }) => isOpen && links.length === 0).length;
  }

  /** The files with an `imports` edge to this one, in path order. */
  importersOf(path: string): string[] {
    const file = this.#view.files.get(path);
    if (!file) return [];
    this.#importers ??= groupBy(
      [...this.#view.files.values()].flatMap((from) => this.#imports(from)),
      (i) => i.path,
    );
    const importers = new Set(this.#importers.get(path)?.map(({ importer }) => importer));

    // A submodule can be imported as a member of its parent, and then no specifier names it.
    const language = languageById(file.language);
    for (const other of language && this.#modules.rules(language).submodule ? this.#view.posting(file.moduleKey) : []) {
      const unit = this.#modules.unit(other);
      const sites = unit ? unpackSites(unit.facts.sites).filter(({ kind }) => kind === "imports") : [];
      if (unit && sites.some((site) => this.#importedBy(unit, site.expression).includes(file)))
        importers.add(other.path);
    }
    importers.delete(path);
    return [...importers].sort(compareText);
  }

  /** The ids of a type's subtypes at any depth, or of the methods that override or implement a method. */
  implementationsOf(_path: string, _qualifiedName: string): string[] {
    return [];
  }

  /** The ids of the base methods that a method overrides or implements, nearest first. */
  overridesOf(_path: string, _qualifiedName: string): string[] {
    return [];
  }

  /** The manifests, such as a `tsconfig.json`, that could not be read. Resolution goes on without them. */
  problems(): { path: string; message: string }[] {
    return [];
  }

  #unit(path: string): Unit | undefined {
    const file = this.#view.files.get(path);
    return file && this.#modules.unit(file);
  }

  #imports(from: ViewFile): { importer: string; path: string }[] {
    if (!languageById(from.language)) return [];
    return this.#view.specifiers(from).flatMap((specifier) => {
      const source = this.#modules.resolve(from, specifier);
      return source.kind === "module" ? source.module.files.map(({ path }) => ({ importer: from.path, path })) : [];
    });
  }

  /** The files that may use a symbol, each with the names that it would do so by. */
  #spellings(id: string, ownName: string, ownPath: string): Map<Unit, Set<string>> {
    const spellings = new Map<Unit, Set<string>>();
    const posted = new Set<string>();
    const pending = [{ name: ownName, path: ownPath }];
    const aliases = new Map<Unit, ReturnType<typeof aliasesOf>>();
    for (const { name, path } of pending) {
      const paths = [path, ...(name === DEFAULT_EXPORT ? this.importersOf(path) : [])];
      if (!posted.has(name)) for (const file of this.#view.posting(name)) paths.push(file.path);
      posted.add(name);

      for (const user of paths) {
        const unit = this.#unit(user);
        const names = unit && remember(spellings, unit, () => new Set());
        if (!unit || !names) continue;
        names.add(name);
        for (const alias of remember(aliases, unit, () => aliasesOf(unit.facts))) {
          if (!endNames(unit.facts, alias.expression).includes(name)) continue;
          if (pending.some((known) => known.name === alias.name && known.path === user)) continue;
          const { links } = this.#outcome(unit, alias.expression, false);
          if (links.some(({ to }) => to === id)) pending.push({ name: alias.name, path: user });
        }
      }
    }
    return spellings;
  }

  #edgesAt(unit: Unit, { kind, expression, line, owner }: Site): Edge[] {
    const path = pathOf(unit);
    if (kind === "imports") {
      const files = this.#importedBy(unit, expression).filter((file) => file !== unit.file);
      return files.map((file) => ({ kind, from: path, to: file.path, path, line, certainty: "resolved" }));
    }
    const { links } = this.#outcome(unit, expression, kind === "calls");
    const from = owner < 0 || links.length === 0 ? path : idOf({ unit, index: owner });
    return links.map(({ to, certainty }) => ({ kind, from, to, path, line, certainty }));
  }

  #importedBy({ file, facts }: Unit, ref: Ref): readonly ViewFile[] {
    const expression = facts.expressions[ref];
    const specifier = expression?.[0] === "member" ? facts.expressions[expression[2]] : expression;
    const source = specifier?.[0] === "module" ? this.#modules.resolve(file, specifier[1]) : undefined;
    if (source?.kind !== "module") return [];
    if (expression?.[0] !== "member") return source.module.files;
    const submodule = this.#modules.submodule(source, expression[1]);
    const isShadowed = submodule && this.#modules.exported(source.module.files, expression[1])?.kind === "closure";
    return submodule && !isShadowed ? submodule.module.files : [];
  }

  #outcome(unit: Unit, ref: Ref, isCall: boolean): Outcome {
    const outcomes = remember(this.#outcomes, unit, () => new Map());
    return remember(outcomes, isCall ? ref : -ref - 1, () => {
      const named = this.#targets.of(unit, ref);
      const targets = named.filter((candidate) => candidate.kind === "target");
      const isOpen = named.includes(UNKNOWN) || (targets.length === 0 && !named.includes(LIBRARY));
      const certainty = targets.length === 1 && !isOpen ? "resolved" : "possible";
      const reached =
        targets.length === 0 && isOpen && isCall
          ? this.#targets.candidates(unit, ref)
          : targets.flatMap((target) => [target, ...this.#targets.aliased(target)]);
      return { links: reached.map((target) => ({ to: idOf(target), certainty })), isOpen };
    });
  }
}

const pathOf = (unit: Unit): string => unit.file?.path ?? "";

const idOf = ({ unit, index }: Pick<Target, "unit" | "index">): string =>
  symbolId(pathOf(unit), unit.facts.definitions[index]?.qualifiedName ?? "");

const compareSites = (a: Edge, b: Edge): number =>
  compareText(a.path, b.path) ||
  a.line - b.line ||
  compareText(a.kind, b.kind) ||
  compareText(a.to, b.to) ||
  compareText(a.from, b.from);

/** Sorts edges and drops repeats. Of two that differ only in certainty, the resolved one stays. */
function ordered(edges: Edge[]): Edge[] {
  edges.sort((a, b) => compareSites(a, b) || compareText(b.certainty, a.certainty));
  return edges.filter((edge, at) => at === 0 || compareSites(edges[at - 1] as Edge, edge) !== 0);
}
