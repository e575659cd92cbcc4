import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import { compareText } from "../core/collections.js";
import { digest } from "../core/digest.js";
import { parseObject } from "../core/json.js";
import { decode } from "../core/text.js";
import { ifThere, namesIn } from "../disk/files.js";
import { replaceFile } from "../disk/replace-file.js";
import { layoutOf } from "./layout.js";
import { ensureUserFolder, userPath } from "./user.js";

interface Registration {
  root: string;
  /** What tells one repository from another: its worktrees share this, and nothing else does. */
  commonDir: string;
}

export interface Registered extends Registration {
  /** The shortest end of its root that no other has. */
  name: string;
  /** It was deleted or moved, or Synap was removed from it. */
  missing: boolean;
  /** The user has allowed the agents of their other repositories to search it. */
  searchable: boolean;
}

/** A file each, so that two `init`s at once need no lock. */
const fileOf = (commonDir: string): string => join(userPath("repositories"), `${digest(commonDir).slice(0, 32)}.json`);

const savedAt = (file: string) => parseObject(ifThere(file, () => decode(readFileSync(file))) ?? "");

const isSearchable = (commonDir: string): boolean => savedAt(fileOf(commonDir))?.searchable === true;

/** Unless told otherwise, it keeps what the user has allowed. */
export function registerRepository({ root, commonDir }: Registration, searchable = isSearchable(commonDir)): void {
  ensureUserFolder("repositories");
  const saved = { root, commonDir, ...(searchable && { searchable }) };
  replaceFile(fileOf(commonDir), `${JSON.stringify(saved)}\n`, { fsync: false });
}

export const isRegistered = (commonDir: string): boolean => existsSync(fileOf(commonDir));

export const forgetRepository = ({ commonDir }: Registration): void => rmSync(fileOf(commonDir), { force: true });

/** The user's repositories by name. `beside` is listed among them whether or not it is registered. */
export function listRepositories(beside?: Registration): Registered[] {
  const folder = userPath("repositories");
  const saved = namesIn(folder).flatMap((name) => {
    const { root, commonDir } = (name.endsWith(".json") && savedAt(join(folder, name))) || {};
    return typeof root === "string" && typeof commonDir === "string" ? { root, commonDir } : [];
  });
  const all = [...new Map([...saved, ...(beside ? [beside] : [])].map((it) => [it.root, it])).values()];
  const roots = all.map(({ root }) => root);
  return all
    .map(({ root, commonDir }) => ({
      name: nameAmong(root, roots),
      root,
      commonDir,
      missing: !existsSync(root) || !existsSync(layoutOf(commonDir, root).journal),
      searchable: isSearchable(commonDir),
    }))
    .sort((a, b) => compareText(a.name, b.name));
}

/** Those that a name may mean. Any longer end of the root will do, so a name outlives the arrival of a namesake. */
export const repositoriesNamed = (all: readonly Registered[], name: string): Registered[] =>
  all.filter(({ root }) => endsIn(root, name.replace(/\/$/, "")));

const endsIn = (root: string, name: string): boolean => `/${root.replaceAll(sep, "/")}`.endsWith(`/${name}`);

function nameAmong(root: string, roots: readonly string[]): string {
  const parts = root.split(sep);
  const names = parts.map((_, at) => parts.slice(-at - 1).join("/"));
  return names.find((name) => roots.every((other) => other === root || !endsIn(other, name))) ?? root;
}
