import { explain } from "../../base/core/errors.js";
import { isBusy } from "../../base/db/database.js";
import { catchUpLater } from "../../engine/workspace/background.js";
import type { Debt } from "./conversation.js";
import { editedIn, editsIn, fewPaths, MOST_EDITED, namedIn, tellUnchecked, WILL_RETRY } from "./debts.js";
import { tellDiscards } from "./discards.js";
import { isJudged } from "./edited-file.js";
import { tellGenerated } from "./generated.js";
import { tellRepeats } from "./repeats.js";
import { heldAt } from "./sighting.js";
import { PINNED, type Turn } from "./turn.js";
import { bansOn, tellViolations } from "./violations.js";

/** A check that always takes too long must not make every later event late. */
const MOST_RETRIES = 2;

/**
 * Checks the edit of this event, and those that earlier events left unchecked. Each is either checked or said not to be.
 * One that may yet be checked stays owed.
 */
export async function checkEdits(turn: Turn, ownId: string): Promise<void> {
  const { workspace, conversation, push } = turn;
  const { log } = workspace.location;
  let debts = turn.debts.filter(({ edited }) => edited?.length);
  const isEarlier = ({ id }: Debt) => id !== ownId;
  const leave = (left: readonly Debt[], why: string, advice?: string) => {
    if (left.length > 0) log.write("hook", `did not check the edit of ${fewPaths(editedIn(left))}: ${why}`);
    tellUnchecked(push, left, why, advice);
    debts = debts.filter((debt) => !left.includes(debt));
    if (advice !== WILL_RETRY) push.settle(left);
  };

  if (debts.some(isEarlier)) {
    if (conversation.known.failedRetries >= MOST_RETRIES) leave(debts.filter(isEarlier), "it takes too long");
    else conversation.record({ retry: "begun" });
    push.record.retry = "ended";
  }
  const look = await turn.look();
  const edits = editsIn(debts);
  const isPast = (path: string) => {
    const [before, after] = edits.get(path) ?? [];
    // With no sighting from before it, an edit is compared with HEAD's version, and so may seem to change nothing.
    return after !== heldAt(look, path) || (before === after && after === look.files.committedAt(path));
  };
  const past = debts.filter((debt) => isEarlier(debt) && debt.edited?.every(isPast));
  leave(past, "it has been committed or undone since", "Use synap_review with a `base`.");
  if (editedIn(debts).length > MOST_EDITED) leave(debts, `more than ${MOST_EDITED} files were edited`);
  if (debts.length === 0) return;

  const isLate = debts.some(isEarlier);
  const linted = turn.linting && (await import("./linters.js")).startLinters(turn, debts, turn.linting);
  const why = await check(turn, debts, isLate).catch((error: unknown) => {
    if (isBusy(error)) return "the index is locked";
    log.failure(error);
    return explain(error).message;
  });
  (await linted)?.();
  if (why !== undefined)
    return leave(debts, why, why === PINNED ? "The user can end that with `synap rollback --off`." : WILL_RETRY);
  if (isLate) log.write("hook", `checked the edit of ${fewPaths(editedIn(debts.filter(isEarlier)))} late`);
  push.settle(debts);
}

/** Tells of what an edit has broken or violated, and of the attempts that it repeats. Gives why it could not. */
async function check(turn: Turn, debts: readonly Debt[], isLate: boolean): Promise<string | undefined> {
  const paths = editedIn(debts);
  const checkCode = async () => {
    const lessons = await bansOn(turn, paths);
    if (!paths.some(isJudged) && lessons.length === 0) return undefined;
    // A pinned view knows nothing of the callers that are on disk.
    if ((await turn.look()).state.pin !== null) return PINNED;
    turn.extend();
    const { incomplete, location } = await turn.snapshot();
    if (incomplete) {
      catchUpLater(location);
      return "the index is too far behind";
    }
    if (paths.some(isJudged)) await (await import("./breaks.js")).tellBreaks(turn, debts, isLate);
    if (lessons.length > 0) await tellViolations(turn, debts, lessons);
    await tellDiscards(turn, debts);
    return undefined;
  };

  await tellGenerated(turn, namedIn(debts));
  const why = await checkCode();
  const hasAllReverts = await tellRepeats(turn, paths);
  return why ?? (hasAllReverts ? undefined : "the history is still being searched for reverts");
}
