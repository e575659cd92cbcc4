import { type ChildProcess, spawn } from "node:child_process";
import { tmpdir } from "node:os";
import { packagePath } from "../core/package.js";
import { isLocked } from "../db/lock.js";
import { noteVisit, type Visit } from "../usage/traffic.js";
import { daemonState } from "./heartbeat.js";
import type { Location } from "./location.js";

const startWith = (flag: string, { repository }: Location) => [
  packagePath("bin", "synap.js"),
  "start",
  flag,
  "-C",
  repository.root,
];

/** The daemon's helper for the wiki. Its stdin closes when the daemon ends, however that happens. */
export const startShift = (location: Location) =>
  spawn(process.execPath, startWith("--wiki", location), { stdio: ["pipe", "ignore", "pipe"], windowsHide: true });

export function startDetached(location: Location, flag: string): ChildProcess {
  const args = startWith(flag, location);
  const child = spawn(process.execPath, args, { cwd: tmpdir(), detached: true, stdio: "ignore", windowsHide: true });
  child.unref();
  return child;
}

/** For a hook, which cannot wait for indexing and would otherwise find the index as far behind the next time. */
export function catchUpLater(location: Location): void {
  if (!daemonState(location.layout).running) mineLater(location);
}

/** A long history takes seconds and much memory, so even the daemon leaves it to a process that then ends. */
export function mineLater(location: Location): void {
  if (!isLocked(location.layout.catchUpLock)) startDetached(location, "--once");
}

/** Counts a tool call or a hook, and has the counts added up once there are many. */
export function countVisit(location: Location, visit: Visit): void {
  if (noteVisit(location.layout.traffic, visit)) mineLater(location);
}
