import type { PackedFacts } from "../../base/db/packed-facts.js";
import { forgetTrees, startTreeSitter } from "../lang/parse.js";
import { analyse, type ParseJob } from "./analyse.js";

/** The pool's entry point. Small blobs come several to a message, as a message costs more than parsing one. */
export default async function analyseAll(tasks: readonly ParseJob[]): Promise<PackedFacts[]> {
  await startTreeSitter();
  const results: PackedFacts[] = [];
  for (const task of tasks) {
    results.push(await analyse(task));
    forgetTrees();
  }
  return results;
}
