import { renameSync, writeFileSync } from "node:fs";
import { parseObject } from "../core/json.js";
import { appendRecord, linesAt } from "./files.js";

/** The latest records of all processes, in a file and the one before it. So it never holds more than twice `mostBytes`. */
export class RotatingLog<T extends object> {
  readonly #files: [latest: string, previous: string];
  readonly #mostBytes: number;

  constructor(path: string, mostBytes: number) {
    this.#files = [path, `${path}.1`];
    this.#mostBytes = mostBytes;
  }

  add(record: T): void {
    try {
      if (appendRecord(this.#files[0], record) > this.#mostBytes) renameSync(...this.#files);
    } catch {
      // An answer must not fail for want of its record. `doctor` reports a folder that cannot be written.
    }
  }

  /** The latest first. Lines are parsed only as they are taken. */
  *records(): Generator<T> {
    for (const file of this.#files) {
      for (const line of linesAt(file).reverse()) {
        const record = parseObject(line);
        if (record) yield record as T;
      }
    }
  }

  /** Whether older records may have gone. */
  hasRotated(): boolean {
    return linesAt(this.#files[1]).some(Boolean);
  }

  /** Like `rewrite`, for whole records. What is left of a torn one goes. */
  revise(change: (record: T) => T): void {
    this.rewrite((line) => {
      const record = parseObject(line) as T | undefined;
      return record ? JSON.stringify(change(record)) : "";
    });
  }

  /** For words that must go. It writes in place, since a draft would be one more copy. An empty line is left out. */
  rewrite(change: (line: string) => string): void {
    for (const file of this.#files) {
      const lines = linesAt(file);
      const changed = lines.map(change);
      if (changed.some((it, at) => it !== lines[at]))
        writeFileSync(file, changed.map((it) => it && `${it}\n`).join(""));
    }
  }
}
