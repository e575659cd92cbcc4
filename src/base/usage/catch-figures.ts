// The terminal and the dashboard say the same of catches, so this needs nothing of Node.
import type { Catch } from "./catches.js";

export const WEEK_DAYS = 7;

const GROUPS = {
  break: "breaks",
  repeat: "repeats",
  discard: "repeats",
  violation: "violations",
  command: "violations",
} as const satisfies Record<Catch["kind"], string>;

export type CatchGroup = (typeof GROUPS)[Catch["kind"]];

export const groupOfCatch = ({ kind }: Pick<Catch, "kind">): CatchGroup => GROUPS[kind];

function countsOf(catches: readonly Catch[]) {
  const count = (isCounted: (it: Catch) => boolean) => catches.filter(isCounted).length;
  return {
    caught: catches.length,
    refused: count(({ stop }) => stop === "refused"),
    sentBack: count(({ stop }) => stop === "sent back"),
    mended: count(({ ending }) => ending === "mended"),
  };
}

export function catchFigures(catches: readonly Catch[]) {
  const of = (group: CatchGroup) => countsOf(catches.filter((it) => groupOfCatch(it) === group));
  return { breaks: of("breaks"), repeats: of("repeats"), violations: of("violations"), all: countsOf(catches) };
}

/** What became of it, as far as a hook saw. */
export const fateOf = ({ stop, ending }: Pick<Catch, "stop" | "ending">) => ending ?? stop ?? "told";

export const ERASED_CATCH = "Its text was erased, with the memory or the file that it named.";
