import { lstatSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { STATE_FOLDER } from "../../base/config/layout.js";
import { messageOf, unlessFailed } from "../../base/core/errors.js";
import { type Refs, readRefs, refsStamp } from "../../base/git/refs.js";
import type { Repository } from "../../base/git/repository.js";
import { settingsFiles } from "../../base/git/settings-files.js";
import { settledStamp } from "../../base/git/stamps.js";
import { type FlaggedFile, readStatus, type Status, stagedSince } from "../../base/git/status.js";
import { canWatch, Watcher } from "../../base/git/watcher.js";
import { foldersAbove } from "../lang/folders.js";
import { filesIn, type HeadTree, submodulesOf, type Tree } from "./head-tree.js";

/** With more touched paths than this, Git is quicker with none named. */
const MOST_PATHS = 100;
/** A write through a memory map or another hard link raises no event. It is found by this long after. */
const TRUST_MS = 60_000;
/** In a smaller tree the whole command is quicker than finding out which paths Git has moved. */
const LEAST_FILES = 8000;
/** No status has this path, so with it Git tells only of HEAD. */
const NO_PATH = ".git";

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
  /** Whether the settings were old enough then for their stamp to be trusted. */
  hadSettled: boolean;
  /** The files whose edits the last status did not report. */
  flagged: Promise<readonly FlaggedFile[]>;
}

/**
 * `git status` for a process that lasts. Behind a watcher's barrier, Git is asked only about the paths that were touched,
 * or that Git itself has moved, and not at all if there are none. Whatever is in doubt gets the whole command.
 */
export class WatchedStatus {
  readonly #repository: Repository;
  readonly #trees: HeadTree;
  readonly #leastFiles: number;
  readonly #onGiveUp: (why: string) => void;
  /** Hears that a file of the worktree was touched, while that is watched. */
  onTouch: (() => void) | undefined;
  #watching: Watching | undefined;
  #isOff: boolean | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(repository: Repository, trees: HeadTree, onGiveUp: (why: string) => void, leastFiles = LEAST_FILES) {
    this.#repository = repository;
    this.#trees = trees;
    this.#leastFiles = leastFiles;
    this.#onGiveUp = onGiveUp;
  }

  /** `flagged` are the files that are flagged now. With `isIdle` no answer waits, and so age alone asks Git nothing. */
  read(flagged: Watching["flagged"], isIdle = false): Promise<Seen> {
    const read = this.#turn.then(async () => {
      const seen = await this.#read(isIdle);
      if (this.#watching) this.#watching.flagged = flagged;
      return seen;
    });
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

  async #read(isIdle: boolean): Promise<Seen> {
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

    // Only the name that a file was written by raises an event.
    const isLinked = [...stats.values()].some((it) => it?.isFile() && it.nlink > 1);
    const isTrusted = !isLinked && (isIdle || performance.now() - known.at < TRUST_MS);
    const stamp = this.#stamp();
    if (isTrusted && stamp !== null && stamp === known.stamp) {
      const paths = this.#pathsToAsk(known, touched, await this.#trees.at(known.seen.head));
      if (paths.length === 0) return known.seen;
      const seen = await this.#renewed(known.seen, paths);
      if (seen && this.#stamp() === stamp) {
        known.seen = seen;
        return seen;
      }
    }

    const hasGitMoved = stamp === null || stamp !== known.stamp;
    const moved = isTrusted && hasGitMoved && known.hadSettled ? await this.#afterGit(known, touched) : undefined;
    if (moved) Object.assign(known, { stamp, seen: moved });
    else {
      const before = {
        stamp: this.#stamp(),
        hadSettled: !this.#settingsStamps().includes(null),
        at: performance.now(),
      };
      Object.assign(known, before, { seen: await readStatus(this.#repository) });
    }
    // A file of an ignored folder may have been added, or have come with a branch.
    return [...known.watcher.passedOver].some(await this.#trackedIn(known.seen)) ? this.#begin() : known.seen;
  }

  /** An earlier status with Git's word on some paths, unless they are too many. */
  async #renewed(seen: Seen, paths: readonly string[]): Promise<Seen | undefined> {
    if (paths.length > MOST_PATHS) return undefined;
    const part = await readStatus(this.#repository, paths.length > 0 ? paths : [NO_PATH]);
    const asked = new Set(paths);
    const isKept = (path: string) => !foldersAbove(path.replace(/\/$/, "")).some((it) => asked.has(it));
    const dirty = [...seen.dirty.filter(({ path }) => isKept(path)), ...part.dirty];
    return { ...part, dirty, ignored: [...new Set([...seen.ignored.filter(isKept), ...part.ignored])] };
  }

  /**
   * The status after HEAD or the index may have moved. A path that nobody touched stands as it did if the old HEAD, the
   * new one and both indexes agree on it. The old index agreed with the old HEAD wherever the status named nothing.
   */
  async #afterGit(known: Watching, touched: readonly string[]): Promise<Seen | undefined> {
    const { seen } = known;
    const old = await this.#trees.at(seen.head);
    if (seen.head === null || old.size < this.#leastFiles || touched.length > MOST_PATHS) return undefined;
    const [{ head }, staged] = await Promise.all([
      readRefs(this.#repository),
      stagedSince(this.#repository, seen.head),
    ]);
    const committed = this.#trees.between(old, await this.#trees.at(head));
    if (!staged || !committed) return undefined;
    // After `git rm --cached`, a file of HEAD is untracked.
    const named = seen.dirty.filter(({ path, change }) => change !== "?" || old.has(path.replace(/\/$/, "")));
    const doubted = [...named, ...(await known.flagged)].map(({ path }) => path.replace(/\/$/, ""));
    const moved = [...staged, ...committed, ...doubted];
    const ignored = new Set(seen.ignored);
    // Git names an ignored folder only while it tracks nothing in it.
    const isInIgnored = (path: string) => foldersAbove(path).some((it) => ignored.has(`${it}/`));
    if (moved.some((path) => isFarReaching(path) || isInIgnored(path))) return undefined;
    const renewed = await this.#renewed(seen, this.#pathsToAsk(known, [...touched, ...moved], old));
    return renewed?.head === head ? renewed : undefined;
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
      this.#watching = {
        watcher,
        settings,
        settingsStamp,
        seen: first,
        at: 0,
        stamp: null,
        hadSettled: false,
        flagged: Promise.resolve([]),
      };
      if (this.#isOff) this.#stop();
    } catch (error) {
      watcher?.close();
      this.#isOff = true;
      this.#onGiveUp(messageOf(error));
    }
    return first;
  }

  #pathsToAsk({ seen, watcher }: Watching, touched: readonly string[], tree: Tree): string[] {
    // What is within a nested repository is all one to Git.
    const nested = new Set(seen.dirty.flatMap(({ path }) => (path.endsWith("/") ? path.slice(0, -1) : [])));
    // A submodule's HEAD moves outside the worktree, and a `.git` that is being filled may become a repository unheard.
    const unheard = [
      ...submodulesOf(tree),
      ...[...watcher.withGit].filter((folder) => !foldersAbove(folder).some((it) => nested.has(it))),
    ];
    return outermost([...touched, ...unheard], nested);
  }

  async #trackedIn({ head, dirty }: Status): Promise<(folder: string) => boolean> {
    const tree = await this.#trees.at(head);
    let staged: Set<string> | undefined;
    return (folder) => {
      staged ??= new Set(dirty.flatMap(({ path, change }) => (change === "?" ? [] : foldersAbove(path))));
      return filesIn(tree, folder) > 0 || staged.has(folder);
    };
  }

  /** Null while Git's files are too new to be trusted. */
  #stamp(): string | null {
    const index = statSync(join(this.#repository.gitDir, "index"), { bigint: true, throwIfNoEntry: false });
    const stamps = [refsStamp(this.#repository), index ? settledStamp(index) : "none", ...this.#settingsStamps()];
    return stamps.includes(null) ? null : stamps.join();
  }

  #settingsStamps(): (string | null)[] {
    return this.#watching?.settings.flatMap((it) => statOf(it) ?? []).map(settledStamp) ?? [];
  }
}

/** Whether a change there may change the status of other paths, or Git cannot be asked about it by name. */
const isFarReaching = (path: string): boolean => /(?:^|\/)\.git(?:ignore|attributes)$|\ufffd/.test(path);

/** The fewest paths that cover what was heard. Undefined if the change may reach any path, or any ignored folder. */
function touchedPaths(heard: ReadonlySet<string>): string[] | undefined {
  const paths: string[] = [];
  for (const path of heard) {
    const name = posix.basename(path);
    if (isFarReaching(path)) return undefined;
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
