import { compareText, remember } from "../core/collections.js";
import type { ViewFile } from "../core/view.js";
import { type Import, importsOf } from "./imports.js";
import type { Project } from "./project.js";

export interface Cycle {
  /** Each file imports the next at that line, and the last imports the first. */
  steps: { path: string; line: number }[];
  /** All the files that reach one another, of which `steps` is one shortest round. */
  files: string[];
  /** Its imports all run as the files load. Otherwise some are only of types, or wait until they are needed. */
  atLoad: boolean;
}

type Imports = ReadonlyMap<ViewFile, readonly Import[]>;

const DEFERRED = /^\s*(?:import|export) type\b|\bimport\(/;
const MOST_STARTS = 50;

/** One cycle for each group of files that import one another: those that run at load first, then the largest. */
export function cyclesAmong(project: Project, files: readonly ViewFile[]): Cycle[] {
  const all: Imports = new Map(files.map((file) => [file, importsOf(project, file)]));
  return groupsIn(all)
    .flatMap((group) => {
      const eager: Imports = new Map(group.map((file) => [file, eagerImports(project, file)]));
      const atLoad = groupsIn(eager).map((inner) => cycleIn(eager, inner, true));
      return atLoad.length > 0 ? atLoad : [cycleIn(all, group, false)];
    })
    .sort(
      (a, b) =>
        Number(b.atLoad) - Number(a.atLoad) ||
        b.files.length - a.files.length ||
        compareText(a.files.join(), b.files.join()),
    );
}

function eagerImports(project: Project, from: ViewFile): Import[] {
  const lines = project.view.text(from).split("\n");
  const isDeferred = (line: number) => {
    const text = lines[line - 1] ?? "";
    if (from.language !== "python") return DEFERRED.test(text) || from.path.endsWith(".d.ts");
    return /^\s/.test(text) && /TYPE_CHECKING/.test(lines.findLast((it, at) => at < line && /^[^\s#]/.test(it)) ?? "");
  };
  // `from . import sibling` names the package only on the way to the sibling.
  const imports = importsOf(project, from);
  const isOnTheWay = ({ file, line }: Import) =>
    file.path.endsWith("__init__.py") && imports.some((other) => other.line === line && other.file !== file);
  return imports.filter((it) => !it.isLazy && !isDeferred(it.line) && !isOnTheWay(it));
}

/** The strongly connected components of more than one file, by Kosaraju's two passes, without recursion. */
function groupsIn(imports: Imports): ViewFile[][] {
  const importers = new Map<ViewFile, ViewFile[]>();
  const finished: ViewFile[] = [];
  const seen = new Set<ViewFile>();
  const pending = [...imports.keys()].map((file) => ({ file, isDone: false }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.isDone) finished.push(next.file);
    if (seen.has(next.file)) continue;
    seen.add(next.file);
    pending.push({ file: next.file, isDone: true });
    for (const { file } of imports.get(next.file) ?? []) {
      if (!imports.has(file)) continue;
      remember(importers, file, () => []).push(next.file);
      pending.push({ file, isDone: false });
    }
  }
  return finished.reverse().flatMap((root) => {
    const group = seen.delete(root) ? [root] : [];
    for (const file of group) group.push(...(importers.get(file) ?? []).filter((importer) => seen.delete(importer)));
    return group.length > 1 ? [group.sort((a, b) => compareText(a.path, b.path))] : [];
  });
}

function cycleIn(imports: Imports, group: readonly ViewFile[], atLoad: boolean): Cycle {
  const rounds = group.slice(0, MOST_STARTS).map((start) => shortestRound(imports, start));
  const [steps = []] = rounds.sort((a, b) => a.length - b.length);
  return { steps, files: group.map(({ path }) => path), atLoad };
}

function shortestRound(imports: Imports, start: ViewFile): Cycle["steps"] {
  const ways = new Map<ViewFile, Cycle["steps"]>([[start, []]]);
  for (const [from, way] of ways) {
    for (const { file, line } of imports.get(from) ?? []) {
      if (file !== start && ways.has(file)) continue;
      const steps = [...way, { path: from.path, line }];
      if (file === start) return steps;
      ways.set(file, steps);
    }
  }
  return [];
}
