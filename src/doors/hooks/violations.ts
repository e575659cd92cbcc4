import { lacking, keyOf as lineKey } from "../../answers/review/bans/added-lines.js";
import { type Violated, violatedLine, violatedOf } from "../../answers/review/bans/describe.js";
import { unmaskedIn } from "../../answers/review/bans/unmasked.js";
import { checksFile, type Violation, violationsIn } from "../../answers/review/bans/violations.js";
import { changedFiles, type FileChange } from "../../answers/review/change/files.js";
import { firstOfEach, groupBy } from "../../base/core/collections.js";
import { counted } from "../../base/core/text.js";
import type { View } from "../../base/core/view.js";
import type { Snapshot } from "../../engine/workspace/workspace.js";
import { hasCodeBan } from "../../memory/entries/lessons/bans.js";
import { holdsHere } from "../../memory/entries/lessons/merged.js";
import { located } from "../../memory/entries/ties/ties.js";
import type { Lesson } from "../../memory/entries/types.js";
import { hashOf } from "../../memory/reverts/tokens.js";
import { lineOf } from "./briefing.js";
import { type Debt, digestOf, type Held, type Offence } from "./conversation.js";
import { editsIn, MOST_EDITED } from "./debts.js";
import type { LineCatch } from "./push.js";
import { heldAt } from "./sighting.js";
import type { Turn } from "./turn.js";

const ROOM = 1500;
const MOST_PLACES = 6;
const MOST_LINES = 50;

const keyOf = ({ lesson, path }: Pick<Violation, "lesson" | "path">): string => `${lesson} ${path}`;

/** The lessons with a ban on any of these files. With none at all, Git is not asked for its state. */
export async function bansOn(turn: Turn, paths: readonly string[]): Promise<Lesson[]> {
  const banning = (await turn.workspace.stored()).memory.banning().filter(hasCodeBan);
  if (banning.length === 0) return [];
  const { memory } = await turn.glance();
  return banning
    .filter((it) => holdsHere(memory, it))
    .map((it) => located(memory, it))
    .filter((it) => paths.some((path) => checksFile(it, path)));
}

/** What the change from these versions to those on disk does against some lessons. */
async function violationsSince(snapshot: Snapshot, versions: Map<string, Held>, lessons: readonly Lesson[]) {
  const { view: after, variants, location } = snapshot;
  const { view: before, skipped } = await variants().restored(versions);
  const paths = [...versions.keys()].sort();
  const unread = new Set([...skipped, ...snapshot.skipped.flatMap(({ path }) => (versions.has(path) ? path : []))]);
  const files = changedFiles({ before, after, paths, unread });
  const change = { before, after, files, unread, unmasked: unmaskedIn(location.repository, after) };
  const found = violationsIn(change, lessons);
  const cut = found.violations.length > 0 ? await cutBefore(snapshot, before) : [];
  return { ...(cut.length > 0 ? violationsIn({ ...change, cut }, lessons) : found), files, before };
}

/** An agent moves code in two edits, so what has been taken out since the last commit is old code too. */
async function cutBefore({ state, files, variants }: Snapshot, before: View): Promise<string[]> {
  const paths = state.dirty.slice(0, MOST_EDITED).map(({ path }) => path);
  const { view } = await variants().restored(new Map(paths.map((path) => [path, files.committedAt(path) ?? null])));
  return paths.flatMap((path) => {
    const [committed, left] = [linesAt(view, path), linesAt(before, path)];
    return lacking(committed, left).map((line) => committed[line - 1] ?? "");
  });
}

const linesAt = (view: View, path: string): string[] => {
  const file = view.files.get(path);
  return file ? view.text(file).split("\n") : [];
};

const hashAt = (view: View, { path, line }: Violation): number => hashOf(lineKey(linesAt(view, path)[line - 1] ?? ""));

/** What is left of some offences. `edited` is the view before an edit, whose new lines are the conversation's too. */
async function leftOf(snapshot: Snapshot, offences: readonly Offence[], lessons: readonly Lesson[], edited?: View) {
  if (offences.length === 0) return [];
  // A file's earliest version comes last, and stands.
  const versions = offences.toReversed().flatMap(({ path, was = path, before }): [string, Held][] => [
    [path, null],
    [was, before],
  ]);
  const { violations } = await violationsSince(snapshot, new Map(versions), lessons);
  return violations.filter((it) => {
    const lines = offences.find(({ id }) => id === keyOf(it))?.lines;
    const isReworked = edited && !linesAt(edited, it.path).includes(linesAt(snapshot.view, it.path)[it.line - 1] ?? "");
    return lines && (lines.includes(hashAt(snapshot.view, it)) || isReworked);
  });
}

/** Checks the edits of some debts. Records what they mend, and what they violate, to be judged again at the end of the turn. */
async function judge(turn: Turn, debts: readonly Debt[], lessons: readonly Lesson[]) {
  const { conversation, push } = turn;
  const [look, snapshot] = [await turn.look(), await turn.snapshot()];
  const own = [...editsIn(debts)].filter(([path, [, after]]) => after === heldAt(look, path));
  const versions = new Map(own.map(([path, [before]]) => [path, before]));
  const { violations, caveats, files, before } = await violationsSince(snapshot, versions, lessons);
  const touched = [...conversation.known.offences.values()].filter(
    (it) => versions.has(it.path) && lessons.some(({ id }) => id === it.lesson),
  );
  const followed = touched.map((it) => followMove(turn, it, files));
  const open = new Map([...conversation.known.offences, ...followed.map((it) => [it.id, it] as const)]);
  const left = await leftOf(snapshot, followed, lessons, before);

  const offences = [...groupBy([...left, ...violations], keyOf)].flatMap(([id, all]) =>
    all.slice(0, 1).map(({ lesson, path }): Offence => {
      const old = files.find((it) => it.path === path)?.old;
      const start = open.get(id) ?? { id, lesson, path, before: old?.blob ?? null, was: old?.path };
      return { ...start, lines: all.slice(0, MOST_LINES).map((it) => hashAt(snapshot.view, it)) };
    }),
  );
  const ended = followed.filter(({ id }) => !offences.some((it) => it.id === id));
  // Somebody else may have taken its lines out before this edit, and a line that is only moved is not mended.
  const countIn = (view: View, { lines }: Offence) =>
    [...versions.keys()].flatMap((path) => linesAt(view, path)).filter((it) => lines.includes(hashOf(lineKey(it))))
      .length;
  const mended = ended.filter((it) => countIn(snapshot.view, it) < countIn(before, it));
  const lessonsOf = (some: readonly Offence[]) => some.map(({ lesson }) => ({ id: lesson }));
  if (offences.length > 0) push.record.offences = offences;
  close(turn, ended, mended);
  push.tally("mended", lessonsOf(mended));
  push.tally("fired", lessonsOf(offences.filter(({ id }) => !open.has(id))));
  return { violations, left, caveats, offences, touched };
}

/** An offence goes where an edit has moved its file. */
function followMove({ push }: Turn, offence: Offence, files: readonly FileChange[]): Offence {
  const { lesson, path: old, was = old } = offence;
  const { path = old } = files.find((it) => it.old?.path === old) ?? {};
  if (path === old) return offence;
  const id = keyOf({ lesson, path });
  push.follow(`violation ${offence.id}`, `violation ${id}`);
  push.record.mended = [...(push.record.mended ?? []), offence.id];
  return { ...offence, id, path, was };
}

function close({ push }: Turn, offences: readonly Offence[], mended: readonly Offence[] = []): void {
  for (const it of offences) push.end(`violation ${it.id}`, mended.includes(it) ? "mended" : "gone");
  if (offences.length > 0) push.record.mended = [...(push.record.mended ?? []), ...offences.map(({ id }) => id)];
}

function tell(
  turn: Turn,
  title: string,
  violations: readonly Violation[],
  lessons: readonly Lesson[],
  gist: string,
  stop?: LineCatch["stop"],
) {
  const violated = violatedOf(violations, lessons);
  const catchesOf = ({ id: lesson, text: what }: Violated): LineCatch[] =>
    firstOfEach(violations, keyOf).flatMap((it) =>
      it.lesson === lesson
        ? { kind: "violation", of: `violation ${keyOf(it)}`, what, paths: [it.path], lesson, stop }
        : [],
    );
  turn.push.add({
    title,
    lines: violated.map((it) => ({
      subject: `violated ${it.id}`,
      text: violatedLine(it, MOST_PLACES),
      gist,
      catches: catchesOf(it),
    })),
    room: ROOM,
    longestLine: ROOM / 2,
    isUrgent: true,
    more: (count) => count > 0 && `+${counted(count, "more lesson")}: use synap_review`,
  });
  for (const lesson of lessons)
    if (turn.push.quotes(`lesson ${lesson.id}: ${lesson.text}`)) turn.push.pass(lineOf(lesson));
}

/** Tells what some edits do against these lessons. */
export async function tellViolations(turn: Turn, debts: readonly Debt[], lessons: readonly Lesson[]): Promise<void> {
  const { violations, caveats } = await judge(turn, debts, lessons);
  const gist = JSON.stringify([...editsIn(debts)]) + debts.map(({ id }) => id);
  tell(turn, "This edit does what the user has forbidden here. Change it:", violations, lessons, gist);
  turn.push.add({ lines: caveats.map((text) => ({ subject: `unsure ${digestOf(text)}`, text })), room: ROOM });
}

/** At the end of a turn, gives the violations that the conversation has left as the reason to go on. Whether it gave any. */
export async function tellLeftViolations(turn: Turn): Promise<boolean> {
  const { conversation, push } = turn;
  const open = [...conversation.known.offences.values()];
  const edited = [...editsIn(turn.debts).keys()];
  const lessons = await bansOn(turn, [...open.map(({ path }) => path), ...edited.slice(0, MOST_EDITED)]);
  if (lessons.length === 0 || (await turn.look()).state.pin !== null) return false;
  turn.extend();
  const snapshot = await turn.snapshot();
  if (snapshot.incomplete) return false;

  const late = await judge(turn, edited.length > MOST_EDITED ? [] : turn.debts, lessons);
  const untouched = open.filter((it) => !late.touched.includes(it));
  const left = await leftOf(snapshot, untouched, lessons);
  // Somebody else has taken these out, so they do not count as mended.
  close(
    turn,
    untouched.filter(({ id }) => !left.some((it) => keyOf(it) === id)),
  );
  // One that is mended and then made again mostly has another earliest version.
  const stopKey = (it: Violation) =>
    `${keyOf(it)} ${[...open, ...late.offences].find(({ id }) => id === keyOf(it))?.before}`;
  const all = [...left, ...late.left, ...late.violations].filter((it) => !conversation.known.stopped.has(stopKey(it)));
  if (all.length === 0 || !push.stopFor(all.map(stopKey))) return false;
  const title = "The edits of this conversation do what the user has forbidden, and it is still there:";
  tell(turn, title, all, lessons, `left ${all.map(stopKey)}`, "sent back");
  return true;
}
