import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { systemCode } from "../core/errors.js";
import { PRIVATE_FILE } from "./private.js";

/** Null where there is no such file. Another process may remove one at any moment. */
export function ifThere<T>(path: string, use: () => T): T | null {
  try {
    return existsSync(path) ? use() : null;
  } catch (error) {
    // A folder that goes from under a deep listing must not make the whole of it seem empty.
    if (systemCode(error) === "ENOENT" && (error as NodeJS.ErrnoException).path === path) return null;
    throw error;
  }
}

export const textAt = (path: string): string | null => ifThere(path, () => readFileSync(path, "utf8"));

export const linesAt = (path: string): string[] => textAt(path)?.split("\n").filter(Boolean) ?? [];

export const namesIn = (folder: string, { recursive = false } = {}): string[] =>
  ifThere(folder, () => readdirSync(folder, { recursive, encoding: "utf8" })) ?? [];

/** Removes the files of a folder that were last written longer ago than this. */
export function removeOlder(folder: string, ms: number): void {
  const cutoff = Date.now() - ms;
  for (const name of namesIn(folder)) {
    const path = join(folder, name);
    if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? cutoff) < cutoff) rmSync(path, { force: true });
  }
}

/** Adds a line of JSON in one write, which takes no lock. Gives the size of the file. */
export function appendRecord(path: string, record: object): number {
  withFile(path, "a+", (fd) => appendLines(fd, `${JSON.stringify(record)}\n`));
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** A crash or a full disk may have left half a line, which must not swallow these. The file is open as "a+". */
export function appendLines(fd: number, lines: string): void {
  const { size } = fstatSync(fd);
  const isTorn = size > 0 && readRange(fd, size - 1, 1) !== "\n";
  writeFileSync(fd, isTorn ? `\n${lines}` : lines);
}

export function withFile<T>(path: string, flags: string | number, use: (fd: number) => T): T {
  const fd = openSync(path, flags, PRIVATE_FILE);
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

export function readRange(fd: number, position: number, length: number): string {
  const bytes = Buffer.allocUnsafe(length);
  return new TextDecoder().decode(bytes.subarray(0, readSync(fd, bytes, 0, length, position)));
}

/** Makes a rename in it last. Windows cannot open a folder, and needs no such step. */
export function syncFolder(folder: string): void {
  if (process.platform !== "win32") withFile(folder, "r", fsyncSync);
}
