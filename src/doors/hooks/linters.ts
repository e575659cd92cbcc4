import { posix } from "node:path";
import { groupBy, sortedBy } from "../../base/core/collections.js";
import { explain } from "../../base/core/errors.js";
import { counted, firstFew, showPath } from "../../base/core/text.js";
import type { Finding } from "../../base/linters/findings.js";
import type { Failure } from "../../base/linters/run.js";
import { type Linter, lintsFile } from "../../base/linters/settings.js";
import { lintersFor } from "../../engine/workspace/linters.js";
import { isMarkedGenerated } from "../../index/sync/skips.js";
import { type Debt, digestOf } from "./conversation.js";
import { editsIn, fewPaths, namedIn } from "./debts.js";
import { readEdited } from "./edited-file.js";
import { findingsOfEdit, type LintedEdit } from "./linted.js";
import type { Linting } from "./request.js";
import { heldAt } from "./sighting.js";
import type { Turn } from "./turn.js";

const ROOM = 1200;
/** Each is a process, and they run side by side. */
const MOST_FILES = 6;
const MOST_LINES = 6;
/** A linter that always hangs must not hold up every edit. */
const MOST_LATE = 3;

type Outcome = LintedEdit & { found: Finding[] | Failure };

/**
 * Runs the user's linters on some edits, and gives what adds their news to the push. So they can run beside Synap's own
 * check, and still come after it. It never fails, since that would cost the rest of the push.
 */
export async function startLinters(turn: Turn, debts: readonly Debt[], linting: Linting): Promise<() => void> {
  const { repository, log } = turn.workspace.location;
  try {
    const linters = (await lintersFor(linting.settings, repository)).filter((it) => timesLate(turn, it) < MOST_LATE);
    const each = await Promise.all(linters.map((linter) => outcomesOf(turn, debts, linter, linting)));
    return () => {
      for (const [at, linter] of linters.entries()) tell(turn, debts, linter, each[at] ?? []);
    };
  } catch (error) {
    log.failure(error);
    const text = `The user's linters did not run, so tell them this: ${explain(error).message}`;
    return () => turn.push.add({ lines: [{ subject: "linters", text }], room: ROOM });
  }
}

async function outcomesOf(turn: Turn, debts: readonly Debt[], linter: Linter, { env }: Linting): Promise<Outcome[]> {
  const edits = await editsFor(turn, debts, linter);
  if (edits.length === 0) return [];
  turn.extend();
  const until = Math.min(Date.now() + linter.seconds * 1000, turn.lastsUntil);
  const tooMany = { failure: `runs on only ${MOST_FILES} files at once` };
  return Promise.all(
    edits.map(async (edit, at) => ({
      ...edit,
      found: at < MOST_FILES ? await findingsOfEdit(turn, edit, { env, until }) : tooMany,
    })),
  );
}

/** Those that a tool named come first. A file that only moved is no edit. */
async function editsFor(turn: Turn, debts: readonly Debt[], linter: Linter): Promise<LintedEdit[]> {
  const look = await turn.look();
  const [edits, named] = [[...editsIn(debts)], namedIn(debts)];
  const gone = edits.flatMap(([path, [blob, after]]) => (blob && after === null ? { path, blob } : []));
  return sortedBy(edits, ([path]) => [!named.includes(path)]).flatMap(([path, [before, after]]) => {
    if (!after || after !== heldAt(look, path) || !lintsFile(linter, path) || look.files.isLeftOut(path)) return [];
    const text = readEdited(turn.workspace.location.repository, path);
    if (typeof text !== "string" || isMarkedGenerated(text)) return [];
    // A linter finds little in a file that does not parse, so the last version that did counts too.
    const [sound, unparsed] = turn.conversation.known.unparsed.get(path) ?? [];
    const earlier = before
      ? [before, ...(sound && unparsed === before ? [sound] : [])].map((blob) => ({ path, blob }))
      : gone.filter((it) => it.blob === after || gone.length === 1 || posix.basename(it.path) === posix.basename(path));
    return earlier.some(({ blob }) => blob === after) ? [] : { linter, path, after, earlier };
  });
}

/** It changes with the linter's settings, so that mending those gives it a new start. */
const subjectOf = (linter: Linter): string => `linter ${digestOf(JSON.stringify(linter))}`;

const timesLate = ({ conversation }: Turn, linter: Linter): number =>
  Number(conversation.known.told.get(`${subjectOf(linter)} late`) ?? 0);

function tell(turn: Turn, debts: readonly Debt[], linter: Linter, outcomes: readonly Outcome[]): void {
  const { push, workspace } = turn;
  const [{ name }, subject] = [linter, subjectOf(linter)];
  const lines = outcomes.flatMap(({ path, found }) =>
    [...groupBy("failure" in found ? [] : found, ({ message }) => message)].map(([message, same]) => ({
      subject: `${subject} ${digestOf(path + message)}`,
      text: `${showPath(path)}:${firstFew([...new Set(same.map(({ line }) => `${line}`))], MOST_LINES)}  ${message}`,
      // A check that is tried again is no news, and a finding that is made again is.
      gist: debts.find(({ edited }) => edited?.includes(path))?.id ?? "",
    })),
  );
  const more = (count: number) => count > 0 && `+${counted(count, "more finding")}: run ${name}`;
  push.add({ title: `The user's linter ${name} has new findings:`, lines, room: ROOM, isUrgent: true, more });

  const failed = outcomes.flatMap(({ path, found }) => ("failure" in found ? { path, ...found } : []));
  const late = failed.some(({ isLate }) => isLate) ? timesLate(turn, linter) + 1 : 0;
  if (outcomes.length > 0 && late !== timesLate(turn, linter)) push.record.told[`${subject} late`] = `${late}`;
  // One that has worked since is news when it fails again.
  const failing = (at: number) => `${subject} failed ${at}`;
  if (outcomes.length > 0 && failed.length === 0 && turn.conversation.known.told.get(failing(0)))
    push.record.told[failing(0)] = "";
  for (const [at, [failure, same]] of [...groupBy(failed, (it) => it.failure)].entries()) {
    const text = `The edit of ${fewPaths(same.map(({ path }) => path))} was not linted: ${name} ${failure}.`;
    const isLast = late >= MOST_LATE && same.some(({ isLate }) => isLate);
    workspace.location.log.write("hook", text);
    const line = isLast ? `${text} That was ${MOST_LATE} times in a row, so it now rests.` : text;
    push.add({ lines: [{ subject: failing(at), text: line }], room: ROOM });
  }
}
