import { layoutOf } from "../../base/config/layout.js";
import { type Discard, discardsIn } from "../../memory/discards/guard.js";
import { AttemptStore } from "../../memory/discards/store.js";
import { type Warning, warningOf } from "../../memory/entries/lessons/describe-reverts.js";
import type { Lesson, Memory } from "../../memory/entries/types.js";
import { type Repeat, repeatsOf, type Versions } from "../../memory/reverts/guard.js";
import { type Lines, repeatLines } from "../../memory/reverts/repeat-lines.js";
import { TextStep } from "../../memory/reverts/text-step.js";
import type { Change } from "./change/change.js";

const versionsOf = ({ files, before, after }: Change): Versions[] =>
  files.map(({ path, old, now }) => ({
    path,
    was: old?.path,
    before: old ? before.view.text(old) : null,
    after: now ? after.view.text(now) : null,
  }));

/** The reverted changes that a change makes again. `base` is the commit that it starts from. */
export async function revertedIn(memory: Memory, change: Change, base: string | null, lessons: Lesson[]) {
  const reverts = change.files.length > 0 ? await memory.reverts() : undefined;
  const isBehind = reverts?.isBehind ?? false;
  const repeats = reverts && reverts.all.length > 0 ? await repeatsOf(reverts, versionsOf(change), base) : [];
  const reverted = repeats.map((it): PlacedWarning => ({ ...warningOf(memory, it, lessons), ...linesOf(it, change) }));
  return { reverted, isBehind };
}

/** A repeat in a file that is gone has no lines. */
export type PlacedWarning = Warning & Partial<Lines>;

function linesOf({ path, matches }: Repeat, { after }: Change): Lines | undefined {
  const [file, edit] = [after.view.files.get(path), matches[0]?.edit];
  const found =
    file &&
    edit &&
    repeatLines(
      edit,
      matches.map(({ trace }) => trace),
    );
  if (!found) return undefined;
  // No line follows what was taken from the end of a file.
  const last = after.view.text(file).replace(/\n$/, "").split("\n").length;
  return { line: Math.min(found.line, last), endLine: Math.min(found.endLine, last) };
}

/**
 * The discarded attempts that a change makes again. Only a hook can tell one that was written anew from one that never
 * left or came back from a stash. A patch is not in the worktree, so it is always anew.
 */
export async function discardedIn(memory: Memory, change: Change, isPatch: boolean): Promise<Discard[]> {
  const store = new AttemptStore(layoutOf(memory.repository.commonDir, null).attempts);
  const all = change.files.length > 0 ? store.recent() : [];
  if (!all.some(({ marks, isRepeated }) => marks && (isPatch || isRepeated))) return [];
  const reverts = await memory.reverts();
  const found = await discardsIn(memory.repository, store, {
    steps: versionsOf(change).map(({ path, was, before, after }) =>
      TextStep.between(path, before ?? "", after ?? "", was),
    ),
    dirty: memory.files.added(),
    pathsOf: (path) => reverts.pathsOf(path),
    counts: ({ isRepeated }, isUndone) => (isPatch || isRepeated === true) && isUndone(),
  });
  return found.map(({ discard }) => discard);
}
