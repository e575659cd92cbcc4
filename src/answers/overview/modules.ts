import { posix } from "node:path";
import { compareText, groupBy, increase, rememberPair, sortedBy } from "../../base/core/collections.js";
import type { ViewFile } from "../../base/core/view.js";
import { ecosystemOf } from "../../index/lang/ecosystem/index.js";
import { usedByName } from "./central.js";
import { importsOf } from "./imports.js";
import { isWithin, stepTowards } from "./product.js";
import { type Project, symbolCountOf } from "./project.js";

/** A folder that is worth naming, with the files below it that no other such folder has. */
export interface Module {
  path: string;
  /** The name of the package whose root it is. */
  package?: string;
  files: number;
  symbols: number;
  /** The modules that it uses, and by how many of its files, most first. */
  dependencies: { path: string; files: number }[];
}

/** A folder is split while it holds more than this share of the code, and too many files to take in at once. */
const LARGEST_SHARE = 1 / 3;
const FEW_FILES = 12;

/** The names of the packages that a folder's code is in, by their roots. */
function packagesIn(project: Project, folder: string): Map<string, string | undefined> {
  const manifests = new Set(project.sourceIn(folder).flatMap((file) => project.manifestOf(file) ?? []));
  return new Map(Array.from(manifests, ({ path, name }) => [posix.dirname(path), name]));
}

/** The modules of a folder with their files. It resolves nothing, so it is cheap. */
export function partsOf(project: Project, folder: string): [path: string, files: ViewFile[]][] {
  const source = project.sourceIn(folder);
  const roots = [...packagesIn(project, folder).keys()];

  const split = (path: string, files: ViewFile[], isTop: boolean): [string, ViewFile[]][] => {
    const isLarge = files.length > source.length * LARGEST_SHARE && (files.length > FEW_FILES || isTop);
    if (!isLarge && !roots.some((root) => root !== path && isWithin(path, root))) return [[path, files]];
    return [...groupBy(files, (file) => stepTowards(path, file.path))].flatMap(([child, inside]) =>
      child === path ? [[path, inside]] : split(child, inside, isTop && inside.length * 2 > files.length),
    );
  };
  return source.length > 0 ? split(folder, [...source], true) : [];
}

const known = new WeakMap<Project, Map<string, Module[]>>();

/** The code in a folder as modules, largest first. */
export const modulesIn = (project: Project, folder: string): Module[] =>
  rememberPair(known, project, folder, () => findModules(project, folder)).slice();

function findModules(project: Project, folder: string): Module[] {
  const [parts, packages] = [partsOf(project, folder), packagesIn(project, folder)];
  const homes = new Map(parts.flatMap(([path, files]) => files.map((file) => [file.path, path])));
  const homeOf = (path: string) => homes.get(path) ?? (isWithin(folder, path) ? [] : outsideHome(folder, path));

  const usedBy = (from: ViewFile) => [
    ...importsOf(project, from).map(({ path }) => path),
    ...(ecosystemOf(from).importsAll ? [] : usedByName(project, from).map(([path]) => path)),
  ];

  const modules = parts.map(([path, files]): Module => {
    const used = files.flatMap((from) => [...new Set(usedBy(from).flatMap(homeOf))]);
    const name = packages.get(path);
    return {
      path,
      ...(name !== undefined && path !== "." && { package: name }),
      files: files.length,
      symbols: files.reduce((sum, file) => sum + symbolCountOf(project, file), 0),
      dependencies: tally(used.filter((home) => home !== path)).map(([path, files]) => ({ path, files })),
    };
  });
  return sortedBy(modules, ({ symbols, path }) => [-symbols, path]);
}

/** What stands for a file that is in no module: the folder at which its path leaves that of `folder`. */
function outsideHome(folder: string, path: string): string {
  return isWithin(folder, path) ? stepTowards(folder, path) : outsideHome(posix.dirname(folder), path);
}

/** Each distinct text with how often it occurs, most first. */
export function tally(texts: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const text of texts) increase(counts, text);
  return [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
}
