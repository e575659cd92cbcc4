import { sortedBy } from "../../../base/core/collections.js";
import { treeOf } from "../checkpoints/since.js";
import { markLanded, reachedHere } from "../lines/landing.js";
import { filesLike } from "../ties/moves.js";
import { located } from "../ties/ties.js";
import type { Comment, Home, Memory } from "../types.js";
import { stampOf } from "../upkeep/seen.js";
import { isCommitted } from "./comments.js";
import { findSpot, hasSymbolOf } from "./spot.js";

const MOST_CHANGED = 300;

/** A comment at the place that its line has in this worktree. */
export interface ShownComment
  extends Pick<Comment, "kind" | "id" | "text" | "author" | "createdAt" | "resolution">,
    Pick<Home, "branch" | "endedAt"> {
  status: "open" | "resolved";
  path: string;
  /** Null unless its `state` is `same` or `changed`. */
  line: number | null;
  /** What became of its line. A file that is not indexed is `unread`, and a comment of another branch is `elsewhere`. */
  state: "same" | "changed" | "gone" | "unread" | "elsewhere";
  /** Where it was made, and what the line said. */
  was: { path: string; line: number; code: string | null };
  stamp: string;
}

type Whereabouts = Pick<ShownComment, "path" | "line" | "state">;

function within({ files }: Memory, { spot, ties: [tie] = [] }: Comment, path: string): Whereabouts {
  if (files.isLeftOut(path)) return { path, line: null, state: "unread" };
  if (files.blobAt(path) === tie?.blob) return { path, line: spot.line, state: "same" };
  const file = files.read(path);
  if (!file) return { path, line: null, state: files.has(path) ? "unread" : "gone" };
  const found = findSpot(file, spot);
  return { path, line: found?.line ?? null, state: !found ? "gone" : found.isChanged ? "changed" : "same" };
}

const pathOf = (memory: Memory, comment: Comment): string => located(memory, comment).paths[0] ?? "";

async function whereabouts(memory: Memory, comment: Comment): Promise<Whereabouts> {
  const { files } = memory;
  const { spot, copies, ties: [tie] = [] } = comment;
  const path = pathOf(memory, comment);
  const here = within(memory, comment, path);
  if (here.state !== "gone") return here;
  // Git knows nothing of a file that was renamed before its first commit.
  const renamed = tie && copies && !files.has(path) ? filesLike(files, tie) : undefined;
  const others = renamed ?? (hasSymbolOf(spot, files.read(path)) ? [] : await newHomesOf(memory, comment));
  const [now, another] = others
    .filter((it) => !copies?.includes(it))
    .map((it) => within(memory, comment, it))
    .filter(({ line }) => line !== null);
  return now && !another ? now : here;
}

/** The files that have gained the symbol of a comment's line since it was made. */
async function newHomesOf(memory: Memory, { head, spot }: Comment): Promise<string[]> {
  const { files } = memory;
  const tree = head !== null && spot.setting.symbol !== undefined && (await treeOf(memory, head));
  if (!tree) return [];
  const changed = files.paths().filter((path) => files.blobAt(path) !== tree.get(path)?.oid);
  const having = changed.slice(0, MOST_CHANGED).filter((path) => hasSymbolOf(spot, files.read(path)));
  const earlier = having.flatMap((path) => (tree.has(path) ? { path, blob: tree.get(path)?.oid ?? "" } : []));
  await files.load(earlier);
  return having.filter(
    (it) => !earlier.some(({ path, blob }) => path === it && hasSymbolOf(spot, files.read(path, blob))),
  );
}

export async function shownComment(memory: Memory, comment: Comment, isHere = true): Promise<ShownComment> {
  const { kind, id, text, author, createdAt, resolution, branch, endedAt, spot } = comment;
  const [path = ""] = comment.paths;
  const now: Whereabouts = isHere ? await whereabouts(memory, comment) : { path, line: null, state: "elsewhere" };
  // The user may have ignored the file since, so that no agent sees its code.
  const was = { path, line: spot.line, code: memory.files.isLeftOut(now.path) ? null : comment.code };
  const status = resolution ? "resolved" : "open";
  return {
    kind,
    id,
    status,
    text,
    author,
    ...now,
    was,
    resolution,
    branch,
    endedAt,
    createdAt,
    stamp: stampOf(comment),
  };
}

/**
 * The comments that have reached this line of history as decisions do, or with their uncommitted line, which a switch or a
 * stash takes to any branch. Oldest first.
 */
export async function commentsHere(memory: Memory): Promise<Comment[]> {
  const { store, files, head } = memory;
  const all = store.all("comment");
  const reached = new Set(await reachedHere(memory, "comments", all));
  const brought = all.filter(
    (it) => it.isUncommitted && !reached.has(it) && within(memory, it, pathOf(memory, it)).state === "same",
  );
  // Once a commit has the line, the comment goes with that commit, and so outlasts an edit of the line.
  for (const comment of brought) {
    if (head !== null && (await isCommitted(files, pathOf(memory, comment), comment.spot)))
      await markLanded(memory, new Map([[comment.id, head]]));
  }
  return all.filter((it) => reached.has(it) || brought.includes(it));
}

/** Those of this line of history that are open, in the order of the code. The files in `first` lead. */
export async function openComments(memory: Memory, first: readonly { path: string }[] = []): Promise<ShownComment[]> {
  if (memory.store.all("comment").every(({ resolution }) => resolution)) return [];
  const open = await Promise.all(
    (await commentsHere(memory)).flatMap((it) => (it.resolution ? [] : shownComment(memory, it))),
  );
  return sortedBy(open, ({ path, line, was }) => [!first.some((it) => it.path === path), path, line ?? was.line]);
}
