import { isAncestor, mergeBase } from "../git/history.js";
import { changedPaths, changeMarks } from "../git/patch.js";
import { firstCommit, ownCommits } from "../git/reflog.js";
import { copyAmong } from "./landing.js";
import type { Lesson, Memory } from "./types.js";

/** Lets the lessons that were scoped to another branch hold on this one too, once it has taken in that branch's work. */
export async function followMerges(memory: Memory): Promise<void> {
  const { store, branch } = memory;
  if (branch === null) return;
  const waiting = () =>
    store
      .all("lesson")
      .filter(
        (it) => it.status === "approved" && ![branch, null].includes(it.branch) && !it.mergedInto?.includes(branch),
      );
  for (const other of new Set(waiting().flatMap((lesson) => lesson.branch ?? []))) {
    if (!(await hasTakenIn(memory, branch, other))) continue;
    await store.write("follows its merged branch", () =>
      waiting().flatMap((it): Lesson[] =>
        it.branch === other ? [{ ...it, mergedInto: [...(it.mergedInto ?? []), branch] }] : [],
      ),
    );
  }
}

async function hasTakenIn({ repository, head, tips }: Memory, branch: string, other: string): Promise<boolean> {
  const own = await ownCommits(repository, other);
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last || head === null) return false;
  // A branch that was made from the other only catches up with it.
  const start = await firstCommit(repository, branch);
  if (start && (await isAncestor(repository, first, start))) return false;
  const tip = tips.get(other) ?? last;
  if ((await isAncestor(repository, last, head)) || (await isAncestor(repository, tip, head))) return true;
  const base = await mergeBase(repository, tip, head);
  if (!base) return false;
  const changes = [await changeMarks(repository, last), await changeMarks(repository, base, tip)];
  return (
    (await copyAmong(repository, [head, `^${base}`], await changedPaths(repository, last), async () => changes)) !==
    undefined
  );
}
