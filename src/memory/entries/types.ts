import type { Repository } from "../../base/git/repository.js";
import type { WorkingFiles } from "../../index/sync/working-files.js";
import type { Reverts } from "../reverts/reverts.js";
import type { Evidence, Sample } from "../reverts/types.js";
import type { Spot } from "./comments/spot.js";
import type { MemoryStore } from "./store.js";

export type Author = "user" | "agent";

/** Memory as one worktree sees it now. */
export interface Memory {
  store: MemoryStore;
  repository: Repository;
  /** The checked-out branch, or the one being rebased. Null on any other detached HEAD. */
  branch: string | null;
  /** Tells this detached HEAD from others. */
  detached?: Detached | undefined;
  head: string | null;
  /** The tip of each local branch. */
  tips: ReadonlyMap<string, string>;
  files: WorkingFiles;
  /** Where the paths of memory that are missing here have moved to. */
  moved: ReadonlyMap<string, string>;
  /** The reverts of lessons whose change has landed again here. */
  relanded: ReadonlySet<string>;
  /** Those of HEAD's history, or of the commit given. */
  reverts(commit?: string | null): Promise<Reverts>;
}

export interface Detached {
  worktree: string;
  line: string | null;
  /** The line and commit, as `line commit`, of what no reflog accounts for and HEAD descends from. */
  follows: string[];
}

export interface SymbolName {
  path: string;
  name: string;
}

/** A file, folder or symbol that an entry is about, as it was when the entry was found true. */
export interface Tie {
  path: string;
  symbol?: string;
  blob?: string | undefined;
  sketch?: Sample;
  /** The symbols that were there beside it and read much the same, none of which can be it under a new name. */
  alike?: string[];
  /** For a note's symbol, a digest of each version that the note was found true of. Any other makes it stale. */
  versions?: string[];
}

/** A file or folder that an entry's words name. */
export interface NamedFile extends Tie {
  spelled: string;
}

/** What a lesson, a decision or a note is about. It is _located_ when its paths are those of today's worktree. */
export interface AppliesTo {
  paths: string[];
  symbols?: SymbolName[] | undefined;
  ties?: Tie[] | undefined;
  /** These can make it stale, and have no say in where it is shown. */
  named?: NamedFile[] | undefined;
  /** Why it may no longer be true. Never stored. */
  stale?: string;
}

interface Worded {
  id: string;
  text: string;
  createdAt: string;
}

/** The line of history that something belongs to. */
export interface Home {
  branch: string | null;
  /** The line's id, or null if it has none. What was saved before lines had ids gets one when it is first looked at. */
  line?: string | null | undefined;
  /** When its branch or its worktree was found to be gone, by Git's clock. */
  endedAt?: number | undefined;
}

/** Where and when something was saved. */
export interface Place extends Home {
  head: string | null;
  /** The line's last own commit at the time. */
  after: string | null;
  /** On a detached HEAD, the worktree's id. */
  worktree?: string | undefined;
  /** The time of Git's latest move then, in seconds. */
  clock?: number;
}

/** What decides where a decision, or a lesson of one branch, goes from its place. */
export interface Reach {
  /** `head` was the line's own work, and not a commit that it began at or caught up with. */
  isAtOwnCommit?: boolean;
  /**
   * The other lines that had `head` already. They are listed when it is saved, because the reflog's clock counts
   * seconds, too coarse to tell later whether a branch was made before that.
   */
  alongside?: Home[];
}

export const LESSON_STATUSES = ["pending", "approved", "rejected", "retired", "expired"] as const;
export type LessonStatus = (typeof LESSON_STATUSES)[number];

/** What a lesson forbids: added lines that match a regex, new uses of some code, or commands that match a regex. */
export interface Ban {
  kind: "line" | "use" | "command";
  /** For a use: a symbol's id, a place in the repository after `./`, or a name. */
  pattern: string;
}

export interface Lesson extends Worded, AppliesTo, Partial<Place>, Reach {
  kind: "lesson";
  status: LessonStatus;
  source: Author | "revert" | "teammate" | "correction";
  bans?: Ban[] | undefined;
  /** Each time that the user said it in a prompt. */
  saidAt?: string[];
  /** The user has chosen the paths of this correction. */
  isPlaced?: boolean;
  /** The words of a correction that was never approved are gone from its entry, and then from every file. */
  erasure?: "begun" | "done" | undefined;
  /** The branch on which it holds, or null for all, and those that this branch was merged into. */
  branch: string | null;
  mergedInto?: string[];
  /** The ids of their lines, in the same order. */
  mergedLines?: (string | null)[];
  /** The commit that undid something, and the commits that it undid. */
  revert: string | null;
  reverted: string[];
  /** Rises with each approval, so that a lesson just approved leads the header. */
  approval?: number;
  approvedAt?: string;
  evidence?: Evidence;
  fingerprint?: Fingerprint;
  /** The subjects of the reverted commits, the ids of the symbols that they changed, and the agent that wrote them. */
  tried?: string[];
  touched?: string[];
  agent?: string | null;
  /** From the revert's message, or from the user. */
  reason?: string | null;
  /** Proposed by `lessons mine`, from history. */
  mined?: true;
  /** Its words are no longer Synap's draft. */
  isReworded?: boolean;
  /** It was approved when its change had already landed again. */
  despiteReland?: boolean;
  /** Its term, which starts when it is approved. */
  days?: number | undefined;
  /** When it went back to pending, and when its term ends. */
  pendingSince?: string;
  until?: string | undefined;
  /** Its file among the shared lessons, and a digest of each wording that the file has had. */
  shared?: { name: string; versions: string[] };
  /** The lessons from other versions of that file which its last approval retired. */
  replaced?: string[] | undefined;
}

/** Two hashes of a revert. A rebase keeps the first unless it conflicts, and the second unless it rewords. */
export interface Fingerprint {
  change: string;
  authorship: string;
}

export interface Checkpoint extends Worded, Place {
  kind: "checkpoint";
  author: Author;
  next: string | null;
  /** HEAD when it was made. Restoring it moves `head`, from which its age counts. */
  madeAt: string | null;
  dirty: string[];
  /** What each dirty file held, in the same order. */
  blobs?: (string | null)[];
  done: boolean;
  /** Made by a hook. A branch has one such, which is written over and gives way to any other. */
  automatic?: true;
  /** Rises with each checkpoint made or restored. The highest on a branch is its current one. */
  order: number;
}

/** What goes to other branches with the work of its own. */
interface Carried extends Place, Reach {
  /** The branch's next commit, which carries it. */
  anchor: { commit: string; paths: string[]; marks: string[] } | null;
  /** Commits found to be the anchor, rebased or squashed. */
  landed: string[];
}

export interface Decision extends Worded, Carried, AppliesTo {
  kind: "decision";
  author: Author;
  reason: string | null;
  supersedes: string | null;
  /** The user took it back. It holds nowhere, and replaces nothing. */
  isRetired?: boolean;
  /** It goes to the team, if one is joined. */
  isShared?: true;
  /** The collision and the breaks that it settles, and the other side's branch on this machine, where it holds too. */
  resolves?: { key: string; breaks?: string[] } & Home;
}

/** A proposal for the whole text of a note. The approved ones are its revisions, and none is ever written over. */
export interface NoteRevision extends Worded, AppliesTo {
  kind: "note";
  /** The id of the note, which is that of its first proposal. */
  note: string;
  /** The revision that it follows, or 0. */
  base: number;
  /** Given when it is first approved, and never to another text. */
  revision?: number;
  title: string;
  status: "pending" | "approved" | "rejected";
  author: Author;
  /** The idempotency key that it came with. */
  key: string | null;
}

/** What a person or an agent says of one line. Its one path is that of the line's file. */
export interface Comment extends Worded, Carried, AppliesTo {
  kind: "comment";
  author: Author;
  spot: Spot;
  /** The line as it was, masked and cut. */
  code: string;
  /** Only if no commit had its file: the other files that read much the same, and so are not it under a new name. */
  copies?: string[];
  /** No commit had its line when it was made. */
  isUncommitted?: true;
  /** Null while it is open. */
  resolution: { by: Author; at: string; text: string | null } | null;
}

/** A review as it came out, with the state that it judged. Its `text` is its first line. */
export interface SavedReview extends Worded, Place {
  kind: "review";
  /** The base as it was given, and the commit that the change starts from. */
  base: string | null;
  commit: string | null;
  /** The changed files, with the blobs that were judged. */
  files: { path: string; status: string; was?: string; blob: string | null }[];
  /** The worktree's uncommitted files in order, and what each held. */
  dirty: string[];
  blobs: (string | null)[];
  risk: number;
  level: string;
  broken: SavedSite[];
  uncertain: SavedSite[];
  violations: { lesson: string; path: string; line: number }[];
  tests: string[];
  /** For each of those lists that was cut, how long it was. */
  cut: Partial<Record<"files" | "dirty" | "broken" | "uncertain" | "violations" | "tests", number>>;
  /** The rest of what it printed. */
  report: string;
}

export interface SavedSite {
  id: string;
  path: string;
  line: number;
  reason: string;
  detail: string;
}

/** What the user made of a collision's warning. Its id is the collision's key and the branch that was warned. */
export interface Rating {
  kind: "rating";
  id: string;
  rating: "useful" | "noise";
  /** Those that were seen. */
  breaks?: string[];
  createdAt: string;
}

/** The history that was there at `init`. Its reverts propose lessons only when they are mined. */
export interface Baseline {
  kind: "baseline";
  id: string;
  commits: string[];
  createdAt: string;
}

/** What is kept of pruned memory: the highest ids, and the reverts and shared wordings that it came from. */
export interface Pruned {
  kind: "pruned";
  id: string;
  last: Partial<Record<"lesson" | "checkpoint" | "decision" | "note" | "comment" | "review", number>>;
  origins: string[];
}

export type MemoryEntry =
  Lesson | Checkpoint | Decision | NoteRevision | Comment | SavedReview | Rating | Baseline | Pruned;
export type EntryOf<Kind extends MemoryEntry["kind"]> = Extract<MemoryEntry, { kind: Kind }>;
