import { isChanged } from "../../base/core/hunks.js";
import type { WorkingFiles } from "../../index/sync/working-files.js";
import { marksOfEdit } from "../reverts/attempts.js";
import { TextStep } from "../reverts/text-step.js";
import { fateIn, SHARES, shareIn, signsOf } from "./signs.js";
import type { AttemptStore } from "./store.js";
import type { AgentAttempt } from "./types.js";

/** Less than this is tried and taken back all the time, and the next try may well need it. */
const SUBSTANTIAL = { lines: 3, marks: 14, signs: 3 };

/** Who edits, and where. */
export type Sitting = Pick<AgentAttempt, "session" | "turn" | "at" | "root" | "head" | "branch" | "tips">;

export interface AgentEdit {
  path: string;
  before: string | null;
  after: string | null;
  /** Some of the difference may have come from a stash or a branch, or have been there before the conversation. */
  isMixed: boolean;
}

/**
 * Keeps an edit's attempt, and what its two sides show of the earlier attempts on that file. Nothing has to watch for a
 * discard, since it only matters once the file is edited again. Gives the step from where this session's edits began.
 */
export function recordEdit(store: AttemptStore, files: WorkingFiles, sitting: Sitting, edit: AgentEdit) {
  const { path } = edit;
  const textOf = (blob: string | null) => (blob === null ? null : files.read(path, blob)?.text);
  const [before, after] = [textOf(edit.before), textOf(edit.after)];
  if (before === undefined || after === undefined || edit.before === edit.after) return undefined;

  const all = store.at(path);
  const own = all.findLast(({ session, root }) => session === sitting.session && root === sitting.root);
  const last = own?.after === edit.before && own.head === sitting.head ? own : undefined;
  const isSameTurn = last?.turn === sitting.turn && textOf(last.before) !== undefined;
  const earlier = all.flatMap((it): AgentAttempt[] => {
    if (it.root !== sitting.root) return [it];
    if (!it.marks || (it === last && isSameTurn)) return [];
    // Its own session has brought it back, and the new attempt stands for it.
    if (it.session === sitting.session && fateIn(it, after) === "held" && fateIn(it, before) !== "held") return [];
    if (edit.isMixed && shareIn(it, after) >= SHARES.whole) return [{ ...it, isUndone: false, isRepeated: false }];
    // An attempt that this session is making again piece by piece has not come back by itself.
    if (last && it.isUndone) return [it];
    const fate = fateIn(it, before);
    if (fate === "held") return fateIn(it, after) === "held" ? [{ ...it, isUndone: false, isRepeated: false }] : [];
    const isAsCommitted =
      edit.before === files.committedAt(path) && (it.head === sitting.head || it.branch !== sitting.branch);
    return it.isUndone || fate === "undone" || edit.before === it.before || isAsCommitted
      ? [{ ...it, isUndone: true }]
      : [];
  });
  if (edit.after === null || after === null) {
    if (all.length > 0) store.save(path, earlier);
    return undefined;
  }

  const start = last && isSameTurn ? last.before : edit.before;
  const origin = last && textOf(last.origin) !== undefined ? last.origin : start;
  const stepFrom = (blob: string | null) => TextStep.between(path, textOf(blob) ?? "", after);
  const [step, signs] = [stepFrom(start), signsOf(textOf(start) ?? "", after)];
  const marks = signs.fresh.length + signs.gone.length >= SUBSTANTIAL.signs ? substantialMarks(step) : undefined;
  store.save(path, [...earlier, { ...sitting, path, origin, before: start, after: edit.after, ...signs, marks }]);
  return origin === start ? step : stepFrom(origin);
}

function substantialMarks({ path, hunks }: TextStep) {
  const lines = hunks.flat().filter((line) => isChanged(line) && /\S/.test(line.slice(1)));
  const marks = lines.length >= SUBSTANTIAL.lines ? marksOfEdit({ path, hunks: [...hunks] }) : undefined;
  const { gained, lost } = marks?.readings.code ?? {};
  return (gained?.count ?? 0) + (lost?.count ?? 0) >= SUBSTANTIAL.marks ? marks : undefined;
}
