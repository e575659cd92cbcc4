import { shortened } from "../../../base/core/shorten.js";
import { clip, firstFew, shortCommit } from "../../../base/core/text.js";
import type { Repeat } from "../../reverts/guard.js";
import type { Original, Revert } from "../../reverts/types.js";
import type { Memory } from "../types.js";
import { lessonsInForce } from "./lessons.js";

export const STILL_MINING = "History is still being mined, so reverts may be missing. Ask again in a moment.";

export const EVIDENCE: Record<Revert["evidence"], string> = {
  trailer: "the line that `git revert` writes",
  commit: "the commit that it names",
  title: "the title that it names",
  "pull-request": "the pull request that it names",
  tree: "the earlier tree that it restores",
  inverse: "its lines, which undo a commit",
  partial: "its lines, which undo part of a commit",
  subject: "its subject",
};

const originalsText = (originals: readonly Pick<Original, "commit" | "subject">[], length = 80): string =>
  firstFew(
    originals.map(
      ({ commit, subject }) =>
        `${shortCommit(commit)} ${subject === null ? "(not in this clone)" : `"${clip(subject, length)}"`}`,
    ),
    2,
  );

/** A revert's subject and what it undid, each said once. */
export function revertText({ subject, isStock, originals, isPartial, reason }: Revert): string {
  const undid = originals.length > 0 && `${isPartial ? "undid part of" : "undid"} ${originalsText(originals)}`;
  return [!isStock && subject, undid, reason && !subject.includes(reason) && `because: ${reason}`]
    .filter(Boolean)
    .join(" · ");
}

/** A reverted change that a file makes again. */
export interface Warning {
  revert: string;
  path: string;
  /** The commits that made the change before. */
  reverted: string[];
  originals: Pick<Original, "commit" | "subject">[];
  /** The revert's own, if it says more than what it reverts. */
  subject: string | null;
  reason: string | null;
  /** The approved lesson that the reason comes from. Otherwise it is from the revert's message. */
  lesson: string | null;
}

export function warningOf(
  memory: Memory,
  { revert, path, originals }: Repeat,
  lessons = lessonsInForce(memory),
): Warning {
  const lesson = lessons.find((it) => it.revert === revert.commit);
  // An approved draft that nobody added to has no reason in it.
  const isTelling = lesson && (lesson.reason || !lesson.text.startsWith("Tried and reverted"));
  return {
    revert: revert.commit,
    path,
    reverted: originals.map(({ commit }) => commit),
    originals: originals.map(({ commit, subject }) => ({ commit, subject })),
    subject: revert.isStock ? null : revert.subject,
    reason: isTelling ? lesson.text : revert.reason,
    lesson: isTelling ? lesson.id : null,
  };
}

export function warningText({ revert, originals, subject, reason, lesson }: Warning): string {
  const what = originals.length > 0 ? `${originalsText(originals, 60)}, which was` : "what was";
  const told = lesson && reason && shortened(lesson, `Lesson ${lesson}`, reason, ({ length }) => length <= 260);
  const why = told || (reason === null ? "No reason was recorded." : `The revert says: ${clip(reason, 240)}`);
  return `repeats ${what} reverted in ${shortCommit(revert)}${subject === null ? "" : ` "${clip(subject, 80)}"`}. ${why}`;
}
