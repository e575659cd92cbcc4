// Every V8 flag that Synap sets. A flag holds for a whole process, so a program that imports the library is spared
// all but the one that keeps it from running out of memory.
import { createRequire } from "node:module";

/** Tells a worker thread, which has modules of its own, that its process is Synap's. */
const OWN_WORKER = "--synap-own-process";
const IS_OWN_WORKER = process.argv.includes(OWN_WORKER);

/** A brief process ends after one answer, so work that only pays off later is not worth doing. */
type Lifetime = "brief" | "lasting";

/** Undefined in a process that is not Synap's own. */
let lifetime: Lifetime | undefined = IS_OWN_WORKER ? "lasting" : undefined;
let isOptimising = true;
let openPools = 0;
/** How far the heap may grow between collections, in percent. With 0, V8 lets it grow fourfold. */
let heapGrowth = 0;

const OPTIMISER = { off: "--no-wasm-tier-up --no-wasm-dynamic-tiering", on: "--wasm-tier-up --wasm-dynamic-tiering" };

function setFlags(flags: string): void {
  // Loaded late, since a hook that the daemon answers has no use for it.
  (createRequire(import.meta.url)("node:v8") as typeof import("node:v8")).setFlagsFromString(flags);
}

/** For the command line and the hooks, before they parse anything. */
export function ownProcess(given: Lifetime): void {
  lifetime = given;
}

/**
 * V8 optimises WebAssembly on another thread once it has run for a while, and a process cannot end until that is done.
 * For a grammar's lexer that takes seconds, which it never saves. This holds for all that is loaded from now on, in
 * every thread.
 */
export function turnOptimiserOff({ inAnyProcess = false } = {}): void {
  if (!isOptimising || !(lifetime || inAnyProcess)) return;
  isOptimising = false;
  setFlags(OPTIMISER.off);
  // The launcher saves its compiled code at exit, and V8 takes that back only under the same flags.
  if (!IS_OWN_WORKER) process.prependOnceListener("exit", () => setFlags(OPTIMISER.on));
}

/** For a little parsing on this thread. A server still optimises tree-sitter itself, for all that it will parse later. */
export function tuneForInline(): void {
  if (lifetime === "brief") turnOptimiserOff();
}

/** For a process that runs all day beside the user's own. Each edit leaves a view behind, which would be most of its memory. */
export function tuneForDaemon(): void {
  heapGrowth = 40;
  setFlags(`--heap-growing-percent=${heapGrowth}`);
  process.prependOnceListener("exit", () => setFlags("--heap-growing-percent=0"));
}

/** The arguments for the workers of a pool. */
export const workerArguments = (): string[] => (lifetime ? [OWN_WORKER] : []);

/**
 * For a pool whose workers have started tree-sitter and loaded no grammar. Any earlier, V8 would refuse the compiled code
 * that Node starts them from, and leave tree-sitter itself slow. Gives what to call when the workers have ended.
 */
export function tuneForPool(hasSpareCore: boolean): () => void {
  if (!lifetime) return () => {};
  openPools++;
  // Little outlives a file, yet V8 would let each worker's old generation grow to four times that between collections.
  // And where a large file outlives one collection, it would make the nodes of all later files in the old generation.
  setFlags("--heap-growing-percent=20 --no-allocation-site-pretenuring");
  // What V8 does on other threads is free only on a spare core. Inlining doubles the time that it takes to optimise the
  // extractors, and the threads of one collection wait for each other.
  if (!hasSpareCore) setFlags("--no-turbo-inlining --no-parallel-scavenge");
  return () => {
    // Another repository's workers may yet load a grammar.
    if (--openPools > 0) return;
    setFlags(`--heap-growing-percent=${heapGrowth} --allocation-site-pretenuring --turbo-inlining --parallel-scavenge`);
    // The workers have turned it off.
    if (isOptimising) setFlags(OPTIMISER.on);
  };
}
