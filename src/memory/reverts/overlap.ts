import { type FilePatch, isChanged } from "../../base/core/hunks.js";
import { isTelling } from "./noise.js";

/** The lines that a commit adds and removes, each behind its sign and without its indentation. */
export type LineChanges = ReadonlySet<string>;

export const keyOf = (line: string): string | undefined =>
  isChanged(line) ? line[0] + line.slice(1).trim() : undefined;

const opposite = (key: string): string => (key[0] === "+" ? "-" : "+") + key.slice(1);

/** A line that only moved is not among them. */
export function lineChangesOf(patch: readonly FilePatch[]): LineChanges {
  const counts = new Map<string, number>();
  for (const { path, was, hunks } of patch.filter((file) => isTelling(file.path))) {
    for (const hunk of was === undefined ? hunks : [...hunks, [`-\0${was}`, `+\0${path}`]]) {
      for (const line of hunk) {
        const key = keyOf(line);
        if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
      }
    }
  }
  const changes = new Set<string>();
  for (const [key, count] of counts) if (count > (counts.get(opposite(key)) ?? 0)) changes.add(key);
  return changes;
}

/** How much of an earlier commit a later one undoes. */
export interface Overlap {
  /** The later commit's lines that do so. */
  lines: string[];
  /** Their share of the earlier commit. */
  share: number;
  /** It brings back lines that the earlier had removed, which tidying up seldom does. */
  restores: boolean;
}

export function overlapOf(later: LineChanges, earlier: LineChanges): Overlap {
  const lines = [...later].filter((key) => earlier.has(opposite(key)));
  return { lines, share: lines.length / (earlier.size || 1), restores: lines.some((key) => key[0] === "+") };
}
