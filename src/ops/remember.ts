import { z } from "zod";
import { createCheckpoint } from "../memory/checkpoints.js";
import { addDecision } from "../memory/decisions.js";
import { branchName } from "../memory/describe.js";
import { proposeLesson } from "../memory/lessons.js";
import type { Checkpoint, Decision, Lesson } from "../memory/types.js";
import { defineOperation } from "./define.js";
import { memoryPaths, pathsInput } from "./path-input.js";

export const remember = defineOperation({
  name: "remember",
  description:
    "Save something for later sessions: a checkpoint (what is being done and what comes next), " +
    "a decision (a choice and its reason), or a lesson (a mistake not to repeat; it waits for the user's approval).",
  input: z.object({
    kind: z.enum(["checkpoint", "decision", "lesson"]).describe("What to save"),
    text: z.string().describe("A sentence or two"),
    paths: pathsInput.describe("The files or folders that a decision or lesson is about"),
  }),
  arguments: ["kind", "text"],
  freeText: true,
  tool: { readOnly: false },
  run(call, { kind, text, paths: given }): Promise<Checkpoint | Decision | Lesson> {
    const { memory, author, state } = call;
    const paths = memoryPaths(call, given);
    switch (kind) {
      case "checkpoint":
        return createCheckpoint(memory, { text, author, dirty: state.dirty.map(({ path }) => path) });
      case "decision":
        return addDecision(memory, { text, author, paths });
      case "lesson":
        return proposeLesson(memory, { text, source: author, paths, branch: null });
    }
  },
  render: (saved) =>
    saved.kind === "lesson"
      ? `Proposed lesson ${saved.id}. No agent sees it until the user approves it.`
      : `Saved ${saved.kind} ${saved.id} on ${branchName(saved.branch)}.`,
});
