import { usedByName } from "../../answers/overview/central.js";
import { importsOf } from "../../answers/overview/imports.js";
import { type Module, modulesIn, tally } from "../../answers/overview/modules.js";
import { type Project, perFile, symbolCountOf } from "../../answers/overview/project.js";
import { remember, sortedBy } from "../../base/core/collections.js";
import type { ViewFile } from "../../base/core/view.js";

/** The other files that a file uses, the one with the most names first. */
export const usedBy = perFile((project, file): string[] => {
  const named = usedByName(project, file).flatMap(([path, names]) => names.map(() => path));
  return tally([...named, ...importsOf(project, file).map(({ path }) => path)]).map(([path]) => path);
});

const counts = new WeakMap<Project, Map<string, number>>();

/** How many files of the product use a file. */
export function usersOf(project: Project, { path }: ViewFile): number {
  const count = () => new Map(tally(project.sourceIn(".").flatMap((file) => usedBy(project, file))));
  return remember(counts, project, count).get(path) ?? 0;
}

/** The most central first. Size tells a file that carries the design from a helper that everything happens to call. */
export function byCentrality(project: Project, files: readonly ViewFile[]): ViewFile[] {
  const score = (file: ViewFile) => (usersOf(project, file) + 0.5) * Math.log2(symbolCountOf(project, file) + 1.5);
  return sortedBy(files, (file) => [-score(file), file.path]);
}

export const modulesOf = (project: Project): Module[] => modulesIn(project, ".");
