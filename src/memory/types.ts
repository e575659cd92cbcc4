import type { Repository } from "../git/repository.js";
import type { MemoryStore } from "./store.js";

export type Author = "user" | "agent";

/** Memory as one worktree sees it now. */
export interface Memory {
  store: MemoryStore;
  repository: Repository;
  /** The checked-out branch, or the one being rebased. Null on any other detached HEAD. */
  branch: string | null;
  head: string | null;
  /** The tip of each local branch. */
  tips: ReadonlyMap<string, string>;
}

interface Written {
  id: string;
  text: string;
  createdAt: string;
}

/** Where a checkpoint or a decision was saved. */
export interface Place {
  branch: string | null;
  head: string | null;
  /** The branch's last own commit at the time. */
  after: string | null;
}

export const LESSON_STATUSES = ["pending", "approved", "rejected", "retired", "expired"] as const;
export type LessonStatus = (typeof LESSON_STATUSES)[number];

export interface Lesson extends Written {
  kind: "lesson";
  status: LessonStatus;
  source: Author | "revert";
  paths: string[];
  /** The only branch on which it holds, or null for all. */
  branch: string | null;
  /** The commit that undid something, and the commits that it undid. */
  revert: string | null;
  reverted: string[];
  /** Rises with each approval, so that a lesson just approved leads the header. */
  approval?: number;
  evidence?: Evidence;
  fingerprint?: Fingerprint;
}

/** How a revert was known: by Git's "This reverts commit" line, or by restoring an earlier tree. */
export type Evidence = "trailer" | "tree";

/** Two hashes of a revert. A rebase keeps the first unless it conflicts, and the second unless it rewords. */
export interface Fingerprint {
  change: string;
  authorship: string;
}

export interface Checkpoint extends Written, Place {
  kind: "checkpoint";
  author: Author;
  next: string | null;
  /** HEAD when it was made. Restoring it moves `head`, from which its age counts. */
  madeAt: string | null;
  dirty: string[];
  done: boolean;
  /** Made by a hook. A branch has one such, which is written over and gives way to any other. */
  automatic?: true;
  /** Rises with each checkpoint made or restored. The highest on a branch is its current one. */
  order: number;
}

export interface Decision extends Written, Place {
  kind: "decision";
  author: Author;
  reason: string | null;
  paths: string[];
  /** The branch's next commit, which carries the decision to other branches. */
  anchor: { commit: string; paths: string[]; marks: string[] } | null;
  /** Commits found to be the anchor, rebased or squashed. */
  landed: string[];
  supersedes: string | null;
}

/** The history that was there at `init`. Its reverts propose no lessons. */
export interface Baseline {
  kind: "baseline";
  id: string;
  commits: string[];
  createdAt: string;
}

export type MemoryEntry = Lesson | Checkpoint | Decision | Baseline;
export type EntryOf<Kind extends MemoryEntry["kind"]> = Extract<MemoryEntry, { kind: Kind }>;
