import type { Layout } from "../../base/config/layout.js";
import { parseObject } from "../../base/core/json.js";
import { BUILD, VERSION } from "../../base/core/package.js";
import { isLocked } from "../../base/db/lock.js";
import { textAt } from "../../base/disk/files.js";
import { replaceFile } from "../../base/disk/replace-file.js";

export const HEARTBEAT_MS = 1000;
/** Many beats, because a busy machine may starve the daemon for a while. */
export const STALE_HEARTBEAT_SECONDS = 30;

const STALLED = `It has given no sign of life for over ${STALE_HEARTBEAT_SECONDS} s.`;
const OTHER_BUILD = "It runs another version of Synap. `synap start` replaces it.";

interface Heartbeat {
  pid: number;
  version: string;
  build: string;
  at: string;
  /** Why the last poll failed, if it did. */
  problem: string | null;
  /** The model that it may use for the wiki, and where that runs. */
  model: string | null;
  /** A hook started it, so it calls no model, ends when it is idle, and gives way to one that the user starts. */
  onDemand?: boolean;
}

export type DaemonState = { running: boolean } & Partial<Heartbeat>;

export function writeHeartbeat({ heartbeat }: Layout, news: Pick<Heartbeat, "problem" | "model" | "onDemand">): void {
  const beat: Heartbeat = { pid: process.pid, version: VERSION, build: BUILD, at: new Date().toISOString(), ...news };
  replaceFile(heartbeat, JSON.stringify(beat), { fsync: false });
}

/** The lock says whether a daemon runs. A heartbeat alone may be a dead one's, whose pid is now someone else's. */
export function daemonState({ daemonLock, heartbeat }: Layout): DaemonState {
  if (!isLocked(daemonLock)) return { running: false };
  const beat: Partial<Heartbeat> = parseObject(textAt(heartbeat) ?? "") ?? {};
  const isStalled = Date.now() - Date.parse(beat.at ?? "") > STALE_HEARTBEAT_SECONDS * 1000;
  // One that was left running through an upgrade cannot follow the state, and its own advice would mislead.
  if (beat.problem && beat.build !== BUILD) beat.problem = OTHER_BUILD;
  return { running: true, ...beat, ...(isStalled && { problem: STALLED }) };
}

/** Whether a daemon follows every worktree. One that a hook started follows only those that ask it, so no work is left to it. */
export const keepsEverything = ({ running, onDemand }: DaemonState): boolean => running && !onDemand;
