import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, resolve } from "node:path";
import * as z from "zod";
import { usageError } from "../../../base/core/errors.js";
import { isPattern, pathWithin } from "../../../base/core/paths.js";
import { showPath } from "../../../base/core/text.js";
import { ignoresCase, respelled } from "../../../base/disk/spelling.js";
import { isThere } from "../../../memory/entries/ties/ties.js";
import type { Call } from "../define.js";

export const pathsInput = z.array(z.string().min(1).max(1000)).max(50).default([]);

/** Null outside the worktree. Git gives the root's real path, while a user may have come by a symlink, as /tmp is on macOS. */
function inside(root: string, absolute: string): string | null {
  const path = pathWithin(root, absolute) ?? pathWithin(root, realOf(absolute)) ?? null;
  return path === "." ? "" : path;
}

const realOf = (path: string): string =>
  existsSync(path)
    ? realpathSync.native(path)
    : path === dirname(path)
      ? path
      : join(realOf(dirname(path)), basename(path));

/** Where the disk takes a name in any case, so does Synap. It is Git's spelling that the index and memory have. */
function asIndexed({ location, view, files }: Call, path: string | null): string | null {
  const { root } = location.repository;
  if (!path || isThere(files, path) || !ignoresCase(root)) return path;
  // The view lacks the files that are not indexed.
  return respelled(respelled(path, [inside(root, realOf(join(root, path))) ?? path]), view.files.keys());
}

/** The folder of the worktree in which the user stands, which is "" at the root. */
export function folderHere(call: Call): string {
  const { location, cwd } = call;
  const { root } = location.repository;
  if (cwd === root) return "";
  return (
    asIndexed(call, inside(root, realOf(statSync(cwd, { throwIfNoEntry: false })?.isFile() ? dirname(cwd) : cwd))) ?? ""
  );
}

/**
 * What a path may mean, as the index writes paths, the likeliest first. As in Git it starts where the user stands, or
 * after `:/` at the root. Synap prints paths from the root, so that is the second reading. None is outside the worktree.
 */
export function readingsOf(call: Call, given: string): string[] {
  const { root } = call.location.repository;
  const from = (folder: string, path: string) => asIndexed(call, inside(root, resolve(root, folder, path))) ?? [];
  if (given.startsWith(":/")) return [from("", given.slice(2))].flat();
  const here = folderHere(call);
  if (here === "" || isAbsolute(given) || /^\.\.?(?:[\\/]|$)/.test(given)) return [from(here, given)].flat();
  // With no folder in it, a pattern matches at any depth.
  const near = isPattern(given) && !given.includes("/") ? `**/${given}` : given;
  const readings = [from(here, near), from("", given)].flat();
  const isKnown = (path: string) =>
    isThere(call.files, path) ||
    call.view.files.has(path) ||
    call.files.committedAt(path) !== undefined ||
    existsSync(join(root, path));
  const known = readings.filter(isKnown);
  if (known.length > 0) return known;
  // A file that is gone, or is yet to be made, is where its first folder is.
  const [first = ""] = given.split(/[\\/]/);
  return isKnown(first) && !isKnown(`${here}/${first}`) ? readings.slice(-1) : readings.slice(0, 1);
}

/** Tells the user which path was taken, if they could have meant another. */
export function tellReading(call: Call, given: string, taken: string, other: string | undefined): void {
  const here = folderHere(call);
  if (here === "" || isAbsolute(given) || /^(?:\.\.?(?:[\\/]|$)|:\/)/.test(given)) return;
  if (other !== undefined) {
    if (isPattern(given)) return;
    const spelling = showPath(`${posix.relative(`/${here}`, "/")}/${other}`);
    call.tell?.(
      `In ${showPath(here)}/, that is ${showPath(taken)}. For the root's ${showPath(other)}, give ${spelling}.`,
    );
  } else if (!taken.startsWith(`${here}/`) && (isPattern(given) || call.files.has(posix.dirname(`${here}/${taken}`)))) {
    call.tell?.(`${showPath(here)}/ has no ${showPath(given)}, so that was taken from the repository's root.`);
  }
}

export function requireWorktreePath(call: Call, given: string): string {
  const [path, other] = readingsOf(call, given);
  if (path === undefined)
    throw usageError(`${showPath(given)} is outside this worktree.`, "Give a path from the repository's root.");
  tellReading(call, given, path, other);
  return path;
}
