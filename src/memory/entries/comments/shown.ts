import { sortedBy } from "../../../base/core/collections.js";
import { reachedHere } from "../lines/landing.js";
import { filesLike } from "../ties/moves.js";
import { located } from "../ties/ties.js";
import type { Comment, Home, Memory } from "../types.js";
import { stampOf } from "../upkeep/seen.js";
import { findSpot } from "./spot.js";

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

function whereabouts(memory: Memory, comment: Comment): Whereabouts {
  const { files } = memory;
  const [path = ""] = located(memory, comment).paths;
  const [tie] = comment.ties ?? [];
  const within = (path: string): Whereabouts => {
    if (files.blobAt(path) === tie?.blob) return { path, line: comment.spot.line, state: "same" };
    const file = files.read(path);
    if (!file) return { path, line: null, state: "unread" };
    const found = findSpot(file, comment.spot);
    return { path, line: found?.line ?? null, state: !found ? "gone" : found.isChanged ? "changed" : "same" };
  };
  if (files.has(path)) return within(path);
  // Git knows nothing of a file that was renamed before its first commit.
  const { copies } = comment;
  const others = tie && copies ? filesLike(files, tie).filter((it) => !copies.includes(it)) : [];
  const [now, another] = others;
  return now !== undefined && another === undefined ? within(now) : { path, line: null, state: "gone" };
}

export function shownComment(memory: Memory, comment: Comment, isHere = true): ShownComment {
  const { kind, id, text, author, createdAt, resolution, branch, endedAt, spot } = comment;
  const [path = ""] = comment.paths;
  const now: Whereabouts = isHere ? whereabouts(memory, comment) : { path, line: null, state: "elsewhere" };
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

/** The comments that have reached this line of history, as decisions do. Oldest first. */
export const commentsHere = (memory: Memory): Promise<Comment[]> =>
  reachedHere(memory, "comments", memory.store.all("comment"));

/** Those of this line of history that are open, in the order of the code. The files in `first` lead. */
export async function openComments(memory: Memory, first: readonly { path: string }[] = []): Promise<ShownComment[]> {
  if (memory.store.all("comment").every(({ resolution }) => resolution)) return [];
  const open = (await commentsHere(memory)).flatMap((it) => (it.resolution ? [] : shownComment(memory, it)));
  return sortedBy(open, ({ path, line, was }) => [!first.some((it) => it.path === path), path, line ?? was.line]);
}
