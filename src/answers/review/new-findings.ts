import { increase } from "../../base/core/collections.js";
import { MASK } from "../../base/core/redact.js";
import type { Finding } from "../../base/linters/findings.js";
import { keyOf, replacementsIn } from "./bans/added-lines.js";

export interface Linted {
  lines: readonly string[];
  /** Undefined for a version that the linter cannot be given. */
  findings: readonly Finding[] | undefined;
}

/** A message stays the same finding when a line's number or a length in it changes. */
const gistOf = ({ message }: Finding): string => message.replace(/\b\d+\b/g, "");

/**
 * The findings that an earlier version of a file did not have. One is old if that had it on the same code, wherever that
 * stood, or on the lines that were rewritten into its own. With no earlier findings, only those on new lines count.
 */
export function newFindings(before: Linted, lines: readonly string[], findings: readonly Finding[]): Finding[] {
  const [old, now] = [before.lines.map(keyOf), lines.map(keyOf)];
  const replacements = replacementsIn(before.lines, lines);
  const [wasIn, isIn] = (["removed", "added"] as const).map(
    (side) => new Map(replacements.flatMap((it) => it[side].map((line) => [line, it]))),
  );
  // What a secret's line had before is not known.
  const isKnown = ({ line }: Finding) => !isIn?.get(line)?.removed.some((at) => before.lines[at - 1]?.includes(MASK));
  if (!before.findings) {
    const gone = new Set(replacements.flatMap(({ removed }) => removed.map((line) => old[line - 1])));
    return findings.filter((it) => isIn?.has(it.line) && !gone.has(now[it.line - 1]) && isKnown(it));
  }

  // Of two equal lines, the one that was left alone has the old finding.
  const inOrder = findings.toSorted((a, b) => Number(isIn?.has(a.line)) - Number(isIn?.has(b.line)));
  const byCode = unpaired(before.findings, inOrder, [({ line }) => old[line - 1], ({ line }) => now[line - 1]]);
  const [, fresh] = unpaired(...byCode, [
    ({ line }) => wasIn?.get(line)?.added[0],
    ({ line }) => isIn?.get(line)?.added[0],
  ]);
  return fresh.filter(isKnown).sort((a, b) => a.line - b.line);
}

type PlaceOf = (finding: Finding) => string | number | undefined;

/** What is left of each side once findings with one message and one place are paired off. Those with no place pair too. */
function unpaired(before: readonly Finding[], after: readonly Finding[], [oldPlace, newPlace]: [PlaceOf, PlaceOf]) {
  const beyond = (some: readonly Finding[], place: PlaceOf, others: readonly Finding[], otherPlace: PlaceOf) => {
    const counts = new Map<string, number>();
    for (const it of others) increase(counts, `${otherPlace(it)}\n${gistOf(it)}`);
    return some.filter((it) => increase(counts, `${place(it)}\n${gistOf(it)}`, -1) < 0);
  };
  return [beyond(before, oldPlace, after, newPlace), beyond(after, newPlace, before, oldPlace)] as const;
}
