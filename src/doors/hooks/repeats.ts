import { groupBy } from "../../base/core/collections.js";
import { counted, firstFew, showPath } from "../../base/core/text.js";
import type { Look } from "../../engine/workspace/workspace.js";
import { fileLanguage } from "../../index/sync/file-language.js";
import { warningOf, warningText } from "../../memory/entries/lessons/describe-reverts.js";
import { type Repeat, repeatsOf, type Versions } from "../../memory/reverts/guard.js";
import { editsIn } from "./debts.js";
import { readEdited } from "./edited-file.js";
import type { LineCatch } from "./push.js";
import { heldAt } from "./sighting.js";
import type { Turn } from "./turn.js";

const ROOM = 1500;
const MOST_REMOVED = 20;

/**
 * Tells of the reverted changes that these files now make again, all their uncommitted edits taken together. False if
 * the latest reverts are still being mined.
 */
export async function tellRepeats(turn: Turn, paths: readonly string[]): Promise<boolean> {
  const { head } = (await turn.look()).state;
  const reverts = await turn.workspace.reverts(head);
  const mayRepeat = reverts.all.some(({ attempts }) => attempts.length > 0);
  const repeats = mayRepeat ? await repeatsOf(reverts, await versionsOf(turn, paths), head) : [];
  if (repeats.length > 0) await warnOf(turn, repeats);
  const standing = repeats.map(({ revert }) => subjectOf(revert));
  await endRepeats(turn, "repeat", standing, async (subject, versions) =>
    (await repeatsOf(reverts, versions, head)).some(({ revert }) => subjectOf(revert) === subject),
  );
  return !reverts.isBehind;
}

const subjectOf = ({ commit }: Pick<Repeat["revert"], "commit">): string => `repeat ${commit}`;

/** Every conversation that edits the file hears of a repeat in it, and that is still one catch. */
export const scopeOf = ({ workspace }: Turn, { files }: Look, path: string): string =>
  `${workspace.location.repository.root} ${files.committedAt(path)}`;

/**
 * Notes the repeats of a kind that the conversation was told of, and that its latest edits took out. `standing` are
 * known to be there still. One that is committed is no longer seen, and so never counts as mended.
 */
export async function endRepeats(
  turn: Turn,
  kind: "repeat" | "discard",
  standing: readonly string[],
  isIn: (subject: string, versions: readonly Versions[]) => boolean | Promise<boolean>,
): Promise<void> {
  const look = await turn.look();
  const edits = new Map([...editsIn(turn.debts)].filter(([path, [, after]]) => after === heldAt(look, path)));
  for (const [subject, { paths }] of turn.conversation.known.catches) {
    const isEdited = paths.some((path) => edits.has(path));
    if (!subject.startsWith(kind) || !isEdited || standing.includes(subject) || !turn.hasTime()) continue;
    const now = await versionsOf(turn, [...new Set([...paths, ...edits.keys()])]);
    if (await isIn(subject, now)) continue;
    const { files } = look;
    const textOf = (path: string, blob: string | null | undefined) =>
      blob ? (files.read(path, blob)?.text ?? null) : null;
    const untouched = now.filter(({ path }) => !edits.has(path));
    const edited = [...edits].map(([path, [was]]) => ({
      path,
      before: textOf(path, files.committedAt(path)),
      after: textOf(path, was),
    }));
    if (await isIn(subject, [...untouched, ...edited])) turn.push.end(subject, "mended");
  }
}

async function warnOf(turn: Turn, repeats: readonly Repeat[]): Promise<void> {
  const [{ memory }, look] = [await turn.glance(), await turn.look()];
  const lines = [...groupBy(repeats, ({ revert }) => revert)].flatMap(([revert, [first, ...others]]) => {
    if (!first) return [];
    const [subject, paths] = [subjectOf(revert), [first, ...others].map(({ path }) => path)];
    const text = `${firstFew(paths.map(showPath), 2)} ${warningText(warningOf(memory, first))}`;
    const caught: LineCatch = {
      kind: "repeat",
      of: subject,
      what: text,
      paths,
      scope: scopeOf(turn, look, first.path),
    };
    return { subject, text, gist: "", catches: [caught] };
  });
  turn.push.add({
    title: "This was tried here before, and reverted. Check that the cause is gone, or tell the user:",
    lines,
    room: ROOM,
    isUrgent: true,
    more: (count) => count > 0 && `+${counted(count, "more revert")}: use synap_review`,
  });
}

async function versionsOf(turn: Turn, paths: readonly string[]): Promise<Versions[]> {
  const { facts } = await turn.workspace.stored();
  const { files, state } = await turn.look();
  const readable = paths.flatMap((path) => {
    const after = readEdited(turn.workspace.location.repository, path);
    return after === undefined ? [] : { path, language: fileLanguage(path), committed: files.committedAt(path), after };
  });
  const known = readable.flatMap((file) => {
    const stored = file.committed === undefined ? undefined : facts.find({ ...file, blob: file.committed });
    return stored?.skipped === null ? { ...file, before: facts.text(stored.id) } : [];
  });
  if (known.length === readable.length) return known;

  // A file that HEAD lacks may have been moved here, and one that it has may not be indexed yet.
  const own = readable.filter(({ path }) => !files.isLeftOut(path) && state.dirty.some((it) => it.path === path));
  await files.load(own.flatMap(({ path, committed }) => (committed === undefined ? [] : { path, blob: committed })));
  const removed = files.removed().flatMap((path) => (own.some((it) => it.path === path) ? [] : { path, after: null }));
  return [...own, ...removed.slice(0, MOST_REMOVED)].flatMap(({ path, after }) => {
    const blob = files.committedAt(path);
    const before = blob === undefined ? null : files.read(path, blob)?.text;
    return before === undefined ? [] : { path, before, after };
  });
}
