import { posix } from "node:path";
import { isTestPath } from "../core/paths.js";
import { type CentralSymbol, centralSymbolsIn } from "./central.js";
import { entryPointsOf } from "./entry-points.js";
import type { EntryPoint, Manifest } from "./manifests/manifest.js";
import { type Module, modulesIn, tally } from "./modules.js";
import { isWithin, type Project } from "./project.js";

export interface FolderMap {
  folder: string;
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

interface Folder {
  path: string;
  files: number;
}

const MOST_CENTRAL = 40;

export function mapOf(project: Project, folder: string): FolderMap {
  const code = project.code.filter(({ path }) => isWithin(folder, path));
  const source = new Set(project.sourceIn(folder).map(({ path }) => path));
  const rest = code.map(({ path }) => path).filter((path) => !source.has(path));
  const governing = new Set(project.sourceIn(folder).map((file) => project.manifestOf(file)));
  const manifests = project.manifests.filter(
    (it) => governing.has(it) || isWithin(posix.dirname(it.path), `${folder}/`),
  );
  const byTopFolder = (paths: string[]) =>
    tally(paths.map((path) => topFolder(folder, path))).map(([path, files]) => ({ path, files }));
  return {
    folder,
    about: aboutOf(project, folder),
    languages: tally(code.map(({ language }) => language)).map(([language, files]) => ({ language, files })),
    entryPoints: ranked(entryPointsOf(project).filter(({ path }) => source.has(path))),
    modules: modulesIn(project, folder),
    central: centralSymbolsIn(project, folder).slice(0, MOST_CENTRAL),
    tests: { commands: testCommands(manifests), folders: byTopFolder(rest.filter(isTestPath)) },
    others: byTopFolder(rest.filter((path) => !isTestPath(path))),
  };
}

function topFolder(folder: string, path: string): string {
  const [first = "", ...below] = posix.relative(folder, path).split("/");
  return below.length > 0 ? posix.join(folder, first) : folder;
}

/** Commands and the roots of packages, before their subpaths and the programs that no manifest names. */
function ranked(entryPoints: EntryPoint[]): EntryPoint[] {
  const rank = ({ name, kind }: EntryPoint) =>
    name === "main" ? 1.5 : kind === "command" ? 0 : name.replace(/^@[^/]+\//, "").split("/").length;
  return entryPoints.sort((a, b) => rank(a) - rank(b));
}

/** A command that a folder above already has is that one's part. */
function testCommands(manifests: readonly Manifest[]): TestCommand[] {
  const commands: TestCommand[] = [];
  for (const { path, test } of manifests) {
    const isCovered = commands.some(({ command, folder }) => command === test?.command && isWithin(folder, path));
    if (test && !isCovered) commands.push({ ...test, folder: posix.dirname(path) });
  }
  return commands;
}

function aboutOf({ view, manifests }: Project, folder: string): FolderMap["about"] {
  const here = manifests.filter(({ path }) => posix.dirname(path) === folder);
  const { name, description, path } = here.find((it) => it.description) ?? here.find((it) => it.name) ?? {};
  if (description && path) return { name, description, path };
  const readme = [...view.files.values()].find(
    (file) => posix.dirname(file.path) === folder && /^readme(?:\.\w+)?$/i.test(posix.basename(file.path)),
  );
  const opening = readme && openingOf(view.text(readme));
  return opening ? { name, description: opening, path: readme.path } : path ? { name, path } : null;
}

/** The first paragraph that is prose, and not a heading, a badge, a list or markup. */
function openingOf(readme: string): string | undefined {
  return readme
    .slice(0, 20_000)
    .replace(/```[\s\S]*?```|^#.*|^.+\n[=~-]{3,}$/gm, "")
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim().replace(/^>\s*/gm, ""))
    .filter((paragraph) => /^(?:\*\*|\[(?!!)|`)?\p{L}/u.test(paragraph) && !paragraph.includes(" | "))
    .map((paragraph) => paragraph.replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, "$1").replaceAll("**", ""))
    .find((paragraph) => paragraph.length > 15);
}
