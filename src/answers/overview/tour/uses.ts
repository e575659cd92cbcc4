import {
  firstOfEach,
  groupBy,
  increase,
  memoized,
  preferring,
  remember,
  sortedBy,
} from "../../../base/core/collections.js";
import { symbolId } from "../../../base/core/edge.js";
import type { ViewFile } from "../../../base/core/view.js";
import { type CodeSymbol, symbolById } from "../../../index/graph/symbols.js";
import { ecosystemOf } from "../../../index/lang/ecosystem/index.js";
import { scoreOf, usedByName, usersAmong } from "../central.js";
import { importsOf } from "../imports.js";
import type { Project } from "../project.js";

/** How often a reader follows a use, where otherwise they go back to an entry point. */
const ONWARD = 0.8;
const ROUNDS = 20;
/** What is imported only inside a function is seldom on the main road. */
const LAZY_SHARE = 0.2;

const usersAside = memoized((project: Project) => {
  const product = new Set(project.sourceIn("."));
  return usersAmong(
    project,
    project.code.filter((file) => !product.has(file)),
  );
});

/** How some files use one another. A use leads to where a symbol is defined, and so past a file that only passes it on. */
export class Uses {
  readonly #project: Project;
  /** For each file, those that it uses, and how much of them. */
  readonly #used = new Map<string, Map<string, number>>();
  readonly #users = new Map<string, string[]>();
  /** By id, how many files use a symbol. */
  readonly #symbolUsers = new Map<string, number>();

  constructor(project: Project, files: readonly ViewFile[], facades: ReadonlySet<string>) {
    this.#project = project;
    const paths = new Set(files.map(({ path }) => path));
    for (const file of files) {
      const named = usedByName(project, file).flatMap(([path, names]) =>
        names.flatMap((name) => symbolById(project.view, symbolId(path, name)) ?? []),
      );
      const offered = facades.has(file.path) ? (ecosystemOf(file).exposedBy?.(project, file) ?? []) : [];
      const imports = importsOf(project, file);
      const used = new Map<string, number>();
      for (const symbol of firstOfEach([...named, ...offered.map((it) => it.symbol)], ({ id }) => id)) {
        increase(this.#symbolUsers, symbol.id);
        const ofIt = imports.filter(({ path }) => path === symbol.path);
        // Of all that a package offers, its users meet first what its tests and examples use most.
        const demand = offered.length > 0 ? 1 + this.demandFor(symbol) : 1;
        const share = ofIt.length > 0 && ofIt.every(({ isLazy }) => isLazy) ? LAZY_SHARE : 1;
        used.set(symbol.path, Math.max(used.get(symbol.path) ?? 0, scoreOf(project, symbol, 1) ** 2 * demand * share));
      }
      // An import of a whole package says nothing of its files.
      const byLine = groupBy(
        firstOfEach(imports, ({ line, path }) => `${line} ${path}`),
        ({ line }) => line,
      );
      for (const [only, other] of byLine.values()) if (only && !other && !used.has(only.path)) used.set(only.path, 1);
      for (const path of used.keys()) {
        if (path === file.path || !paths.has(path)) used.delete(path);
        else remember(this.#users, path, () => []).push(file.path);
      }
      this.#used.set(file.path, used);
    }
  }

  usedBy(path: string): ReadonlyMap<string, number> {
    return this.#used.get(path) ?? new Map();
  }

  usersOf(path: string): readonly string[] {
    return this.#users.get(path) ?? [];
  }

  /** How many files of tests and examples use a symbol. */
  demandFor({ path, qualifiedName }: CodeSymbol): number {
    return usersAside(this.#project).get(path)?.get(qualifiedName) ?? 0;
  }

  /** What a file is there for: the largest and most used of its symbols first. */
  chiefSymbols(file: ViewFile): CodeSymbol[] {
    const all = this.#project.symbolsIn(file);
    const outermost = all.filter(
      ({ kind, parent, isTest, name, qualifiedName }) =>
        !isTest &&
        !["namespace", "property"].includes(kind) &&
        (parent === undefined ? name === qualifiedName : all[parent]?.kind === "namespace"),
    );
    const shown = preferring(outermost, (it) => it.exported || this.#symbolUsers.has(it.id));
    return sortedBy(shown, (it) => {
      const users = 1 + (this.#symbolUsers.get(it.id) ?? 0) + this.demandFor(it);
      return [-(scoreOf(this.#project, it, 1) ** 2) * Math.sqrt(users)];
    });
  }

  /** The share of their time that a reader who starts at some files and follows uses spends in each. It is PageRank, and the first start counts most. */
  visitsFrom(starts: readonly string[]): Map<string, number> {
    const visits = new Map<string, number>();
    let here = new Map(starts.map((path, at) => [path, 1 / (at + 1) ** 2]));
    for (let round = 0; round < ROUNDS; round++) {
      const next = new Map<string, number>();
      for (const [path, share] of here) {
        increase(visits, path, share);
        const used = this.usedBy(path);
        const total = [...used.values()].reduce((sum, weight) => sum + weight, 0);
        for (const [other, weight] of used) increase(next, other, (ONWARD * share * weight) / total);
      }
      here = next;
    }
    return visits;
  }
}
