import { posix } from "node:path";
import { groupBy } from "../../../../base/core/collections.js";
import { foldersAbove } from "../../../../index/lang/folders.js";
import { asTable, asText, type Parser, type Table, tableAt } from "../../../../index/lang/settings.js";
import { keysIn, yaml } from "./lock.js";
import { declaredIn } from "./node-modules.js";

/** A package as every lock file of npm's family has it. */
export interface Entry {
  name: string;
  version: string | undefined;
  /** The keys of other entries. */
  needs: string[];
  /** Set for a package of the repository: its folder, from the lock file's. */
  folder?: string;
  declared?: string | undefined;
  isDevelopment?: boolean;
}

export interface Tree {
  entries: Map<string, Entry>;
  /** The folders of the repository's packages, each with its manifest if the lock file has a copy. Yarn 1 names none. */
  members?: Map<string, Table>;
  /** The key of what a member gets for one of its dependencies. */
  find(folder: string, name: string, range: string): string | undefined;
}

/** An optional peer is there only if something else asks for it. */
export const shippedBy = ({ dependencies, optionalDependencies, peerDependencies, ...rest }: Table): string[] => [
  ...keysIn(dependencies, optionalDependencies),
  ...keysIn(peerDependencies).filter(
    (name) =>
      !asTable(tableAt(rest, "peerDependenciesMeta")[name]).optional && ![rest.optionalPeers].flat().includes(name),
  ),
];

/** `name@rest`, where the name may start with an at sign too. */
function split(id: string): [name: string, rest: string] {
  const at = id.indexOf("@", 1);
  return at < 0 ? [id, ""] : [id.slice(0, at), id.slice(at + 1)];
}

const INSTALLED = /(?:^|\/)node_modules\//;

/** From manifests by their folders, in which a name leads where Node would look. */
export function treeOfFolders(manifests: ReadonlyMap<string, Table>): Tree {
  const find = (folder: string, name: string) =>
    foldersAbove(folder)
      .map((above) => `${above === "." ? "" : `${above}/`}node_modules/${name}`)
      .find((path) => manifests.has(path));
  const entries = new Map<string, Entry>();
  const members = new Map<string, Table>();
  for (const [path, manifest] of manifests) {
    if (!INSTALLED.test(path)) members.set(path || ".", manifest);
    else {
      entries.set(path, {
        name: asText(manifest.name) ?? (path.split(INSTALLED).at(-1) as string),
        version: asText(manifest.version),
        needs: shippedBy(manifest).flatMap((name) => find(path, name) ?? []),
        declared: declaredIn(manifest),
        isDevelopment: manifest.dev === true,
        ...(manifest.link === true && { folder: asText(manifest.resolved) ?? "" }),
      });
    }
  }
  return { entries, members, find };
}

export function npmTree(lock: Table): Tree {
  if (lock.packages)
    return treeOfFolders(new Map(Object.entries(asTable(lock.packages)).map(([path, it]) => [path, asTable(it)])));
  // The first format nests its packages, and has no members.
  const manifests = new Map<string, Table>();
  const pending: [string, unknown][] = [["", lock.dependencies]];
  for (const [above, nested] of pending) {
    for (const [name, given] of Object.entries(asTable(nested))) {
      const { version, dev, requires, dependencies } = asTable(given);
      const [real, its] = asText(version)?.startsWith("npm:") ? split(String(version).slice(4)) : [name, version];
      manifests.set(`${above}node_modules/${name}`, { name: real, version: its, dev, dependencies: requires });
      pending.push([`${above}node_modules/${name}/`, dependencies]);
    }
  }
  return treeOfFolders(manifests);
}

/** Its keys are npm's without `node_modules`, and start with a member's name where npm's start with its folder. */
export function bunTree(lock: Table): Tree {
  const manifests = new Map(Object.entries(asTable(lock.workspaces)).map(([path, it]) => [path, asTable(it)]));
  const folders = new Map(Array.from(manifests, ([path, { name }]) => [name, path]));
  for (const [key, given] of Object.entries(asTable(lock.packages))) {
    const [id, ...rest] = [given].flat();
    const [name, version] = split(asText(id) ?? key);
    const steps = (key.match(/(?:@[^/]+\/)?[^/]+/g) ?? []).map(
      (step, at, all) => (at === 0 && all.length > 1 && folders.get(step)) || `node_modules/${step}`,
    );
    const link = version.startsWith("workspace:") && { link: true, resolved: version.slice("workspace:".length) };
    manifests.set(steps.join("/"), { ...asTable(rest.find((it) => typeof it === "object")), name, version, ...link });
  }
  return treeOfFolders(manifests);
}

/** Formats 5 to 9. A key is a name and a version, with the versions of the peers behind it. */
export function pnpmTree(lock: Table): Tree {
  const isFifth = Number.parseFloat(String(lock.lockfileVersion)) < 6;
  const packages = asTable(lock.packages);
  const snapshots = new Map(Object.entries(asTable(lock.snapshots ?? packages)));
  const keyOf = (name: string, version: string) =>
    [`${name}@${version}`, `/${name}@${version}`, `/${name}/${version}`, version].find((key) => snapshots.has(key));
  const versionsIn = (table: unknown, ...kinds: string[]) =>
    kinds.flatMap((kind) =>
      Object.entries(tableAt(table, kind)).map(
        ([name, it]) => [name, asText(it) ?? asText(asTable(it).version) ?? ""] as const,
      ),
    );
  const entries = new Map<string, Entry>();
  for (const [key, snapshot] of snapshots) {
    const id = key.replace(/^\//, "").replace(/\(.*/, "");
    const [name, version] = isFifth ? (/^((?:@[^/]+\/)?[^/]+)\/([^_]*)/.exec(id)?.slice(1) ?? []) : split(id);
    const said = asTable(packages[lock.snapshots ? id : key]);
    const needs = versionsIn(snapshot, "dependencies", "optionalDependencies").filter(
      ([peer]) => asTable(tableAt(said, "peerDependenciesMeta")[peer]).optional !== "true",
    );
    const folder = asText(tableAt(said, "resolution").directory);
    entries.set(key, {
      name: asText(said.name) ?? name ?? key,
      version: asText(said.version) ?? version,
      needs: needs.flatMap((it) => keyOf(...it) ?? []),
      isDevelopment: said.dev === "true",
      ...(folder !== undefined && { folder }),
    });
  }
  const members = new Map<string, Table>();
  const found = new Map<string, string | undefined>();
  for (const [folder, importer] of Object.entries(asTable(lock.importers ?? { ".": lock }))) {
    members.set(folder, asTable(importer));
    for (const [name, version] of versionsIn(importer, "dependencies", "optionalDependencies", "devDependencies")) {
      const link = version.startsWith("link:") ? posix.join(folder, version.slice("link:".length)) : undefined;
      if (link) entries.set(link, { name, version: undefined, needs: [], folder: link });
      found.set(`${folder} ${name}`, link ?? keyOf(name, version));
    }
  }
  return { entries, members, find: (folder, name) => found.get(`${folder} ${name}`) };
}

/** Yarn 1 writes what is YAML but for its colons and its lists of keys. */
export const yarnLock: Parser = (text) => {
  if (/^"?__metadata"?:/m.test(text)) return yaml(text);
  const lines = text.split("\n").map((line) => {
    if (/^[^\s#].*:$/.test(line)) return `? ${JSON.stringify(line.slice(0, -1).replaceAll('"', ""))}\n:`;
    return line.replace(/^( +(?:"[^"]*"|[^\s"#]+)) (?=\S)/, "$1: ");
  });
  const fault = text
    .split("\n")
    .findIndex((line) => !/^(?:\s*|#.*|\S.*:| {2}\w+:|(?: {2}){1,2}(?:"[^"]*"|[^\s"]+) (?:".*"|[^"]+))$/.test(line));
  const parsed = fault < 0 ? yaml(lines.join("\n")) : `not a valid Yarn lock file (line ${fault + 1})`;
  return typeof parsed === "string" && fault < 0 ? "not a valid Yarn lock file" : parsed;
};

/** A key lists the ranges that one version answers. */
export function yarnTree({ __metadata: isModern, ...lock }: Table): Tree {
  const keys = new Map(Object.keys(lock).flatMap((key) => key.split(/, */).map((range) => [range, key])));
  const named = groupBy(keys, ([range]) => split(range)[0]);
  // A resolution, a patch or a catalog puts another range in the lock file than the one that was asked for.
  const keysOf = (name: string, range: unknown) => {
    const exact = keys.get(`${name}@${range}`) ?? keys.get(`${name}@npm:${range}`);
    return exact ? [exact] : (named.get(name) ?? []).map(([, key]) => key);
  };
  const entries = new Map<string, Entry>();
  const members = new Map<string, Table>();
  for (const [key, given] of Object.entries(lock)) {
    const { version, resolution, dependencies, optionalDependencies } = asTable(given);
    const [name, source] = split(asText(resolution) ?? key.split(",", 1).join());
    const folder = /^workspace:(.*)/.exec(source)?.[1];
    if (folder) members.set(folder, {});
    const needs = Object.entries({ ...asTable(dependencies), ...asTable(optionalDependencies) });
    entries.set(key, {
      name: /^npm:((?:@[^/]+\/)?[^@]+)@/.exec(source)?.[1] ?? name,
      version: asText(version),
      needs: needs.flatMap((it) => keysOf(...it)),
      ...(folder && { folder }),
    });
  }
  return { entries, ...(isModern !== undefined && { members }), find: (_, name, range) => keysOf(name, range)[0] };
}
