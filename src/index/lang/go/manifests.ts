import { posix } from "node:path";
import { groupBy } from "../../../base/core/collections.js";
import type { View, ViewFile } from "../../../base/core/view.js";
import { foldersAbove, nearest } from "../folders.js";

/** What a `go.mod` or `go.work` says. Folders are from the repository's root. */
interface GoMod {
  folder: string;
  module: string | undefined;
  uses: string[];
  replacements: Map<string, string>;
}

/** The arguments of each directive with this verb, whether it stands alone or in a block. */
function directives(text: string, verb: string): string[][] {
  const pattern = new RegExp(`^[ \\t]*${verb}\\b[ \\t]*(?:\\(([^)]*)\\)|(.*))`, "gm");
  return [...text.replace(/\/\/.*|["`]/g, "").matchAll(pattern)]
    .flatMap(([, block, line = ""]) => (block ?? line).trim().split("\n"))
    .map((line) => line.trim().split(/\s+/));
}

export function readGoMod(view: View, file: ViewFile): GoMod {
  const [folder, text] = [posix.dirname(file.path), view.text(file)];
  const inRepository = (path: string) => posix.join(folder, path, "_", "..");
  const replacements = new Map<string, string>();
  for (const [module = "", ...rest] of directives(text, "replace")) {
    const target = rest.at(-1) ?? "";
    if (target.startsWith(".")) replacements.set(module, inRepository(target));
  }
  const uses = directives(text, "use").map(([path = ""]) => inRepository(path));
  return { folder, module: directives(text, "module")[0]?.[0], uses, replacements };
}

/** A module that a `go.mod` needs. Another may stand in for it, and one with no version is a folder. */
export interface Requirement {
  module: string;
  actual: { module: string; version: string | undefined };
}

export function requirementsIn(text: string): Requirement[] {
  const replacements = directives(text, "replace").filter((words) => words.includes("=>"));
  return directives(text, "require").flatMap(([module, version]) => {
    if (!module) return [];
    const own = replacements.filter(([old]) => old === module);
    const words = own.find((it) => it[1] === version) ?? own.find((it) => it[1] === "=>");
    const [other = module, its] = words?.slice(words.indexOf("=>") + 1) ?? [module, version];
    return { module, actual: { module: other, version: its } };
  });
}

/** The Go modules and workspaces of a view. */
export class Manifests {
  readonly #byPath = new Map<string, GoMod>();
  readonly #byModule: Map<string | undefined, GoMod[]>;

  constructor(view: View) {
    for (const file of view.fromPaths(manifestsAmong).flatMap((path) => view.files.get(path) ?? [])) {
      this.#byPath.set(file.path, readGoMod(view, file));
    }
    this.#byModule = groupBy(this.#byPath.values(), ({ module }) => module);
  }

  /** The folder that an import path leads to from a folder. The longest module path wins. */
  folderOf(from: string, importPath: string): string | undefined {
    const [own, workspace] = [this.#above(from, "go.mod"), this.#above(from, "go.work")];
    for (const module of foldersAbove(importPath)) {
      const folders = this.#byModule.get(module)?.map(({ folder }) => folder) ?? [];
      const root =
        (own?.module === module ? own.folder : undefined) ??
        folders.find((folder) => workspace?.uses.includes(folder)) ??
        workspace?.replacements.get(module) ??
        own?.replacements.get(module) ??
        // A module named `log` or `test` elsewhere in the repository must not take the standard library's place.
        (module.includes(".") ? nearest(from, folders) : undefined);
      if (root !== undefined) return posix.join(root, importPath.slice(module.length));
    }
    return undefined;
  }

  #above(folder: string, name: string): GoMod | undefined {
    return foldersAbove(folder).flatMap((above) => this.#byPath.get(posix.join(above, name)) ?? [])[0];
  }
}

const manifestsAmong = (paths: Iterable<string>) => [...paths].filter((path) => /(^|\/)go\.(mod|work)$/.test(path));
