import { relative } from "node:path";
import type { ItemHead } from "../../base/core/item.js";
import { BUILD } from "../../base/core/package.js";
import { CodeRows } from "../../base/db/code-rows.js";
import { EXTRACTOR } from "../../base/db/facts-store.js";
import { QueueStore } from "../../base/db/queue-store.js";
import type { Repository } from "../../base/git/repository.js";
import { type Backing, JournalStore } from "../../base/journal/store.js";

/** What a model wrote of one version of some code. Its id is that version's key, so no other name for it pays again. */
export interface Prose {
  kind: "prose";
  id: string;
  /** The page that it was written for, where it is shown as stale once the code has changed. */
  page: string;
  text: string;
  blobs: string[];
  model: string;
  promptVersion: number;
  /** The model saw only a part of the code. */
  isAbridged: boolean;
  createdAt: string;
}

/** What a model made of one imported item, whose id it has. Topic pages are put together from these. */
export interface Distilled {
  kind: "distilled";
  id: string;
  item: ItemHead;
  entries: { title: string; text: string }[];
  model: string;
  /** The model read only the item's start. */
  isAbridged?: boolean;
  createdAt: string;
}

/** Where `embed` was agreed to send text, and so where a semantic question may go. */
interface Embedding {
  kind: "embedding";
  id: string;
  host: string | null;
  model: string;
  /** The user named the model, so it holds for the next `embed` too. */
  isChosen: boolean;
}

/** Lines that a person wrote, exactly so. They go after the first of their anchors that the page still has. */
export interface Insertion {
  /** The generated line before them, and the heading of its section. */
  anchors: string[];
  lines: string[];
}

/** A person's changes to a page, by the hashes of the generated lines that they stand among. */
export interface Changes {
  /** Each is a line and its heading, or a line alone. */
  removed: string[];
  added: Insertion[];
}

export const NO_CHANGES: Changes = { added: [], removed: [] };

export const isEmpty = ({ added, removed }: Changes): boolean => added.length + removed.length === 0;

/** Changes that follow their page as its code moves. */
export interface Edits extends Changes {
  kind: "page-edits";
  id: string;
  /** The names that the page has had, the present one last. Without them, its name is the id. */
  pages?: string[];
  /** The code behind the page when it was last seen to go. */
  blobs?: string[];
}

export const pagesOf = ({ id, pages = [id] }: Edits): string[] => pages;

export const pageOf = (edits: Edits): string => pagesOf(edits).at(-1) ?? edits.id;

/** This repository's opt-in. It names where code may go, so that another model's host needs a new one. */
interface Consent {
  kind: "consent";
  id: string;
  host: string | null;
  /** The folders and files whose prose the daemon keeps up. `.` is all. */
  followed: string[];
}

/** Why the queue has stopped. */
export interface Pause {
  cause: string;
  message: string;
  hint: string;
  /** The model that it stopped for. Another may do better. */
  model: string;
  /** When the daemon may try again, or null if that takes the user. */
  until: string | null;
}

export class WikiStore extends JournalStore<Prose | Distilled | Edits | Consent | Embedding> {
  readonly worktree: string;
  readonly queue: QueueStore;
  /** The cards, and the stamps of the pages. */
  readonly openRows: () => Promise<CodeRows>;

  constructor(backing: Backing, { commonDir, gitDir }: Repository) {
    super(backing, "wiki");
    this.worktree = relative(commonDir, gitDir);
    this.queue = new QueueStore(backing.db, this.worktree);
    this.openRows = () => CodeRows.open(backing.db, `${BUILD} ${EXTRACTOR}`);
  }

  consent(): Pick<Consent, "host" | "followed"> {
    return this.find("consent", "consent") ?? { host: null, followed: [] };
  }

  /**
   * Lets code go to a host, or with null to none, and has the daemon keep up the prose of `path`. What was agreed and
   * queued for another host had another estimate, and ends. Gives the number of jobs dropped.
   */
  async allow(host: string | null, path?: string): Promise<number> {
    const dropped = host !== null && host === this.consent().host ? 0 : await this.queue.clearAll();
    await this.append(() => {
      const old = this.consent();
      const followed = [...new Set([...(old.host === host ? old.followed : []), ...(path ? [path] : [])])];
      const embedding = host === null && this.find("embedding", "embedding");
      return [
        { kind: "consent", id: "consent", host, followed },
        ...(embedding ? [{ ...embedding, host }] : []),
      ] as const;
    });
    this.log.write("wiki", host === null ? "no code may be sent" : `code may be sent to ${host}`);
    return dropped;
  }

  pause(): Pause | null {
    return this.derived<Pause | null>("pause") ?? null;
  }

  setPause(pause: Pause): Promise<void> {
    this.log.write("wiki", `paused: ${pause.message}`);
    return this.saveDerived("pause", pause);
  }

  /** With a cause, it ends only a pause that has that cause. */
  async resume(cause?: string): Promise<void> {
    const pause = this.pause();
    if (pause && (cause ?? pause.cause) === pause.cause) await this.saveDerived("pause", null);
  }
}
