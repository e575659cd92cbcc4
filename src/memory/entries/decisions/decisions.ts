import { reachedHere } from "../lines/landing.js";
import { linesOf, liveBranchOf } from "../lines/place.js";
import { currentReach } from "../lines/reach.js";
import { located, tied } from "../ties/ties.js";
import type { AppliesTo, Author, Decision, Memory } from "../types.js";
import { checkedText, now, optionalText } from "../wording.js";

interface DecisionDraft extends AppliesTo, Pick<Decision, "resolves"> {
  share?: boolean;
  text: string;
  reason?: string | undefined;
  author: Author;
}

/** Records a decision, in place of the one with the id `supersedes` if that is given. */
export async function addDecision(memory: Memory, draft: DecisionDraft, supersedes?: string): Promise<Decision> {
  const { store } = memory;
  const text = checkedText(draft.text, "decision");
  const reason = optionalText(draft.reason, "reason");
  const place = await currentReach(memory);
  const other = draft.resolves && liveBranchOf(await linesOf(memory), draft.resolves);
  return store.writeOne("recorded", () => {
    const old = supersedes === undefined ? undefined : store.get("decision", supersedes);
    const about = draft.paths.length > 0 || !old ? draft : located(memory, old);
    const { paths, symbols, ties, named } = tied(memory, { ...about, text, reason });
    const resolves = draft.resolves ? { ...draft.resolves, line: other?.ids[0] ?? null } : old?.resolves;
    return {
      kind: "decision",
      id: store.nextId("decision"),
      text,
      reason,
      paths,
      symbols,
      ties,
      named,
      author: draft.author,
      ...place,
      anchor: null,
      landed: [],
      supersedes: old?.id ?? null,
      ...((draft.share || old?.isShared) && { isShared: true }),
      ...(resolves && { resolves }),
      createdAt: now(),
    };
  });
}

/** Takes a decision back on every branch, or undoes that. */
export const setRetired = ({ store }: Memory, id: string, isRetired: boolean): Promise<Decision> =>
  store.writeOne(isRetired ? "retired" : "restored", () => ({ ...store.get("decision", id), isRetired }));

/** Those of some decisions that are not retired, and that none of the rest replaces, at any remove. */
export function standing({ store }: Pick<Memory, "store">, decisions = store.all("decision")): Decision[] {
  const earlier = new Map(store.all("decision").map(({ id, supersedes }) => [id, supersedes]));
  const live = decisions.filter(({ isRetired }) => !isRetired);
  const replaced = new Set(live.flatMap(({ supersedes }) => supersedes ?? []));
  for (const id of replaced) replaced.add(earlier.get(id) ?? id);
  return live.filter(({ id }) => !replaced.has(id));
}

/** The decisions that hold here, located, the latest first. One is superseded only where its successor has reached. */
export async function decisionsInForce(memory: Memory): Promise<Decision[]> {
  const reached = (await reachedHere(memory, "reached", memory.store.all("decision"))).reverse();
  return standing(memory, reached).map((it) => located(memory, it));
}
