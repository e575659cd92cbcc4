import { joinTerms, matchesTerm, termsOf } from "../core/terms.js";
import { branchCheckpoints } from "./checkpoints.js";
import { decisionsInForce } from "./decisions.js";
import { branchName, checkpointLabel, checkpointText, decisionLabel, decisionText, lessonLabel } from "./describe.js";
import { lessonsInForce } from "./lessons.js";
import type { Checkpoint, Decision, Memory } from "./types.js";

export interface Recalled {
  kind: "lesson" | "decision" | "checkpoint";
  id: string;
  text: string;
  /** What it is and where it comes from, in words. */
  source: string;
  paths: string[];
}

const STOP_WORDS = new Set(
  "a an and are about did do does for how i in is it not of on or the this to was we what when why with".split(" "),
);

/** Memory that holds here or whose branch is gone, best match first. A blank query gives all of it. */
export async function recall(memory: Memory, query: string): Promise<Recalled[]> {
  const items = await recallable(memory);
  if (query.trim() === "") return items;
  const terms = [...new Set(termsOf(query))];
  const telling = terms.filter((term) => !STOP_WORDS.has(term));

  const documents = items.map(({ kind, id, text, paths }) => wordsOf(`${kind} ${id} ${text} ${paths.join(" ")}`));
  const scores = items.map(() => 0);
  for (const word of wordsOf(query)) {
    const parts = word.filter((part) => telling.length === 0 || telling.includes(part)).map(stem);
    if (parts.length === 0) continue;
    const hits = documents.flatMap((words, at) => (mentions(words, parts) ? at : []));
    // A rare word says more than a common one.
    for (const at of hits) scores[at] = (scores[at] ?? 0) + Math.log(1 + items.length / hits.length);
  }
  return items
    .map((item, at) => ({ item, score: scores[at] ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

/** The terms of each word, kept together so that `src/auth.ts` does not match everything in `src`. */
const wordsOf = (text: string): string[][] => text.split(/\s+/).map(termsOf);

function mentions(words: string[][], parts: string[]): boolean {
  const terms = words.flatMap((word) => (word.length > 1 ? [...word, joinTerms(word)] : word));
  return parts.every((part) => terms.some((term) => matchesTerm(part, term)));
}

/** Terms match by prefix, so dropping an ending lets "caching" find "cache" and "cached". */
const stem = (term: string): string => term.replace(/(?<=[a-z]{4})(?:ing|ed|es|e|s)$/, "");

async function recallable(memory: Memory): Promise<Recalled[]> {
  const { store, tips } = memory;
  const isOrphan = ({ branch }: Checkpoint | Decision) =>
    branch !== memory.branch && (branch === null || !tips.has(branch));
  const origin = (entry: Checkpoint | Decision) =>
    isOrphan(entry) &&
    (entry.branch === null ? "from a detached HEAD" : `from deleted branch ${branchName(entry.branch)}`);

  const inForce = await decisionsInForce(memory);
  const accountedFor = new Set([...inForce.map(({ id }) => id), ...store.all("decision").map((it) => it.supersedes)]);
  const orphans = store.all("decision").filter((decision) => isOrphan(decision) && !accountedFor.has(decision.id));
  const checkpoints = [...branchCheckpoints(memory), ...store.all("checkpoint").filter(isOrphan).reverse()];

  return [
    ...lessonsInForce(memory)
      .reverse()
      .map((it): Recalled => ({ kind: it.kind, id: it.id, text: it.text, source: lessonLabel(it), paths: it.paths })),
    ...[...inForce, ...orphans.reverse()].map((it): Recalled => {
      const source = decisionLabel(it, !inForce.includes(it) && origin(it));
      return { kind: it.kind, id: it.id, text: decisionText(it), source, paths: it.paths };
    }),
    ...checkpoints.map((it): Recalled => {
      const source = checkpointLabel(it, origin(it));
      return { kind: it.kind, id: it.id, text: checkpointText(it), source, paths: it.dirty };
    }),
  ];
}
