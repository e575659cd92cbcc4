import { mayCollide } from "../../answers/team/board.js";
import { AttemptStore } from "../../memory/discards/store.js";
import { spoolCheckpoint } from "../../memory/entries/checkpoints/automatic.js";
import { branchCheckpoints } from "../../memory/entries/checkpoints/checkpoints.js";
import { automaticOn, brief } from "./briefing.js";
import { isBriefed } from "./conversation.js";
import { editedIn } from "./debts.js";
import { pointToGuides } from "./guides.js";
import { tellLessons } from "./lessons.js";
import type { Errand } from "./request.js";
import { keepVersions, noticeEdits } from "./sighting.js";
import type { Turn } from "./turn.js";

/** Works out what to push for an errand, and for all that earlier ones still owe. */
export async function respond(turn: Turn, errand: Errand): Promise<void> {
  const { step, isMute } = errand;
  if (step === "call") return stopCall(turn, errand);
  if (step === "start") {
    turn.conversation.sweep();
    new AttemptStore(turn.workspace.location.layout.attempts).sweep();
    (await import("../../base/linters/cache.js")).sweepFindings(turn.workspace.location.layout.findings);
  }
  if (errand.prompt !== "") await (await import("./corrections.js")).noticeCorrection(turn, errand.prompt);
  const found = await noticeEdits(turn, errand);
  if (step === "compact" || step === "end") await saveCheckpoint(turn, errand);
  else if (!isMute) await payDebts(turn, errand);
  else if (step === "prompt") await deferPack(turn, errand);
  await keepVersions(turn, found);
  if (errand.greps.length > 0 && !isMute) await (await import("./missed.js")).tellMisses(turn, errand.greps);
  if (step !== "end") return;
  const { breakages, offences } = turn.conversation.known;
  if (!isMute && breakages.length + offences.size + editedIn(turn.debts).length > 0)
    await (await import("./send-back.js")).sendBack(turn, errand.id);
}

async function stopCall(turn: Turn, { id, line, rewrites }: Errand): Promise<void> {
  if (line !== "") await (await import("./before-command.js")).stopCommand(turn, id, line);
  if (rewrites.length > 0 && turn.push.text === "") await (await import("./before-edit.js")).stopEdit(turn, rewrites);
}

async function payDebts(turn: Turn, errand: Errand): Promise<void> {
  const { workspace, push, debts } = turn;
  const edited = editedIn(debts);
  const paths = [...new Set([...debts.flatMap(({ read = [] }) => read), ...edited])];
  const isBriefingDue = debts.some(({ briefing }) => briefing);
  if (isBriefingDue) await payBriefing(turn, errand, paths);
  if (edited.length > 0) {
    await (await import("./edit.js")).checkEdits(turn, errand.id);
    if (!isBriefingDue && mayCollide(workspace.location)) await (await import("./collisions.js")).tellCollisions(turn);
  }
  if (paths.length > 0) await tellLessons(turn, paths);
  if (paths.length > 0) await pointToGuides(turn, errand, paths);
  push.settle(debts.filter((debt) => !debt.edited?.length));
}

/** Where a host takes nothing at a prompt or after compaction, or a hook was late, a tool's result is the first chance. */
async function payBriefing(turn: Turn, { step, prompt }: Errand, atHand: readonly string[]): Promise<void> {
  const { workspace, conversation, debts } = turn;
  if (step === "prompt") return (await import("./prompt.js")).answerPrompt(turn, prompt);
  const choice = debts.findLast((debt) => debt.choice)?.choice;
  if (choice) return (await import("./prompt.js")).tellChoice(turn, choice);
  const isStart = step === "start" || !isBriefed(conversation);
  await brief(turn, atHand);
  if (mayCollide(workspace.location)) await (await import("./collisions.js")).tellCollisions(turn, isStart);
}

async function deferPack(turn: Turn, { id, prompt }: Errand): Promise<void> {
  if (prompt === "") return;
  const choice = await (await import("./prompt.js")).chooseFor(turn, prompt);
  turn.push.settle(turn.debts.filter(({ briefing }) => briefing));
  turn.push.record.owed = { id, briefing: true, ...(choice && { choice }) };
}

async function saveCheckpoint(turn: Turn, { step, isHome, isOfSubagent }: Errand): Promise<void> {
  const { workspace, conversation, push } = turn;
  const isEnd = step === "end";
  // What is uncommitted in a worktree that was only read is someone else's work.
  if (isOfSubagent || (!isHome && conversation.known.edited.size === 0)) return;
  const { state, memory } = await turn.glance();
  const all = new Set([...conversation.known.edited, ...editedIn(turn.debts)]);
  const edited = [...all].filter((path) => !memory.files.isIgnored(path));
  const dirty = state.dirty.map(({ path }) => path);
  const last = branchCheckpoints(memory).find(({ automatic }) => automatic);
  // A conversation that only asked questions has no work to hand on, and should not hide that of another.
  if (isEnd && edited.length === 0 && dirty.every((path) => last?.dirty.includes(path))) return;
  const isSpooled = await spoolCheckpoint(memory, workspace.location.layout.spool, { edited, dirty });
  if (isEnd) push.pass(automaticOn(memory.branch));
  if (isSpooled) await workspace.saveSpooled();
}
