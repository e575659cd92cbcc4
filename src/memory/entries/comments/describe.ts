import { clip, oneLine, placeOf, showPath } from "../../../base/core/text.js";
import { homeRemark } from "../describe.js";
import type { Author } from "../types.js";
import type { ShownComment } from "./shown.js";

const byText = (author: Author): string => (author === "user" ? "by the user" : "by an agent");

/** In quotes, so that no words in it can pass for another comment, or for who made it. */
const quoted = (text: string, length: number): string => JSON.stringify(clip(oneLine(text), length));

export const commentPlace = ({ path, line }: ShownComment): string =>
  line === null ? showPath(path) : placeOf({ path, line });

/** What became of its line, unless that is as it was. */
export function fateText({ state, path, was, branch, endedAt }: ShownComment): string | false {
  const then = `line ${was.line}${was.path === path ? "" : ` of ${showPath(was.path)}`}`;
  const code = was.code ? `: ${quoted(was.code, 120)}` : "";
  return {
    same: false as const,
    changed: `its line has changed from${code.slice(1) || " what it was"}`,
    gone: `its line is gone, and was ${then}${code}`,
    unread: `its file is not indexed now, and it was on ${then}`,
    elsewhere: `${homeRemark({ branch, endedAt })}, at ${then}`,
  }[state];
}

export const commentRemarks = (comment: ShownComment): string =>
  [byText(comment.author), fateText(comment)].filter(Boolean).join("; ");

/** `M1 src/tax.ts:3 (by an agent): "Why 1.2?"` */
export function commentLine(comment: ShownComment, length = 2000): string {
  const { id, text, resolution } = comment;
  const answer = resolution?.text ? `: ${quoted(resolution.text, length)}` : "";
  const end = resolution ? ` · resolved ${byText(resolution.by)}${answer}` : "";
  return `${id} ${commentPlace(comment)} (${commentRemarks(comment)}): ${quoted(text, length)}${end}`;
}
