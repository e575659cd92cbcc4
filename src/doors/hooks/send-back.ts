import { problemLine, problemsOf } from "../../answers/review/problems.js";
import { testCommandsFor } from "../../answers/review/tests/of-change.js";
import { catchOf, changeFrom, distinctSites, findingOf, judgeEdits, stillBroken } from "./breakages.js";
import { leftLine, MOST_PLACES, moreProblems } from "./breaks.js";
import { editedIn, editsIn, MOST_EDITED } from "./debts.js";
import type { Turn } from "./turn.js";
import { tellLeftViolations } from "./violations.js";

const ROOM = 3000;
const COMMANDS_ROOM = 1500;

const ADVICE = "Fix them, or tell the user why they stay.";

/** At the end of a turn, gives the reason to go on: the violations and the sure breaks that the conversation has left. */
export async function sendBack(turn: Turn, ownId: string): Promise<void> {
  const { push } = turn;
  const hasViolations = await tellLeftViolations(turn);
  await tellLeftBreaks(turn, ownId);
  if (hasViolations && !push.quotes(ADVICE))
    push.add({ lines: [{ subject: "sent back", text: ADVICE, gist: ownId }], room: ROOM, isUrgent: true });
}

async function tellLeftBreaks(turn: Turn, ownId: string): Promise<void> {
  const { conversation, push } = turn;
  const { breakages, stopped } = conversation.known;
  const untold = breakages.filter(({ found }) => found.some((it) => !stopped.has(findingOf(it))));
  if (untold.length + editedIn(turn.debts).length === 0 || (await turn.look()).state.pin !== null) return;
  turn.extend();
  if ((await turn.snapshot()).incomplete) return;
  const unchecked = await judgeEdits(turn, editedIn(turn.debts).length > MOST_EDITED ? [] : turn.debts);
  const earlier = await stillBroken(turn, untold, unchecked.latest);
  unchecked.keep(unchecked.broken);
  // Those of earlier events stay owed, for what else there is to say of them.
  push.settle(turn.debts.filter(({ id }) => id === ownId));
  const all = distinctSites([...unchecked.broken, ...earlier]);
  const sites = all.filter((site) => !stopped.has(findingOf(site)));
  if (sites.length === 0 || !push.stopFor(sites.map(findingOf))) return;

  const lines = problemsOf(sites).map((it) => ({
    subject: `sent back ${it.id} ${it.text}`,
    text: problemLine(it, MOST_PLACES),
    catches: [catchOf(turn, it, sites, "sent back")],
  }));
  const title = "The edits of this conversation broke these places, and they are still broken:";
  push.add({ title, lines, room: ROOM, isUrgent: true, more: moreProblems });
  const text = `${ADVICE}${turn.hasTime() ? await testAdvice(turn) : ASK_REVIEW}`;
  const advice = { subject: "sent back", text, gist: sites.map(findingOf).join() };
  push.add({ lines: [advice], room: ROOM, longestLine: ROOM, isUrgent: true });
  push.pass(leftLine(all));
}

const ASK_REVIEW = " synap_review names the tests to run.";

async function testAdvice(turn: Turn): Promise<string> {
  const snapshot = await turn.snapshot();
  const unchecked = [...editsIn(turn.debts)].map(([path, [before]]) => [path, before] as const);
  // Each file's earliest version comes last, and stands.
  const earlier = turn.conversation.known.breakages.toReversed().flatMap(({ before }) => Object.entries(before));
  const change = await changeFrom(snapshot, new Map([...unchecked, ...earlier]));
  const commands = await testCommandsFor(change, snapshot.location.repository, snapshot.state.head);
  const text = commands.map(({ command }) => `\n${command}`).join("");
  // A command that is cut would run the wrong tests.
  return text.length > COMMANDS_ROOM ? ASK_REVIEW : text && ` Then run the tests:${text}`;
}
