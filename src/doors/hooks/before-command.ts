import { ruleText } from "../../answers/review/bans/describe.js";
import { bansOf, forbidsCommand, matchedInTime, tooSlowText } from "../../memory/entries/lessons/bans.js";
import { holdsHere } from "../../memory/entries/lessons/merged.js";
import type { Lesson } from "../../memory/entries/types.js";
import { commandsIn } from "./commands.js";
import type { LineCatch } from "./push.js";
import type { Turn } from "./turn.js";

const ROOM = 1500;

/** One command is one catch, however many lessons forbid it. The command itself is not kept. */
const refusalBy = (lesson: Lesson, errandId: string): LineCatch => ({
  kind: "command",
  of: `command ${errandId}`,
  what: ruleText(lesson),
  paths: [],
  lesson: lesson.id,
  stop: "refused",
});

/** Gives the reason to refuse a line of the shell. Unlike an edit it is refused every time, since the user has said so. */
export async function stopCommand(turn: Turn, errandId: string, line: string): Promise<void> {
  const { workspace, push } = turn;
  const { memory: store } = await workspace.stored();
  const banning = store.banning().filter((it) => bansOf(it, "command").length > 0);
  // Nearly every command ends here, or else before Git has been asked for its state.
  if (banning.length === 0) return;
  const commands = commandsIn(line);
  const verdicts = matchedInTime(banning, (it) => forbidsCommand(bansOf(it, "command"), commands));
  for (const { id } of banning.filter((_, at) => verdicts[at] === undefined))
    workspace.location.log.write("hook", tooSlowText(id));
  const matched = banning.filter((_, at) => verdicts[at]);
  const memory = matched.some(({ branch }) => branch !== null) && (await turn.glance()).memory;
  const lessons = matched.filter((it) => !memory || holdsHere(memory, it));
  if (lessons.length === 0) return;

  const lines = lessons.map((it) => ({
    subject: `refused ${it.id}`,
    text: ruleText(it),
    gist: errandId,
    catches: [refusalBy(it, errandId)],
  }));
  push.add({
    title: "The command was not run, since the user has forbidden it here:",
    lines,
    room: ROOM,
    isUrgent: true,
  });
  const text = "Do it another way. If there is none, ask the user to run it.";
  push.add({ lines: [{ subject: "refused", text, gist: errandId }], room: ROOM, isUrgent: true });
  push.tally("fired", lessons);
}
