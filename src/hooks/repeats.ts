import { groupBy } from "../core/collections.js";
import { counted, firstFew, showPath } from "../core/text.js";
import { warningOf, warningText } from "../memory/describe-reverts.js";
import { Edit } from "../reverts/edit.js";
import { repeatsOf } from "../reverts/guard.js";
import { bareLines, pairAlike } from "../review/likeness.js";
import type { EditedFile } from "./edited-file.js";
import type { Turn } from "./turn.js";

const ROOM = 1500;
/** As in Git, half of a file has to stay for it to count as moved. */
const LEAST_LIKENESS = 0.5;

/** Tells of the reverted changes that these files now make again, all their uncommitted edits taken together. */
export async function tellRepeats(turn: Turn, head: string | null, files: readonly EditedFile[]): Promise<void> {
  const { workspace, push } = turn;
  const reverts = await workspace.reverts(head);
  if (reverts.isBehind)
    workspace.location.log.write("hook", "checked the edit without the latest reverts, which are being mined");
  if (!reverts.all.some(({ attempts }) => attempts.length > 0)) return;
  const repeats = await repeatsOf(reverts, await editsOf(turn, files), head);
  if (repeats.length === 0) return;

  const { memory } = await workspace.glance();
  const lines = [...groupBy(repeats, ({ revert }) => revert)].flatMap(([{ commit }, [first, ...others]]) => {
    if (!first) return [];
    const paths = [first, ...others].map(({ path }) => showPath(path));
    return {
      subject: `repeat ${commit}`,
      text: `${firstFew(paths, 2)} ${warningText(warningOf(memory, first))}`,
      gist: "",
    };
  });
  push.add({
    title: "This was tried here before, and reverted. Check that the cause is gone, or tell the user:",
    lines,
    room: ROOM,
    more: (count) => count > 0 && `+${counted(count, "more revert")}: use synap_review`,
  });
}

async function editsOf({ workspace }: Turn, edited: readonly EditedFile[]): Promise<Edit[]> {
  const { facts } = await workspace.stored();
  const known = edited.flatMap(({ path, language, committed, text }) => {
    const stored = committed === undefined ? undefined : facts.find({ blob: committed, language });
    return text !== undefined && stored?.skipped === null ? new Edit(path, facts.text(stored.id), text ?? "") : [];
  });
  const rest = edited.filter(({ path, text }) => text !== undefined && !known.some((edit) => edit.path === path));
  if (rest.length === 0) return known;

  // A file that HEAD lacks may have been moved here, and one that it has may not be indexed yet.
  const { files, state } = await workspace.glance().then((it) => ({ ...it, files: it.memory.files }));
  const wanted = rest.filter(({ path }) => !files.isLeftOut(path) && state.dirty.some((it) => it.path === path));
  await files.load(wanted.flatMap(({ path, committed }) => (committed === undefined ? [] : { path, blob: committed })));
  const version = (path: string) => ({ path, text: files.read(path, files.committedAt(path) ?? "")?.text });
  const added = wanted.filter(({ committed }) => committed === undefined);
  const moves = pairAlike<{ path: string; text: string | null | undefined }>(
    files.removed().map(version),
    added,
    ({ text }) => bareLines(text ?? ""),
    LEAST_LIKENESS,
  );
  return [
    ...known,
    ...wanted.flatMap((file) => {
      const old = [...moves].find(([, to]) => to === file)?.[0] ?? version(file.path);
      const isUnread = old.text === undefined && file.committed !== undefined;
      return isUnread ? [] : new Edit(file.path, old.text ?? "", file.text ?? "", old.path);
    }),
  ];
}
