import { type FilePatch, type Hunk, inverseOf, isChanged, linesSigned } from "../../base/core/hunks.js";
import { fileLanguage, isSource } from "../../index/sync/file-language.js";
import { localsIn, type Marks, marksOf } from "./marks.js";
import { isProduct, isTelling } from "./noise.js";
import { keyOf, type LineChanges } from "./overlap.js";
import type { Attempt, FileMarks, Reading, Sample } from "./types.js";

const CODE: readonly Reading[] = ["code", "shape"];
const TEXT: readonly Reading[] = ["text"];
const MOST_FILES = 20;
const MOST_CHARACTERS = 16_000;
const MOST_ORIGINALS = 10;
/** The lowest hashes are a fair sample of a change of any size. */
const SAMPLED = 48;
const SAMPLED_AROUND = 16;
/** With this many marks inside its own lines, a change is known without its neighbours. */
const SELF_CONTAINED = 8;

/** What a revert took out: all of it, and before that each original's part. */
export function attemptsOf(
  revert: readonly FilePatch[],
  originals: ReadonlyMap<string, LineChanges>,
  isDeclared: boolean,
): Attempt[] {
  const whole = revert.filter(({ path, was = path }) => isTelling(path) && isTelling(was)).map(inverseOf);
  const size = (patch: readonly FilePatch[]) => patch.flatMap(({ hunks }) => hunks.flat().filter(isChanged)).length;
  const parts = [...originals].slice(0, MOST_ORIGINALS).flatMap(([commit, lines]) => {
    const patch = whole.map((file) => ({ ...file, hunks: file.hunks.flatMap((hunk) => partOf(hunk, lines)) }));
    return size(patch) > 0 && (originals.size > 1 || size(patch) < 0.9 * size(whole))
      ? { originals: [commit], patch }
      : [];
  });
  // A commit that reverts one thing may also do another, and to take that out again repeats nothing.
  const undoing = whole.map((file) => ({
    ...file,
    hunks: file.hunks.filter((hunk) => [...originals.values()].some((lines) => partOf(hunk, lines).length > 0)),
  }));
  return [...parts, { originals: [...originals.keys()], patch: size(undoing) > 0 ? undoing : whole }]
    .map(({ originals, patch }) => ({ originals, files: tracesOf(patch, isDeclared) }))
    .filter(({ files }) => files.length > 0);
}

/** A hunk with only the changes that one commit made. A brace goes with the line before it. */
function partOf(hunk: Hunk, lines: LineChanges): Hunk[] {
  let isOwn = false;
  const part = hunk.flatMap((line) => {
    const key = keyOf(line);
    if (key !== undefined) isOwn = lines.has(key);
    return isOwn || line[0] === " " ? line : line[0] === "-" ? ` ${line.slice(1)}` : [];
  });
  return part.some(isChanged) ? [part] : [];
}

/**
 * Tests and docs come back with any second try, right or wrong, so they count only if nothing else was changed.
 * Prose, comments and settings go back and forth all the time, so they count only in a revert that calls itself one.
 */
function tracesOf(patch: readonly FilePatch[], isDeclared: boolean): FileMarks[] {
  const isCode = (path: string) => isSource(fileLanguage(path));
  for (const counts of [isProduct, isCode, () => isDeclared]) {
    const files = affordable(patch.filter(({ path }) => counts(path)));
    for (const readings of isDeclared ? [CODE, TEXT] : [CODE]) {
      const traces = files.flatMap((file) => traceOf(file, isCode(file.path) ? readings : readings.slice(0, 1)));
      if (traces.length > 0) return traces;
    }
  }
  return [];
}

/** The marks of one file's edit, if it changes its code. */
export const marksOfEdit = (file: FilePatch): FileMarks | undefined =>
  affordable([file]).flatMap((it) => traceOf(it, CODE))[0];

/** Of a very large change, the first hunks of each file stand for the rest. */
function affordable(patch: readonly FilePatch[]): FilePatch[] {
  const files = patch.slice(0, MOST_FILES);
  return files.map((file) => {
    let left = MOST_CHARACTERS / Math.sqrt(files.length);
    const isAffordable = (line: string) => {
      left -= line.length;
      return left > 0;
    };
    const hunks = file.hunks.flatMap((hunk) => {
      const isOneSided = !hunk.some((line) => line[0] === "-") || !hunk.some((line) => line[0] === "+");
      // Cutting a hunk that has both sides would make marks seem lost that are only further down.
      return left <= 0 ? [] : [hunk.filter((line) => isAffordable(line) || !isOneSided)];
    });
    return { ...file, hunks };
  });
}

function traceOf(file: FilePatch, readings: readonly Reading[]): FileMarks[] {
  const found = readings
    .map((reading) => [reading, kept(marksOf(file, reading))] as const)
    .filter(([, { gained, lost }]) => gained.count + lost.count > 0);
  if (found.length === 0) return [];
  const { path, hunks } = file;
  const signed = (signs: string) => hunks.flatMap((hunk) => linesSigned(hunk, signs));
  const on = (signs: string) => [...localsIn(path, signed(signs))].slice(0, SAMPLED_AROUND);
  const named = (locals: [number, boolean][]) => locals.map(([name]) => name);
  const changed = readings.includes("shape") ? on("+") : [];
  const locals = {
    declared: named(changed.filter(([, isDeclared]) => isDeclared)),
    used: named(changed.filter(([, isDeclared]) => !isDeclared)),
    near: readings.includes("shape") ? named(on(" -")) : [],
  };
  return [{ path, readings: Object.fromEntries(found), locals }];
}

function kept(marks: Marks) {
  const [gained, lost, inner] = [marks.gained.list(), marks.lost.list(), marks.inner()];
  const isSelfContained = gained.filter(inner.has).length >= SELF_CONTAINED;
  return {
    gained: sampleOf(isSelfContained ? gained.filter(inner.has) : gained, SAMPLED),
    lost: sampleOf(isSelfContained ? lost.filter(inner.has) : lost, SAMPLED),
    around: sampleOf(marks.around.list(), SAMPLED_AROUND).marks,
  };
}

const sampleOf = (marks: number[], most: number): Sample => ({
  count: marks.length,
  marks: [...Int32Array.from(marks).sort().subarray(0, most)],
});
