import { compareText, groupBy, highest, increase, memoized, remember } from "../../base/core/collections.js";
import { symbolId } from "../../base/core/edge.js";
import type { Expression } from "../../base/core/expression.js";
import type { ViewFile } from "../../base/core/view.js";
import { graphOf } from "../../index/graph/graph.js";
import { type CodeSymbol, ownerOf, symbolById } from "../../index/graph/symbols.js";
import { definitionOf, isTarget, pathOf } from "../../index/resolve/value.js";
import { type BriefSymbol, briefly, type Project, perFile, sitesOutsideTests } from "./project.js";

export interface CentralSymbol extends BriefSymbol {
  /** How many other files of the product use it. */
  users: number;
  doc?: string;
}

/** What runs explains a code base better than the aliases and constants that are passed around. */
const WEIGHTS: Partial<Record<CodeSymbol["kind"], number>> = { type: 0.4, variable: 0.5, macro: 0.5, namespace: 0.5 };

/** By path and qualified name, how many other files use a symbol. */
export type Users = ReadonlyMap<string, ReadonlyMap<string, number>>;

export function usersAmong(project: Project, files: readonly ViewFile[]): Users {
  const users = new Map<string, Map<string, number>>();
  for (const file of files) {
    for (const [path, names] of usedByName(project, file)) {
      const counts = remember(users, path, () => new Map());
      for (const name of names) increase(counts, name);
    }
  }
  return users;
}

/**
 * The symbols of other files that a file's edges lead to with no receiver to be inferred, which is what makes the whole
 * graph slow.
 */
export const usedByName = perFile(({ view }, file): readonly [path: string, qualifiedNames: string[]][] => {
  const facts = view.facts(file);
  const { expressions } = facts;
  const isByName = (expression: Expression | undefined): boolean =>
    expression?.[0] === "free" ||
    (expression?.[0] === "member" && expressions[expression[2]]?.[0] === "module") ||
    (expression?.[0] === "first" && isByName(expressions[expression.at(-1) as number]));
  const refs = new Set(
    sitesOutsideTests(facts, (ref) => isByName(expressions[ref])).map(({ expression }) => expression),
  );
  const { probe } = graphOf(view);
  const targets = new Set([...refs].flatMap((ref) => probe.named(file, ref).filter(isTarget)));
  return [...groupBy(targets, ({ unit }) => pathOf(unit))]
    .filter(([path]) => path !== "" && path !== file.path)
    .map(([path, own]) => [path, own.map((it) => definitionOf(it).qualifiedName)]);
});

const inProduct = memoized((project: Project) => ({
  files: new Set(project.sourceIn(".")),
  users: usersAmong(project, project.sourceIn(".")),
}));

/** The users of a folder's symbols, in it and in the product. With `isWanted`, only for some of its files. */
export function usersIn(project: Project, folder: string, isWanted: (path: string) => boolean = () => true): Users {
  const [source, product] = [project.sourceIn(folder), inProduct(project)];
  const others = usersAmong(
    project,
    source.filter((file) => !product.files.has(file)),
  );
  const users = new Map<string, Map<string, number>>();
  for (const { path } of source.filter((file) => isWanted(file.path))) {
    const counts = new Map(product.users.get(path));
    for (const [name, count] of others.get(path) ?? []) increase(counts, name, count);
    if (counts.size > 0) users.set(path, counts);
  }
  return users;
}

/** Size tells a class that carries the design from a one-line helper that everything happens to call. */
export const scoreOf = (project: Project, symbol: CodeSymbol, users: number): number =>
  users * (WEIGHTS[symbol.kind] ?? 1) * Math.log2(linesOf(project, symbol) + 1);

/** The most that one user adds to the score of any symbol of a file. */
export const highestScoreIn = perFile((project, file) =>
  highest(project.symbolsIn(file), (it) => scoreOf(project, it, 1)),
);

/** The first few of some used symbols. Only the files of those that could be among them are read. */
export function centralSymbols(project: Project, used: Users, most: number): CentralSymbol[] {
  type Scored = { id: string; users: number; score: number };
  const bestFirst = (a: Scored, b: Scored) => b.score - a.score || compareText(a.id, b.id);
  const bounds = [...used].flatMap(([path, counts]) => {
    const each = highestScoreIn(project, project.view.files.get(path) as ViewFile);
    return Array.from(counts, ([name, users]) => ({ id: symbolId(path, name), users, score: users * each }));
  });
  const best: (Scored & { symbol: CodeSymbol })[] = [];
  for (const bound of bounds.sort(bestFirst)) {
    const [last, { id, users }] = [best[most - 1], bound];
    if (last && bestFirst(last, bound) < 0) break;
    const symbol = symbolById(project.view, id);
    if (!symbol || symbol.isTest) continue;
    best.push({ id, users, symbol, score: scoreOf(project, symbol, users) });
    best.sort(bestFirst).splice(most);
  }
  return best.map(({ symbol, users }) => ({ ...briefly(symbol), users, ...(symbol.doc && { doc: symbol.doc }) }));
}

const membersByOwner = perFile((project, file) => groupBy(project.symbolsIn(file), ownerOf));

/** With the methods that its file declares outside it, as Go and Rust do. */
function linesOf(project: Project, symbol: CodeSymbol): number {
  const file = symbol.kind === "class" || symbol.kind === "enum" ? project.view.files.get(symbol.path) : undefined;
  const outside =
    (file && membersByOwner(project, file).get(symbol.id))?.filter((it) => it.line > symbol.endLine) ?? [];
  return [symbol, ...outside].reduce((sum, { line, endLine }) => sum + endLine - line + 1, 0);
}
