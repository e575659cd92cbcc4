import { isUtf8 } from "node:buffer";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { systemCode, unlessFailed } from "../../../base/core/errors.js";
import { decode } from "../../../base/core/text.js";
import { namesIn } from "../../../base/disk/files.js";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "../../../base/disk/private.js";

export const isPageName = (name: string): boolean =>
  /^(?:(?:files|modules|other|topics)\/.+|overview|architecture|root-module|root-other)\.md$/s.test(name);

/** Failures that say that the file system has no such file, or no room for the name. */
const NO_FILE = ["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"];

/** The files of the wiki's folder. A person may save any of them at any moment. */
export class WikiFolder {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  exists(): boolean {
    return existsSync(this.#root);
  }

  /** Of those that could be pages. */
  names(): string[] {
    const all = namesIn(this.#root, { recursive: true });
    return all.map((it) => it.replaceAll(sep, "/")).filter(isPageName);
  }

  read(name: string): string | undefined {
    // A name may come from a journal that was made elsewhere.
    if (name.split(/[\\/]/).includes("..")) return undefined;
    try {
      // To fail at reading takes ten times as long, and a new wiki lacks every file.
      const path = join(this.#root, name);
      return statSync(path, { throwIfNoEntry: false }) && textOf(readFileSync(path));
    } catch (error) {
      if (NO_FILE.includes(systemCode(error))) return undefined;
      throw error;
    }
  }

  /** Changes whenever the file is saved or replaced. Undefined if there is none. */
  stampOf(name: string): string | undefined {
    const stats = unlessFailed(() => statSync(`${this.#root}/${name}`, { throwIfNoEntry: false }), ...NO_FILE);
    return stats && `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
  }

  /**
   * "saved" if the file no longer reads as `was`. With "no room" for the name, `wiki show` still has the page.
   * Not `replaceFile`, which has no step for a last look, and whose drafts a kill would leave among a person's files.
   */
  replace(name: string, was: string | undefined, text: string): "done" | "saved" | "no room" {
    const [path, draft] = [join(this.#root, name), join(this.#root, ".new")];
    try {
      mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
      writeFileSync(draft, text, { mode: PRIVATE_FILE });
      // Last of all, since no editor takes a lock.
      if (this.read(name) !== was) return "saved";
      renameSync(draft, path);
      return "done";
    } catch (error) {
      if ([...NO_FILE, "EEXIST"].includes(systemCode(error))) return "no room";
      throw error;
    } finally {
      if (statSync(draft, { throwIfNoEntry: false })) rmSync(draft);
    }
  }

  /** With the folders that this leaves empty. False if the file no longer reads as `was`. */
  remove(name: string, was: string | undefined): boolean {
    if (this.read(name) !== was) return false;
    if (was === undefined) return true;
    rmSync(join(this.#root, name));
    for (let it = dirname(name); it !== "." && readdirSync(join(this.#root, it)).length === 0; it = dirname(it))
      rmdirSync(join(this.#root, it));
    return true;
  }
}

/** Windows' editors and shells also save UTF-16 and their own code page, and read as UTF-8 those would lose letters. */
function textOf(bytes: Buffer): string {
  if (isUtf8(bytes)) return decode(bytes);
  const wide = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  if (wide) return decode(Buffer.from(new TextDecoder(wide).decode(bytes)));
  const lines = bytes
    .toString("latin1")
    .split(/(?<=\n)/)
    .map((line) => Buffer.from(line, "latin1"));
  // Outside a stream, some versions of Node take it for Latin-1, which lacks its dashes and quotes.
  const recoded = (line: Buffer) => Buffer.from(new TextDecoder("windows-1252").decode(line, { stream: true }));
  return decode(Buffer.concat(lines.map((line) => (isUtf8(line) ? line : recoded(line)))));
}
