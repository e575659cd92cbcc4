import { remember } from "../../../base/core/collections.js";
import { type Commit, listCommits } from "../../../base/git/history.js";
import { parseQuery, Searched } from "../../../base/words/query.js";
import type { Reverts } from "../../reverts/reverts.js";
import { branchCheckpoints } from "../checkpoints/checkpoints.js";
import { decisionsInForce, standing } from "../decisions/decisions.js";
import { branchName } from "../describe.js";
import { lessonsInForce } from "../lessons/lessons.js";
import { isHere } from "../lines/place.js";
import { notesHere } from "../notes.js";
import { located, withStale } from "../ties/ties.js";
import type { Home, Memory } from "../types.js";
import { fromCommit, fromEntry, fromRevert, ofCommit, ofRevert, type Provenance, type Recalled } from "./recalled.js";

export const SEARCHED_COMMITS = 5000;
const SEARCHED_LENGTH = 1000;

/** Something to search, and how to show it if it is among the best. */
interface Candidate {
  text: string;
  /** What a person or an agent chose to keep says more than a message that happens to match. */
  weight: number;
  provenance(): Provenance;
  shown(): Recalled | Promise<Recalled>;
}

/**
 * Memory that holds here or whose branch is gone, the work of others, and the reverts and commits of a history, best
 * match first. A blank query gives all memory, and history only where a filter is given.
 */
export async function recall(
  memory: Memory,
  head: string | null,
  query: string,
  limit: number,
  ofOthers: readonly Recalled[] = [],
  filter?: { wants(kind: Recalled["kind"]): boolean; keeps(found: Provenance): boolean },
) {
  const isBlank = query.trim() === "";
  const hasHistory = filter ? filter.wants("revert") || filter.wants("commit") : !isBlank;
  const reverts = !hasHistory || head === null ? undefined : await memory.reverts(head);
  const candidates = [
    ...(await entriesOf(memory)),
    ...ofOthers.map((it) => candidate(it, () => it, [it.source])),
    ...(reverts && head ? await historyOf(memory, head, reverts) : []),
  ];
  const matches = isBlank ? candidates : ranked(candidates, query);
  const found = filter ? matches.filter((it) => filter.keeps(it.provenance())) : matches;
  const results = await Promise.all(found.slice(0, limit).map(({ shown }) => shown()));
  const hasOlder = reverts !== undefined && (await commitsOf.get(reverts))?.length === SEARCHED_COMMITS;
  return { results, omitted: found.length - results.length, isBehind: reverts?.isBehind ?? false, hasOlder };
}

/** All memory that `recall` searches, each with the words that it is found by. */
export const recallable = async (memory: Memory): Promise<{ text: string; recalled: Recalled }[]> =>
  Promise.all((await entriesOf(memory)).map(async ({ text, shown }) => ({ text, recalled: await shown() })));

function ranked(candidates: readonly Candidate[], query: string): Candidate[] {
  const words = parseQuery(query);
  const texts = candidates.map(({ text }) => new Searched(text));
  const matches = new Map<Candidate, { score: number; words: number }>();
  for (const isIn of words) {
    const hits = candidates.filter((_, at) => isIn(texts[at] as Searched));
    for (const hit of hits) {
      const match = remember(matches, hit, () => ({ score: 0, words: 0 }));
      // A rare word says more than a common one.
      match.score += hit.weight * Math.log(1 + candidates.length / hits.length);
      match.words += 1;
    }
  }
  // Some commit has any one word.
  const isEnough = (it: Candidate) =>
    (matches.get(it)?.words ?? 0) >= (it.weight > 1 ? 1 : Math.max(1, words.length * 0.6));
  return candidates.filter(isEnough).sort((a, b) => (matches.get(b)?.score ?? 0) - (matches.get(a)?.score ?? 0));
}

const candidate = (found: Recalled, shown = () => found, names: string[] = []): Candidate => ({
  text: [found.kind, found.id, found.text, ...found.paths, ...names].join(" "),
  weight: 3,
  provenance: () => found,
  shown,
});

async function entriesOf(memory: Memory): Promise<Candidate[]> {
  const { store, tips } = memory;
  const isOrphan = (entry: Home) =>
    !isHere(memory, entry) && (entry.branch === null || entry.endedAt !== undefined || !tips.has(entry.branch));
  const origin = (entry: Home) =>
    isOrphan(entry) &&
    (entry.branch === null ? "from a detached HEAD" : `from deleted branch ${branchName(entry.branch)}`);

  const inForce = await decisionsInForce(memory);
  const accountedFor = new Set(inForce.map(({ id }) => id));
  const orphans = standing(memory).filter((decision) => isOrphan(decision) && !accountedFor.has(decision.id));
  // A lesson that a merge took along is not abandoned, wherever else it does not hold.
  const abandoned = store
    .all("lesson")
    .filter(({ status, endedAt, mergedInto }) => status === "approved" && endedAt !== undefined && !mergedInto?.length);
  const checkpoints = [...branchCheckpoints(memory), ...store.all("checkpoint").filter(isOrphan).reverse()];

  return [
    ...[...lessonsInForce(memory).reverse(), ...inForce, ...notesHere(memory).reverse()].map((it) => {
      const names = it.kind === "note" ? [it.title, it.text] : it.symbols?.map(({ name }) => name);
      return candidate(fromEntry(it), () => fromEntry(withStale(memory, it)), names);
    }),
    ...[...abandoned, ...orphans].reverse().map((it) => candidate(fromEntry(located(memory, it), origin(it)))),
    ...checkpoints.map((it) => candidate(fromEntry(it, origin(it)))),
  ];
}

const commitsOf = new WeakMap<Reverts, Promise<Commit[]>>();

async function historyOf({ repository }: Memory, head: string, reverts: Reverts): Promise<Candidate[]> {
  const options = ["--no-merges", `--max-count=${SEARCHED_COMMITS}`];
  const commits = await remember(commitsOf, reverts, () => listCommits(repository, [head], options));
  const undone = reverts.all.filter((revert) => reverts.isTelling(revert));
  const listed = new Set(undone.map(({ commit }) => commit));
  const undoing = new Map(commits.filter(({ oid }) => listed.has(oid)).map((it) => [it.oid, it]));
  return [
    ...undone.map((revert) => {
      const { commit, subject, says, originals, paths } = revert;
      const tried = originals.flatMap((it) => [it.commit, it.subject]);
      return {
        text: ["revert", commit, subject, says, ...tried, ...paths.flatMap((path) => reverts.pathsOf(path))].join(" "),
        weight: 1,
        provenance: () => ofRevert(revert, undoing.get(commit)),
        shown: async () => fromRevert(revert, (await reverts.relanded([revert])).size > 0, undoing.get(commit)),
      };
    }),
    ...commits
      .filter(({ oid }) => !listed.has(oid))
      .map((it) => ({
        text: `${it.oid} ${it.message.slice(0, SEARCHED_LENGTH)}`,
        weight: 0.6,
        provenance: () => ofCommit(it),
        shown: () => fromCommit(it),
      })),
  ];
}
