import { existsSync } from "node:fs";
import { join } from "node:path";
import { moreLessonsLine } from "../../answers/header/header-lines.js";
import { covers, folderOfPattern } from "../../base/core/globs.js";
import { isPattern } from "../../base/core/paths.js";
import { lessonsInForce } from "../../memory/entries/lessons/lessons.js";
import { lastMoves } from "../../memory/entries/ties/moves.js";
import { marked } from "../../memory/entries/ties/ties.js";
import type { Lesson } from "../../memory/entries/types.js";
import { lineOf } from "./briefing.js";
import type { Push } from "./push.js";
import type { Turn } from "./turn.js";

const ROOM = 1200;

/** Tells the lessons about some files that were read or edited. */
export async function tellLessons(turn: Turn, paths: readonly string[]): Promise<void> {
  const { workspace, push } = turn;
  const { repository } = workspace.location;
  const { memory: store } = await workspace.stored();
  const approved = store.all("lesson").filter(({ status }) => status === "approved");
  const isUntold = (lesson: Lesson) => push.isNew(lineOf(lesson));
  const moves = lastMoves(store, repository);
  // Many lessons share a place, so each is looked at once.
  const places = [...new Set(approved.flatMap((it) => it.paths))];
  const isHere = (place: string) => paths.some((path) => covers(place, path));
  const here = new Set(places.filter((place) => isHere(place) || isHere(moves.get(place) ?? place)));
  const about = approved.filter((it) => it.paths.some((place) => here.has(place)));
  tallyApplied(push, about);

  // A file that has gone since Synap last looked may have moved to one of these paths.
  const mayHaveMoved = (old: string) =>
    moves.get(old) !== null &&
    !existsSync(join(repository.root, folderOrFile(moves.get(old) ?? old))) &&
    approved.some((it) => it.paths.includes(old) && isUntold(it));
  // Nearly every read ends here, before Git has been asked for its state.
  if (!about.some(isUntold) && !places.some(mayHaveMoved)) return;
  const { memory } = await turn.glance();
  const lessons = lessonsInForce(memory).filter((it) => it.paths.some(isHere) && isUntold(it));
  const isExact = (lesson: Lesson) => Number(lesson.paths.some((path) => paths.includes(path)));
  lessons.sort((a, b) => isExact(b) - isExact(a) || (b.approval ?? 0) - (a.approval ?? 0));
  // The warning of a repeat has just given its lesson.
  for (const lesson of lessons) if (push.quotes(`Lesson ${lesson.id}: ${lesson.text}`)) push.pass(lineOf(lesson));
  push.add({ lines: marked(memory, lessons).map(lineOf), room: ROOM, more: moreLessonsLine });
}

const folderOrFile = (place: string): string => (isPattern(place) ? folderOfPattern(place) : place);

/** Once for each conversation. */
function tallyApplied(push: Push, lessons: readonly Lesson[]): void {
  const lineFor = ({ id }: Lesson) => ({ subject: `applied ${id}`, text: "" });
  const fresh = lessons.filter((it) => push.isNew(lineFor(it)));
  for (const lesson of fresh) push.pass(lineFor(lesson));
  push.tally("applied", fresh);
}
