import { allImportedBy } from "../../answers/overview/imports.js";
import { type Project, perFile } from "../../answers/overview/project.js";
import { compareText, groupBy, groupByEach, increase, remember } from "../../base/core/collections.js";
import { isTestPath } from "../../base/core/paths.js";
import { unpackSites } from "../../base/core/sites.js";
import type { ViewFile } from "../../base/core/view.js";
import { graphOf } from "../../index/graph/graph.js";
import { type CodeSymbol, splitId } from "../../index/graph/symbols.js";
import { languageById } from "../../index/lang/index.js";
import { isTarget, UNKNOWN } from "../../index/resolve/value.js";

/** A file, and symbols by their qualified names, each with a number of resolved edges. */
export type Use = [path: string, edges: [qualifiedName: string, count: number][]];

/** Who uses a file. Both lists are in path order. */
export interface Usage {
  /** The other files that use what it offers, with the symbols in the order of `offeredBy`. */
  usersOf(file: ViewFile): Use[];
  importersOf(file: ViewFile): readonly string[];
}

/** A file's outermost symbols, those of them that other files are meant to use, and the members of each. */
export function outermostIn(project: Project, file: ViewFile) {
  const symbols = project.symbolsIn(file);
  const isTop = ({ parent }: CodeSymbol) => parent === undefined || symbols[parent]?.kind === "namespace";
  const byOwner = groupBy(
    symbols.filter((it) => it.qualifiedName.endsWith(`.${it.name}`)),
    (it) => it.qualifiedName.slice(0, -it.name.length - 1),
  );
  const membersOf = (owner: CodeSymbol) =>
    /function|method/.test(owner.kind) ? [] : (byOwner.get(owner.qualifiedName) ?? []);
  const owned = new Set(symbols.filter((it) => it.kind !== "namespace" && isTop(it)).flatMap(membersOf));
  const top = symbols.filter((it) => isTop(it) && it.kind !== "namespace" && it.kind !== "test" && !owned.has(it));
  const offered = isTestPath(file.path) ? [] : top.filter((it) => it.exported && !it.isTest);
  return { top, offered, membersOf };
}

export const offeredBy = perFile((project, file): readonly string[] =>
  outermostIn(project, file).offered.map(({ qualifiedName }) => qualifiedName),
);

/** What a file surely uses in other files. */
export const usesOf = perFile((project, file): readonly Use[] => {
  const edges = [...resolvedEdgesOf(project, file)].flatMap(([id, count]) => {
    const to = splitId(id, (path) => project.view.files.get(path));
    return to && to.file !== file ? { ...to, count } : [];
  });
  return Array.from(
    groupBy(edges, (it) => it.file.path),
    ([path, own]) => [path, own.map((it) => [it.qualifiedName, it.count])],
  );
});

/** By the id of their target. All edges would take twice as long, for the candidates that a page does not show. */
function resolvedEdgesOf({ view, modules }: Project, file: ViewFile): Map<string, number> {
  const { probe, resolver } = graphOf(view);
  const [language, counts] = [languageById(file.language), new Map<string, number>()];
  // Where a language has a usual build, one of several targets may be the resolved one.
  if (language && modules.rules(language).usualFor) {
    for (const { kind, certainty, to } of resolver.edgesFrom(file.path))
      if (kind !== "imports" && certainty === "resolved") increase(counts, to);
    return counts;
  }
  const sites = unpackSites(view.facts(file).sites).filter(({ kind }) => kind !== "imports");
  const places = new Map<string, Set<string>>();
  for (const [ref, own] of groupBy(sites, ({ expression }) => expression)) {
    const named = probe.named(file, ref);
    if (named.includes(UNKNOWN) || named.filter(isTarget).length !== 1) continue;
    const { ids, aliased } = probe.naming(file, ref);
    for (const id of [...ids, ...aliased]) {
      const known = remember(places, id, () => new Set());
      for (const { kind, line, owner } of own) known.add(`${kind} ${line} ${owner}`);
    }
  }
  for (const [id, { size }] of places) counts.set(id, size);
  return counts;
}

/** For a page or two. It resolves only the files that spell a name. */
export function usageByAsking(project: Project): Usage {
  const { resolver } = graphOf(project.view);
  return {
    importersOf: ({ path }) => resolver.importersOf(path),
    usersOf(file) {
      const users = new Map<string, Map<string, number>>();
      for (const name of offeredBy(project, file)) {
        for (const { certainty, path } of resolver.edgesTo(file.path, name).edges) {
          if (certainty !== "resolved" || path === file.path) continue;
          const counts = remember(users, path, () => new Map());
          increase(counts, name);
        }
      }
      return Array.from(users, ([path, counts]): Use => [path, [...counts]]).sort(([a], [b]) => compareText(a, b));
    },
  };
}

/** For all pages. It turns round what each of some files uses, and those are in path order. */
export function usageAmong(project: Project, files: readonly ViewFile[]): Usage {
  const importers = groupByEach(files, (file) => allImportedBy(project, file));
  const users = new Map<string, Use[]>();
  for (const file of files) {
    for (const [path, edges] of usesOf(project, file)) remember(users, path, () => []).push([file.path, edges]);
  }
  return {
    importersOf: (file) => (importers.get(file.path) ?? []).map(({ path }) => path),
    usersOf(file) {
      const places = new Map(offeredBy(project, file).map((name, at) => [name, at]));
      const placeOf = ([name]: Use[1][number]) => places.get(name) ?? -1;
      return (users.get(file.path) ?? []).flatMap(([path, edges]): Use[] => {
        const offered = edges.filter((it) => placeOf(it) >= 0).sort((a, b) => placeOf(a) - placeOf(b));
        return offered.length > 0 ? [[path, offered]] : [];
      });
    },
  };
}
