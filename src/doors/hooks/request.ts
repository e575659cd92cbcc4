import type { Grep } from "../../answers/grep/grep.js";
import type { Seat } from "./conversation.js";
import type { Happening } from "./happening.js";

/** What an event means for one worktree. Its paths are from that worktree's root. */
export interface Errand
  extends Pick<
    Happening,
    | "host"
    | "step"
    | "isMute"
    | "isOfSubagent"
    | "reset"
    | "prompt"
    | "read"
    | "edited"
    | "command"
    | "rewrites"
    | "line"
  > {
  id: string;
  seat: Seat;
  /** The folder that the host was started in. It is empty for the root, and starts with `..` if it is outside. */
  launchedIn: string;
  greps: Grep[];
  /** The host has this worktree open, and did not only reach into it for a file. */
  isHome: boolean;
  linting?: Linting | undefined;
}

/** The file that names the user's linters, and the environment that they run in. The daemon's own may lack their PATH. */
export interface Linting {
  settings: string;
  env: NodeJS.ProcessEnv;
}

/**
 * The time for an errand that turns out to need a check. At the end of a turn no later event can make up for a late one,
 * and a linter may take seconds, so those get nearly all that a host will wait.
 */
export const extendedMs = ({ step, linting }: Errand, deadlineMs: number): number =>
  (step === "end" || linting ? 4 : 2) * deadlineMs;

/** An errand as plain data, so that the daemon can answer it too. */
export interface Request {
  errand: Errand;
  root: string;
  /** The host and its event, for the log. */
  name: string;
  /** A person asks what an agent would be told, so it is no delivery. */
  isPreview?: boolean;
  /** What the push is recorded under, so that it can be taken back if it never arrives. */
  by: string;
  /** The most characters for the push. */
  room: number;
  /** When the hook's process started, in milliseconds since the epoch, and how long it has. */
  startedAt: number;
  deadlineMs: number;
}

/** A look-up that a command asks of the daemon, by the same socket. */
export interface CommandRequest {
  cwd: string;
  root: string;
  operation: string;
  input: object;
  json: boolean;
}

/** One with neither field ended too late, and nothing of it counts as told. */
export interface Reply {
  output?: string | undefined;
  failure?: { code?: string; message: string; hint: string; stack?: string | undefined };
}
