import { posix } from "node:path";
import { remember } from "../../../base/core/collections.js";
import type { View, ViewFile } from "../../../base/core/view.js";
import { filesAbove, foldersAbove, nearest } from "../folders.js";
import type { Module, ModuleRules } from "../language.js";

/** The name under which a pytest fixture is exported, and asked for. */
export const fixtureName = (name: string): string => `fixture ${name}`;

const modulePath = (path: string): string => path.replace(/(\/__init__)?\.pyi?$/, "");

/** The last part of the dotted name. The rest depends on where the import path starts. */
export const moduleKey = (path: string): string => posix.basename(modulePath(path));

function foldersWithPython(paths: Iterable<string>): Set<string> {
  const own = new Set([...paths].flatMap((path) => (/\.pyi?$/.test(path) ? posix.dirname(path) : [])));
  return new Set([...own].flatMap(foldersAbove));
}

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.py|setup\.cfg)$/;

/** The folders from which the repository's projects are installed. */
const projectRoots = (paths: Iterable<string>): string[] => [
  ...new Set([...paths].flatMap((it) => (MANIFEST.test(it) ? [posix.join(it, "../src"), posix.dirname(it)] : []))),
];

/** The folders that hold a package, and so may be a part of a namespace. */
const packageHolders = (paths: Iterable<string>): Set<string> =>
  new Set([...paths].flatMap((it) => (it.endsWith("/__init__.py") ? foldersAbove(posix.join(it, "../..")) : [])));

/** These rules read nothing but paths, so what they find holds after any edit. */
const foundBefore = () => new Map<string, { id: string; paths: string[] } | undefined>();

export function modules(view: View): ModuleRules {
  const folders = view.fromPaths(foldersWithPython);
  const namespaces = new Map<string, Module[]>();
  const fileAt = (...paths: string[]) => paths.map((path) => view.files.get(path)).find((file) => file);
  const initOf = (folder: string) => fileAt(posix.join(folder, "__init__.py"), posix.join(folder, "__init__.pyi"));

  function moduleAt(id: string): Module | undefined {
    const file = initOf(id) ?? fileAt(`${id}.py`, `${id}.pyi`);
    return file ? { id, files: [file] } : folders.has(id) ? { id, files: [] } : undefined;
  }

  /** A namespace package has no `__init__.py`, and any project of a workspace may add to it. */
  function inNamespace(folder: string, parts: string[]): Module | undefined {
    const found = remember(namespaces, parts.join("."), () =>
      view.fromPaths(projectRoots).flatMap((root) => {
        const top = posix.join(root, parts[0] ?? "");
        const isInstalled =
          folders.has(top) && (posix.basename(root) === "src" || view.fromPaths(packageHolders).has(top));
        return (isInstalled && !initOf(top) && !initOf(root) && moduleAt(posix.join(root, ...parts))) || [];
      }),
    );
    const modules = found.filter(({ files }) => files.length > 0);
    const id = nearest(
      folder,
      modules.map((it) => it.id),
    );
    return modules.length > 0 ? modules.find((it) => it.id === id) : found[0];
  }

  /** What is at a path, or at the same place in another part of its namespace. */
  function inAnyPart(id: string): Module | undefined {
    const roots = view.fromPaths(projectRoots);
    const own = moduleAt(id);
    const root = own ? undefined : foldersAbove(posix.dirname(id)).find((it) => roots.includes(it));
    const parts = root === undefined ? [] : posix.relative(root, id).split("/");
    return (
      own ?? (parts.length > 1 && !initOf(posix.join(root ?? "", parts[0] ?? "")) ? inNamespace(id, parts) : undefined)
    );
  }

  function absolute(from: ViewFile, parts: string[]): Module | undefined {
    const folder = posix.dirname(from.path);
    // Inside a package, a sibling is not on the import path: `import json` there is the standard library's.
    const roots = foldersAbove(folder)
      .filter((above) => above === "." || !initOf(above))
      .flatMap((above) => [above, posix.join(above, "src")]);
    const found = roots.flatMap((root) => moduleAt(posix.join(root, ...parts)) ?? []);
    const module = found.find(({ files }) => files.length > 0);
    if (module) return module;

    // A package elsewhere in the repository may be installed from there.
    const packages = view
      .inModule(parts[0] ?? "")
      .map((file) => modulePath(file.path))
      .filter((path) => initOf(path) && !foldersAbove(posix.dirname(path)).some((above) => initOf(above)));
    const installed = nearest(folder, [...new Set(packages)]);
    const inPackage = installed === undefined ? undefined : moduleAt(posix.join(installed, ...parts.slice(1)));
    const shared = inPackage ?? inNamespace(folder, parts);
    return inPackage ?? (shared?.files.length ? shared : (found[0] ?? shared));
  }

  function once(question: string, find: () => Module | undefined): Module | undefined {
    const found = remember(view.fromPaths(foundBefore), question, () => {
      const module = find();
      return module && { id: module.id, paths: module.files.map(({ path }) => path) };
    });
    return found && { id: found.id, files: found.paths.flatMap((path) => view.files.get(path) ?? []) };
  }

  return {
    resolve(from, specifier) {
      const name = specifier.replace(/^\.+/, "");
      const dots = specifier.length - name.length;
      const question = `${from.path.slice(0, from.path.lastIndexOf("/") + 1)}\0${specifier}`;
      if (dots === 0) return once(question, () => absolute(from, name.split("."))) ?? "library";
      return once(question, () =>
        inAnyPart(posix.join(from.path, ...Array<string>(dots).fill(".."), ...name.split("."))),
      );
    },
    submodule: (parent, name) =>
      folders.has(parent.id)
        ? once(`${parent.id}\0\0${name}`, () => inAnyPart(posix.join(parent.id, name)))
        : undefined,
    surroundings(from, name) {
      if (!name.startsWith(fixtureName(""))) return [from];
      return [from, ...filesAbove(view, posix.dirname(from.path), "conftest.py")];
    },
    wildcardTakes: (name) => !name.startsWith("_"),
  };
}
