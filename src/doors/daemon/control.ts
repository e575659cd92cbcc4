import { setTimeout as sleep } from "node:timers/promises";
import { SynapError, systemCode } from "../../base/core/errors.js";
import { BUILD } from "../../base/core/package.js";
import { startDetached } from "../../engine/workspace/background.js";
import { type DaemonState, daemonState, HEARTBEAT_MS } from "../../engine/workspace/heartbeat.js";
import type { Location } from "../../engine/workspace/location.js";

const START_MS = 15_000;
const STOP_MS = 5000;

/** Starts the daemon, by default detached, and waits for its first heartbeat. One of another build, or one that a hook started, is replaced. */
export async function startDaemon(
  location: Location,
  start = () => startDetached(location, "--detached"),
): Promise<DaemonState & { started: boolean }> {
  await stopOnDemand(location);
  const before = await settledState(location);
  if (before.running) {
    if (before.pid === undefined || before.build === BUILD) return { ...before, started: false };
    location.log.write("daemon", `replacing pid ${before.pid}, which runs another build`);
    await stopDaemon(location);
  }

  const child = start();
  // The child leaves at once if another `start` won the lock.
  const state = await until(location, START_MS, ({ pid }) => pid === child.pid || child.exitCode !== null);
  if (state.running) return { ...state, started: state.pid === child.pid };
  throw new SynapError("daemon", "The daemon did not start.", { hint: "Run `synap start --foreground` to see why." });
}

/** Makes way for a daemon that the user starts. */
export async function stopOnDemand(location: Location): Promise<void> {
  if (daemonState(location.layout).onDemand && (await settledState(location)).onDemand) await stopDaemon(location);
}

/** For a daemon that a service manager has been told to start. */
export const awaitDaemon = (location: Location): Promise<DaemonState> =>
  until(location, START_MS, (state) => state.running && isRecent(state));

const isRecent = ({ at }: DaemonState) => at !== undefined && Math.abs(Date.now() - Date.parse(at)) < 2 * HEARTBEAT_MS;

/** A daemon that has only just taken the lock may not have replaced a dead one's heartbeat yet. */
const settledState = (location: Location): Promise<DaemonState> =>
  until(location, 2 * HEARTBEAT_MS, (state) => !state.running || isRecent(state));

/** Returns whether one was running. */
export async function stopDaemon(location: Location): Promise<boolean> {
  const { running, pid } = await settledState(location);
  if (!running) return false;

  for (const signal of ["SIGTERM", "SIGKILL"]) {
    try {
      if (pid !== undefined) process.kill(pid, signal);
    } catch (error) {
      if (!["ESRCH", "EPERM"].includes(systemCode(error))) throw error;
    }
    if (!(await until(location, STOP_MS, ({ running }) => !running)).running) return true;
  }
  throw new SynapError("daemon", `The daemon (pid ${pid ?? "unknown"}) could not be stopped.`, {
    hint: "It may belong to another user or container. Run `synap stop` as that user.",
  });
}

async function until({ layout }: Location, ms: number, isDone: (state: DaemonState) => boolean): Promise<DaemonState> {
  const deadline = performance.now() + ms;
  for (;;) {
    const state = daemonState(layout);
    if (isDone(state) || performance.now() > deadline) return state;
    await sleep(25);
  }
}
