import { hasReached } from "./landing.js";
import { currentPlace } from "./place.js";
import { located, tied } from "./ties.js";
import type { Author, Decision, Memory, Scope } from "./types.js";
import { checkedText, now, optionalText } from "./wording.js";

export interface DecisionDraft extends Scope, Pick<Decision, "resolves"> {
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
  const place = await currentPlace(memory);
  const [decision] = await store.write("recorded", (): [Decision] => {
    const old = supersedes === undefined ? undefined : store.get("decision", supersedes);
    const { paths, symbols, ties } = tied(memory, draft.paths.length > 0 || !old ? draft : located(memory, old));
    const resolves = draft.resolves ?? old?.resolves;
    return [
      {
        kind: "decision",
        id: store.nextId("decision"),
        text,
        reason,
        paths,
        symbols,
        ties,
        author: draft.author,
        ...place,
        anchor: null,
        landed: [],
        supersedes: old?.id ?? null,
        ...((draft.share || old?.isShared) && { isShared: true }),
        ...(resolves && { resolves }),
        createdAt: now(),
      },
    ];
  });
  return decision;
}

/** The decisions that hold here, located, the latest first. One is superseded only where its successor has reached. */
export async function decisionsInForce(memory: Memory): Promise<Decision[]> {
  const reached: Decision[] = [];
  for (const decision of memory.store.all("decision")) {
    const isAgreedHere = memory.branch !== null && decision.resolves?.branch === memory.branch;
    if (isAgreedHere || (await hasReached(memory, decision))) reached.unshift(decision);
  }
  const superseded = new Set(reached.map(({ supersedes }) => supersedes));
  return reached.filter(({ id }) => !superseded.has(id)).map((it) => located(memory, it));
}
