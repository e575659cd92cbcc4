import { sortedBy } from "../../base/core/collections.js";
import type { Repository } from "../../base/git/repository.js";
import { isKept, textOnDisk } from "./kept.js";
import { fateIn } from "./signs.js";
import type { AttemptStore } from "./store.js";
import type { AgentAttempt } from "./types.js";

interface Question {
  /** The uncommitted files of the worktree. */
  dirty: readonly string[];
  /** The names that a file has had since. */
  pathsOf(path: string): string[];
  /** The most attempts to judge. Each takes some Git processes. */
  limit: number;
}

/** The attempts that a hook would warn of if they were made again, the latest first, and how many were not judged. */
export async function discardedAttempts(
  repository: Repository,
  store: AttemptStore,
  { dirty, pathsOf, limit }: Question,
) {
  const isUndone = (it: AgentAttempt) => {
    const fate = fateIn(it, textOnDisk(it.root, it.path));
    return it.isUndone ? it.isRepeated || fate !== "held" : fate === "undone";
  };
  const undone = sortedBy(
    store.recent().filter((it) => it.marks && isUndone(it)),
    ({ at, path }) => [-at, path],
  );
  const attempts: AgentAttempt[] = [];
  for (const it of undone.slice(0, limit)) {
    const others = dirty.filter((path) => path !== it.path);
    if (!(await isKept(repository, it, pathsOf(it.path), others))) attempts.push(it);
  }
  return { attempts, unjudged: Math.max(0, undone.length - limit) };
}
