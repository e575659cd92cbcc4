import * as z from "zod";
import { resolveCollision } from "../../../answers/team/resolutions.js";
import { usageError } from "../../../base/core/errors.js";
import { lines } from "../../../base/core/text.js";
import { createCheckpoint } from "../../../memory/entries/checkpoints/checkpoints.js";
import type { ShownComment } from "../../../memory/entries/comments/shown.js";
import { addDecision } from "../../../memory/entries/decisions/decisions.js";
import { describeSaved } from "../../../memory/entries/describe.js";
import { proposeLesson } from "../../../memory/entries/lessons/lessons.js";
import type { Checkpoint, Decision, Lesson, NoteRevision } from "../../../memory/entries/types.js";
import { rewordings } from "../../../memory/entries/wording.js";
import { defineOperation } from "../define.js";
import { pathsInput } from "../input/paths.js";
import { scopeOf } from "../input/scope.js";
import { collisionAt } from "../team/collisions.js";
import { commentedText, commentOn, markResolved } from "./comments.js";
import { noteInputs, proposedText, proposeFor } from "./notes.js";

/** The optional inputs that each kind has a place for. */
const KEPT = {
  checkpoint: ["next"],
  decision: ["reason", "paths"],
  lesson: ["reason", "paths"],
  note: ["note", "paths"],
  comment: ["paths"],
};

const KEPT_IF_SETTLING: Partial<typeof KEPT> = { decision: ["reason", "resolves"], comment: ["resolves"] };

export const remember = defineOperation({
  name: "remember",
  description:
    "Save for later sessions when you pause work, settle a choice, find a mistake not to repeat, explain a symbol or review a line. " +
    "Lessons and notes await approval.",
  input: z.object({
    kind: z.enum(["checkpoint", "decision", "lesson", "note", "comment"]).describe("What to save"),
    text: z.string().describe("A sentence or two, or a note's whole text"),
    reason: z.string().optional().describe("A decision's why"),
    resolves: z.string().max(40).optional().describe("The collision or comment that it settles"),
    next: z.string().optional().describe("A checkpoint's next step"),
    paths: pathsInput.describe("Files or folders; path#symbol puts a note on its card; path:line for a comment"),
    ...noteInputs,
  }),
  arguments: ["kind", "text"],
  freeText: true,
  tool: { readOnly: false },
  async run(
    call,
    { kind, text, reason, resolves, next, paths: given, ...ofNote },
  ): Promise<Checkpoint | Decision | Lesson | (NoteRevision & { isRepeat: boolean }) | ShownComment> {
    const { memory, author, state } = call;
    // A comment's id settles that comment, whichever kind an agent took this to be.
    if (/^M\d+$/i.test(resolves ?? "")) kind = "comment";
    const scope = scopeOf(call, kind === "comment" ? [] : given);
    const optional = { reason, resolves, next, paths: given[0], note: ofNote.note };
    const kept: string[] = (resolves && KEPT_IF_SETTLING[kind]) || KEPT[kind];
    for (const [name, value] of Object.entries(optional)) {
      if (value && !kept.includes(name)) call.tell?.(`\`${name}\` was not saved: this ${kind} has no place for it.`);
    }
    const words = kind === "note" ? [] : [text, (kind === "checkpoint" ? next : reason) ?? ""];
    for (const notice of words.flatMap((it) => rewordings(it))) call.tell?.(notice);
    switch (kind) {
      case "checkpoint":
        return createCheckpoint(memory, { text, next, author, dirty: state.dirty.map(({ path }) => path) });
      case "decision":
        if (resolves) return resolveCollision(memory, await collisionAt(call, resolves), { text, reason, author });
        return addDecision(memory, { text, reason, author, ...scope });
      case "note": {
        const { proposal, isRepeat } = await proposeFor(call, { ...ofNote, text, ...scope });
        return { ...proposal, isRepeat };
      }
      case "comment": {
        // The skill has agents run this as a command. A person has `reviews comment`.
        const asAgent = { ...call, author: "agent" as const };
        if (resolves) return markResolved(asAgent, resolves, text);
        const [place, another] = given;
        if (place === undefined || another !== undefined)
          throw usageError("A comment is on one line. Nothing was saved.", "Give one path, such as src/tax.ts:12.");
        return commentOn(asAgent, place, text);
      }
      case "lesson":
        return proposeLesson(memory, { text: lines(text, reason), source: author, ...scope, branch: null });
    }
  },
  render: (saved) =>
    saved.kind === "note"
      ? proposedText(saved)
      : saved.kind === "comment"
        ? commentedText(saved)
        : describeSaved(saved),
});
