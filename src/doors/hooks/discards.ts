import { shortDigest } from "../../base/core/digest.js";
import { counted } from "../../base/core/text.js";
import { fileLanguage, isSource } from "../../index/sync/file-language.js";
import { discardsIn, discardText, idOf, RECENT_PATHS } from "../../memory/discards/guard.js";
import { recordEdit } from "../../memory/discards/record.js";
import { AttemptStore } from "../../memory/discards/store.js";
import type { AgentAttempt } from "../../memory/discards/types.js";
import { repeatsIn } from "../../memory/reverts/match.js";
import { TextStep } from "../../memory/reverts/text-step.js";
import type { Debt } from "./conversation.js";
import { editsIn } from "./debts.js";
import type { LineCatch } from "./push.js";
import { endRepeats, scopeOf } from "./repeats.js";
import type { Turn } from "./turn.js";

const ROOM = 900;
/** More files than this at once are the work of a tool. */
const MOST_FILES = 30;
const MOST_TIPS = 30;

const subjectOf = (it: AgentAttempt): string => `discarded ${shortDigest(idOf(it))}`;

/** Keeps the attempts that some edits make, and tells of the discarded ones of other sessions that they repeat. */
export async function tellDiscards(turn: Turn, debts: readonly Debt[]): Promise<void> {
  const { workspace, conversation, push } = turn;
  const { repository, layout } = workspace.location;
  const edits = [...editsIn(debts)].filter(([path]) => isSource(fileLanguage(path)));
  if (edits.length === 0 || edits.length > MOST_FILES) return;
  const look = await turn.look();
  const { files, state } = look;
  const { head, branch } = state;
  const store = new AttemptStore(layout.attempts);
  const session = shortDigest(conversation.session ?? "");
  const tips = [...new Set(state.tips.values())].filter((it) => it !== head).slice(0, MOST_TIPS);
  const sitting = {
    session,
    turn: conversation.known.turn,
    at: turn.startedAt,
    root: repository.root,
    head,
    branch,
    tips,
  };
  const isMixed = debts.some((debt) => debt.isMixed);
  // With no conversation, as in a preview, nothing tells whose edit it is.
  const steps = conversation.session
    ? edits.flatMap(
        ([path, [before, after]]) => recordEdit(store, files, sitting, { path, before, after, isMixed }) ?? [],
      )
    : [];
  // An edit that deletes a file has no step, and may take a repeat out.
  if (steps.length + conversation.known.catches.size === 0) return;
  const reverts = await workspace.reverts(head);
  await endRepeats(turn, "discard", [], (subject, versions) => {
    const known = [...versions.flatMap(({ path }) => store.at(path)), ...store.recent(RECENT_PATHS)];
    const { marks } = known.find((it) => subjectOf(it) === subject) ?? {};
    const made = versions.map(({ path, before, after }) => TextStep.between(path, before ?? "", after ?? ""));
    return (
      marks !== undefined &&
      repeatsIn({ originals: [], files: [marks] }, made, (it) => reverts.pathsOf(it)).edits.length > 0
    );
  });
  if (steps.length === 0) return;

  const found = await discardsIn(repository, store, {
    steps,
    dirty: state.dirty.flatMap(({ path }) => (files.isLeftOut(path) ? [] : path)),
    pathsOf: (path) => reverts.pathsOf(path),
    counts: (it, isUndone) => it.session !== session && isUndone(),
  });
  for (const { attempt } of found.filter((it) => !it.attempt.isRepeated)) {
    const marked = (it: AgentAttempt) =>
      idOf(it) === idOf(attempt) ? { ...it, isUndone: true, isRepeated: true } : it;
    store.save(attempt.path, store.at(attempt.path).map(marked));
  }
  push.add({
    title: "This was tried here before, and discarded. Unless the user has asked for it again, check with them:",
    lines: found.map(({ attempt, discard }) => {
      const [subject, text, { path }] = [subjectOf(attempt), discardText(discard), discard];
      const caught: LineCatch = {
        kind: "discard",
        of: subject,
        what: text,
        paths: [path],
        scope: scopeOf(turn, look, path),
      };
      return { subject, text, gist: "", catches: [caught] };
    }),
    room: ROOM,
    isUrgent: true,
    more: (count) => count > 0 && `+${counted(count, "more file")}`,
  });
}
