import { highest } from "../core/collections.js";
import type { Edit } from "./edit.js";
import type { Attempt, Reading, Sample, Trace } from "./types.js";

/** The share of a change's marks that a repeat must have. */
const SAME = 0.7;
/** With this many marks gained a change is known in any file, and whatever it replaced. */
const DISTINCTIVE = { text: 30, code: 30, shape: 40 };
/** A file that is less of the attempt than this, and not distinctive, is only one of its trimmings. */
const MAIN_PART = 0.4;

/** The edits that make an attempt again. `pathsOf` gives the names that one of its files has had since. */
export function repeatsIn(attempt: Attempt, edits: readonly Edit[], pathsOf: (path: string) => string[]) {
  const matches = attempt.files.flatMap((trace) => {
    const paths = pathsOf(trace.path);
    const isInPlace = ({ path, was }: Edit) => paths.includes(path) || paths.includes(was);
    const edit =
      edits.find((it) => isInPlace(it) && isRepeat(trace, it, edits, true)) ??
      edits.find((it) => !isInPlace(it) && isRepeat(trace, it, edits, false));
    return edit ? { trace, edit } : [];
  });
  const total = (traces: readonly Trace[]) => traces.reduce((sum, trace) => sum + weightOf(trace), 0);
  const share = total(matches.map(({ trace }) => trace)) / total(attempt.files);
  const isEnough =
    share >= MAIN_PART || matches.some(({ trace }) => (trace.readings.code?.gained.count ?? 0) >= 2 * DISTINCTIVE.code);
  return { edits: isEnough ? [...new Set(matches.map(({ edit }) => edit))] : [], isWhole: share >= SAME };
}

const weightOf = ({ readings }: Trace): number =>
  highest(Object.values(readings), ({ gained, lost }) => gained.count + lost.count);

function isRepeat({ readings }: Trace, edit: Edit, edits: readonly Edit[], isInPlace: boolean): boolean {
  return (Object.keys(readings) as Reading[]).some((reading) => {
    const { gained, lost, around = [] } = readings[reading] ?? {};
    if (!gained || !lost) return false;
    const isDistinctive = gained.count >= DISTINCTIVE[reading];
    if (!isInPlace && !isDistinctive) return false;
    const marks = edit.marks(reading);
    const [gain, loss] = [shareOf(gained, marks.gained), shareOf(lost, marks.lost)];
    // Elsewhere, code that only came over from another file is nothing new.
    const cameOver = () => edits.some((other) => shareOf(gained, other.marks(reading).lost) >= 0.5);
    if (isDistinctive && gain >= SAME) return isInPlace || !cameOver();
    const both = (gain * gained.count + loss * lost.count) / (gained.count + lost.count);
    if (!isInPlace || both < SAME || gain < 0.5) return false;
    // Without its names, a small change looks like many others, and only its place tells them apart.
    const isThere = (mark: number) => marks.around.has(mark) || marks.lost.has(mark) || marks.gained.has(mark);
    return reading !== "shape" || around.filter(isThere).length >= 0.4 * around.length;
  });
}

const shareOf = ({ marks }: Sample, among: ReadonlySet<number>): number =>
  marks.length === 0 ? 1 : marks.filter((mark) => among.has(mark)).length / marks.length;

/** Whether a whole file has enough of what a change brings for any step to it to be a repeat. */
export const mayHold = ({ readings }: Trace, file: Edit): boolean =>
  Object.entries(readings).some(
    ([reading, { gained }]) => shareOf(gained, file.marks(reading as Reading).gained) >= 0.5,
  );
