import { type ChildProcess, spawn } from "node:child_process";
import { tmpdir } from "node:os";
import { packagePath } from "../core/package.js";
import { isLocked } from "../db/lock.js";
import { daemonState } from "./heartbeat.js";
import type { Location } from "./location.js";

export function startDetached({ repository }: Location, flag: string): ChildProcess {
  const args = [packagePath("bin", "synap.js"), "start", flag, "-C", repository.root];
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
