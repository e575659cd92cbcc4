import { posix } from "node:path";
import { remember } from "../../../base/core/collections.js";
import { isTestPath } from "../../../base/core/paths.js";
import type { View, ViewFile } from "../../../base/core/view.js";
import { filesAbove, foldersAbove } from "../folders.js";
import type { Problem } from "../language.js";
import { asTable, asText, settingsIn, tableAt } from "../settings.js";

/** What a `Cargo.toml` says. Paths are from the repository's root. */
interface CargoToml {
  package: string | undefined;
  description: string | undefined;
  licence: string | undefined;
  isWorkspace: boolean;
  /** Its library's name in code, and the file that the library starts in. */
  name: string | undefined;
  library: string;
  /** The root files that it names for binaries, tests and the like. */
  targets: { kind: string; name: string; path: string }[];
  /** In the first edition, the path of a `use` starts at the crate's root. */
  isFirstEdition: boolean;
  /** By name in code, the folders of those that are in the repository. One that is inherited has none here. */
  dependencies: Map<string, string | undefined>;
  /** The same for what a workspace's members inherit, and for what it patches. */
  shared: Map<string, string | undefined>;
}

const inCode = (name: string): string => name.replaceAll("-", "_");

const manifestsAmong = (paths: Iterable<string>) => [...paths].filter((path) => /(^|\/)Cargo\.toml$/.test(path));

/** Of a package, or of one of its platforms. */
const dependencyTables = (owner: unknown): unknown[] =>
  Object.entries(asTable(owner)).flatMap(([key, table]) => (key.endsWith("dependencies") ? [table] : []));

function dependenciesIn(tables: readonly unknown[], folder: string): Map<string, string | undefined> {
  const dependencies = new Map<string, string | undefined>();
  for (const [name, dependency] of tables.flatMap((table) => Object.entries(asTable(table)))) {
    const { path, workspace } = asTable(dependency);
    if (typeof path === "string") dependencies.set(inCode(name), posix.join(folder, path));
    else if (workspace) dependencies.set(inCode(name), undefined);
  }
  return dependencies;
}

export function readCargoToml(view: View, file: ViewFile): CargoToml {
  const folder = posix.dirname(file.path);
  const { table } = settingsIn(view, file);
  const [own, lib] = [asTable(table.package), asTable(table.lib)];
  const inherited = (key: string) => {
    if (!asTable(own[key]).workspace) return asText(own[key]);
    const roots = filesAbove(view, posix.join(folder, asText(own.workspace) ?? "."), "Cargo.toml");
    const root = roots.map((it) => settingsIn(view, it).table).find(({ workspace }) => workspace);
    return asText(tableAt(root, "workspace.package")[key]);
  };
  const name = asText(lib.name ?? own.name);
  const targets = ["bin", "test", "example", "bench"].flatMap((kind) =>
    Object.values(asTable(table[kind])).flatMap((target) => {
      const { name, path } = asTable(target);
      return typeof path === "string" ? { kind, name: asText(name) ?? "", path: posix.join(folder, path) } : [];
    }),
  );
  const platforms = Object.values(asTable(table.target));
  const patches = Object.values(asTable(table.patch));
  return {
    package: asText(own.name),
    description: inherited("description")?.trim(),
    licence: inherited("license"),
    isWorkspace: table.workspace !== undefined,
    name: name && inCode(name),
    library: posix.join(folder, asText(lib.path) ?? "src/lib.rs"),
    targets,
    isFirstEdition: own.edition === undefined || inherited("edition") === "2015",
    dependencies: dependenciesIn([table, ...platforms].flatMap(dependencyTables), folder),
    shared: dependenciesIn([...dependencyTables(table.workspace), ...patches], folder),
  };
}

/** The packages that a manifest asks for, by their own names. What only tests or build scripts use is not linked. */
export function requirementsOf(view: View, file: ViewFile): { name: string; isLinked: boolean; isLocal: boolean }[] {
  const { table } = settingsIn(view, file);
  const above = filesAbove(view, posix.dirname(file.path), "Cargo.toml").map((it) => settingsIn(view, it).table);
  const shared = tableAt(
    above.find(({ workspace }) => workspace),
    "workspace.dependencies",
  );
  const tables = [table, ...Object.values(asTable(table.target))].flatMap((owner) => Object.entries(asTable(owner)));
  return tables.flatMap(([kind, dependencies]) =>
    Object.entries(kind.endsWith("dependencies") ? asTable(dependencies) : {}).map(([key, given]) => {
      const said = asTable(asTable(given).workspace ? shared[key] : given);
      return { name: asText(said.package) ?? key, isLinked: kind === "dependencies", isLocal: "path" in said };
    }),
  );
}

/** The Cargo packages and workspaces of a view. */
export class Manifests {
  readonly #view: View;
  readonly #byPath = new Map<string, CargoToml | undefined>();

  constructor(view: View) {
    this.#view = view;
  }

  /** The fixtures of a tool that works with Cargo may be broken on purpose. */
  problems(): Problem[] {
    const paths = this.#view.fromPaths(manifestsAmong).filter((path) => !isTestPath(path));
    return paths.flatMap((path) => settingsIn(this.#view, this.#view.files.get(path)).problem ?? []);
  }

  packageOf(file: ViewFile): CargoToml | undefined {
    return this.#above(file).find(({ name }) => name !== undefined);
  }

  /** The root of the library that a file knows by this name, if it is in the repository. */
  library(from: ViewFile, name: string): ViewFile | undefined {
    const own = this.packageOf(from);
    const above = this.#above(from);
    const dependency = (key: string) => {
      const folder = own?.dependencies.get(key) ?? above.find(({ shared }) => shared.get(key))?.shared.get(key);
      return folder === undefined ? undefined : this.#in(folder);
    };
    // Unless it is renamed, a dependency goes by its library's name, which need not be its package's.
    const unrenamed = [...(own?.dependencies.keys() ?? [])].filter(
      (key) => inCode(dependency(key)?.package ?? "") === key,
    );
    const found = dependency(name) ?? [own, ...unrenamed.map(dependency)].find((manifest) => manifest?.name === name);
    const library = (found ?? this.#published(name))?.library;
    return library === undefined ? undefined : this.#view.files.get(library);
  }

  /** Within one repository, a dependency with no path is the registry's, whatever the workspace has by that name. */
  #published(name: string): CargoToml | undefined {
    const paths = this.#view.spansRepositories ? this.#view.fromPaths(manifestsAmong) : [];
    return paths.map((path) => this.#in(posix.dirname(path))).find((manifest) => manifest?.name === name);
  }

  #above(file: ViewFile): CargoToml[] {
    return foldersAbove(posix.dirname(file.path)).flatMap((folder) => this.#in(folder) ?? []);
  }

  #in(folder: string): CargoToml | undefined {
    return remember(this.#byPath, folder, () => {
      const file = this.#view.files.get(posix.join(folder, "Cargo.toml"));
      return file && readCargoToml(this.#view, file);
    });
  }
}
