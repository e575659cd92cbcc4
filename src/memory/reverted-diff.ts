import { inverseOf } from "../core/hunks.js";
import { redact } from "../core/redact.js";
import { clip, counted, printable, showPath } from "../core/text.js";
import { patchesOf } from "../git/diffs.js";
import { findCommit } from "../git/history.js";
import { isProduct } from "../reverts/noise.js";
import { fileLanguage, textKindOf } from "../sync/file-language.js";
import type { Memory } from "./types.js";

const MOST_LINES = 2000;

/**
 * The change that a revert took out, as lines that are safe to print. It is read from the revert, so a clone that
 * lacks the original has it too. Null if the clone lacks the revert's lines, or they are too many.
 */
export async function revertedDiff({ repository, files }: Memory, revert: string): Promise<string[] | null> {
  const commit = await findCommit(repository, revert);
  const patch = commit && (await patchesOf(repository, [commit])).get(commit.oid);
  if (!patch) return null;
  const sorted = patch.map(inverseOf).sort((a, b) => Number(isProduct(b.path)) - Number(isProduct(a.path)));
  const lines = sorted.flatMap(({ path, was = path, hunks }) => {
    const title = `file ${was === path ? "" : `${showPath(was)} → `}${showPath(path)}`;
    if (files.isLeftOut(path) || files.isLeftOut(was)) return `${title} (not shown)`;
    const shown = hunks.flatMap((hunk, at) => {
      const text = redact(hunk.map((line) => line.slice(1)).join("\n"), textKindOf(fileLanguage(path)));
      const own = text.split("\n").map((line, index) => (hunk[index]?.[0] ?? " ") + clip(printable(line), 500));
      return at === 0 ? own : ["@@", ...own];
    });
    return [title, ...shown];
  });
  const rest = lines.length - MOST_LINES;
  return rest > 0 ? [...lines.slice(0, MOST_LINES), `@@ ${counted(rest, "more line")}`] : lines;
}
