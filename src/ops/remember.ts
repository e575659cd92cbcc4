import * as z from "zod";
import { lines } from "../core/text.js";
import { createCheckpoint } from "../memory/checkpoints.js";
import { addDecision } from "../memory/decisions.js";
import { describeSaved } from "../memory/describe.js";
import { proposeLesson } from "../memory/lessons.js";
import { proposeNote } from "../memory/notes.js";
import type { Checkpoint, Decision, Lesson, NoteRevision } from "../memory/types.js";
import { resolveCollision } from "../team/resolutions.js";
import { collisionAt } from "./collisions.js";
import { defineOperation } from "./define.js";
import { noteInputs, proposedText } from "./notes.js";
import { pathsInput, scopeOf } from "./path-input.js";

export const remember = defineOperation({
  name: "remember",
  description:
    "Save a checkpoint, decision, lesson or note for later sessions. Use it when you pause work, settle a choice, " +
    "or find a mistake not to repeat. Lessons and notes wait for the user's approval.",
  input: z.object({
    kind: z.enum(["checkpoint", "decision", "lesson", "note"]).describe("What to save"),
    text: z.string().describe("A sentence or two, or a note's whole text"),
    reason: z.string().optional().describe("For a decision: why"),
    resolves: z.string().max(40).optional().describe("For a decision: the collision that it settles"),
    next: z.string().optional().describe("For a checkpoint: what comes next"),
    paths: pathsInput.describe("The files or folders that it is about"),
    ...noteInputs,
  }),
  arguments: ["kind", "text"],
  freeText: true,
  tool: { readOnly: false },
  async run(
    call,
    { kind, text, reason, resolves, next, paths: given, ...ofNote },
  ): Promise<Checkpoint | Decision | Lesson | (NoteRevision & { isRepeat: boolean })> {
    const { memory, author, state } = call;
    const scope = scopeOf(call, given);
    switch (kind) {
      case "checkpoint":
        return createCheckpoint(memory, { text, next, author, dirty: state.dirty.map(({ path }) => path) });
      case "decision":
        if (resolves) return resolveCollision(memory, await collisionAt(call, resolves), { text, reason, author });
        return addDecision(memory, { text, reason, author, ...scope });
      case "note": {
        const { proposal, isRepeat } = await proposeNote(memory.store, { ...ofNote, text, author, paths: scope.paths });
        return { ...proposal, isRepeat };
      }
      case "lesson":
        return proposeLesson(memory, { text: lines(text, reason), source: author, ...scope, branch: null });
    }
  },
  render: (saved) => (saved.kind === "note" ? proposedText(saved) : describeSaved(saved)),
});
