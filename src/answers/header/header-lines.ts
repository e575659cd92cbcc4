import { sortedBy } from "../../base/core/collections.js";
import { covers } from "../../base/core/globs.js";
import { isPattern } from "../../base/core/paths.js";
import { clip, counted, firstFew, lines, oneLine, shortCommit, showPath } from "../../base/core/text.js";
import { bearsOn, tellingStems } from "../../base/words/stems.js";
import type { GitState, Synced } from "../../index/sync/mirror.js";
import type { CurrentCheckpoint } from "../../memory/entries/checkpoints/checkpoints.js";
import { checkpointOrigin, checkpointText, lessonLabel } from "../../memory/entries/describe.js";
import { countLessons, freshReverts, lessonsInForce } from "../../memory/entries/lessons/lessons.js";
import { marked } from "../../memory/entries/ties/ties.js";
import type { Checkpoint, Lesson, Memory } from "../../memory/entries/types.js";

export const DIRTY_PATHS = 5;

export function stateLine(state: GitState, incomplete: Synced["incomplete"], showBranch = oneLine): string {
  const { branch, head, dirty, unfinished, pin, unobeyed } = state;
  const name = branch === null ? "detached HEAD" : showBranch(branch);
  const conflicts = dirty.filter(({ change }) => change === "U").length;
  return [
    head === null ? `[synap] ${name} · no commits yet` : `[synap] ${name} @ ${shortCommit(head)}`,
    // Edits in a folder that is kept out are not counted.
    dirty.length === 0 ? unobeyed.length === 0 && "clean" : `${dirty.length} dirty`,
    unobeyed[0] && `${clip(showPath(unobeyed[0].path), 80)} cannot be obeyed, so its folder is not indexed`,
    unfinished && `${unfinished.command} in progress${unfinished.branch ? ` on ${showBranch(unfinished.branch)}` : ""}`,
    conflicts > 0 && `${conflicts} conflicted`,
    pin && `rollback: pinned to ${shortCommit(pin)}, so code shown is not what is on disk`,
    incomplete && `index incomplete: ${incomplete.done} of ${incomplete.total} files`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function dirtyLine({ dirty }: GitState, limit = DIRTY_PATHS): string {
  // Conflicts are what an agent most needs to know of, and untracked files least.
  const rank = (change: string) => (change === "U" ? 0 : change === "?" ? 2 : 1);
  const files = sortedBy(dirty, ({ change }) => [rank(change)]);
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

/** A revert is named by its commit alone, since nobody has approved its words. */
export function pendingLines(memory: Memory): string {
  const { pending } = countLessons(memory);
  const notes = memory.store.all("note").filter(({ status }) => status === "pending").length;
  const reverts = freshReverts(memory).map(({ revert }) => shortCommit(revert ?? ""));
  return lines(
    reverts.length > 0 && `new ${reverts.length > 1 ? "reverts" : "revert"}: ${firstFew(reverts.reverse(), 2)}`,
    pending > 0 && `${counted(pending, "lesson awaits", "lessons await")} the user's review`,
    notes > 0 && `${counted(notes, "note awaits", "notes await")} the user's review`,
  );
}

/**
 * Those about the files at hand, then about dirty files, then about the checkpoint's files or words, then the rest.
 * Within each, one about the very file comes before one about its folder, and then the last approved comes first.
 */
export function rankLessons(memory: Memory, atHand: readonly string[], { dirty }: GitState, work: Checkpoint | null) {
  const lessons = lessonsInForce(memory);
  const groups = [atHand, dirty.map(({ path }) => path), work?.dirty ?? []].map(distancesTo);
  const stems = new Set(work && lessons.length > 1 ? tellingStems(checkpointText(work)) : []);
  const rank = ({ paths, text }: Lesson): [group: number, distance: number] => {
    for (const [group, distances] of groups.entries()) {
      const distance = Math.min(...paths.map((path) => distanceOf(path, distances)));
      if (Number.isFinite(distance)) return [group, distance];
    }
    // With no path a lesson holds everywhere, while one about other files does not apply yet.
    return [groups.length + Number(stems.size === 0 || !bearsOn(text, stems)), Number(paths.length > 0)];
  };
  const ranked = sortedBy(lessons, (lesson) => [...rank(lesson), -(lesson.approval ?? 0)]);
  return marked(memory, ranked);
}

/** A pattern is as near as the folder of the nearest file that it matches. */
function distanceOf(place: string, distances: ReadonlyMap<string, number>): number {
  const matched = isPattern(place) ? [...distances].find(([path]) => covers(place, path)) : undefined;
  return distances.get(place) ?? (matched ? matched[1] + 1 : Number.POSITIVE_INFINITY);
}

/** For some files and each folder above them, how far it is from them. Of two files, the one given first is nearer. */
function distancesTo(files: readonly string[]): Map<string, number> {
  const distances = new Map<string, number>();
  for (const [at, file] of files.entries()) {
    const parts = file.split("/");
    for (let up = 0; up < parts.length; up++) {
      const path = parts.slice(0, parts.length - up).join("/");
      distances.set(path, Math.min(distances.get(path) ?? Number.POSITIVE_INFINITY, up + at / files.length));
    }
  }
  return distances;
}
