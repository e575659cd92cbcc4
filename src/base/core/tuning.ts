// Every V8 flag that Synap sets. A flag holds for a whole process, so a program that imports the library is spared
// all but the one that keeps it from running out of memory.
import { createRequire } from "node:module";

/** Tells a worker thread, which has modules of its own, that its process is Synap's. */
const OWN_WORKER = "--synap-own-process";
/** With less to parse than this, optimising a grammar takes more time than it saves. */
const BYTES_TO_OPTIMISE = 6_000_000;

/** A brief process ends after one answer, so work that only pays off later is not worth doing. */
type Lifetime = "brief" | "lasting";

/** Undefined in a process that is not Synap's own. */
let lifetime: Lifetime | undefined = process.argv.includes(OWN_WORKER) ? "lasting" : undefined;
let isOptimising = true;

function setFlags(flags: string): void {
  // Loaded late, since a hook that the daemon answers has no use for it.
  (createRequire(import.meta.url)("node:v8") as typeof import("node:v8")).setFlagsFromString(flags);
}

/** For the command line and the hooks, before they parse anything. */
export function ownProcess(given: Lifetime): void {
  lifetime = given;
}

/**
 * V8 optimises a grammar on another thread once it has run for a while, and a process cannot end until that is done.
 * This holds for the grammars that are loaded from now on, in every thread.
 */
export function turnOptimiserOff({ inAnyProcess = false } = {}): void {
  if (!isOptimising || !(lifetime || inAnyProcess)) return;
  isOptimising = false;
  setFlags("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  // The launcher saves its compiled code at exit, and V8 takes that back only under the same flags.
  process.prependOnceListener("exit", () => setFlags("--wasm-tier-up --wasm-dynamic-tiering"));
}

/** For a little parsing on this thread. A server still optimises, for all that it will parse later. */
export function tuneForInline(): void {
  if (lifetime === "brief") turnOptimiserOff();
}

/** The arguments for the workers of a pool. */
export const workerArguments = (): string[] => (lifetime ? [OWN_WORKER] : []);

/**
 * For a pool whose workers have started and have parsed nothing yet. Under other flags, V8 would have refused the
 * compiled code that Node starts them from. Gives what to call when it has closed.
 */
export function tuneForPool(totalBytes: number, hasSpareCore: boolean): () => void {
  if (!lifetime) return () => {};
  // On a spare core the optimiser costs nothing. It stays off for the process, whose later work is mostly small.
  if (totalBytes < BYTES_TO_OPTIMISE && !hasSpareCore) turnOptimiserOff();
  // Little outlives a file, yet V8 would let each worker's old generation grow to four times that between collections.
  setFlags("--heap-growing-percent=20");
  // Each worker optimises the extractors for itself, and inlining doubles that work for code that is hardly faster.
  if (!hasSpareCore) setFlags("--no-turbo-inlining");
  return () => setFlags("--heap-growing-percent=0 --turbo-inlining");
}
