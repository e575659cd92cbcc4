import { clip, counted, firstFew, lines, oneLine, shortCommit, showPath } from "../core/text.js";
import { type CurrentCheckpoint, currentCheckpoint } from "../memory/checkpoints.js";
import { checkpointText, lessonLabel } from "../memory/describe.js";
import { countLessons, isAbout, lessonsInForce } from "../memory/lessons.js";
import type { Lesson, Memory } from "../memory/types.js";
import type { GitState, Synced } from "../sync/mirror.js";
import { clipToTokens, fitsTokens } from "./tokens.js";

export const HEADER_TOKENS = 300;
/** Each host's model counts a little differently, so the header stays under the limit by a margin. */
const BUDGET = HEADER_TOKENS - 30;
/** Shares that leave room for at least one lesson, however long the other lines are. */
const SHARE = { state: 55, dirty: 40, checkpoint: 55, lesson: 85 };
const DIRTY_PATHS = 5;

type Source = Pick<Synced, "state" | "incomplete"> & { memory: Memory };

/** The opening of every response. `atHand` are the files that the response is about. */
export async function renderHeader({ state, incomplete, memory }: Source, atHand: readonly string[] = []) {
  const checkpoint = await currentCheckpoint(memory);
  const { pending } = countLessons(memory);
  const lessons = rankLessons(lessonsInForce(memory), atHand, state);
  const compose = (top: string, shown: string[]) =>
    lines(
      top,
      ...shown,
      shown.length < lessons.length && `+${counted(lessons.length - shown.length, "more lesson")}: use synap_recall`,
      pending > 0 && `${counted(pending, "lesson awaits", "lessons await")} the user's review`,
    );

  const first = stateLine(state, incomplete, oneLine);
  const whole = compose(
    lines(first, dirtyLine(state, DIRTY_PATHS), checkpoint && checkpointLine(checkpoint)),
    lessons.map((lesson) => lessonLine(lesson)),
  );
  // Past this length nothing fits, and counting a thousand lessons' tokens to learn that would be slow.
  if (whole.length < BUDGET * 8 && fitsTokens(whole, BUDGET)) return whole;

  const top = lines(
    fitsTokens(first, SHARE.state) ? first : stateLine(state, incomplete, (name) => clipToTokens(oneLine(name), 15)),
    fittedDirtyLine(state),
    checkpoint && clipToTokens(checkpointLine(checkpoint), SHARE.checkpoint),
  );
  const shown: string[] = [];
  for (const lesson of lessons) {
    const line = clipToTokens(
      lessonLine(lesson, (label) => clipToTokens(label, 35)),
      SHARE.lesson,
    );
    if (!fitsTokens(compose(top, [...shown, line]), BUDGET)) break;
    shown.push(line);
  }
  return compose(top, shown);
}

/** The header when there is no view to describe. */
export const headerWithoutView = (why: string): string => `[synap] ${why}`;

function stateLine(state: GitState, incomplete: Source["incomplete"], showBranch: (name: string) => string): string {
  const { branch, head, dirty, unfinished } = state;
  const name = branch === null ? "detached HEAD" : showBranch(branch);
  const conflicts = dirty.filter(({ change }) => change === "U").length;
  return [
    head === null ? `[synap] ${name} · no commits yet` : `[synap] ${name} @ ${shortCommit(head)}`,
    dirty.length === 0 ? "clean" : `${dirty.length} dirty`,
    unfinished && `${unfinished.command} in progress${unfinished.branch ? ` on ${showBranch(unfinished.branch)}` : ""}`,
    conflicts > 0 && `${conflicts} conflicted`,
    incomplete && `index incomplete: ${incomplete.done} of ${incomplete.total} files`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function dirtyLine({ dirty }: GitState, limit: number): string {
  // Conflicts are what an agent most needs to know of, and untracked files least.
  const rank = (change: string) => (change === "U" ? 0 : change === "?" ? 2 : 1);
  const files = dirty.toSorted((a, b) => rank(a.change) - rank(b.change));
  const shown = files.map(({ change, path }, at) => (at < limit ? `${change} ${clip(showPath(path), 200)}` : ""));
  return files.length === 0 ? "" : `dirty: ${firstFew(shown, limit)}`;
}

function fittedDirtyLine(state: GitState): string {
  for (let limit = DIRTY_PATHS; limit > 0; limit--) {
    const line = dirtyLine(state, limit);
    if (fitsTokens(line, SHARE.dirty)) return line;
  }
  return "";
}

function checkpointLine(checkpoint: CurrentCheckpoint): string {
  const age = `${counted(checkpoint.age, "commit")} ago`;
  return `checkpoint (${age}${checkpoint.author === "agent" ? ", by an agent" : ""}): ${checkpointText(checkpoint)}`;
}

const lessonLine = (lesson: Lesson, shorten = (label: string) => label): string =>
  `${shorten(lessonLabel(lesson))}: ${lesson.text}`;

/** Those about the files at hand, then about dirty files, then the rest; within each, the last approved first. */
function rankLessons(lessons: Lesson[], atHand: readonly string[], { dirty }: GitState): Lesson[] {
  const rank = (lesson: Lesson) =>
    atHand.some((path) => isAbout(lesson, path)) ? 0 : dirty.some(({ path }) => isAbout(lesson, path)) ? 1 : 2;
  return lessons
    .map((lesson) => ({ lesson, rank: rank(lesson) }))
    .sort((a, b) => a.rank - b.rank || (b.lesson.approval ?? 0) - (a.lesson.approval ?? 0))
    .map(({ lesson }) => lesson);
}
