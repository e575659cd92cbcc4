import { join } from "node:path";
import { isBusy } from "../../base/db/database.js";
import { textAt } from "../../base/disk/files.js";
import { reflogs } from "../../base/git/reflog.js";
import type { Repository } from "../../base/git/repository.js";
import { diffTrees } from "../../base/git/tree.js";
import { catchUpLater } from "../../engine/workspace/background.js";
import type { Look } from "../../engine/workspace/workspace.js";
import { fileLanguage } from "../../index/sync/file-language.js";
import type { Debt, FileEdits, Held, Sighting } from "./conversation.js";
import { editedIn } from "./debts.js";
import { isJudged } from "./edited-file.js";
import type { Errand } from "./request.js";
import type { Turn } from "./turn.js";

const MOST_MOVES = 200;

export const heldAt = ({ files }: Look, path: string): Held => (files.has(path) ? (files.blobAt(path) ?? "") : null);

/**
 * Compares the worktree with the conversation's last sighting of it, and works out which changes are its own. Those become
 * debts, which are recorded at once with the versions on both sides, so that a check which comes late compares the same.
 * Gives the uncommitted files that it takes as they are.
 */
export async function noticeEdits(turn: Turn, { id, step, isHome }: Errand): Promise<string[]> {
  const { conversation, workspace } = turn;
  const { repository } = workspace.location;
  const { sighting: last, isIdle } = conversation.known;
  const open = turn.debts.filter(({ edits, edited, command }) => !edits && (edited?.length || command));
  // No hook follows a job in the background, or every kind of tool. But a turn that only read and answered made no change.
  if (step === "end" && isHome && last && !isIdle) open.push({ id, command: { isByGit: false, spelled: [] } });
  const isOpening = step === "start" || step === "prompt";
  if (open.length === 0 && !isOpening) return [];

  const look = await turn.look();
  const { head, dirty, unfinished } = look.state;
  const pause = [textAt(join(repository.commonDir, "refs", "stash"))?.trim(), unfinished?.command].join();
  const { was, changed, isCheckedOut } = await changesSince(repository, last, look);
  const named = new Set(editedIn(open));
  const commands = open.flatMap(({ command }) => command ?? []);
  const spelled = new Set(commands.flatMap((it) => it.spelled));
  // Where Git has been at work too, or nothing is known of the time before, only a command's own words tell what it did.
  const isMixed = !last || isCheckedOut || pause !== last.pause || commands.some(({ isByGit }) => isByGit);
  const candidates = commands.length > 0 ? changed.filter((path) => !isMixed || spelled.has(path)) : [];

  const others = named.size + candidates.length > 0 ? conversation.othersSince(last?.at ?? turn.startedAt) : [];
  const own: FileEdits = {};
  for (const path of new Set([...named, ...candidates])) {
    const after = heldAt(look, path);
    const theirs = others.flatMap(({ made }) => (Object.hasOwn(made, path) && made[path] ? [made[path]] : []));
    const isTheirs = theirs.some(([, it]) => it === after) || others.some(({ editing }) => editing.includes(path));
    if (isTheirs && !named.has(path)) continue;
    const before = theirs.reduce((held, [from, to]) => (from === held && to !== after ? to : held), was(path));
    own[path] = [before, after];
  }

  const firstCommand = open.find(({ command }) => command);
  const noticed = open.map((debt): Debt => {
    const { command: _, edited = [], ...rest } = debt;
    const isIts = (path: string) => edited.includes(path) || (debt === firstCommand && !named.has(path));
    const edits = Object.entries(own).filter(([path]) => isIts(path));
    const aside = edits.flatMap(([path]) => (named.has(path) || spelled.has(path) ? [] : path));
    return {
      ...rest,
      edited: edits.map(([path]) => path),
      edits: Object.fromEntries(edits),
      unnamed: aside,
      ...(isMixed && { isMixed }),
    };
  });
  turn.debts = [...new Map([...turn.debts, ...noticed].map((debt) => [debt.id, debt])).values()];

  // An editor changes only its own file. Who changed the others is left for a later event to say.
  const isWhole = isOpening || commands.length > 0 || head !== last?.head;
  const paths = new Set(isWhole ? dirty.map(({ path }) => path) : named);
  const fresh = [...paths].filter((path) => last?.files.get(path) !== heldAt(look, path));
  for (const owed of noticed)
    if (step !== "end" || owed.edited?.length || owed.id !== id) conversation.record({ owed });
  conversation.record({
    at: turn.startedAt,
    edited: Object.keys(own),
    made: own,
    isIdle: step === "prompt" || (open.length === 0 && isIdle),
    saw: {
      files: Object.fromEntries(fresh.map((path) => [path, heldAt(look, path)])),
      ...(isWhole && { whole: { head, pause, clean: [...(last?.files.keys() ?? [])].filter((it) => !paths.has(it)) } }),
    },
  });
  return fresh.filter((path) => !Object.hasOwn(own, path));
}

/** What each path held at the last sighting. What a checkout, a pull or a rebase has brought since counts as there already. */
async function changesSince(repository: Repository, last: Sighting | undefined, look: Look) {
  const { state, files } = look;
  const [from, to] = [last ? last.head : state.head, state.head];
  const [earlier, isCommitted] =
    from === to || to === null
      ? [new Map<string, null>(), true]
      : from === null
        ? [new Map(files.paths().map((path) => [path, null])), await onlyCommitsSince(repository, null)]
        : await Promise.all([diffTrees(repository, to, from), onlyCommitsSince(repository, from)]);
  const isCheckedOut = from !== to && (!isCommitted || !earlier || to === null);
  const was = (path: string): Held => {
    const committed = files.committedAt(path) ?? null;
    if (isCheckedOut && (!earlier || earlier.has(path))) return committed;
    const seen = last?.files.get(path);
    return seen !== undefined ? seen : earlier?.has(path) ? (earlier.get(path)?.oid ?? null) : committed;
  };
  const paths = [...(last?.files.keys() ?? []), ...state.dirty.map(({ path }) => path), ...(earlier?.keys() ?? [])];
  const changed = [...new Set(paths)].filter((path) => was(path) !== heldAt(look, path) && !files.isIgnored(path));
  return { was, changed, isCheckedOut };
}

/** Whether HEAD has left a commit by `git commit` alone, which brings nothing into the worktree. */
async function onlyCommitsSince(repository: Repository, commit: string | null): Promise<boolean> {
  const moves = (await reflogs(repository, ["HEAD"], MOST_MOVES)).get("HEAD") ?? [];
  const start = moves.findLastIndex(({ oid }) => oid === commit);
  const isCommit = (why: string) => /^commit(?: \((?:amend|initial)\))?:/.test(why);
  return (
    moves.length > 0 &&
    (start >= 0 || commit === null) &&
    moves.every(({ oid, why }, at) => at <= start || isCommit(why) || oid === moves[at - 1]?.oid)
  );
}

/** Git does not have an uncommitted version, so the index must, if a later edit is to be compared with it. */
export async function keepVersions(turn: Turn, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const [{ files, state }, { facts, memory }] = [await turn.look(), await turn.workspace.stored()];
  // A ban or a linter can be for prose too.
  const isProseChecked = () => turn.linting !== undefined || memory.banning().length > 0;
  const sources = paths.filter((path) => isJudged(path) || (!files.isLeftOut(path) && isProseChecked()));
  const isKept = (path: string) => {
    const blob = files.blobAt(path);
    return blob === undefined || facts.find({ blob, language: fileLanguage(path) }) !== undefined;
  };
  if (state.pin !== null || sources.every(isKept)) return;
  const snapshot = await turn.snapshot().catch((error: unknown) => {
    if (!isBusy(error)) throw error;
  });
  if (snapshot?.incomplete) catchUpLater(snapshot.location);
}
