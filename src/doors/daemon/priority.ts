import { getPriority, setPriority } from "node:os";
import { unlessFailed } from "../../base/core/errors.js";
import { namesIn } from "../../base/disk/files.js";

const BACKGROUND = 10;

/**
 * Lowers the priority of this process, and of the processes that it starts from now on. On Linux each thread has its
 * own, and those that collect garbage and compile are running already.
 */
export function giveWay(): void {
  const threads = process.platform === "linux" ? (unlessFailed(() => namesIn("/proc/self/task")) ?? []) : [];
  for (const id of [0, ...threads.map(Number)]) {
    // Only a privileged process may raise its priority, so one that is lower already stays. A thread may have ended.
    unlessFailed(() => setPriority(id, Math.max(getPriority(id), BACKGROUND)));
  }
}
