import { compareText, remember, sortedBy } from "../../base/core/collections.js";
import type { Certainty, Edge } from "../../base/core/edge.js";
import { DEFAULT_EXPORT, type Ref } from "../../base/core/expression.js";
import type { Site } from "../../base/core/facts.js";
import { aliasesOf, definitionIndex, endingIn, endNames, nameInKey } from "../../base/core/naming.js";
import { sitesOf, unpackSites } from "../../base/core/sites.js";
import type { View, ViewFile } from "../../base/core/view.js";
import { languageById } from "../lang/index.js";
import type { Problem } from "../lang/language.js";
import { Dispatch } from "./dispatch.js";
import type { Evaluator } from "./evaluator.js";
import { Hierarchy } from "./hierarchy.js";
import type { Modules } from "./modules.js";
import type { Reads } from "./reads.js";
import type { Targets } from "./targets.js";
import { definitionOf, idOf, isTarget, LIBRARY, pathOf, type Target, UNKNOWN, type Unit } from "./value.js";

interface Link {
  readonly to: string;
  readonly certainty: Certainty;
  /** It leads to a field, so a setter that is called has no symbol of its own. */
  readonly isField?: boolean;
}

interface Outcome {
  readonly links: readonly Link[];
  /** It may lead to something that `links` lacks. */
  readonly isOpen: boolean;
}

export interface Incoming {
  readonly edges: readonly Edge[];
  /** The other calls that are spelled with the symbol's name, and might be to it. */
  readonly unknown: readonly { path: string; line: number }[];
}

/**
 * Finds the edges of one view, as they are asked for. No answer depends on the order of the questions, and each is kept
 * for the later views in which all that it read is the same.
 */
export class Resolver {
  readonly #view: View;
  readonly #modules: Modules;
  readonly #targets: Targets;
  readonly #hierarchy: Hierarchy;
  readonly #dispatch: Dispatch;
  readonly #reads: Reads;
  #problems: Problem[] | undefined;

  constructor(evaluator: Evaluator, targets: Targets) {
    this.#modules = evaluator.modules;
    this.#view = evaluator.modules.view;
    this.#reads = evaluator.modules.reads;
    this.#targets = targets;
    this.#hierarchy = new Hierarchy(evaluator, targets);
    this.#dispatch = new Dispatch(evaluator, targets, this.#hierarchy);
  }

  /** Every edge whose site is in the file. */
  edgesFrom(path: string): readonly Edge[] {
    const find = (unit: Unit) => ordered(unpackSites(unit.facts.sites).flatMap((site) => this.#edgesAt(unit, site)));
    return this.#kept(path, "from", find) ?? [];
  }

  /** The edges whose site is in a symbol's own body, and how many of its calls lead to nothing that is known. */
  edgesIn(path: string, qualifiedName: string): { edges: Edge[]; unknown: number } {
    const target = this.#target(path, qualifiedName);
    if (!target) return { edges: [], unknown: 0 };
    const { unit, index } = target;
    const sites = unpackSites(unit.facts.sites).filter(({ owner }) => owner === index);
    const unknown = sites
      .flatMap(({ kind, expression }) => (kind === "calls" ? this.#outcome(unit, expression, true) : []))
      .filter(({ links, isOpen }) => isOpen && links.length === 0).length;
    return { edges: ordered(sites.flatMap((site) => this.#edgesAt(unit, site))), unknown };
  }

  edgesTo(path: string, qualifiedName: string): Incoming {
    return this.#keptFor(path, qualifiedName, "to", (it) => this.#findIncoming(it)) ?? { edges: [], unknown: [] };
  }

  /** The files with an `imports` edge to this one, in path order. */
  importersOf(path: string): string[] {
    const file = this.#view.files.get(path);
    if (!file) return [];
    const importers = new Set(this.#modules.questions.importers(path));

    // A submodule can be imported as a member of its parent, and then no specifier names it.
    const language = languageById(file.language);
    const { moduleKey } = file;
    const hasSubmodules = language && this.#modules.rules(language).submodule;
    for (const other of hasSubmodules ? this.#modules.questions.posting(moduleKey) : []) {
      this.#modules.questions.look(other, "blob");
      const imported = this.#kept(other.path, `imports ${moduleKey}`, (unit) => this.#importedAs(unit, moduleKey));
      if (imported?.includes(path)) importers.add(other.path);
    }
    importers.delete(path);
    return [...importers].sort(compareText);
  }

  /** The ids of a type's subtypes at any depth, or of the methods that override or implement a method. */
  implementationsOf(path: string, qualifiedName: string): readonly string[] {
    return this.#keptFor(path, qualifiedName, "below", (it) => this.#hierarchy.implementations(it).map(idOf)) ?? [];
  }

  /** The ids of the base methods that a method overrides or implements, nearest first. */
  overridesOf(path: string, qualifiedName: string): string[] {
    const target = this.#target(path, qualifiedName);
    return target ? this.#hierarchy.overridden(target).map(idOf) : [];
  }

  /** The manifests, such as a `tsconfig.json`, that could not be read. Resolution goes on without them. */
  problems(): Problem[] {
    this.#problems ??= this.#modules.problems();
    return this.#problems;
  }

  /** Undefined for a file that is gone, or only text. A result that is kept loads no facts. */
  #kept<T>(path: string, key: string, find: (unit: Unit) => T): T | undefined {
    const file = this.#view.files.get(path);
    if (!file || !languageById(file.language)) return undefined;
    return this.#reads.keep(file, key, () => find(this.#modules.unit(file) as Unit));
  }

  #keptFor<T>(path: string, qualifiedName: string, what: string, find: (target: Target) => T): T | undefined {
    return this.#kept(path, `${what} ${qualifiedName}`, () => {
      const target = this.#target(path, qualifiedName);
      return target && find(target);
    });
  }

  #target(path: string, qualifiedName: string): Target | undefined {
    const unit = this.#unit(path);
    const index = unit ? definitionIndex(unit.facts.definitions, qualifiedName) : -1;
    return index < 0 ? undefined : unit?.target(index);
  }

  #findIncoming(target: Target): Incoming {
    const id = idOf(target);
    const { name } = definitionOf(target);
    const edges: Edge[] = [];
    const unknown: Incoming["unknown"][number][] = [];
    for (const [unit, names] of this.#spellings(id, name, pathOf(target.unit))) {
      const spelled = new Set([...names].flatMap((spelling) => endingIn(unit.facts, spelling)));
      for (const site of [...spelled].flatMap((ref) => sitesOf(unit.facts, ref))) {
        const { links, isOpen } = this.#outcome(unit, site.expression, site.kind === "calls");
        const found = site.kind === "imports" ? [] : links.filter(({ to }) => to === id);
        edges.push(...edgesOf(unit, site, found));
        if (found.length > 0 || site.kind !== "calls" || !isOpen) continue;
        // Every module has a default, so another's is no namesake.
        if (name !== DEFAULT_EXPORT && endNames(unit.facts, site.expression).map(nameInKey).includes(name))
          unknown.push({ path: pathOf(unit), line: site.line });
      }
    }
    return { edges: ordered(edges), unknown: sortedBy(unknown, ({ path, line }) => [path, line]) };
  }

  #unit(path: string): Unit | undefined {
    const file = this.#view.files.get(path);
    return file && this.#modules.unit(file);
  }

  /** The paths of the submodules that a file imports by a name. */
  #importedAs(unit: Unit, name: string): string[] {
    const sites = endingIn(unit.facts, name).flatMap((ref) => sitesOf(unit.facts, ref));
    const imports = sites.filter(({ kind }) => kind === "imports");
    return imports.flatMap((site) => this.#importedBy(unit, site.expression).map(({ path }) => path));
  }

  /** The files that may use a symbol, each with the names that it would do so by. */
  #spellings(id: string, ownName: string, ownPath: string): Map<Unit, Set<string>> {
    const spellings = new Map<Unit, Set<string>>();
    const posted = new Set<string>();
    const pending = [{ name: ownName, path: ownPath }];
    for (const { name, path } of pending) {
      const paths = [path, ...(name === DEFAULT_EXPORT ? this.importersOf(path) : [])];
      if (!posted.has(name)) for (const file of this.#modules.questions.posting(name)) paths.push(file.path);
      posted.add(name);

      for (const user of paths) {
        const unit = this.#modules.opened(this.#view.files.get(user) as ViewFile, "blob");
        const names = unit && remember(spellings, unit, () => new Set());
        if (!unit || !names) continue;
        names.add(name);
        for (const alias of aliasesOf(unit.facts)) {
          if (!endNames(unit.facts, alias.expression).includes(name)) continue;
          if (pending.some((known) => known.name === alias.name && known.path === user)) continue;
          const { links } = this.#outcome(unit, alias.expression, false);
          if (links.some(({ to }) => to === id)) pending.push({ name: alias.name, path: user });
        }
      }
    }
    return spellings;
  }

  #edgesAt(unit: Unit, site: Site): Edge[] {
    const { kind, expression, line } = site;
    if (kind !== "imports") return edgesOf(unit, site, this.#outcome(unit, expression, kind === "calls").links);
    const path = pathOf(unit);
    const files = this.#importedBy(unit, expression).filter((file) => file !== unit.file);
    return files.map((file) => ({ kind, from: path, to: file.path, path, line, certainty: "resolved" }));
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
    return this.#reads.keep(unit.file as ViewFile, isCall ? ref : -ref - 1, () => {
      const named = this.#targets.of(unit, ref);
      const targets = named.filter(isTarget);
      const isOpen = named.includes(UNKNOWN) || (targets.length === 0 && !named.includes(LIBRARY));
      const meant = isOpen ? undefined : this.#meant(unit, targets);
      const candidates = targets.length === 0 && isOpen && isCall ? this.#targets.candidates(unit, ref) : [];
      const overrides = isCall && targets.length > 0 ? this.#dispatch.overrides(unit, ref) : [];
      const links = [
        ...targets.flatMap((target) =>
          [target, ...this.#targets.aliased(target)].map(
            (reached): Link => ({
              to: idOf(reached),
              certainty: target === meant ? "resolved" : "possible",
              isField: definitionOf(reached).kind === "property",
            }),
          ),
        ),
        ...[...candidates, ...overrides].map((target): Link => ({ to: idOf(target), certainty: "possible" })),
      ];
      return { links, isOpen };
    });
  }

  /** The only target, or the one that the usual build has. Those of other builds stay candidates. */
  #meant({ file }: Unit, targets: readonly Target[]): Target | undefined {
    if (targets.length < 2 || !file) return targets[0];
    const files = targets.flatMap(({ unit }) => unit.file ?? []);
    const usual = this.#modules.questions.usualFor(file, files);
    return targets.find(({ unit }) => unit.file === usual);
  }
}

function edgesOf(unit: Unit, { kind, line, owner, isWrite }: Site, links: readonly Link[]): Edge[] {
  const path = pathOf(unit);
  const from = owner < 0 || links.length === 0 ? path : idOf({ unit, index: owner });
  return links.map(({ to, certainty, isField }) => ({
    kind,
    from,
    to,
    path,
    line,
    certainty,
    ...(isWrite && (isField || kind === "references") && { isWrite }),
  }));
}

const compareSites = (a: Edge, b: Edge): number =>
  compareText(a.path, b.path) ||
  a.line - b.line ||
  compareText(a.kind, b.kind) ||
  compareText(a.to, b.to) ||
  compareText(a.from, b.from) ||
  compareText(a.via ?? "", b.via ?? "");

/** Sorts edges and drops repeats. Of two that differ only in certainty, the resolved one stays, and a write before a read. */
export function ordered(edges: Edge[]): Edge[] {
  edges.sort(
    (a, b) => compareSites(a, b) || compareText(b.certainty, a.certainty) || Number(!a.isWrite) - Number(!b.isWrite),
  );
  return edges.filter((edge, at) => at === 0 || compareSites(edges[at - 1] as Edge, edge) !== 0);
}
