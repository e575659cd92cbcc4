import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Layout } from "../../base/config/layout.js";
import { shortDigest } from "../../base/core/digest.js";
import { parseObject } from "../../base/core/json.js";
import { namesIn } from "../../base/disk/files.js";
import { ensureFolder } from "../../base/disk/private.js";
import { replaceFile } from "../../base/disk/replace-file.js";
import type { Repository } from "../../base/git/repository.js";
import type { OpenPull } from "../../base/github/store.js";
import type { Message } from "./message.js";
import type { Summary, Work } from "./work.js";

export interface Settings {
  /** A digest of the remote's address, or of the name that was given. */
  team: string;
  isNamed: boolean;
  /** The name that was given. Earlier releases kept only its digest. */
  teamName?: string | undefined;
  remote: string | null;
  /** A Valkey or Redis server, if the team does not meet on the remote; and a file of authorities to trust it by. */
  server: string | null;
  ca: string | null;
  member: string;
  name: string;
  expirySeconds: number;
}

/** How the last exchange went. */
export interface Contact {
  triedAt: number;
  reachedAt: number | null;
  problem: { code: string; message: string; hint: string } | null;
  /** The digest of the last message that went out, and when it did. */
  sent: { digest: string; at: number } | null;
  /** By member, the messages that were dropped. */
  dropped: Record<string, { why: "malformed" | "too large" | "another team" | "another protocol"; detail: string }>;
}

/** The work of an open pull request. `stamp` names the commits that it was made from. */
export interface PullWork extends Pick<OpenPull, "number" | "author" | "isInsider" | "branch" | "locals"> {
  /** The branch that it is to be merged into, and those that open pull requests lead on to from there. */
  landsOn: string[];
  heardAt: number;
  stamp: string;
  work: Work;
}

interface Shelves {
  /** By worktree. `stamp` names the state that it was made from. */
  works: { root: string; stamp: string; work: Work };
  members: { message: Message; digest: string; receivedAt: number };
  /** By number. */
  pulls: PullWork;
  /** Those between two commits. One changes only when Git gets a blob that was `absent` when it was made. */
  summaries: { summary: Summary; absent?: string[] };
  /** By worktree, the news that an agent there has had. */
  seen: { digests: string[] };
  /** By agreement or rating, the breaks that it covers, where it names none itself or its collision has cleared. */
  covers: { breaks: string[] };
  self: { settings: Settings } | { contact: Contact } | { landed: Work };
}

/** Another format is passed over, since all but the settings can be made again. */
const FORMAT = 1;
const MOST_SUMMARIES = 100;

const read = new Map<string, { stamp: string; value: unknown }>();

export const worktreeKey = ({ commonDir, gitDir }: Pick<Repository, "commonDir" | "gitDir">): string =>
  shortDigest(relative(commonDir, gitDir));

/**
 * What is known of everyone's work, as plain files that any process replaces whole. While a file stays as it is, so
 * does the object that it is read as, and what is worked out from that can be kept with it.
 */
export class Board {
  readonly #folder: string;

  constructor({ team }: Layout) {
    this.#folder = team;
  }

  get<Shelf extends keyof Shelves>(shelf: Shelf, key: string): Shelves[Shelf] | undefined {
    const path = this.#pathOf(shelf, key);
    const stats = statSync(path, { throwIfNoEntry: false });
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
    if (!stats) read.delete(path);
    else if (read.get(path)?.stamp !== stamp) {
      try {
        const value = parseObject(readFileSync(path, "utf8"));
        read.set(path, { stamp, value: value?.format === FORMAT ? value : undefined });
      } catch {
        // Another process has just removed it.
        read.delete(path);
      }
    }
    return read.get(path)?.value as Shelves[Shelf] | undefined;
  }

  keys(shelf: keyof Shelves): string[] {
    return namesIn(join(this.#folder, shelf))
      .flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? [])
      .sort();
  }

  put<Shelf extends keyof Shelves>(shelf: Shelf, key: string, value: Shelves[Shelf]): void {
    const path = this.#pathOf(shelf, key);
    for (const folder of [this.#folder, dirname(path)]) ensureFolder(folder);
    replaceFile(path, JSON.stringify({ format: FORMAT, ...value }), { fsync: key === "settings" });
    read.delete(path);
    if (shelf === "summaries") this.#trim();
  }

  remove(shelf: keyof Shelves, key: string): void {
    rmSync(this.#pathOf(shelf, key), { force: true });
    read.delete(this.#pathOf(shelf, key));
  }

  clear(shelf: keyof Shelves): void {
    rmSync(join(this.#folder, shelf), { recursive: true, force: true });
  }

  /** Changes whenever a file is put on one of these shelves, or taken off. */
  stamp(...shelves: (keyof Shelves)[]): string {
    return shelves
      .map((it) => statSync(join(this.#folder, it), { bigint: true, throwIfNoEntry: false })?.mtimeNs)
      .join();
  }

  get settings(): Settings | undefined {
    return (this.get("self", "settings") as { settings: Settings } | undefined)?.settings;
  }

  get contact(): Contact | undefined {
    return (this.get("self", "contact") as { contact: Contact } | undefined)?.contact;
  }

  /** The trunk's last commits, for teammates who have not fetched them. */
  get landed(): Work | undefined {
    return (this.get("self", "landed") as { landed: Work } | undefined)?.landed;
  }

  /** Those of the worktrees that are still there. */
  works(): (Shelves["works"] & { key: string })[] {
    return this.keys("works").flatMap((key) => {
      const found = this.get("works", key);
      return found && existsSync(join(found.root, ".git")) ? { ...found, key } : [];
    });
  }

  /** Those that have not expired. A time from a clock that is ahead counts from when it arrived. */
  members(now = Date.now()): { message: Message; heardAt: number }[] {
    return this.keys("members").flatMap((key) => {
      const { message, receivedAt = 0 } = this.get("members", key) ?? {};
      const heardAt = Math.min(message?.at ?? 0, receivedAt);
      return message && now < heardAt + message.expirySeconds * 1000 ? { message, heardAt } : [];
    });
  }

  pulls(): PullWork[] {
    return this.keys("pulls").flatMap((key) => this.get("pulls", key) ?? []);
  }

  #pathOf(shelf: keyof Shelves, key: string): string {
    return join(this.#folder, shelf, `${key}.json`);
  }

  #trim(): void {
    const keys = this.keys("summaries");
    const writtenAt = (key: string) =>
      statSync(this.#pathOf("summaries", key), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (keys.length <= MOST_SUMMARIES) return;
    for (const key of keys.sort((a, b) => writtenAt(b) - writtenAt(a)).slice(MOST_SUMMARIES / 2))
      this.remove("summaries", key);
  }
}

/** Whether there is another worktree, a team or a pull request. Without one, nobody reads this worktree's work. */
export function hasCompany({ commonDir }: Pick<Repository, "commonDir">, board: Board): boolean {
  return board.settings !== undefined || namesIn(join(commonDir, "worktrees")).length + board.keys("pulls").length > 0;
}

/** Whether a check could find anything, as far as that shows without asking Git. */
export function mayCollide({ repository, layout }: { repository: Repository; layout: Layout }): boolean {
  const board = new Board(layout);
  return hasCompany(repository, board) || board.get("works", worktreeKey(repository)) !== undefined;
}
