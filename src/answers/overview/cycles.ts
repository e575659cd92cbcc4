import { compareText, sortedBy } from "../../base/core/collections.js";
import type { ViewFile } from "../../base/core/view.js";
import { ecosystemOf } from "../../index/lang/ecosystem/index.js";
import { componentsOf } from "./components.js";
import { deferredImportsOf, type Import, importsOf, structuralImportsOf } from "./imports.js";
import type { PerFile, Project } from "./project.js";

export interface Cycle {
  /** Each file imports the next at that line, and the last imports the first. */
  steps: { path: string; line: number }[];
  /** All the files that reach one another, of which `steps` is one shortest round. */
  files: string[];
  /** It is closed only by imports of types, or by imports that wait until they are needed. */
  isDeferred: boolean;
}

/** By the path of the file that has them. */
type Imports = ReadonlyMap<string, readonly Import[]>;

const MOST_STARTS = 50;

/** One cycle for each group of files that import one another: the largest first, and the deferred last. */
export function cyclesAmong(project: Project, files: readonly ViewFile[]): Cycle[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const importsExcept = (linesOf: PerFile<readonly number[]>, path: string) => {
    const file = byPath.get(path) as ViewFile;
    return importsOf(project, file).filter(({ line }) => !linesOf(project, file).includes(line));
  };
  const all: Imports = new Map(files.map(({ path }) => [path, importsExcept(structuralImportsOf, path)]));
  const cycles = groupsIn(all).flatMap((group) => {
    if (!group.some((path) => ecosystemOf(byPath.get(path) as ViewFile).isDeferred)) return cycleIn(all, group, false);
    const eagerIn = (path: string) => importsExcept(deferredImportsOf, path).filter(({ isLazy }) => !isLazy);
    const eager: Imports = new Map(group.map((path) => [path, eagerIn(path)]));
    const atLoad = groupsIn(eager).map((inner) => cycleIn(eager, inner, false));
    return atLoad.length > 0 ? atLoad : cycleIn(all, group, true);
  });
  return sortedBy(cycles, ({ isDeferred, files }) => [isDeferred, -files.length, files.join()]);
}

const groupsIn = (imports: Imports): string[][] =>
  componentsOf(imports.keys(), (from) => (imports.get(from) ?? []).map(({ path }) => path)).map((group) =>
    group.sort(compareText),
  );

function cycleIn(imports: Imports, group: string[], isDeferred: boolean): Cycle {
  const rounds = group.slice(0, MOST_STARTS).map((start) => shortestRound(imports, start));
  const [steps = []] = rounds.sort((a, b) => a.length - b.length);
  return { steps, files: group, isDeferred };
}

function shortestRound(imports: Imports, start: string): Cycle["steps"] {
  const ways = new Map<string, Cycle["steps"]>([[start, []]]);
  for (const [from, way] of ways) {
    for (const { path, line } of imports.get(from) ?? []) {
      if (path !== start && ways.has(path)) continue;
      const steps = [...way, { path: from, line }];
      if (path === start) return steps;
      ways.set(path, steps);
    }
  }
  return [];
}
