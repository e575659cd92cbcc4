import { posix } from "node:path";
import { groupBy, remember } from "../../../../base/core/collections.js";
import {
  asTable,
  asText,
  type Parser,
  parseToml,
  stringsIn,
  type Table,
  tableAt,
} from "../../../../index/lang/settings.js";
import type { Claim } from "../claim.js";
import { json, type Lock, type Member, type Package, type Reader, type Shelf, tablesIn } from "./lock.js";
import { declarationIn, isForDevelopment, parseRequirement, type Requirement } from "./python-requirements.js";
import { distributionsFor, normalName } from "./site-packages.js";

/** A package as every lock file of Python has it. */
interface Entry {
  name: string;
  version: string | undefined;
  /** Undefined where the lock file does not say. */
  needs?: Requirement[];
  /** Undefined where the lock file does not say. */
  isDevelopment?: boolean | undefined;
  /** Set for a package of the repository: its folder, from the lock file's. */
  folder?: string | undefined;
  development?: Requirement[];
}

const entryOf = ({ name, version }: Table) => ({ name: normalName(asText(name) ?? ""), version: asText(version) });

function uvEntries(lock: Table): Entry[] {
  const needsIn = (list: unknown, forExtra?: string): Requirement[] =>
    tablesIn(list).map((it) => ({ ...entryOf(it), extras: stringsIn(it.extra), forExtra }));
  return tablesIn(lock.package).map((it) => {
    const { editable, virtual, directory } = asTable(it.source);
    const extras = Object.entries(tableAt(it, "optional-dependencies"));
    return {
      ...entryOf(it),
      folder: asText(editable ?? virtual ?? directory),
      needs: [...needsIn(it.dependencies), ...extras.flatMap(([extra, list]) => needsIn(list, extra))],
      development: Object.values(tableAt(it, "dev-dependencies")).flatMap((list) => needsIn(list)),
    };
  });
}

/** Poetry's and PDM's. Both have already chosen among a package's extras. */
const groupedEntries = (lock: Table): Entry[] =>
  tablesIn(lock.package).map((it) => {
    const groups = stringsIn(it.groups ?? it.category);
    const needs = Array.isArray(it.dependencies) ? stringsIn(it.dependencies) : Object.keys(asTable(it.dependencies));
    return {
      ...entryOf(it),
      needs: needs.flatMap((line) => parseRequirement(line) ?? []),
      isDevelopment: groups.length > 0 ? groups.every(isForDevelopment) : undefined,
    };
  });

const pipenvEntries = (lock: Table): Entry[] =>
  Object.entries(lock).flatMap(([group, packages]) =>
    Object.entries(group === "_meta" ? {} : asTable(packages)).map(([name, it]) => ({
      name: normalName(name),
      version: asText(asTable(it).version)?.replace(/^=+/, ""),
      isDevelopment: isForDevelopment(group),
      folder: asTable(it).path === "." ? "." : undefined,
    })),
  );

const standardEntries = (lock: Table): Entry[] =>
  tablesIn(lock.packages).map((it) => ({ ...entryOf(it), folder: asText(tableAt(it, "directory").path) }));

const FORMATS: [name: string, Parser, (lock: Table) => Entry[], key: string][] = [
  ["uv.lock", parseToml, uvEntries, "package"],
  ["poetry.lock", parseToml, groupedEntries, "package"],
  ["pdm.lock", parseToml, groupedEntries, "package"],
  ["Pipfile.lock", json, pipenvEntries, "default"],
  ["pylock.toml", parseToml, standardEntries, "packages"],
];

export const python: Reader = {
  ecosystem: "Python",
  files:
    /^(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile(?:\.lock)?|(?:uv|poetry|pdm)\.lock|pylock\.toml|[\w.-]*requirements[\w.-]*\.txt)$/,
  read(shelf, folders) {
    const locks: Lock[] = [];
    for (const folder of folders) {
      const isMember = locks.some(({ members }) => members.some(({ path }) => posix.dirname(path) === folder));
      const found = FORMATS.flatMap(([name, parse, read, key]) => {
        const lock = shelf.lock(posix.join(folder, name), parse, key);
        return lock ? lockOf(shelf, folder, read(lock), posix.join(folder, name)) : [];
      });
      locks.push(...(found.length > 0 || isMember ? found : [lockOf(shelf, folder, [])]));
    }
    return locks;
  },
};

/** What the lock file leaves unsaid, or all if there is none, comes from the packages that are installed. */
function lockOf(shelf: Shelf, root: string, entries: readonly Entry[], path?: string): Lock {
  const installed = distributionsFor(shelf, root);
  const isInside = ({ folder }: Entry) =>
    folder !== undefined && shelf.file(posix.join(root, folder), "pyproject.toml");
  const own = entries.filter((it) => it.folder === "." || isInside(it));
  const locked = groupBy(
    entries.filter((it) => !own.includes(it)),
    ({ name }) => name,
  );
  const folders = new Set([".", ...own.map(({ folder = "." }) => posix.join(folder, "_", ".."))]);
  const projects = Array.from(folders, (folder) => {
    const declared = declarationIn(shelf, posix.join(root, folder));
    const entry = own.find((it) => posix.join(it.folder ?? ".", "_", "..") === folder);
    const { name, licence, paths } = declared;
    const manifest =
      paths.find((it) => posix.dirname(it) === posix.join(root, folder)) ?? posix.join(root, folder, "requirements");
    const member: Member = { name: entry?.name ?? name, path: manifest, licence, needs: [], development: [] };
    return { declared, entry, member };
  });
  const pins = projects.flatMap(({ declared }) => [...declared.shipped, ...declared.development]);

  // A package with extras is another node than the same without, since it needs more.
  const nodes = new Map<string, Package>();
  const pending: (() => void)[] = [];
  const nodeOf = (entry: Entry, extras: readonly string[]) =>
    remember(nodes, `${entry.name} ${entry.version} ${entry.isDevelopment} ${extras}`, () => {
      const all = installed(entry.name);
      const distribution = all.find(({ version }) => version === entry.version) ?? all[0];
      const version = entry.version ?? distribution?.version;
      const isOther = distribution && withoutZeros(distribution.version) !== withoutZeros(version);
      const claim = (): Claim =>
        distribution
          ? { ...distribution.claim, doubt: isOther ? `read from version ${distribution.version}` : undefined }
          : { doubt: "not installed in a virtual environment here" };
      const node: Package = {
        name: entry.name,
        version,
        needs: [],
        claim,
        isDevelopment: entry.isDevelopment ?? false,
      };
      const needs = entry.needs ?? distribution?.requirements.flatMap((it) => parseRequirement(it) ?? []) ?? [];
      pending.push(() => {
        const wanted = needs.filter(({ forExtra }) => !forExtra || extras.includes(normalName(forExtra)));
        node.needs = wanted.filter(({ name }) => !path || locked.has(name) || isMember(name)).flatMap(find);
      });
      return node;
    });
  const isMember = (name: string) => projects.some(({ member }) => member.name === name);
  function find({ name, version, extras }: Requirement): Package[] {
    if (isMember(name)) return projects.flatMap(({ member }) => (member.name === name ? member : []));
    const all = locked.get(name) ?? [{ name, version: version ?? pins.find((it) => it.name === name)?.version }];
    const same = all.filter((it) => it.version === version);
    return (same.length > 0 ? same : all).map((it) => nodeOf(it, extras));
  }

  for (const { declared, entry, member } of projects) {
    const isTool = ({ forExtra = "" }: Requirement) => isForDevelopment(forExtra);
    const needs = entry?.needs ?? [];
    member.needs = [...declared.shipped, ...needs.filter((it) => !isTool(it))].flatMap(find);
    member.development = [...declared.development, ...needs.filter(isTool), ...(entry?.development ?? [])].flatMap(
      find,
    );
  }
  const packages = [...locked.values()].flat().map((it) => nodeOf(it, []));
  for (const step of pending) step();
  const read = path ?? projects[0]?.declared.paths.join(", ") ?? root;
  return { path: read, isLocked: !!path, members: projects.map(({ member }) => member), packages };
}

/** To Python, 1.0 and 1.0.0 are one version. */
const withoutZeros = (version = ""): string => version.replace(/(?:\.0)+$/, "");
