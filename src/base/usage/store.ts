import { unlessFailed } from "../core/errors.js";
import { type Backing, JournalStore } from "../journal/store.js";

/** One request to a model. It is saved before it is sent, so one that a kill cut off is still there. */
export interface ModelCall {
  kind: "call";
  id: string;
  at: string;
  provider: string;
  model: string;
  purpose:
    | "file page"
    | "module page"
    | "project page"
    | "topic page"
    | "embedding"
    | "lesson draft"
    | "signature draft"
    | "setup";
  /** The page or the lesson. */
  about: string | null;
  /** `ok`, the kind of its failure, or `unfinished`. */
  outcome: string;
  inputTokens: number;
  outputTokens: number;
  /** The provider gave no count, so Synap made one. */
  isEstimated: boolean;
  ms: number;
  /** In US dollars, or null if the price is unknown. */
  cost: number | null;
  /** The most that it could use. It counts against the cap in place of what an unfinished call did use. */
  most?: Amount | undefined;
  /** While it is unfinished: the process that waits for it, and when that gives up. */
  awaited?: { pid: number; until: string } | undefined;
}

export interface Amount {
  tokens: number;
  cost: number | null;
}

/** What may be spent since usage was last cleared. */
export interface Cap {
  kind: "cap";
  id: string;
  dollars: number | null;
  tokens: number | null;
}

/** The calls of one tool or hook on one day. */
export interface Traffic {
  kind: "traffic";
  id: string;
  day: string;
  via: "mcp" | "hook";
  name: string;
  calls: number;
  tokens: number;
  /** How many calls took each time, in milliseconds to two figures. */
  times: Record<string, number>;
}

/**
 * What can become of a lesson: an agent is told it, a conversation works on its files, one of its bans finds a violation, and
 * the agent mends that.
 */
export const TALLIED = ["pushed", "applied", "fired", "mended"] as const;
export type Tallied = (typeof TALLIED)[number];

/** How often each has happened to the lesson with this id, since the day of the first. */
export interface Tally extends Record<Tallied, number> {
  kind: "tally";
  id: string;
  since: string;
}

export class UsageStore extends JournalStore<ModelCall | Cap | Traffic | Tally> {
  constructor(backing: Backing) {
    super(backing, "usage");
  }

  /** Oldest first. One that is unfinished is `running` for as long as its process waits for it. */
  calls(): ModelCall[] {
    return this.all("call").map((it) => (it.awaited && isAwaited(it.awaited) ? { ...it, outcome: "running" } : it));
  }

  cap(): Pick<Cap, "dollars" | "tokens"> {
    const { dollars = null, tokens = null } = this.find("cap", "cap") ?? {};
    return { dollars, tokens };
  }
}

/** The time bounds the harm of a pid that has become another process's. */
const isAwaited = ({ pid, until }: { pid: number; until: string }): boolean =>
  Date.now() < Date.parse(until) && unlessFailed(() => process.kill(pid, 0)) === true;
