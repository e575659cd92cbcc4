import { clip, oneLine } from "../core/text.js";

/** One run of `synap hook`, as plain data, so that the daemon can answer it too. */
export interface Request {
  host: string;
  event: string;
  /** Undefined if the host did not send a whole JSON object. */
  input: Record<string, unknown> | undefined;
  cwd: string;
  root: string;
  /** When the hook's process started, in milliseconds since the epoch, and how long it has. */
  startedAt: number;
  deadlineMs: number;
}

/** A look-up that a command asks of the daemon, by the same socket. */
export interface CommandRequest extends Pick<Request, "cwd" | "root"> {
  operation: string;
  input: object;
  json: boolean;
}

export const nameOf = ({ host, event }: Pick<Request, "host" | "event">): string =>
  clip(oneLine(`${host} ${event}`), 60);
