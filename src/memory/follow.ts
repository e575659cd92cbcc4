import { anchorDecisions } from "./landing.js";
import { learnFromReverts } from "./learn.js";
import { expireLessons } from "./lessons.js";
import type { Memory } from "./types.js";

const SCANNED = "scanned";
/** Beside today's tips, so that going back to a recent commit scans nothing. */
const FORMER_TIPS = 50;

/** Brings memory up to date with Git. While no branch has moved, it runs no Git command. */
export async function followHistory(memory: Memory): Promise<void> {
  const { store, head } = memory;
  await store.catchUp();
  await expireLessons(memory);

  const tips = [...new Set([...memory.tips.values(), ...(head ? [head] : [])])];
  const scanned = store.derived<string[]>(SCANNED) ?? [];
  const seen = new Set(scanned);
  const fresh = tips.filter((tip) => !seen.has(tip));
  if (fresh.length === 0) return;
  await learnFromReverts(memory, fresh, scanned);
  await anchorDecisions(memory);
  store.keepDerived(SCANNED, [...new Set([...tips, ...scanned])].slice(0, tips.length + FORMER_TIPS));
}
