import { bearsOn, tellingStems } from "../core/stems.js";
import { clip, counted, firstFew, oneLine, shortCommit, showPath } from "../core/text.js";
import type { CurrentCheckpoint } from "../memory/checkpoints.js";
import { checkpointOrigin, checkpointText, lessonLabel } from "../memory/describe.js";
import { isAbout } from "../memory/lessons.js";
import type { Checkpoint, Lesson } from "../memory/types.js";
import type { GitState, Synced } from "../sync/mirror.js";

export const DIRTY_PATHS = 5;

export function stateLine(state: GitState, incomplete: Synced["incomplete"], showBranch = oneLine): string {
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

export function dirtyLine({ dirty }: GitState, limit = DIRTY_PATHS): string {
  // Conflicts are what an agent most needs to know of, and untracked files least.
  const rank = (change: string) => (change === "U" ? 0 : change === "?" ? 2 : 1);
  const files = dirty.toSorted((a, b) => rank(a.change) - rank(b.change));
  const shown = files.map(({ change, path }, at) => (at < limit ? `${change} ${clip(showPath(path), 200)}` : ""));
  return files.length === 0 ? "" : `dirty: ${firstFew(shown, limit)}`;
}

export function checkpointLine(checkpoint: CurrentCheckpoint): string {
  const age = `${counted(checkpoint.age, "commit")} ago`;
  const origin = checkpointOrigin(checkpoint);
  return `checkpoint (${age}${origin ? `, ${origin}` : ""}): ${checkpointText(checkpoint)}`;
}

export const lessonLine = (lesson: Lesson, shorten = (label: string) => label): string =>
  `${shorten(lessonLabel(lesson))}: ${lesson.text}`;

export const moreLessonsLine = (count: number): string | false =>
  count > 0 && `+${counted(count, "more lesson")}: use synap_recall`;

export const pendingLine = (count: number): string | false =>
  count > 0 && `${counted(count, "lesson awaits", "lessons await")} the user's review`;

/**
 * Those about the files at hand, then about dirty files, then about the checkpoint's files or words, then the rest;
 * within each, the last approved first.
 */
export function rankLessons(
  lessons: Lesson[],
  atHand: readonly string[],
  { dirty }: GitState,
  work: Checkpoint | null,
) {
  const groups = [atHand, dirty.map(({ path }) => path), work?.dirty ?? []];
  const stems = new Set(work && lessons.length > 1 ? tellingStems(checkpointText(work)) : []);
  const rank = (lesson: Lesson) => {
    const group = groups.findIndex((paths) => paths.some((path) => isAbout(lesson, path)));
    return group >= 0 ? group : groups.length + Number(stems.size === 0 || !bearsOn(lesson.text, stems));
  };
  return lessons
    .map((lesson) => ({ lesson, rank: rank(lesson) }))
    .sort((a, b) => a.rank - b.rank || (b.lesson.approval ?? 0) - (a.lesson.approval ?? 0))
    .map(({ lesson }) => lesson);
}
