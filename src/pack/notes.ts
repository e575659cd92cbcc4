import { bearsOn } from "../core/stems.js";
import { firstFew, shortCommit, showPath } from "../core/text.js";
import { decisionsInForce } from "../memory/decisions.js";
import { isAbout, lessonsInForce } from "../memory/lessons.js";
import type { Decision, Lesson, Memory } from "../memory/types.js";
import type { Task } from "../rank/task.js";
import type { PastCommit } from "../sync/history.js";

/** The lessons and decisions about some files, in their order, and then those that share the task's words. */
export async function notesOn(memory: Memory, paths: readonly string[], task: Task): Promise<(Lesson | Decision)[]> {
  const stems = new Set(task.terms.flatMap(({ stem, inTitle }) => (inTitle === 0.5 ? [] : stem)));
  const lessons = lessonsInForce(memory).sort((a, b) => (b.approval ?? 0) - (a.approval ?? 0));
  return [...lessons, ...(await decisionsInForce(memory))]
    .flatMap((note) => {
      const at = paths.findIndex((path) => isAbout(note, path));
      const isWorded = bearsOn(note.text, stems);
      return at >= 0 || isWorded ? { note, rank: (at >= 0 ? at : paths.length) - (isWorded ? paths.length : 0) } : [];
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ note }) => note);
}

/**
 * The reverts in some files' history that still stand, newest first. One whose lesson the user has judged is left to
 * that lesson.
 */
export function revertsOn({ store }: Memory, history: readonly PastCommit[], paths: readonly string[]): PastCommit[] {
  const judged = store.all("lesson").filter(({ status }) => status !== "pending" && status !== "expired");
  const reverts = history.filter(({ reverted }) => reverted);
  const undoes = (later: PastCommit, earlier: PastCommit) =>
    later.reverted?.some((oid) => earlier.commit.startsWith(oid));
  return reverts.filter(
    (revert) =>
      revert.paths.some((path) => paths.includes(path)) &&
      !/^(?:reapply\b|revert "revert\b)/i.test(revert.subject) &&
      !reverts.some((other) => undoes(other, revert) || undoes(revert, other)) &&
      !judged.some((lesson) => lesson.revert === revert.commit),
  );
}

export function revertLine({ commit, subject, paths }: PastCommit, atHand: readonly string[]): string {
  const touched = paths.filter((path) => atHand.includes(path)).map(showPath);
  return `earlier revert ${shortCommit(commit)} (${firstFew(touched, 2)}): ${subject}`;
}
