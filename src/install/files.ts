import { isUtf8 } from "node:buffer";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, relative, sep } from "node:path";
import { showPath } from "../core/text.js";
import { Unparsable } from "./format.js";

export const isInside = (folder: string, path: string): boolean => path.startsWith(folder + sep);

export function shownPath(path: string, root: string): string {
  if (isInside(root, path)) return showPath(relative(root, path));
  return showPath(isInside(homedir(), path) ? `~/${relative(homedir(), path)}` : path);
}

/** A file's exact text, or null if there is none. A repository's symlinks may not lead an edit out of it. */
export function readConfig(path: string, root: string): string | null {
  let existing = path;
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  if (isInside(root, path) && existing !== root && !(existsSync(existing) && isInside(root, realpathSync(existing)))) {
    throw new Unparsable("a symlink leads out of the worktree");
  }
  if (!existsSync(path)) return null;
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Unparsable("it is not UTF-8");
  return bytes.toString();
}

/** Replaces a file in one step, behind any symlink and with its mode. Gives the first folder that it had to make. */
export function writeConfig(path: string, text: string): string | undefined {
  const made = mkdirSync(dirname(path), { recursive: true });
  const real = existsSync(path) ? realpathSync(path) : path;
  const mode = statSync(real, { throwIfNoEntry: false })?.mode;
  const temporary = `${real}.synap-${process.pid}`;
  writeFileSync(temporary, text, { flag: "wx", ...(mode !== undefined && { mode }) });
  renameSync(temporary, real);
  return made;
}

/** Also removes the folders above it that were made for it, while they are empty. */
export function removeConfig(path: string, made: readonly string[]): void {
  rmSync(path, { force: true });
  const wasMade = (folder: string) => made.some((top) => top === folder || isInside(top, folder));
  for (let folder = dirname(path); wasMade(folder) && readdirSync(folder).length === 0; folder = dirname(folder)) {
    rmdirSync(folder);
  }
}
