import { isAncestor, listCommits, mergeBase } from "../git/history.js";
import { changedPaths, changeMarks } from "../git/patch.js";
import type { Repository } from "../git/repository.js";
import { commitsSince, isHere } from "./place.js";
import type { Decision, Memory } from "./types.js";

/** Marks are sorted hashes, so the first few are a fair sample of a change of any size. */
const SAMPLED_MARKS = 64;
const SAMPLED_PATHS = 20;
/** The share of a change that another commit must repeat. Resolving a conflict alters the rest. */
const SAME_CHANGE = 0.8;
const MAX_CANDIDATES = 200;
const MAX_AMENDS = 10;

/** Ties each decision to its branch's next commit, once there is one. */
export async function anchorDecisions(memory: Memory): Promise<void> {
  const { store, repository, tips } = memory;
  for (const decision of store.all("decision")) {
    if (decision.anchor || decision.branch === null || tips.get(decision.branch) === decision.head) continue;
    const commit = await nextCommit(memory, decision, decision.branch);
    if (!commit) continue;
    const paths = (await changedPaths(repository, commit)).slice(0, SAMPLED_PATHS);
    const marks = (await changeMarks(repository, commit)).slice(0, SAMPLED_MARKS);
    await store.write("anchored", () => [{ ...store.get("decision", decision.id), anchor: { commit, paths, marks } }]);
  }
}

// The reflog tells a commit made on the branch from one that catching up with another brought in. Anchored to one of
// those, a decision would show on the branch that it came from.
async function nextCommit(memory: Memory, decision: Decision, branch: string) {
  const { repository, tips } = memory;
  const [next] = await commitsSince(memory, decision);
  if (next || decision.after !== null) return next;

  // With no reflog, the next best is a child of the decision's commit that no other branch has.
  const tip = tips.get(branch);
  if (!tip) return undefined;
  const elsewhere = [...tips].filter(([name]) => name !== branch).map(([, oid]) => `^${oid}`);
  const own = await listCommits(repository, [tip, ...elsewhere], ["--first-parent", `--max-count=${MAX_CANDIDATES}`]);
  return own.find(({ parents }) => (parents[0] ?? null) === decision.head)?.oid;
}

/** Whether a decision was made on this branch, or its anchor has been merged, rebased or squashed into HEAD. */
export async function hasReached(memory: Memory, decision: Decision): Promise<boolean> {
  const { store, repository, head } = memory;
  if (await isHere(memory, decision)) return true;
  if (!decision.anchor || head === null) return false;

  const key = `reached:${decision.id}`;
  const last = store.derived<{ head: string; reached: boolean }>(key);
  if (last?.head === head) return last.reached;

  let reached = false;
  for (const commit of [decision.anchor.commit, ...decision.landed]) {
    reached ||= await isAncestor(repository, commit, head);
  }
  const copy = reached ? undefined : await findCopy(memory, decision, decision.anchor, head);
  if (copy) {
    // Journaled, because the branch that proves a squash may soon be deleted and pruned.
    await store.write("landed", () => {
      const current = store.get("decision", decision.id);
      return [{ ...current, landed: [...current.landed, copy] }];
    });
  }
  reached ||= copy !== undefined;
  store.keepDerived(key, { head, reached });
  return reached;
}

async function findCopy(memory: Memory, decision: Decision, anchor: NonNullable<Decision["anchor"]>, head: string) {
  const { repository, tips } = memory;
  // An amend may have replaced the anchor with something quite different.
  const later = await commitsSince(memory, decision);
  for (const commit of later.slice(1, 1 + MAX_AMENDS)) if (await isAncestor(repository, commit, head)) return commit;

  const { branch } = decision;
  if (branch === null) return undefined;
  return copyAmong(
    repository,
    [head, ...(decision.head === null ? [] : [`^${decision.head}`])],
    anchor.paths,
    async () => {
      // A squash repeats the branch as a whole, in which later commits may have rewritten the anchor's lines.
      const tip = tips.get(branch) ?? later.at(-1);
      const base = tip && (await mergeBase(repository, tip, head));
      return [anchor.marks, tip && base ? await changeMarks(repository, base, tip) : []];
    },
  );
}

/** The first commit of a range that touches these paths and repeats one of some changes, each given by its marks. */
export async function copyAmong(
  repository: Repository,
  range: string[],
  paths: string[],
  changesOf: () => Promise<string[][]>,
) {
  const options = ["--no-merges", `--max-count=${MAX_CANDIDATES}`];
  const candidates = await listCommits(repository, range, options, paths.slice(0, SAMPLED_PATHS));
  const changes = candidates.length > 0 ? await changesOf() : [];
  for (const { oid } of candidates.reverse()) {
    const marks = new Set(await changeMarks(repository, oid));
    const repeats = (change: string[]) =>
      change.length > 0 && change.filter((mark) => marks.has(mark)).length >= change.length * SAME_CHANGE;
    if (changes.some(repeats)) return oid;
  }
  return undefined;
}
