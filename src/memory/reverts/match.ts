import { highest } from "../../base/core/collections.js";
import type { MarkSet } from "./mark-counts.js";
import type { TextStep } from "./text-step.js";
import type { Attempt, FileMarks, Reading, Sample } from "./types.js";

/** The share of a change's marks that a repeat must have. */
const SAME = 0.7;
/** With this many marks gained a change is known in any file, and whatever it replaced. */
const DISTINCTIVE = { text: 30, code: 30, shape: 40 };
/** The share of the marks around a small change that must be there too, in its own file and in another. */
const SAME_PLACE = { own: 0.4, other: 0.7 };
const LEAST_AROUND = 6;

/** The edits that make an attempt again, in any of its files. `pathsOf` gives the names that a file has had since. */
export function repeatsIn(attempt: Attempt, edits: readonly TextStep[], pathsOf: (path: string) => string[]) {
  const matches = attempt.files.flatMap((trace) => {
    const paths = pathsOf(trace.path);
    const isInPlace = ({ path, was }: TextStep) => paths.includes(path) || paths.includes(was);
    const edit =
      edits.find((it) => isInPlace(it) && isRepeat(trace, it, edits, true)) ??
      edits.find((it) => !isInPlace(it) && isRepeat(trace, it, edits, false));
    return edit ? { trace, edit } : [];
  });
  const total = (traces: readonly FileMarks[]) => traces.reduce((sum, trace) => sum + weightOf(trace), 0);
  return {
    matches,
    edits: [...new Set(matches.map(({ edit }) => edit))],
    isWhole: total(matches.map(({ trace }) => trace)) >= SAME * total(attempt.files),
  };
}

const weightOf = ({ readings }: FileMarks): number =>
  highest(Object.values(readings), ({ gained, lost }) => gained.count + lost.count);

function isRepeat(trace: FileMarks, edit: TextStep, edits: readonly TextStep[], isInPlace: boolean): boolean {
  return (Object.keys(trace.readings) as Reading[]).some((reading) => {
    const { gained, lost, around = [] } = trace.readings[reading] ?? {};
    if (!gained || !lost) return false;
    const isDistinctive = gained.count >= DISTINCTIVE[reading];
    if (!isInPlace && !isDistinctive && (reading !== "code" || around.length < LEAST_AROUND)) return false;
    const marks = edit.marks(reading);
    const gain = shareOf(gained, marks.gained);
    if (gain < 0.5) return false;
    // Elsewhere, code that only came over from another file is nothing new.
    const cameOver = () => edits.some((other) => shareOf(gained, other.marks(reading).lost) >= 0.5);
    if (isDistinctive && gain >= SAME) return isInPlace || !cameOver();
    if (gain * gained.count + shareOf(lost, marks.lost) * lost.count < SAME * (gained.count + lost.count)) return false;

    const there = around.filter((it) => marks.around.has(it) || marks.lost.has(it) || marks.gained.has(it)).length;
    if (!isInPlace) return reading === "code" && there >= SAME_PLACE.other * around.length && !cameOver();
    if (reading !== "shape") return gain === 1 || !usesAnother(trace, edit);
    // Without its names, a small change looks like many others, and only its place tells them apart.
    return there >= SAME_PLACE.own * around.length && isRenamed(trace, edit);
  });
}

/** Whether an edit puts another variable in the place of one that is still in sight. */
function usesAnother({ locals: { used, declared } }: FileMarks, edit: TextStep): boolean {
  const { changed, near } = edit.locals();
  return (
    used.some((name) => !changed.has(name) && near.has(name)) &&
    [...changed].some((name) => !used.includes(name) && !declared.includes(name))
  );
}

/**
 * Whether an edit of the same shape differs by a rename. To use another variable that is in sight, or the same ones in
 * another order, is a different change, and often the right one.
 */
function isRenamed({ locals }: FileMarks, edit: TextStep): boolean {
  const { changed, near } = edit.locals();
  const dropped = locals.used.filter((name) => !changed.has(name));
  if (dropped.some((name) => near.has(name))) return false;
  return (
    dropped.length > 0 ||
    locals.declared.some((name) => !changed.has(name)) ||
    locals.near.some((name) => !near.has(name))
  );
}

const shareOf = ({ marks }: Sample, among: MarkSet): number =>
  marks.length === 0 ? 1 : marks.filter((mark) => among.has(mark)).length / marks.length;

/** Whether a whole file has enough of what a change brings for any step to it to be a repeat. */
export const mayHold = ({ readings }: FileMarks, file: TextStep): boolean =>
  Object.entries(readings).some(
    ([reading, { gained }]) => shareOf(gained, file.marks(reading as Reading).gained) >= 0.5,
  );
