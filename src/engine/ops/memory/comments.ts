import * as z from "zod";
import { SynapError, usageError } from "../../../base/core/errors.js";
import { counted, lines, showPath } from "../../../base/core/text.js";
import { addComment, reopenComment, resolveComment } from "../../../memory/entries/comments/comments.js";
import { commentLine, commentPlace } from "../../../memory/entries/comments/describe.js";
import { commentsHere, openComments, type ShownComment, shownComment } from "../../../memory/entries/comments/shown.js";
import type { Comment } from "../../../memory/entries/types.js";
import { asSeen } from "../../../memory/entries/upkeep/seen.js";
import { type Call, defineOperation } from "../define.js";
import { requireWorktreePath } from "../input/paths.js";
import { seenInput } from "../input/seen.js";

/** Adds a comment at `path:line`. */
export async function commentOn(call: Call, place: string, text: string): Promise<ShownComment> {
  const { memory, author, files } = call;
  const [, given, digits, rest] = /^(.+?)(?::|#L)(\d+)([-:]L?\d+)?$/s.exec(place) ?? [];
  if (given === undefined)
    throw usageError(`${showPath(place)} names no line. Nothing was saved.`, "Give a place such as src/tax.ts:12.");
  const [path, line] = [requireWorktreePath(call, given), Number(digits)];
  const file = files.read(path);
  const missing = (what: string, hint: string) => new SynapError("not-found", `${what}. Nothing was saved.`, { hint });
  if (!file) {
    throw files.blobAt(path) === undefined && !files.isLeftOut(path)
      ? missing(
          files.has(path) ? `${showPath(path)} is not a file with lines` : `There is no file ${showPath(path)}`,
          "Give a file of this worktree, with a line that it has now.",
        )
      : missing(`${showPath(path)} is not indexed`, "`synap status` lists what is skipped, and why.");
  }
  const count = file.text === "" ? 0 : file.text.replace(/\n$/, "").split("\n").length;
  if (line < 1 || line > count)
    throw missing(
      `There is no line ${digits} in ${showPath(path)}, which has ${counted(count, "line")}`,
      "Give a line that it has now.",
    );
  if (rest?.startsWith("-")) call.tell?.("A comment is on one line, so it is on the first of those.");
  return shownComment(memory, await addComment(memory, { text, author, path, file, line }));
}

const shownFrom = async ({ memory }: Call, comment: Comment): Promise<ShownComment> =>
  shownComment(
    memory,
    comment,
    (await commentsHere(memory)).some(({ id }) => id === comment.id),
  );

export async function markResolved(call: Call, id: string, how?: string, seen?: string): Promise<ShownComment> {
  const comment = call.memory.store.get("comment", id);
  const memory = asSeen(call.memory, "comment", id, seen);
  if (comment.resolution) call.tell?.("It was resolved already, so nothing was changed.");
  return shownFrom(call, comment.resolution ? comment : await resolveComment(memory, id, call.author, how));
}

export const commentedText = (it: ShownComment): string =>
  it.resolution
    ? `Resolved comment ${it.id}.`
    : `Comment ${it.id} is open at ${commentPlace(it)}. Reviews show it until it is resolved.`;

const add = defineOperation({
  name: "reviews comment",
  description: "Comment on a line. The comment follows its code, and every review shows it until it is resolved",
  input: z.object({
    place: z.string().min(1).max(1000).describe("The line, such as src/tax.ts:12"),
    text: z.string().describe("What there is to say"),
  }),
  arguments: ["place", "text"],
  words: ["text"],
  freeText: true,
  run: (call, { place, text }) => commentOn(call, place, text),
  render: commentedText,
});

const list = defineOperation({
  name: "reviews comments",
  description: "List the open comments of this branch. Each is where its line is now",
  input: z.object({ all: z.boolean().default(false).describe("Those of every branch, and resolved ones too") }),
  async run({ memory }, { all }) {
    if (!all) return { comments: await openComments(memory) };
    const here = new Set((await commentsHere(memory)).map(({ id }) => id));
    return {
      comments: await Promise.all(memory.store.all("comment").map((it) => shownComment(memory, it, here.has(it.id)))),
    };
  },
  render: ({ comments }) =>
    lines(...comments.map((it) => commentLine(it))) ||
    'No open comments here. Add one with `synap reviews comment <path>:<line> "…"`.',
});

const one = { id: z.string().min(1).max(40).describe("The comment, such as M2"), seen: seenInput };

const resolve = defineOperation({
  name: "reviews resolve",
  description: "Mark a comment resolved, on every branch. `reviews reopen` undoes it",
  input: z.object({ ...one, text: z.string().optional().describe("How it was settled") }),
  arguments: ["id", "text"],
  words: ["text"],
  freeText: true,
  run: (call, { id, text, seen }) => markResolved(call, id, text, seen),
  render: commentedText,
});

const reopen = defineOperation({
  name: "reviews reopen",
  description: "Let a resolved comment be open again",
  input: z.object(one),
  arguments: ["id"],
  run: async (call, { id, seen }) => shownFrom(call, await reopenComment(asSeen(call.memory, "comment", id, seen), id)),
  render: commentedText,
});

export const commentOperations = [add, list, resolve, reopen] as const;
