import { clip, oneLine } from "../../../base/core/text.js";
import type { FileText, WorkingFiles } from "../../../index/sync/working-files.js";
import { currentReach } from "../lines/reach.js";
import { filesLike, MOST_ADDED } from "../ties/moves.js";
import { sketchOf } from "../ties/sketch.js";
import type { Author, Comment, Memory } from "../types.js";
import { checkedText, now, optionalText } from "../wording.js";
import { findSpot, type Spot, spotOf } from "./spot.js";

const CODE_LENGTH = 120;

interface CommentDraft {
  text: string;
  author: Author;
  path: string;
  file: FileText;
  line: number;
}

/** Whether HEAD has a line of the worktree, as that reads now. */
export async function isCommitted(files: WorkingFiles, path: string, spot: Spot): Promise<boolean> {
  const blob = files.committedAt(path);
  if (blob === undefined) return false;
  if (blob === files.blobAt(path)) return true;
  await files.load([{ path, blob }]);
  const file = files.read(path, blob);
  return (file && findSpot(file, spot))?.isChanged === false;
}

export async function addComment(
  memory: Memory,
  { author, path, file, line, ...draft }: CommentDraft,
): Promise<Comment> {
  const { store, files } = memory;
  const text = checkedText(draft.text, "comment");
  const [place, spot] = [await currentReach(memory), spotOf(file, line)];
  const tie = { path, blob: files.blobAt(path), sketch: sketchOf(file.text) };
  const copies = files.committedAt(path) === undefined && filesLike(files, tie).filter((it) => it !== path);
  const isUncommitted = !(await isCommitted(files, path, spot));
  return store.writeOne("added", () => ({
    kind: "comment",
    id: store.nextId("comment"),
    text,
    author,
    paths: [path],
    ties: [tie],
    spot,
    code: clip(oneLine(file.text.split("\n")[line - 1] ?? ""), CODE_LENGTH),
    ...(copies && copies.length <= MOST_ADDED && { copies }),
    ...(isUncommitted && { isUncommitted }),
    resolution: null,
    ...place,
    anchor: null,
    landed: [],
    createdAt: now(),
  }));
}

/** On every branch. Whoever resolved it first keeps the word. */
export function resolveComment({ store }: Memory, id: string, by: Author, how?: string): Promise<Comment> {
  const text = optionalText(how?.trim() || undefined, "answer");
  return store.writeOne("resolved", () => {
    const comment = store.get("comment", id);
    return { ...comment, resolution: comment.resolution ?? { by, at: now(), text } };
  });
}

export const reopenComment = ({ store }: Memory, id: string): Promise<Comment> =>
  store.writeOne("reopened", () => ({ ...store.get("comment", id), resolution: null }));
