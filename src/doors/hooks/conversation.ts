import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../base/core/digest.js";
import { parseObject } from "../../base/core/json.js";
import { appendRecord, linesAt, namesIn, removeOlder } from "../../base/disk/files.js";
import { ensureFolder } from "../../base/disk/private.js";
import type { Choice } from "./choice.js";
import type { Command } from "./shell.js";

/** A conversation as it concerns one worktree. */
export interface Seat {
  /** Undefined if the host does not say, and then nothing is known of what was told before. */
  id: string | undefined;
  worktree: string;
  /**
   * What is told of it is apart from the rest. Otherwise it is the worktree that the conversation is in, and what is told
   * there takes the place of what was told in the one that it was in before.
   */
  isAside: boolean;
}

/** What a path holds: a blob, "" for a file that is not read, or null for none. */
export type Held = string | null;

export type FileEdit = [before: Held, after: Held];
export type FileEdits = Record<string, FileEdit>;

/** A worktree as a conversation last saw it. */
export interface Sighting {
  /** In milliseconds since the epoch. */
  at: number;
  head: string | null;
  /** Changes with the stash, and when a merge or the like stops half way or goes on. */
  pause: string;
  /** Every other file is as HEAD has it. */
  files: ReadonlyMap<string, Held>;
}

/** An edit that surely broke something, with what it takes to judge it again. */
export interface Breakage {
  id: string;
  before: Record<string, Held>;
  found: { id: string; path: string; from: string }[];
}

/** A file in which an edit did what a lesson forbids, and what it held before that. */
export interface Offence {
  id: string;
  lesson: string;
  path: string;
  before: Held;
  /** Where it was, if the edit moved it. */
  was?: string | undefined;
  /** Hashes of the violating lines that the conversation wrote. Others may come by a merge, or from the user. */
  lines: number[];
}

/** A catch that the conversation was told of, and the files in which it is. */
export interface OpenCatch {
  id: string;
  paths: string[];
}

/** What an event is still to be answered with. */
export interface Debt {
  id: string;
  briefing?: true;
  /** The pack for a prompt at which the host takes no text. */
  choice?: Choice;
  read?: string[];
  edited?: string[];
  /** It has yet to be found out what this changed. */
  command?: Command | undefined;
  /** Once that is known, what was done to each file, and which of them no tool's input named. */
  edits?: FileEdits;
  unnamed?: string[];
  /** Git has brought in other versions of files meanwhile, or what they held before is not known. */
  isMixed?: boolean;
}

/** One line of a conversation's file. None holds a word of a prompt. */
export interface ConversationLine {
  /** For each subject, such as a lesson or the branch, a digest of what was last said of it, or a number. */
  told?: Record<string, string>;
  reset?: "clear" | "compact" | undefined;
  edited?: string[];
  /** When the worktree was looked at, what differs from the last sighting, and how much of that was this one's doing. */
  at?: number;
  saw?: { files: Record<string, Held>; whole?: Pick<Sighting, "head" | "pause"> & { clean: string[] } };
  made?: FileEdits;
  /** No tool that could edit has run since the prompt. */
  isIdle?: boolean;
  /** The files that do not parse, each from its last version that did. */
  unparsed?: FileEdits;
  broke?: Breakage;
  offences?: Offence[];
  /** The ids of breakages and offences. */
  mended?: string[];
  /** By what each is of. Null for one that has ended. */
  catches?: Record<string, OpenCatch | null>;
  /** What an edit was refused or a turn prolonged for. Unlike what was told, it outlasts a compaction. */
  stopped?: string[];
  owed?: Debt | undefined;
  /** The ids of debts. */
  settled?: string[];
  /** A check of earlier edits has begun, or has ended in time. */
  retry?: "begun" | "ended";
  /** The root of another worktree, whose files the conversation has used. */
  visited?: string;
  by?: string;
  /** The `by` of a push that never reached the host. */
  lost?: string;
}

type Stored = ConversationLine & Partial<Omit<Seat, "id">>;

const KEPT_DAYS = 30;
/** File systems round times, FAT to two seconds. */
const ROUNDING_MS = 2000;

export const STATE = "state";

export const isBriefed = ({ known }: Conversation): boolean => known.told.has(STATE);

export const digestOf = (text: string): string => createHash("sha256").update(text).digest("base64url").slice(0, 12);

/**
 * What hooks know of one conversation. A host runs them side by side, so each only appends to the file, and needs no
 * lock. Losing the file costs one repetition.
 */
export class Conversation {
  readonly #folder: string;
  readonly #seat: Seat;
  readonly #path: string | undefined;
  #known: Knowledge | undefined;

  constructor(folder: string, seat: Seat) {
    this.#folder = folder;
    this.#seat = seat;
    this.#path = seat.id === undefined ? undefined : join(folder, `${digest(seat.id).slice(0, 32)}.jsonl`);
  }

  /** The host's id of it, which its subagents share. */
  get session(): string | undefined {
    return this.#seat.id?.split("\n", 1)[0];
  }

  /** As the file was when this was first asked. */
  get known(): Knowledge {
    this.#known ??= knowledgeOf(this.#lines());
    return this.#known;
  }

  /** Its debts, the oldest first, and one more that the file may lack. */
  debtsWith(own: Debt | undefined): Debt[] {
    const { debts } = this.known;
    return own && !debts.some(({ id }) => id === own.id) ? [...debts, own] : debts;
  }

  /** What other conversations have done to this worktree since a time, oldest first, and the files that they are at. */
  othersSince(time: number): { made: FileEdits; editing: string[] }[] {
    return namesIn(this.#folder)
      .map((name) => join(this.#folder, name))
      .filter((it) => it !== this.#path && (statSync(it, { throwIfNoEntry: false })?.mtimeMs ?? 0) > time - ROUNDING_MS)
      .flatMap((path) => {
        const lines = this.#lines(path);
        const editing = knowledgeOf(lines).debts.flatMap(({ edited = [], edits }) => (edits ? [] : edited));
        const done = lines.flatMap(({ at = 0, made }) => (made && at >= time ? { at, made, editing: [] } : []));
        return [...done, { at: time, made: {}, editing }];
      })
      .sort((a, b) => a.at - b.at);
  }

  /** False if it is not kept. */
  record(line: ConversationLine): boolean {
    if (this.#path === undefined) return false;
    const { worktree, isAside } = this.#seat;
    const stored: Stored = { ...line, ...(worktree && { worktree }), ...(isAside && { isAside }) };
    try {
      ensureFolder(this.#folder);
      appendRecord(this.#path, stored);
      return true;
    } catch {
      // On a full disk it is better to say a thing twice than never. `doctor` reports a folder that cannot be written.
      return false;
    }
  }

  /** Records a line, and gives the subjects of which a hook running beside this one has just said the same. */
  claim(line: ConversationLine & { by: string }): Set<string> {
    this.record(line);
    const lines = this.#lines();
    const at = lines.findIndex(({ by }) => by === line.by);
    const { told } = knowledgeOf(at < 0 ? lines : lines.slice(0, at));
    return new Set(Object.entries(line.told ?? {}).flatMap(([it, digest]) => (told.get(it) === digest ? it : [])));
  }

  /** Removes the files of conversations that ended long ago. */
  sweep(): void {
    removeOlder(this.#folder, KEPT_DAYS * 24 * 3600 * 1000);
  }

  /** Each as far as it concerns this seat. */
  #lines(path = this.#path): ConversationLine[] {
    const lines = path ? linesAt(path) : [];
    const all = lines.flatMap((line) => (parseObject(line) as Stored | undefined) ?? []);
    const lost = new Set(all.flatMap((it) => it.lost ?? []));
    return all
      .filter(({ by }) => by === undefined || !lost.has(by))
      .map(({ worktree = "", isAside = false, told = {}, ...line }) => {
        const isHere = worktree === this.#seat.worktree;
        const isHeard = isAside === this.#seat.isAside && (isHere || !isAside);
        const { reset, visited } = line;
        return { ...(isHere ? line : { reset, ...(visited && { visited }) }), ...(isHeard && { told }) };
      });
  }
}

/** What the lines of a conversation add up to. */
interface Knowledge {
  told: Map<string, string>;
  edited: Set<string>;
  /** The files of the latest turn that edited any, and whether any tool that could edit has run. */
  lastEdited: Set<string>;
  hasWorked: boolean;
  /** It rises with each prompt. */
  turn: number;
  sighting: Sighting | undefined;
  isIdle: boolean;
  unparsed: Map<string, FileEdit>;
  /** Those that are not mended, the oldest first, and how many there have been. */
  breakages: Breakage[];
  breakageCount: number;
  offences: Map<string, Offence>;
  catches: Map<string, OpenCatch>;
  stopped: Set<string>;
  debts: Debt[];
  /** How many checks of earlier edits have begun since one ended in time. */
  failedRetries: number;
  visited: Set<string>;
}

function knowledgeOf(lines: readonly ConversationLine[]): Knowledge {
  const debts = new Map<string, Debt>();
  const known: Omit<Knowledge, "debts"> = {
    told: new Map(),
    edited: new Set(),
    lastEdited: new Set(),
    hasWorked: false,
    turn: 0,
    sighting: undefined,
    isIdle: false,
    unparsed: new Map(),
    breakages: [],
    breakageCount: 0,
    offences: new Map(),
    catches: new Map(),
    stopped: new Set(),
    failedRetries: 0,
    visited: new Set(),
  };
  const files = new Map<string, Held>();
  let editedIn = 0;
  for (const { told = {}, reset, edited = [], owed, settled = [], retry, visited, ...line } of lines) {
    const { at = 0, saw, isIdle = known.isIdle, unparsed = {}, broke, mended = [], stopped = [] } = line;
    if (reset) known.told.clear();
    if (reset === "clear")
      Object.assign(known, { edited: new Set(), breakages: [], offences: new Map(), stopped: new Set() });
    for (const [subject, digest] of Object.entries(told)) known.told.set(subject, digest);
    for (const [path, held] of Object.entries(saw?.files ?? {})) files.set(path, held);
    for (const path of saw?.whole?.clean ?? []) files.delete(path);
    if (saw?.whole) known.sighting = { at, head: saw.whole.head, pause: saw.whole.pause, files };
    known.isIdle = isIdle;
    for (const [path, edit] of Object.entries(unparsed)) known.unparsed.set(path, edit);
    known.breakages = known.breakages.filter(({ id }) => !mended.includes(id) && id !== broke?.id);
    if (broke) known.breakages.push(broke);
    if (broke) known.breakageCount += 1;
    for (const key of stopped) known.stopped.add(key);
    for (const id of mended) known.offences.delete(id);
    for (const offence of line.offences ?? []) known.offences.set(offence.id, offence);
    for (const [of, open] of Object.entries(line.catches ?? {}))
      if (open) known.catches.set(of, open);
      else known.catches.delete(of);
    if (line.isIdle) known.turn += 1;
    if (edited.length > 0 && editedIn !== known.turn) [editedIn, known.lastEdited] = [known.turn, new Set()];
    for (const path of edited) for (const paths of [known.edited, known.lastEdited]) paths.add(path);
    known.hasWorked ||= edited.length > 0 || owed?.command !== undefined;
    for (const id of settled) debts.delete(id);
    if (owed) debts.set(owed.id, owed);
    if (retry) known.failedRetries = retry === "begun" ? known.failedRetries + 1 : 0;
    if (visited) known.visited.add(visited);
  }
  return { ...known, debts: [...debts.values()] };
}
