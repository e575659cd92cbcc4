import { availableParallelism } from "node:os";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { messageOf } from "../../base/core/errors.js";
import { packagePath } from "../../base/core/package.js";
import { tuneForInline, tuneForPool, workerArguments } from "../../base/core/tuning.js";
import type { PackedFacts } from "../../base/db/packed-facts.js";
import type { ParseJob } from "./analyse.js";

/** About what is parsed in the time that a worker takes to start. */
const BYTES_PER_WORKER = 400_000;
/** Past this many, the one thread that writes to the database is the limit. */
const MAX_WORKERS = 8;

interface Analyser {
  /** How many batches to keep in flight so that no worker waits. */
  capacity: number;
  run(tasks: ParseJob[]): Promise<PackedFacts[]>;
  close(): Promise<void>;
}

/** A pool sized for this much work, or this thread when starting a pool would take longer than the work. */
export async function openAnalyser(totalBytes: number, notify: (notice: string) => void): Promise<Analyser> {
  if (totalBytes < 2 * BYTES_PER_WORKER) {
    tuneForInline();
    const { analyse } = await import("./analyse.js");
    return {
      capacity: 1,
      async run(tasks) {
        await yieldToEventLoop();
        const results: PackedFacts[] = [];
        for (const task of tasks) results.push(await analyse(task));
        return results;
      },
      close: async () => {},
    };
  }
  const threads = Math.min(availableParallelism(), MAX_WORKERS, Math.floor(totalBytes / BYTES_PER_WORKER));
  const { Piscina } = await import("piscina");
  const pool = new Piscina<ParseJob[], PackedFacts[]>({
    filename: packagePath("dist", "worker.js"),
    argv: workerArguments(),
    minThreads: threads,
    maxThreads: threads,
    // With one task each, a worker would idle whenever this thread is busy writing.
    concurrentTasksPerWorker: 2,
    // Twice this saves a twentieth of the processor time, and takes 30 MB more for each worker.
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
  });
  // A worker that cannot start fails its real tasks too, and is told of then.
  await Promise.allSettled(Array.from({ length: threads }, () => pool.run([])));
  const undo = tuneForPool(threads < availableParallelism());
  let isClosed = false;
  let hasFailed = false;
  // If the fault is in the work and not in the worker, it comes again here, and as the error that it is.
  const takeOver = async (tasks: ParseJob[], error: unknown) => {
    if (isClosed) throw error;
    const results = await (await import("./worker.js")).default(tasks);
    if (!hasFailed) notify(`A worker died (${messageOf(error)}). Its files were parsed without it.`);
    hasFailed = true;
    return results;
  };
  return {
    // Any more would only stand in the way of what a question needs first.
    capacity: threads * 2 + 1,
    run: (tasks) => pool.run(tasks).catch((error: unknown) => takeOver(tasks, error)),
    close() {
      isClosed = true;
      return pool.destroy().finally(undo);
    },
  };
}
