import { type Dirent, type FSWatcher, readdirSync, rmSync, statfsSync, statSync, watch, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { STATE_FOLDER, worktreeLayout } from "../config/layout.js";
import { systemCode } from "../core/errors.js";
import { within } from "../core/within.js";
import { ensureFolder, PRIVATE_FILE } from "../disk/private.js";
import type { Repository } from "./repository.js";
import { gitOrNull, records } from "./run.js";

/** ext, XFS, Btrfs, tmpfs, overlayfs, ZFS and F2FS. On a shared one, another machine's writes raise no event. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010];
/** Watches come out of an allowance that the user's editor needs too. */
const MOST_FOLDERS = 20_000;
/** The kernel drops events past 16,384 and Node does not tell. It delivers those first, so fewer prove that none was. */
const MOST_EVENTS = 4000;
const BARRIER_PATIENCE_MS = 1000;

let cookies = 0;
/** All the watchers of a process share one queue, so a flood in one worktree can drop the events of another. */
let events = 0;

/** Only inotify keeps one order over all folders, which is what lets one event vouch for all before it. */
export function canWatch({ root, gitDir }: Repository): boolean {
  if (process.platform !== "linux" || process.env.SYNAP_WATCH === "0") return false;
  return [root, gitDir].every((path) => LOCAL_FILE_SYSTEMS.includes(statfsSync(path).type));
}

/** Hears which paths of a worktree are touched. Folders are named from its root, which is ".". */
export class Watcher {
  readonly #repository: Repository;
  readonly #folders = new Map<string, FSWatcher>();
  readonly #onTouch: (() => void) | undefined;
  readonly #jar: string;
  readonly #jarWatch: FSWatcher;
  /** The ignored folders at which watching stops. */
  readonly passedOver = new Set<string>();
  /** The folders below the root that have a `.git`, within which nothing is heard. */
  readonly withGit = new Set<string>();
  readonly #rootId: string;
  #touched = new Set<string>();
  #eventsBefore = events;
  #awaited: { name: string; arrived(): void } | undefined;

  /** `onTouch` hears of each event as it comes, and proves nothing. */
  constructor(repository: Repository, onTouch?: () => void) {
    this.#onTouch = onTouch;
    this.#repository = repository;
    this.#rootId = this.#idOfRoot();
    this.#jar = worktreeLayout(repository.gitDir).cookies;
    for (const folder of [join(this.#jar, ".."), this.#jar]) ensureFolder(folder);
    this.#jarWatch = this.#watch(this.#jar, (name) => name === this.#awaited?.name && this.#awaited.arrived());
  }

  /** Every path that was touched since the last call and before this one. Undefined if that cannot be proved. */
  async touched(): Promise<Set<string> | undefined> {
    const name = `${process.pid}-${cookies++}`;
    const arrival = new Promise<boolean>((resolve) => {
      this.#awaited = { name, arrived: () => resolve(true) };
    });
    writeFileSync(join(this.#jar, name), "", { mode: PRIVATE_FILE });
    rmSync(join(this.#jar, name), { force: true });
    const hasArrived = await within(BARRIER_PATIENCE_MS, arrival);
    const [touched, isWhole] = [this.#touched, this.#isWhole()];
    [this.#touched, this.#eventsBefore] = [new Set(), events];
    // Watches stay with a folder that is moved away, and nothing above the root is watched to tell of that.
    return hasArrived && isWhole && this.#idOfRoot() === this.#rootId ? touched : undefined;
  }

  #isWhole(): boolean {
    return events - this.#eventsBefore < MOST_EVENTS;
  }

  /** A new folder may get the inode of a deleted one. */
  #idOfRoot(): string {
    const stats = statSync(this.#repository.root, { bigint: true, throwIfNoEntry: false });
    return `${stats?.ino}:${stats?.birthtimeNs}`;
  }

  /**
   * Watches what now stands at these paths and below. Each folder is watched before it is listed, so nothing can appear
   * unseen. One for which `isTracked` holds is watched even if it is ignored. It throws if they are too many.
   */
  async follow(paths: readonly string[], isTracked: (folder: string) => boolean): Promise<void> {
    for (const path of paths.filter((it) => this.#folders.has(it))) {
      for (const [folder, handle] of this.#folders) {
        if (folder !== path && !folder.startsWith(`${path}/`)) continue;
        handle.close();
        this.#folders.delete(folder);
        this.withGit.delete(folder);
      }
    }
    for (let level = paths; level.length > 0; ) {
      const ignored = await this.#ignored(level.filter((it) => it !== "." && !isTracked(it)));
      for (const folder of ignored) this.passedOver.add(folder);
      level = level.filter((it) => !ignored.has(it)).flatMap((folder) => this.#enter(folder));
    }
  }

  isWatched(folder: string): boolean {
    return this.#folders.has(folder);
  }

  close(): void {
    for (const handle of [this.#jarWatch, ...this.#folders.values()]) handle.close();
  }

  /** Gives its subfolders. */
  #enter(folder: string): string[] {
    if (this.#folders.size >= MOST_FOLDERS) throw new Error(`it has over ${MOST_FOLDERS} folders`);
    if (folder.includes("\ufffd")) throw new Error("a folder's name is not UTF-8");
    const absolute = join(this.#repository.root, folder);
    const note = (name: string) => {
      if (this.#isWhole()) this.#touched.add(posix.join(folder, name));
      this.#onTouch?.();
    };
    let entries: Dirent[];
    try {
      this.#folders.get(folder)?.close();
      this.#folders.set(folder, this.#watch(absolute, note));
      entries = readdirSync(absolute, { withFileTypes: true });
    } catch (error) {
      // Git cannot read it either, and the folder above hears of any change to that.
      if (["ENOENT", "ENOTDIR", "EACCES"].includes(systemCode(error))) return [];
      throw error;
    }
    if (folder !== "." && entries.some(({ name }) => name === ".git")) this.withGit.add(folder);
    const inside = entries.filter((it) => it.isDirectory() && it.name !== ".git");
    return inside.map(({ name }) => posix.join(folder, name)).filter((path) => path !== STATE_FOLDER);
  }

  #watch(path: string, onEvent: (name: string) => unknown): FSWatcher {
    const handle = watch(path, { persistent: false }, (_, name) => {
      events += name === null ? MOST_EVENTS : 1;
      onEvent(name ?? "");
    });
    return handle.on("error", () => {
      events += MOST_EVENTS;
    });
  }

  async #ignored(folders: readonly string[]): Promise<Set<string>> {
    if (folders.length === 0) return new Set();
    // Git fails if none is ignored, and after any other failure too much is watched, which is safe.
    const input = folders.map((it) => `./${it}\0`).join("");
    const output = await gitOrNull(this.#repository.root, ["check-ignore", "--no-index", "-z", "--stdin"], input);
    return new Set(records(output, "\0").map((it) => it.slice("./".length)));
  }
}
