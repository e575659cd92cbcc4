import { createRequire } from "node:module";
import { posix } from "node:path";
import type * as Yaml from "js-yaml";
import { unlessFailed } from "../../../../base/core/errors.js";
import { parseObject } from "../../../../base/core/json.js";
import type { View, ViewFile } from "../../../../base/core/view.js";
import { asTable, type Parser, parseJson, settingsIn, type Table } from "../../../../index/lang/settings.js";
import type { Claim } from "../claim.js";
import { MOST_MEGABYTES, type Place } from "../place.js";

/** One version of a dependency, or a package of the repository itself. */
export interface Package {
  name: string;
  version?: string | undefined;
  /** What is shipped with it. */
  needs: Package[];
  /** Undefined for a package of the repository. */
  claim?(): Claim;
  /** What the lock file itself says, which counts where nothing leads to the package. */
  isDevelopment?: boolean;
}

/** A package of the repository. */
export interface Member extends Package {
  /** Its manifest. */
  path: string;
  licence: Claim;
  development: Package[];
}

/** What one lock file says, or one manifest that has none. */
export interface Lock {
  path: string;
  /** Otherwise only what is installed tells what the dependencies need in turn. */
  isLocked: boolean;
  members: Member[];
  packages: Package[];
}

export interface Reader {
  ecosystem: string;
  /** The names of the files that it accounts for. */
  files: RegExp;
  /** `folders` have such files, and the shallowest is first. */
  read(shelf: Shelf, folders: readonly string[]): Lock[];
}

export const NOT_INSTALLED: Claim = { doubt: "not installed" };

/** A dependency that a manifest asks for, and that nothing else knows of. */
export const unlocked = (name: string, doubt: string): Package => ({ name, needs: [], claim: () => ({ doubt }) });

export const tablesIn = (value: unknown): Table[] => (Array.isArray(value) ? value.map(asTable) : []);
export const keysIn = (...tables: unknown[]): string[] => tables.flatMap((table) => Object.keys(asTable(table)));

export const json: Parser = (text) => parseObject(text) ?? parseJson(text);

/** Every value stays text, so that the version 1.10 does. pnpm may put its own packages in a first document. */
export const yaml: Parser = (text) => {
  const { loadAll, FAILSAFE_SCHEMA }: typeof Yaml = createRequire(import.meta.url)("js-yaml");
  try {
    return asTable(loadAll(text, null, { schema: FAILSAFE_SCHEMA }).at(-1));
  } catch (error) {
    const line = (error as Partial<Yaml.YAMLException>).mark?.line;
    return `not valid YAML${line === undefined ? "" : ` (line ${line + 1})`}`;
  }
};

/** What the readers read from, and what they could not. The view has the manifests, and only the disk has the rest. */
export class Shelf {
  readonly unread = new Map<string, string>();

  constructor(
    readonly view: View,
    readonly worktree: Place,
    readonly env: Readonly<Record<string, string | undefined>>,
  ) {}

  file(folder: string, name: string): ViewFile | undefined {
    return this.view.files.get(posix.join(folder, name));
  }

  /** What a JSON or TOML manifest says. */
  settings(folder: string, name: string): Table {
    const path = posix.join(folder, name);
    const { table, problem } = settingsIn(this.view, this.view.files.get(path));
    if (problem) this.unread.set(path, problem.message);
    return table;
  }

  text(path: string): string | undefined {
    const text = this.worktree.text(path);
    if (text === undefined && this.worktree.has(path)) {
      this.unread.set(path, `not a plain file of at most ${MOST_MEGABYTES} MB that can be read`);
    }
    return text;
  }

  /** Undefined if it is not there or is unread. It must have one of the `keys`. */
  lock(path: string, parse: Parser, ...keys: string[]): Table | undefined {
    const text = this.text(path);
    if (text === undefined) return undefined;
    const parsed = /^<{7} /m.test(text)
      ? "it has an unresolved merge conflict"
      : (unlessFailed(() => parse(text)) ?? "it is nested too deeply");
    if (typeof parsed !== "string" && (keys.length === 0 || keys.some((key) => key in parsed))) return parsed;
    this.unread.set(path, typeof parsed === "string" ? parsed : "not in a format that Synap knows");
    return undefined;
  }
}
