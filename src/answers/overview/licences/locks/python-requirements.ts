import { posix } from "node:path";
import { optionsIn } from "../../../../index/lang/python/manifests.js";
import { asTable, asText, parseToml, stringsIn, tableAt } from "../../../../index/lang/settings.js";
import type { Claim } from "../claim.js";
import { keysIn, type Shelf } from "./lock.js";
import { licenceClassifiers, normalName } from "./site-packages.js";

export interface Requirement {
  name: string;
  /** If it allows only one. */
  version?: string | undefined;
  extras: string[];
  /** The extra of its owner that asks for it. */
  forExtra?: string | undefined;
}

/** What a folder's own files say of its project. */
export interface Declaration {
  name: string;
  /** The files that it was read from. */
  paths: string[];
  licence: Claim;
  shipped: Requirement[];
  development: Requirement[];
}

/** The name of a group, an extra or a file of requirements that users do not install. */
export const isForDevelopment = (name: string): boolean =>
  /(?:^|[^a-z])(?:dev(?:el(?:op(?:ment)?)?)?|tests?|testing|lint(?:ing)?|docs?|typing|types|ci|build|coverage|bench(?:marks?)?|local|mypy|style)(?![a-z])/i.test(
    name,
  );

export const REQUIREMENTS_FILE = /(?:^|\/)(?:[\w.-]*requirements[\w.-]*|requirements\/[\w.-]+)\.txt$/;

/** A line as PEP 508 has it. Undefined for anything else, such as a bare URL. */
export function parseRequirement(line: string): Requirement | undefined {
  const [, name, extras = "", rest = ""] =
    /^([a-z\d][\w.-]*)\s*(?:\[([^\]]*)\])?\s*((?:[(<>=!~;@]|--).*)?$/is.exec(line.trim()) ?? [];
  if (!name) return undefined;
  return {
    name: normalName(name),
    version: /^\(?===?\s*([\w.!+-]+)(?![\w.!+*,-])/.exec(rest)?.[1],
    extras: extras.split(",").flatMap((it) => (it.trim() ? normalName(it.trim()) : [])),
    forExtra: /\bextra\s*==\s*["']([^"']+)/.exec(rest)?.[1],
  };
}

export function declarationIn(shelf: Shelf, folder: string): Declaration {
  const toml = shelf.settings(folder, "pyproject.toml");
  const [project, poetry] = [tableAt(toml, "project"), tableAt(toml, "tool.poetry")];
  const [setup = "", settings = ""] = ["setup.py", "setup.cfg"].map((name) => {
    const file = shelf.file(folder, name);
    return file && shelf.view.text(file);
  });
  const options = optionsIn(settings);
  const pipfile = shelf.lock(posix.join(folder, "Pipfile"), parseToml) ?? {};
  const written = (list: unknown) =>
    (Array.isArray(list) ? list : []).flatMap((it) => parseRequirement(asText(it) ?? "") ?? []);
  const keyed = (table: unknown) =>
    Object.entries(asTable(table)).flatMap(([name, it]) =>
      name === "python" ? [] : { name: normalName(name), extras: stringsIn(asTable(it).extras).map(normalName) },
    );
  // Only a plain list can be read without running the script.
  const listed = /\binstall_requires\s*=\s*\[((?:\s|,|#.*\n|"[^"\n]*"|'[^'\n]*')*)\]\s*[,)]/.exec(setup)?.[1];
  if (listed === undefined && setup.includes("install_requires")) {
    shelf.unread.set(posix.join(folder, "setup.py"), "its requirements are computed");
  }
  const extras = [
    ...Object.entries(tableAt(project, "optional-dependencies")),
    ...[...options].flatMap(([key, list]) =>
      key.startsWith("options.extras_require.") ? [[key, list.split("\n")] as const] : [],
    ),
  ];
  const files = [folder, posix.join(folder, "requirements")]
    .flatMap((it) => shelf.worktree.files(it))
    .filter((path) => REQUIREMENTS_FILE.test(posix.relative(folder, path)));
  const [shipped = [], development = []] = [false, true].map((wanted) => [
    ...extras.flatMap(([name, list]) => (isForDevelopment(name) === wanted ? written(list) : [])),
    ...files.flatMap((path) => (isForDevelopment(posix.basename(path)) === wanted ? requirementsAt(shelf, path) : [])),
  ]);
  const groups = ["dependency-groups", "tool.pdm.dev-dependencies"].flatMap((key) => Object.values(tableAt(toml, key)));
  const manifests = ["pyproject.toml", "setup.cfg", "setup.py", "Pipfile"].map((name) => posix.join(folder, name));
  const license = project.license ?? poetry.license ?? options.get("metadata.license");
  return {
    name: normalName(asText(project.name ?? poetry.name) ?? options.get("metadata.name") ?? ""),
    paths: [...manifests.filter((path) => shelf.worktree.has(path)), ...files],
    licence: {
      declared: asText(license) ?? asText(asTable(license).text) ?? /\blicense\s*=\s*["']([^"']+)/.exec(setup)?.[1],
      names: licenceClassifiers(stringsIn(project.classifiers ?? poetry.classifiers)),
    },
    shipped: [
      ...written(project.dependencies),
      ...written(options.get("options.install_requires")?.split("\n")),
      ...written(Array.from(listed?.matchAll(/#.*|"([^"]*)"|'([^']*)'/g) ?? [], (it) => it[1] ?? it[2])),
      ...[poetry.dependencies, pipfile.packages].flatMap(keyed),
      ...shipped,
    ],
    development: [
      ...[...groups, tableAt(toml, "tool.uv")["dev-dependencies"]].flatMap(written),
      ...keysIn(poetry.group).flatMap((name) => keyed(asTable(asTable(poetry.group)[name]).dependencies)),
      ...[poetry["dev-dependencies"], pipfile["dev-packages"]].flatMap(keyed),
      ...development,
    ],
  };
}

/** With the files that it includes. */
function requirementsAt(shelf: Shelf, path: string, seen = new Set<string>()): Requirement[] {
  if (seen.has(path)) return [];
  seen.add(path);
  const lines = (shelf.text(path) ?? "").split("\n");
  return lines.flatMap((whole, at) => {
    const line = whole.replace(/(?:^|\s)#.*|\\$/, "").trim();
    const included = /^(?:-r|--requirement)[ =]*(\S+)$/.exec(line)?.[1];
    const other = included && posix.join(posix.dirname(path), included);
    // The name keeps it from reading just any file as a list of packages.
    if (other && /\.(?:txt|in|pip)$/.test(other) && shelf.worktree.has(other))
      return requirementsAt(shelf, other, seen);
    const isOption = /^-(?!e|-editable|r|-requirement\b)/.test(line) || /^(?:-e\s*)?\.(?:\[.*\])?$/.test(line);
    if (line === "" || isOption || lines[at - 1]?.endsWith("\\")) return [];
    const requirement = parseRequirement(/[#&]egg=([\w.-]+)/.exec(line)?.[1] ?? line);
    if (!requirement && !shelf.unread.has(path))
      shelf.unread.set(path, `line ${at + 1} names no package or file that can be read`);
    return requirement ?? [];
  });
}
