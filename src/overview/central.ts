import { compareText, remember } from "../core/collections.js";
import type { Expression } from "../core/expression.js";
import { unpackSites } from "../core/sites.js";
import type { ViewFile } from "../core/view.js";
import type { CodeSymbol } from "../graph/symbols.js";
import { type BriefSymbol, briefly, isWithin, type Project, perProject } from "./project.js";

export interface CentralSymbol extends BriefSymbol {
  /** How many other files of the product use it. */
  users: number;
  doc?: string;
}

/** What runs explains a code base better than the aliases and constants that are passed around. */
const WEIGHTS: Partial<Record<CodeSymbol["kind"], number>> = { type: 0.4, variable: 0.5, namespace: 0.5 };

const usesIn = perProject(() => new Map<ViewFile, Set<CodeSymbol>>());

/** Counts for each symbol the other files that use it. */
export function usersAmong(project: Project, files: readonly ViewFile[]): Map<CodeSymbol, number> {
  const users = new Map<CodeSymbol, number>();
  for (const file of files) {
    for (const symbol of remember(usesIn(project), file, () => usedByName(project, file))) {
      if (symbol.path !== file.path) users.set(symbol, (users.get(symbol) ?? 0) + 1);
    }
  }
  return users;
}

/** The targets of a file's edges that need no receiver to be inferred, which is what makes the whole graph slow. */
function usedByName(project: Project, file: ViewFile): Set<CodeSymbol> {
  const { expressions, sites } = project.view.facts(file);
  const isByName = (expression: Expression | undefined): boolean =>
    expression?.[0] === "free" ||
    (expression?.[0] === "member" && expressions[expression[2]]?.[0] === "module") ||
    (expression?.[0] === "first" && isByName(expressions[expression.at(-1) as number]));
  const refs = new Set(unpackSites(sites, (ref) => isByName(expressions[ref])).map(({ expression }) => expression));
  return new Set([...refs].flatMap((ref) => project.named(file, ref)));
}

export function centralSymbolsIn(project: Project, folder: string): CentralSymbol[] {
  const source = project.sourceIn(folder);
  const paths = new Set(source.map(({ path }) => path));
  const outside = project.sourceIn().filter(({ path }) => !isWithin(folder, path));
  // Size tells a class that carries the design from a one-line helper that everything happens to call.
  const scoreOf = ([{ kind, line, endLine }, users]: [CodeSymbol, number]) =>
    users * (WEIGHTS[kind] ?? 1) * Math.log2(endLine - line + 2);
  return [...usersAmong(project, [...source, ...outside])]
    .filter(([{ path }]) => paths.has(path))
    .sort((a, b) => scoreOf(b) - scoreOf(a) || compareText(a[0].id, b[0].id))
    .map(([symbol, users]) => ({ ...briefly(symbol), users, ...(symbol.doc && { doc: symbol.doc }) }));
}
