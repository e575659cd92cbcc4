import type { Edit } from "./edit.js";
import { repeatsIn } from "./match.js";
import type { Reverts } from "./reverts.js";
import type { Original, Revert } from "./types.js";

/** A file in which a change makes again what a revert took out. */
export interface Repeat {
  revert: Revert;
  path: string;
  /** The commits that made it the first time, as far as they are known. */
  originals: Original[];
}

/**
 * The reverted changes that some edits make again, the latest revert first. The edits start from `base`, so whether a
 * change had landed again is judged there: a branch that commits a repeat has not settled the matter by that.
 */
export async function repeatsOf(reverts: Reverts, edits: readonly Edit[], base: string | null): Promise<Repeat[]> {
  const repeats = reverts.all.flatMap((revert) => {
    if (revert.attempts.length === 0 || reverts.reapplies(revert)) return [];
    const matches = revert.attempts
      .map((attempt) => ({ attempt, ...repeatsIn(attempt, edits, (path) => reverts.pathsOf(path)) }))
      .filter((match) => match.edits.length > 0);
    const paths = new Set(matches.flatMap((match) => match.edits.map(({ path }) => path)));
    // The parts come before the whole, and say which of several originals is meant.
    const meant = new Set((matches.length > 1 ? matches.slice(0, -1) : matches).flatMap((it) => it.attempt.originals));
    const isWhole = matches.at(-1)?.attempt === revert.attempts.at(-1) && matches.at(-1)?.isWhole;
    const originals = revert.originals.filter(({ commit }) => isWhole || meant.has(commit));
    return [...paths].map((path) => ({ revert, path, originals }));
  });
  if (repeats.length === 0) return [];
  const relanded = await (await reverts.at(base)).relanded([...new Set(repeats.map(({ revert }) => revert))]);
  return repeats.filter(({ revert }) => !relanded.has(revert));
}
