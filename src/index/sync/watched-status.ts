import { lstatSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { STATE_FOLDER } from "../../base/config/layout.js";
import { messageOf, unlessFailed } from "../../base/core/errors.js";
import { type Refs, refsStamp } from "../../base/git/refs.js";
import type { Repository } from "../../base/git/repository.js";
import { settingsFiles } from "../../base/git/settings-files.js";
import { settledStamp } from "../../base/git/stamps.js";
import { readStatus, type Status } from "../../base/git/status.js";
import { canWatch, Watcher } from "../../base/git/watcher.js";
import { foldersAbove } from "../lang/folders.js";
import { filesIn, submodulesOf, type Tree } from "./head-tree.js";

/** With more touched paths than this, Git is quicker with none named. */
const MOST_PATHS = 100;
/** A write through a memory map or another hard link raises no event. It is found by this long after. */
const TRUST_MS = 60_000;

type Seen = Status & Refs;

interface Watching {
  watcher: Watcher;
  /** The files of Git's settings, and their stamp from before the ignored folders were chosen. */
  settings: string[];
  settingsStamp: string;
  /** The last status, when Git was last asked about all of it, and the stamp of its refs and index from before. */
  seen: Seen;
  at: number;
  stamp: string | null;
}

/**
 * `git status` for a process that lasts. Behind a watcher's barrier, Git is asked only about the paths that were touched,
 * and not at all if none was. Whatever is in doubt gets the whole command.
 */
export class WatchedStatus {
  readonly #repository: Repository;
  readonly #treeAt: (head: string | null) => Promise<Tree>;
  readonly #onGiveUp: (why: string) => void;
  /** Hears that a file of the worktree was touched, while that is watched. */
  onTouch: (() => void) | undefined;
  #watching: Watching | undefined;
  #isOff: boolean | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(repository: Repository, treeAt: (head: string | null) => Promise<Tree>, onGiveUp: (why: string) => void) {
    this.#repository = repository;
    this.#treeAt = treeAt;
    this.#onGiveUp = onGiveUp;
  }

  read(): Promise<Seen> {
    const read = this.#turn.then(() => this.#read());
    this.#turn = read.catch(() => this.#stop());
    return read;
  }

  close(): void {
    this.#isOff = true;
    this.#stop();
  }

  #stop(): void {
    this.#watching?.watcher.close();
    this.#watching = undefined;
  }

  async #read(): Promise<Seen> {
    const known = this.#watching;
    if (!known) return this.#begin();
    const heard = await known.watcher.touched().catch(() => undefined);
    const touched = heard && touchedPaths(heard);
    if (!touched || stampOf(known.settings) !== known.settingsStamp) return this.#begin();
    const stats = new Map(
      touched.map((it) => [it, lstatSync(join(this.#repository.root, it), { throwIfNoEntry: false })]),
    );
    const isTracked = await this.#trackedIn(known.seen);
    try {
      await known.watcher.follow(
        touched.filter((it) => known.watcher.isWatched(it) || stats.get(it)?.isDirectory()),
        isTracked,
      );
    } catch {
      return this.#begin();
    }

    const paths = await this.#pathsToAsk(known, touched);
    // Only the name that a file was written by raises an event.
    const isLinked = [...stats.values()].some((it) => it?.isFile() && it.nlink > 1);
    const stamp = this.#stamp();
    if (
      stamp !== null &&
      stamp === known.stamp &&
      performance.now() - known.at < TRUST_MS &&
      paths.length <= MOST_PATHS &&
      !isLinked
    ) {
      if (paths.length === 0) return known.seen;
      const part = await readStatus(this.#repository, paths);
      const asked = new Set(paths);
      const isKept = (path: string) => !foldersAbove(path.replace(/\/$/, "")).some((it) => asked.has(it));
      const dirty = [...known.seen.dirty.filter(({ path }) => isKept(path)), ...part.dirty];
      const ignored = [...new Set([...known.seen.ignored.filter(isKept), ...part.ignored])];
      if (this.#stamp() === stamp) {
        known.seen = { ...part, dirty, ignored };
        return known.seen;
      }
    }

    Object.assign(known, { stamp: this.#stamp(), at: performance.now(), seen: await readStatus(this.#repository) });
    // A file of an ignored folder may have been added, or have come with a branch.
    return [...known.watcher.passedOver].some(await this.#trackedIn(known.seen)) ? this.#begin() : known.seen;
  }

  /** The watches are set before the status that is kept, so that nothing falls between the two. */
  async #begin(): Promise<Seen> {
    this.#stop();
    const first = await readStatus(this.#repository);
    let watcher: Watcher | undefined;
    try {
      this.#isOff ??= !canWatch(this.#repository);
      if (this.#isOff) return first;
      const settings = await settingsFiles(this.#repository);
      const settingsStamp = stampOf(settings);
      watcher = new Watcher(this.#repository, () => this.onTouch?.());
      await watcher.follow(["."], await this.#trackedIn(first));
      // With no stamp, the next read asks Git about everything.
      this.#watching = { watcher, settings, settingsStamp, seen: first, at: 0, stamp: null };
      if (this.#isOff) this.#stop();
    } catch (error) {
      watcher?.close();
      this.#isOff = true;
      this.#onGiveUp(messageOf(error));
    }
    return first;
  }

  async #pathsToAsk({ seen, watcher }: Watching, touched: readonly string[]): Promise<string[]> {
    // What is within a nested repository is all one to Git.
    const nested = new Set(seen.dirty.flatMap(({ path }) => (path.endsWith("/") ? path.slice(0, -1) : [])));
    // A submodule's HEAD moves outside the worktree, and a `.git` that is being filled may become a repository unheard.
    const unheard = [
      ...submodulesOf(await this.#treeAt(seen.head)),
      ...[...watcher.withGit].filter((folder) => !foldersAbove(folder).some((it) => nested.has(it))),
    ];
    return outermost([...touched, ...unheard], nested);
  }

  async #trackedIn({ head, dirty }: Status): Promise<(folder: string) => boolean> {
    const tree = await this.#treeAt(head);
    let staged: Set<string> | undefined;
    return (folder) => {
      staged ??= new Set(dirty.flatMap(({ path, change }) => (change === "?" ? [] : foldersAbove(path))));
      return filesIn(tree, folder) > 0 || staged.has(folder);
    };
  }

  /** Null while Git's files are too new to be trusted. */
  #stamp(): string | null {
    const index = statSync(join(this.#repository.gitDir, "index"), { bigint: true, throwIfNoEntry: false });
    const settings = this.#watching?.settings.flatMap((it) => statOf(it) ?? []) ?? [];
    const stamps = [refsStamp(this.#repository), index ? settledStamp(index) : "none", ...settings.map(settledStamp)];
    return stamps.includes(null) ? null : stamps.join();
  }
}

/** The fewest paths that cover what was heard. Undefined if the change may reach any path, or any ignored folder. */
function touchedPaths(heard: ReadonlySet<string>): string[] | undefined {
  const paths: string[] = [];
  for (const path of heard) {
    const name = posix.basename(path);
    if (name === ".gitignore" || name === ".gitattributes" || path.includes("\ufffd")) return undefined;
    if (path !== STATE_FOLDER && path !== ".git") paths.push(name === ".git" ? posix.dirname(path) : path);
  }
  return outermost(paths);
}

/** Replaces each path with the highest above it that is among them, or among `wholes`. */
function outermost(paths: readonly string[], wholes?: ReadonlySet<string>): string[] {
  const all = new Set(paths);
  return [...new Set(paths.map((path) => foldersAbove(path).findLast((it) => all.has(it) || wholes?.has(it)) ?? path))];
}

/** One that cannot be read counts as absent, since Git cannot read it either. */
const statOf = (path: string) => unlessFailed(() => statSync(path, { bigint: true, throwIfNoEntry: false }));

const stampOf = (files: readonly string[]): string =>
  files
    .map(statOf)
    .map((it) => it && `${it.ino}:${it.size}:${it.ctimeNs}`)
    .join();
