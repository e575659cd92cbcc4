import { posix } from "node:path";
import { covers } from "../../../../base/core/globs.js";
import { asTable, asText, type Parser, stringsIn, type Table } from "../../../../index/lang/settings.js";
import { isWithin } from "../../product.js";
import type { Claim } from "../claim.js";
import {
  json,
  keysIn,
  type Lock,
  type Member,
  NOT_INSTALLED,
  type Package,
  type Reader,
  type Shelf,
  unlocked,
  yaml,
} from "./lock.js";
import { claimAt, declaredIn, installedIn } from "./node-modules.js";
import { bunTree, npmTree, pnpmTree, shippedBy, type Tree, treeOfFolders, yarnLock, yarnTree } from "./npm-formats.js";

const FORMATS: [name: string, Parser, (lock: Table) => Tree, ...keys: string[]][] = [
  ["npm-shrinkwrap.json", json, npmTree, "packages", "dependencies", "lockfileVersion"],
  ["package-lock.json", json, npmTree, "packages", "dependencies", "lockfileVersion"],
  ["pnpm-lock.yaml", yaml, pnpmTree, "lockfileVersion"],
  ["yarn.lock", yarnLock, yarnTree],
  ["bun.lock", json, bunTree, "packages"],
];

export const npm: Reader = {
  ecosystem: "npm",
  files: /^(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/,
  read(shelf, folders) {
    const locks: Lock[] = [];
    for (const folder of folders) {
      const trees = FORMATS.flatMap(([name, parse, read, ...keys]) => {
        const lock = shelf.lock(posix.join(folder, name), parse, ...keys);
        return lock ? { name, tree: read(lock) } : [];
      });
      const [manifest, binary] = [posix.join(folder, "package.json"), posix.join(folder, "bun.lockb")];
      if (trees.length === 0 && shelf.worktree.has(binary)) {
        shelf.unread.set(binary, "it is binary, and `bun install --save-text-lockfile` writes one that is not");
      }
      const isMember = locks.some(({ members }) => members.some(({ path }) => path === manifest));
      if (trees.length === 0 && !isMember) locks.push(lockOf(shelf, folder, "package.json"));
      for (const { name, tree } of trees) locks.push(lockOf(shelf, folder, name, tree));
    }
    return locks;
  },
};

/** Without a lock file, what is installed stands in for one. */
function lockOf(shelf: Shelf, root: string, name: string, locked?: Tree): Lock {
  const { worktree } = shelf;
  const folders = new Set([".", ...(locked?.members?.keys() ?? workspacesOf(shelf, root))]);
  const inside = [...folders].filter(
    (folder) => folder === "." || shelf.file(posix.join(root, folder), "package.json"),
  );
  const installed = installedIn(
    worktree,
    inside.map((folder) => posix.join(root, folder)),
  );
  const tree =
    locked ?? treeOfFolders(new Map(Array.from(installed, ([path, it]) => [posix.relative(root, path), it])));
  const homes = new Map(Array.from(installed, ([path, it]) => [`${asText(it.name)}@${asText(it.version)}`, path]));
  const isZipped = installed.size === 0 && worktree.has(posix.join(root, ".pnp.cjs"));
  const absent: Claim = isZipped ? { doubt: "in an archive of Yarn's Plug'n'Play, which is not read" } : NOT_INSTALLED;

  const manifests = new Map(
    inside.map((folder) => {
      const table = shelf.settings(posix.join(root, folder), "package.json");
      return [folder, keysIn(table).length > 0 ? table : (tree.members?.get(folder) ?? {})];
    }),
  );
  const members = new Map(
    Array.from(manifests, ([folder, manifest]): [string, Member] => {
      const [path, licence] = [posix.join(root, folder, "package.json"), { declared: declaredIn(manifest) }];
      return [folder, { name: asText(manifest.name) ?? "", path, licence, needs: [], development: [] }];
    }),
  );
  const packages = new Map<string | undefined, Package>();
  for (const [key, { name, version, folder, declared, isDevelopment = false }] of tree.entries) {
    const claim = (): Claim => {
      const home = homes.get(`${name}@${version}`);
      const own = home ? claimAt(worktree, home, installed.get(home) ?? {}) : undefined;
      if (folder !== undefined && !own) return { doubt: "a folder outside the workspace" };
      return own ? { ...own, declared: own.declared ?? declared } : declared ? { declared } : absent;
    };
    // A folder of the repository is the project's own code, whether or not it is a member.
    const isOwn = folder !== undefined && shelf.file(posix.join(root, folder), "package.json") !== undefined;
    const member = folder === undefined ? undefined : members.get(posix.normalize(folder));
    packages.set(key, member ?? { name, version, needs: [], isDevelopment, ...(!isOwn && { claim }) });
  }
  for (const [key, { needs }] of tree.entries) {
    const own = packages.get(key) as Package;
    if (!("path" in own)) own.needs = needs.flatMap((it) => packages.get(it) ?? []);
  }
  const siblings = new Map(Array.from(members.values(), (it) => [it.name, it]));
  for (const [folder, member] of members) {
    const manifest = manifests.get(folder) ?? {};
    const { dependencies, optionalDependencies, devDependencies, peerDependencies } = manifest;
    const asked = new Map(
      [devDependencies, optionalDependencies, dependencies].flatMap((it) => Object.entries(asTable(it))),
    );
    const find = (needed: string) => {
      const found = packages.get(
        tree.find(folder, needed, asText(asked.get(needed) ?? asTable(peerDependencies)[needed]) ?? ""),
      );
      const doubt = !asked.has(needed)
        ? "a peer that its users supply"
        : locked
          ? `not in ${name}`
          : (absent.doubt as string);
      return found ?? siblings.get(needed) ?? unlocked(needed, doubt);
    };
    member.needs = shippedBy(manifest).map(find);
    member.development = keysIn(devDependencies).map(find);
  }
  // Without a lock file, a stray package is nobody's dependency.
  return {
    path: posix.join(root, name),
    isLocked: !!locked,
    members: [...members.values()],
    packages: locked ? [...packages.values()] : [],
  };
}

/** The folders that the root's `workspaces` name. */
function workspacesOf(shelf: Shelf, root: string): string[] {
  const { workspaces } = shelf.settings(root, "package.json");
  const patterns = stringsIn(Array.isArray(workspaces) ? workspaces : asTable(workspaces).packages);
  return [...shelf.view.files.keys()]
    .filter((path) => path.endsWith("/package.json") && isWithin(root, path) && !path.includes("node_modules/"))
    .map((path) => posix.relative(root, posix.dirname(path)) || ".")
    .filter((folder) =>
      patterns.some((it) => !it.startsWith("!") && covers(posix.join(it, "package.json"), `${folder}/package.json`)),
    );
}
