import { highest } from "../../base/core/collections.js";
import { marksOf } from "./marks.js";
import type { TextStep } from "./text-step.js";
import type { FileMarks, Reading } from "./types.js";

export interface Lines {
  line: number;
  endLine: number;
}

/** A changed line, where it is or was in the new text, and how many marks of the attempt it has. */
interface Scored {
  line: number;
  isAdded: boolean;
  score: number;
}

/** A blank line, a comment or a bracket has no marks of its own, and does not end a stretch of those that do. */
const WIDEST_GAP = 3;

/**
 * The lines of an edit's new text that are most like an attempt. If the attempt only took code out, it is the line that
 * follows the gap.
 */
export function repeatLines(edit: TextStep, traces: readonly FileMarks[]): Lines | undefined {
  const changed = scoredLines(edit, traces);
  const like = changed.filter(({ score }) => score > 0);
  const added = like.filter(({ isAdded }) => isAdded);
  const stretches: (Lines & { score: number })[] = [];
  for (const { line, score } of added.length > 0 ? added : like.length > 0 ? like : changed.slice(0, 1)) {
    const last = stretches.at(-1);
    if (last && line - last.endLine <= WIDEST_GAP) Object.assign(last, { endLine: line, score: last.score + score });
    else stretches.push({ line, endLine: line, score });
  }
  const most = highest(stretches, ({ score }) => score);
  const best = stretches.find(({ score }) => score === most);
  return best && { line: best.line, endLine: best.endLine };
}

function scoredLines({ path, hunks, starts }: TextStep, traces: readonly FileMarks[]): Scored[] {
  const readings = [...new Set(traces.flatMap(({ readings }) => Object.keys(readings) as Reading[]))];
  const sought = (side: "gained" | "lost") =>
    readings.map((reading) => ({ reading, marks: traces.flatMap((it) => it.readings[reading]?.[side].marks ?? []) }));
  const wanted = { gained: sought("gained"), lost: sought("lost") };

  return hunks.flatMap((hunk, index) => {
    const sideOf = (sign: string) => hunk.filter((it) => it[0] === sign || it[0] === " ");
    const sides = { "+": sideOf("+"), "-": sideOf("-") };
    const next = { "+": 0, "-": 0 };
    const scored: Scored[] = [];
    for (const text of hunk) {
      const sign = text[0];
      if (sign === "+" || sign === "-") {
        // A mark may begin or end on the next line.
        const beside = (step: number) => ` ${sides[sign][next[sign] + step]?.slice(1) ?? ""}`;
        const alone = { path, hunks: [[beside(-1), text, beside(1)]] };
        const side = sign === "+" ? "gained" : "lost";
        const hits = wanted[side].flatMap(({ reading, marks }) => marks.filter(marksOf(alone, reading)[side].has));
        scored.push({ line: (starts[index] ?? 1) + next["+"], isAdded: sign === "+", score: hits.length });
      }
      if (sign === "+" || sign === " ") next["+"]++;
      if (sign === "-" || sign === " ") next["-"]++;
    }
    return scored;
  });
}
