import { firstOfEach } from "../../base/core/collections.js";
import { showPath } from "../../base/core/text.js";
import type { Repository } from "../../base/git/repository.js";
import { repeatsIn } from "../reverts/match.js";
import { isProduct } from "../reverts/noise.js";
import type { TextStep } from "../reverts/text-step.js";
import { isKept, textOnDisk } from "./kept.js";
import { fateIn } from "./signs.js";
import type { AttemptStore } from "./store.js";
import type { AgentAttempt } from "./types.js";

/** A file in which a change makes again what an agent wrote and somebody threw away. */
export interface Discard {
  path: string;
  /** Where and when it was written. */
  was: string;
  writtenAt: string;
}

/** The attempts of so many other files are tried too, for code that comes back in another place. */
export const RECENT_PATHS = 20;
/** Each takes some Git processes. */
const MOST_JUDGED = 4;

interface Question {
  steps: readonly TextStep[];
  /** The uncommitted files of the worktree. */
  dirty: readonly string[];
  /** The names that a file has had since. */
  pathsOf(path: string): string[];
  /** Whether an attempt can be what is repeated. */
  counts(attempt: AgentAttempt, isUndone: () => boolean): boolean;
}

/** The discarded attempts that some steps make again, the latest for each file. */
export async function discardsIn(
  repository: Repository,
  store: AttemptStore,
  { steps, dirty, pathsOf, counts }: Question,
) {
  const known = [...steps.flatMap(({ path }) => store.at(path)), ...store.recent(RECENT_PATHS)];
  const matches = firstOfEach(known, idOf)
    .sort((a, b) => b.at - a.at)
    .flatMap((attempt) => {
      const isUndone = () => {
        const fate = fateIn(attempt, textOnDisk(attempt.root, attempt.path));
        const isEdited = attempt.root === repository.root && steps.some(({ path }) => path === attempt.path);
        return attempt.isUndone ? isEdited || fate !== "held" : fate === "undone";
      };
      const files = attempt.marks ? [attempt.marks] : [];
      const [step] = repeatsIn({ originals: [], files }, steps, pathsOf).edits;
      return step && counts(attempt, isUndone) && !wentAlong(store, attempt) ? { attempt, path: step.path } : [];
    });
  const others = dirty.filter((path) => !steps.some((step) => step.path === path));
  const found: typeof matches = [];
  for (const match of firstOfEach(matches, ({ path }) => path).slice(0, MOST_JUDGED)) {
    if (!(await isKept(repository, match.attempt, pathsOf(match.attempt.path), others))) found.push(match);
  }
  return found.map(({ attempt, path }) => {
    const discard: Discard = { path, was: attempt.path, writtenAt: new Date(attempt.at).toISOString() };
    return { attempt, discard };
  });
}

export const idOf = ({ session, at, path }: AgentAttempt): string => `${session} ${at} ${path}`;

/** Tests come back with any second try, right or wrong, so they count only if nothing else was tried with them. */
const wentAlong = (store: AttemptStore, { path, session }: AgentAttempt): boolean =>
  !isProduct(path) && store.recent().some((it) => it.session === session && it.marks && isProduct(it.path));

export const discardText = ({ path, was, writtenAt }: Discard): string =>
  `${showPath(path)} repeats what an agent wrote${was === path ? "" : ` in ${showPath(was)}`} on ${writtenAt.slice(0, 10)} at ${writtenAt.slice(11, 16)} UTC, which was then discarded.`;
