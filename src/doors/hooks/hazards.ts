import { generatedAt } from "../../answers/review/generated.js";
import { Board, hasCompany, worktreeKey } from "../../answers/team/board.js";
import { othersOn } from "../../answers/team/others.js";
import type { Layout } from "../../base/config/layout.js";
import type { NearbyWorktree } from "./nearby-worktree.js";
import type { Errand } from "./request.js";
import { type Rewrite, writtenBy } from "./rewrite.js";

// These are asked before every edit, so they need neither Git nor the index.

type Folders = Pick<NearbyWorktree, "root" | "gitDir" | "commonDir">;

/** Whether an edit that is about to be made is not worth a closer look. */
export const isHarmless = (repository: Folders, layout: Layout, { line, rewrites }: Errand): boolean =>
  line === "" && !rewrites.some((it) => generatedAt(repository, it.path) || mayBeContested(repository, layout, it));

/** Whether somebody else's last known work edits this file, uses it, or changes what its new text may use. */
export function mayBeContested(repository: Folders, layout: Layout, rewrite: Rewrite): boolean {
  const [{ path }, written] = [rewrite, writtenBy(rewrite)];
  const board = new Board(layout);
  if (!hasCompany(repository, board)) return false;
  return [...othersOn(board, worktreeKey(repository)), ...board.pulls()].some(
    ({ work }) =>
      work.files.includes(path) ||
      work.uses.some(({ id }) => id === path || id.startsWith(`${path}#`)) ||
      work.edits.some(({ id, before, change }) => before && change !== "identical" && written.includes(nameIn(id))),
  );
}

const nameIn = (id: string): string => id.replace(/^.*[#.]/, "");
