import { type ChildProcess, spawn } from "node:child_process";
import { parse } from "node:path";
import { claimSync } from "../../answers/pulls/schedule.js";
import { unlessFailed } from "../../base/core/errors.js";
import { packagePath } from "../../base/core/package.js";
import { isLocked } from "../../base/db/lock.js";
import { GitHubStore } from "../../base/github/store.js";
import { type Delivery, noteDelivery } from "../../base/usage/activity.js";
import type { Haul } from "../../base/usage/catches.js";
import { noteVisit, type Outcomes } from "../../base/usage/traffic.js";
import { daemonState } from "./heartbeat.js";
import type { Location } from "./location.js";

/** As much of a location as a hook knows when Git does not answer. */
type RoughLocation = Pick<Location, "layout"> & { repository: { root: string } };

const startWith = (flag: string, { repository }: RoughLocation) => [
  packagePath("bin", "synap.js"),
  "start",
  flag,
  "-C",
  repository.root,
];

/** The daemon's helper for the wiki. Its stdin closes when the daemon ends, however that happens. */
export const startShift = (location: RoughLocation, mayCallModel: boolean) =>
  spawn(process.execPath, startWith(mayCallModel ? "--wiki" : "--pages", location), {
    stdio: ["pipe", "ignore", "pipe"],
    windowsHide: true,
  });

/** A daemon that ends when its stdin closes, and so with this process, however that ends. */
export const startTied = (location: RoughLocation) =>
  spawn(process.execPath, startWith("--tied", location), { stdio: ["pipe", "ignore", "ignore"], windowsHide: true });

export function startDetached(location: RoughLocation, flag: string): ChildProcess {
  const args = startWith(flag, location);
  const child = spawn(process.execPath, args, {
    cwd: parse(process.execPath).root,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  // Nothing waits for it, and whoever needs its work starts it again.
  child.on("error", () => {}).unref();
  return child;
}

/** Starts a daemon that ends when it is idle, unless there is one or the user wants none. Gives whether it did. */
export function startOnDemand(location: RoughLocation): boolean {
  if (process.env.SYNAP_AUTOSTART === "0" || isLocked(location.layout.daemonLock)) return false;
  startDetached(location, "--on-demand");
  return true;
}

/** For a hook, which cannot wait for indexing and would otherwise find the index as far behind the next time. */
export function catchUpLater(location: RoughLocation): void {
  if (!daemonState(location.layout).running) mineLater(location);
}

/** A long history takes seconds and much memory, so even the daemon leaves it to a process that then ends. */
export function mineLater(location: RoughLocation): void {
  if (!isLocked(location.layout.catchUpLock)) startDetached(location, "--once");
}

/** Starts a sync with GitHub, if the repository is connected and one is due. Read-only state only leaves the copy old. */
export function syncGitHubLater(location: RoughLocation): void {
  if (unlessFailed(() => claimSync(new GitHubStore(location.layout)))) startDetached(location, "--github");
}

/** Records a tool call or a hook, and has the counts added up once there are many. */
export function countVisit(
  location: RoughLocation,
  visit: Omit<Delivery, "id" | "at">,
  outcomes: Outcomes = {},
  haul?: Haul,
): void {
  const { traffic } = location.layout;
  const { via, name, ms, text, tokens } = visit;
  noteDelivery(location.layout, visit, haul);
  // Read from the very text, which alone tells what a header or a push had room for.
  const pushed = new Set(text.match(/(?<=^(?:\[synap\] |- | {2})?lesson )L\d+(?=:| \()/gm));
  const lessons = { ...outcomes, ...(pushed.size > 0 && { pushed: [...pushed] }) };
  if (noteVisit(traffic, { via, name, ms, lessons, ...(tokens === undefined ? { text } : { tokens }) }))
    mineLater(location);
}
