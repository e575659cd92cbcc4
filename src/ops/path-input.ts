import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import * as z from "zod";
import { usageError } from "../core/errors.js";
import { showPath } from "../core/text.js";
import { splitId, symbolsNamed } from "../graph/symbols.js";
import type { Scope } from "../memory/types.js";
import type { Call } from "./define.js";

export const pathsInput = z.array(z.string().min(1).max(1000)).max(50).default([]);

/**
 * A path as the index writes it, from one that is absolute, relative to the root, or relative to where the user
 * stands. Null when it leads outside the worktree. No file is read.
 */
export function worktreePath({ location, cwd }: Call, given: string): string | null {
  const { root } = location.repository;
  const near = resolve(cwd, given);
  const fromRoot = join(root, given);
  const meansNear = isAbsolute(given) || /^\.\.?(?:[\\/]|$)/.test(given) || (existsSync(near) && !existsSync(fromRoot));
  const absolute = meansNear ? near : fromRoot;
  // Git gives the root's real path, while a host may have reached it through a symlink, as with /tmp on macOS.
  return inside(root, absolute) ?? (existsSync(absolute) ? inside(root, realpathSync(absolute)) : null);
}

function inside(root: string, absolute: string): string | null {
  const path = relative(root, absolute).replaceAll(sep, "/");
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? null : path;
}

export function requireWorktreePath(call: Call, given: string): string {
  const path = worktreePath(call, given);
  if (path !== null) return path;
  throw usageError(`${showPath(given)} is outside this worktree.`, "Give a path from the repository's root.");
}

/** What some paths and ids of symbols say that a note is about. The root is dropped: memory about everything has no path. */
export function scopeOf(call: Call, given: readonly string[]): Scope {
  const places = given.map((it) => {
    const id = splitId(it, (path) => call.view.files.get(worktreePath(call, path) ?? ""));
    if (!id) return { path: requireWorktreePath(call, it), name: undefined };
    const [symbol] = symbolsNamed(call.view, id.qualifiedName, [id.file]);
    if (symbol) return { path: symbol.path, name: symbol.qualifiedName };
    throw usageError(
      `There is no symbol ${showPath(it)}. Nothing was saved.`,
      "`synap symbol <path>` lists a file's symbols.",
    );
  });
  return {
    paths: [...new Set(places.map(({ path }) => path))].filter(Boolean),
    symbols: places.flatMap(({ path, name }) => (name === undefined ? [] : { path, name })),
  };
}
