import { posix } from "node:path";
import { groupBy } from "../../base/core/collections.js";
import { isAside, isTestPath } from "../../base/core/paths.js";
import type { EntryPoint, Manifest } from "../../index/lang/ecosystem/manifest.js";
import { isSubpath } from "./api.js";
import { type CentralSymbol, centralSymbols, usersIn } from "./central.js";
import { entryPointsIn } from "./entry-points.js";
import { type Module, modulesIn, tally } from "./modules.js";
import { isWithin, stepTowards } from "./product.js";
import type { Project } from "./project.js";

export interface FolderMap {
  /** The project's own words. */
  about: { name?: string | undefined; description?: string | undefined; path: string } | null;
  languages: { language: string; files: number }[];
  entryPoints: EntryPoint[];
  modules: Module[];
  central: CentralSymbol[];
  tests: { commands: TestCommand[]; folders: Folder[] };
  /** Code that is neither the product nor its tests. */
  others: Folder[];
}

type TestCommand = NonNullable<Manifest["test"]> & { folder: string };

export interface Folder {
  path: string;
  files: number;
}

const MOST_CENTRAL = 20;
const KINDS: readonly EntryPoint["kind"][] = ["command", "library", "program"];

export function mapOf(project: Project, folder: string): FolderMap {
  const code = project.code.filter(({ path }) => isWithin(folder, path));
  const source = new Set(project.sourceIn(folder).map(({ path }) => path));
  const rest = code.map(({ path }) => path).filter((path) => !source.has(path));
  const governing = new Set(project.sourceIn(folder).map((file) => project.manifestOf(file)));
  const manifests = project.manifests.filter(
    (it) => governing.has(it) || isWithin(posix.dirname(it.path), `${folder}/`),
  );
  const byTopFolder = (paths: string[]) =>
    [...groupBy(paths, (path) => stepTowards(folder, path))]
      .map(([top, inside]) => ({ path: narrowed(top, inside), files: inside.length }))
      .sort((a, b) => b.files - a.files);
  return {
    about: aboutOf(project, folder),
    languages: tally(code.map(({ language }) => language)).map(([language, files]) => ({ language, files })),
    entryPoints: ranked(project, folder),
    modules: modulesIn(project, folder),
    central: centralSymbols(project, usersIn(project, folder), MOST_CENTRAL),
    tests: { commands: testCommands(manifests), folders: byTopFolder(rest.filter(isTestPath)) },
    others: byTopFolder(rest.filter((path) => !isTestPath(path))),
  };
}

/** Goes down from a folder while all the files lie one way, and no further than one that tells what they are. */
function narrowed(folder: string, paths: readonly string[]): string {
  const [next = folder, other] = new Set(paths.map((path) => stepTowards(folder, path)));
  return other !== undefined || next === folder || isAside(".", `${folder}/`) ? folder : narrowed(next, paths);
}

/** Commands, then the roots of packages, then programs, then subpaths. Of packages, the root's or the largest is first. */
function ranked(project: Project, folder: string): EntryPoint[] {
  const entryPoints = entryPointsIn(project, folder);
  const libraries = entryPoints.flatMap(({ kind, name }) => (kind === "library" ? name : []));
  const governed = groupBy(project.sourceIn(folder), (file) => project.manifestOf(file));
  const sizes = new Map(
    [...governed].flatMap(([it, files]) =>
      (it?.entryPoints ?? []).map((entry) => [
        entry,
        posix.dirname(it?.path ?? "") === folder ? project.code.length : files.length,
      ]),
    ),
  );
  const rank = ({ kind, name }: EntryPoint) =>
    kind === "library" && isSubpath(name, libraries) ? KINDS.length : KINDS.indexOf(kind);
  return entryPoints.sort((a, b) => rank(a) - rank(b) || (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0));
}

/** A command that a folder above already has is that one's part. */
function testCommands(manifests: readonly Manifest[]): TestCommand[] {
  const commands: TestCommand[] = [];
  for (const { path, test } of manifests) {
    const isCovered = commands.some(
      ({ command, folder }) => test && command.startsWith(test.command) && isWithin(folder, path),
    );
    if (test && !isCovered) commands.push({ ...test, folder: posix.dirname(path) });
  }
  return commands;
}

const readmesAmong = (paths: Iterable<string>) =>
  groupBy(
    [...paths].filter((path) => /(?:^|\/)readme(?:\.\w+)?$/i.test(path)),
    (path) => posix.dirname(path),
  );

export function aboutOf({ view, manifests }: Project, folder: string): FolderMap["about"] {
  const here = manifests.filter(({ path }) => posix.dirname(path) === folder);
  const { name, description, path } = here.find((it) => it.description) ?? here.find((it) => it.name) ?? {};
  if (description && path) return { name, description, path };
  const readme = view.files.get(view.fromPaths(readmesAmong).get(folder)?.[0] ?? "");
  const opening = readme && openingOf(view.text(readme));
  return opening ? { name, description: opening, path: readme.path } : path ? { name, path } : null;
}

/** The paragraph near the top that says what the project is, or else the first that is prose. */
function openingOf(readme: string): string | undefined {
  const prose = readme
    .slice(0, 20_000)
    .replace(/```[\s\S]*?```|^#.*|^.+\n[=~-]{3,}$/gm, "")
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim().replace(/^>\s*/gm, ""))
    .filter((paragraph) => /^(?:\*\*|\[(?!!)|`)?\p{L}/u.test(paragraph) && !paragraph.includes(" | "))
    .map((paragraph) => paragraph.replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, "$1").replaceAll("**", ""))
    .filter((paragraph) => paragraph.length > 15);
  return prose.slice(0, 4).find((paragraph) => /^(?:\S+ ){1,3}is (?:an?|the) /.test(paragraph)) ?? prose[0];
}
