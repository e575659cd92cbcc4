import { groupBy } from "../../base/core/collections.js";
import { repeatsIn } from "./match.js";
import type { Reverts } from "./reverts.js";
import { TextStep } from "./text-step.js";
import type { FileMarks, Original, Revert } from "./types.js";

/** A file in which a change makes again what a revert took out. */
export interface Repeat {
  revert: Revert;
  path: string;
  /** The commits that made it the first time, as far as they are known. */
  originals: Original[];
  /** The file's edits, each with the part of the attempt that it is like. */
  matches: { edit: TextStep; trace: FileMarks }[];
}

/** A file's text on each side of a change, or null where there is none. */
export interface Versions {
  path: string;
  was?: string | undefined;
  before: string | null;
  after: string | null;
}

const MOST_PAIRS = 30;

/**
 * The reverted changes that a change makes again, the latest revert first. It starts from `base`, so whether one had
 * landed again is judged there: a branch that commits a repeat has not settled the matter by that.
 */
export async function repeatsOf(reverts: Reverts, files: readonly Versions[], base: string | null): Promise<Repeat[]> {
  const guarded = reverts.all.filter((revert) => revert.attempts.length > 0 && !reverts.reapplies(revert));
  const edits = guarded.length > 0 ? editsOf(reverts, files) : [];
  const repeats = guarded.flatMap((revert) => {
    const matches = revert.attempts.map((attempt) => ({
      attempt,
      ...repeatsIn(attempt, edits, (it) => reverts.pathsOf(it)),
    }));
    const byPath = groupBy(
      matches.flatMap((it) => it.matches),
      ({ edit }) => edit.path,
    );
    // The parts come before the whole, and say which of several originals is meant.
    const meant = matches.slice(0, -1).flatMap(({ attempt, edits }) => (edits.length > 0 ? attempt.originals : []));
    const originals = revert.originals.filter(({ commit }) => meant.length === 0 || meant.includes(commit));
    return [...byPath].map(([path, matches]) => ({ revert, path, originals, matches }));
  });
  if (repeats.length === 0) return [];
  const relanded = await (await reverts.at(base)).relanded([...new Set(repeats.map(({ revert }) => revert))]);
  return repeats.filter(({ revert }) => !relanded.has(revert));
}

/** A file that is moved and edited at once may keep too little to be seen as moved, so each new file is tried as it. */
function editsOf(reverts: Reverts, files: readonly Versions[]): TextStep[] {
  const added = files.filter(({ before }) => before === null);
  const moves = files
    .filter(({ path, after }) => after === null && added.length > 0 && reverts.about(path).length > 0)
    .flatMap(({ path, before }) => added.map((it) => ({ ...it, was: path, before })));
  return [...files, ...moves.slice(0, MOST_PAIRS)].map(({ path, was, before, after }) =>
    TextStep.between(path, before ?? "", after ?? "", was),
  );
}
