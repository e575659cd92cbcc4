import { covers } from "../../base/core/globs.js";
import { isPattern } from "../../base/core/paths.js";
import { branchesOf, ignoresCase, mayMatch, type Pattern } from "./pattern.js";
import { soughtBy, spells } from "./sought.js";

/** An agent's search of the files for some text. */
export interface Grep {
  pattern: Pattern;
  /** Files, folders and a shell's globs. From a worktree's root, which is "", once it is known in which they lie. */
  paths: string[];
  /** Globs that hold at any depth. With no `included`, every file is. */
  included: string[];
  excluded: string[];
  /** The searches that its output was piped through. */
  filters: { pattern: Pattern; isInverted: boolean }[];
}

const isUnder = (place: string, path: string): boolean =>
  place === "" || covers(isPattern(place) ? `/${place}` : place, path);

export function isInScope({ paths, included, excluded }: Grep, path: string): boolean {
  const fits = (glob: string) => covers(`**/${glob.replace(/^(?:\.?\/|\*\*\/)+/, "")}`, path);
  return (
    paths.some((it) => isUnder(it, path)) && (included.length === 0 || included.some(fits)) && !excluded.some(fits)
  );
}

const folding = (pattern: Pattern) => (text: string) => (ignoresCase(pattern) ? text.toLowerCase() : text);

/**
 * Tells the lines that a search may have shown. So does one that spells the name, as a call does after a search for
 * `def name`: the agent left that out by choice.
 */
export function shownBy({ pattern }: Grep): (line: string) => boolean {
  const fold = folding(pattern);
  const tests = branchesOf(pattern).map((branch) => {
    const sought = soughtBy(branch);
    return sought
      ? (line: string) => spells(line, fold(sought.written), sought.isBounded)
      : (line: string) => mayMatch(fold(branch), line);
  });
  return (line) => tests.some((test) => test(fold(line)));
}

/** Whether a line of output would have come through the rest of the pipe. */
export const passesFilters = ({ filters }: Grep, output: string): boolean =>
  filters.every(({ pattern, isInverted }) => {
    const fold = folding(pattern);
    return branchesOf(pattern).some((branch) => mayMatch(fold(branch), fold(output))) !== isInverted;
  });
