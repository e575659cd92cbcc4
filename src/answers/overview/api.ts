import { posix } from "node:path";
import { firstOfEach, groupBy, sortedBy } from "../../base/core/collections.js";
import type { ViewFile } from "../../base/core/view.js";
import type { CodeSymbol } from "../../index/graph/symbols.js";
import type { Exposed } from "../../index/lang/ecosystem/exposed.js";
import { ecosystemOf } from "../../index/lang/ecosystem/index.js";
import { usersAmong } from "./central.js";
import { declaredIn } from "./entry-points.js";
import { isWithin } from "./product.js";
import { type BriefSymbol, briefly, type Project } from "./project.js";

export interface ApiSymbol extends BriefSymbol {
  signature: string;
  /** What a user imports to get it, or null where that is not known. */
  from: string | null;
  /** Its name there. */
  as: string;
}

export interface Api {
  /** Otherwise no package offers anything, and `symbols` is what the files export to one another. */
  isPublished: boolean;
  symbols: ApiSymbol[];
}

const MEMBERS = ["method", "property"];

interface Offer {
  from: string;
  exposed: Exposed<CodeSymbol>[];
}

/** What users can import: by module, a package's root first, and otherwise the most used first. */
export function apiOf(project: Project, folder: string): Api {
  const source = project.sourceIn(folder);
  const libraries = declaredIn(project, folder).filter(({ kind }) => kind === "library");
  const facades = libraries.flatMap(({ name, path }): Offer[] => {
    const file = project.view.files.get(path);
    return file ? [{ from: name, exposed: exposedBy(project, file) }] : [];
  });
  const covered = new Set(facades.flatMap(({ exposed }) => exposed.map(({ symbol }) => symbol)));
  const shallowestFirst = sortedBy(source, ({ path }) => [path.split("/").length]);
  for (const file of shallowestFirst.filter((it) => ecosystemOf(it).folderFacade?.test(it.path))) {
    const from = ecosystemOf(file).importName(project.open(file));
    if (from === undefined) continue;
    const exposed = exposedBy(project, file).filter(
      ({ symbol }) => !covered.has(symbol) && isWithin(posix.dirname(file.path), symbol.path),
    );
    for (const { symbol } of exposed) covered.add(symbol);
    facades.push({ from, exposed });
  }
  const exports = source.map((file) => ({
    from: ecosystemOf(file).importName(project.open(file)),
    exposed: project
      .symbolsIn(file)
      .filter((symbol, _, all) => symbol.exported && !symbol.isTest && isOutermost(symbol, all) && !covered.has(symbol))
      .map((symbol) => ({ as: symbol.qualifiedName, symbol })),
  }));
  const published = [
    ...facades,
    ...exports.flatMap(({ from, exposed }) => (from === undefined ? [] : { from, exposed })),
  ];
  const isPublished = published.some(({ exposed }) => exposed.length > 0);
  const offers = isPublished ? published : exports.map(({ exposed }) => ({ from: "", exposed }));

  // Tests and examples use a package as its users do, so here they count too.
  const users = usersAmong(project, project.code);
  // A call of a prototype leads to its definition.
  const usersByName = new Map([...users.values()].flatMap((counts) => [...counts]));
  const usersOf = ({ symbol }: Exposed<CodeSymbol>) =>
    (symbol.isPrototype ? usersByName : users.get(symbol.path))?.get(symbol.qualifiedName) ?? 0;
  const roots = new Set(libraries.map(({ name }) => name).filter((name, _, all) => !isSubpath(name, all)));
  const modules = [...groupBy(offers, ({ from }) => from)].map(([from, same]) => {
    // A namespace may be opened in many files, and a function may be both declared and defined.
    const all = same.flatMap((offer) => offer.exposed);
    const exposed = firstOfEach(all, ({ as, symbol }) => (from ? as : symbol.id));
    return { from, exposed, use: exposed.reduce((sum, it) => sum + usersOf(it), 0) };
  });
  const symbols = sortedBy(modules, ({ from, use }) => [!roots.has(from), -use, from]).flatMap(({ from, exposed }) => {
    const mostUsedFirst = sortedBy(exposed, (it) => [-usersOf(it), it.symbol.path, it.symbol.line]);
    return mostUsedFirst.map(({ as, symbol }) => ({
      ...briefly(symbol),
      signature: symbol.signature,
      from: from || null,
      as,
    }));
  });
  return { isPublished, symbols };
}

const exposedBy = (project: Project, file: ViewFile): Exposed<CodeSymbol>[] =>
  ecosystemOf(file).exposedBy?.(project, file) ?? [];

export const isSubpath = (name: string, libraries: readonly string[]): boolean =>
  libraries.some((root) => name.startsWith(`${root}/`));

/** What is in a namespace stands for it, and a type stands for its members. */
function isOutermost(symbol: CodeSymbol, all: readonly CodeSymbol[]): boolean {
  const { kind, parent } = symbol;
  if (MEMBERS.includes(kind) || (parent !== undefined && all[parent]?.kind !== "namespace")) return false;
  return kind !== "namespace" || all.some((it) => all[it.parent ?? -1] === symbol && MEMBERS.includes(it.kind));
}
