import { pairsIn } from "../entries/ties/sketch.js";
import type { Signs } from "./types.js";

const SAMPLED = 40;
/** `whole` is what only the very same code has, even in another file. */
export const SHARES = { undone: 0.15, held: 0.5, whole: 0.85 };
/** With fewer new pairs, an edit is known by what it took out too. */
const LEAST_FRESH = 8;

/** They tell from one version of a file whether it has the edit, where marks need a version to compare it with. */
export function signsOf(before: string, after: string): Signs {
  const [was, is] = [pairsIn(before), pairsIn(after)];
  const only = (own: ReadonlySet<number>, other: ReadonlySet<number>) =>
    [...own]
      .filter((it) => !other.has(it))
      .sort((a, b) => a - b)
      .slice(0, SAMPLED);
  return { fresh: only(is, was), gone: only(was, is) };
}

/** The share of an edit that a text has. */
export function shareIn({ fresh, gone }: Signs, text: string | null): number {
  if (text === null) return 0;
  const pairs = pairsIn(text);
  const [kept = 0, back = 0] = [fresh, gone].map((some) => some.filter((it) => pairs.has(it)).length);
  return isKnownAnywhere({ fresh }) ? kept / fresh.length : (kept + gone.length - back) / (fresh.length + gone.length);
}

/** Any other file lacks what an edit took out, so there only what it brought counts. */
export const isKnownAnywhere = ({ fresh }: Pick<Signs, "fresh">): boolean => fresh.length >= LEAST_FRESH;

/** Whether a text has the edit, has next to nothing of it, or has something that was made of it. */
export function fateIn(signs: Signs, text: string | null): "held" | "undone" | "refined" {
  const share = shareIn(signs, text);
  return share >= SHARES.held ? "held" : share <= SHARES.undone ? "undone" : "refined";
}
