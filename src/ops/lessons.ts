import * as z from "zod";
import { SynapError, usageError } from "../core/errors.js";
import { lines, showPath } from "../core/text.js";
import { branchName, lessonLabel } from "../memory/describe.js";
import { approveLesson, proposeLesson, rejectLesson, retireLesson } from "../memory/lessons.js";
import { LESSON_STATUSES, type Lesson } from "../memory/types.js";
import { optionalText } from "../memory/wording.js";
import { type Call, defineOperation } from "./define.js";
import { memoryPaths, pathsInput } from "./path-input.js";

const id = z.string().min(1).describe("The lesson, such as L7");

/** A lesson without the fields that only Synap reads. */
const shown = ({ kind: _kind, fingerprint: _fingerprint, approval: _approval, ...lesson }: Lesson) => lesson;
type Shown = ReturnType<typeof shown>;

const askToApprove = ({ confirm }: Call, text: string) => confirm(`${text}\nPush this lesson to every agent?`);

const list = defineOperation({
  name: "lessons list",
  description: "List the lessons, with the status of each",
  input: z.object({ status: z.enum(LESSON_STATUSES).optional().describe("Only those with this status") }),
  shorthand: "status",
  run: ({ memory }, { status }) => ({
    lessons: memory.store
      .all("lesson")
      .filter((lesson) => (status ?? lesson.status) === lesson.status)
      .map(shown),
  }),
  render: ({ lessons }) =>
    lines(
      lessons.length === 0 && 'No lessons. A `git revert` proposes one, and `synap lessons add "…"` adds your own.',
      ...lessons.map((lesson) => `${lesson.status.padEnd(8)}  ${lessonLabel(lesson)}: ${lesson.text}`),
      lessons.some(({ status }) => status === "pending") &&
        'Approve a pending one with `synap lessons approve <id> --text "why it was wrong"`.',
    ),
});

const show = defineOperation({
  name: "lessons show",
  description: "Show one lesson, with the commits behind it",
  input: z.object({ id }),
  arguments: ["id"],
  run: ({ memory }, input) => shown(memory.store.get("lesson", input.id)),
  render: (lesson) =>
    lines(
      `lesson ${lesson.id} (${lesson.status}): ${lesson.text}`,
      `from: ${originOf(lesson)}`,
      lesson.reverted.length > 0 && `reverted: ${lesson.reverted.join(", ")}`,
      lesson.paths.length > 0 && `paths: ${lesson.paths.map(showPath).join(", ")}`,
      lesson.branch !== null && `only on: ${branchName(lesson.branch)}`,
      `created: ${lesson.createdAt}`,
    ),
});

function originOf({ source, revert, evidence }: Shown): string {
  if (source !== "revert") return source === "agent" ? "an agent" : "the user";
  return `revert ${revert}, known by ${evidence === "trailer" ? "Git's trailer" : "the earlier tree that it restores"}`;
}

const add = defineOperation({
  name: "lessons add",
  description: "Add your own lesson. It is approved at once if you confirm, and pending otherwise",
  input: z.object({
    text: z.string().describe("The lesson"),
    paths: pathsInput.describe("A file or folder that it is about"),
    thisBranch: z.boolean().default(false).describe("Hold on this branch only"),
  }),
  arguments: ["text"],
  freeText: true,
  async run(call, { text, paths, thisBranch }) {
    const { memory, author } = call;
    if (thisBranch && memory.branch === null) {
      throw usageError("HEAD is detached, so there is no branch to hold on.", "Switch to a branch first.");
    }
    const branch = thisBranch ? memory.branch : null;
    const lesson = await proposeLesson(memory, { text, paths: memoryPaths(call, paths), source: author, branch });
    return shown((await askToApprove(call, lesson.text)) ? await approveLesson(memory, lesson.id) : lesson);
  },
  render: (lesson) =>
    lesson.status === "approved"
      ? renderApproved(lesson)
      : `Added lesson ${lesson.id} as pending. To push it to agents, run \`synap lessons approve ${lesson.id}\`.`,
});

const approve = defineOperation({
  name: "lessons approve",
  description: "Approve a lesson, so that it is pushed to agents",
  input: z.object({ id, text: z.string().optional().describe("Your wording, in place of the proposed one") }),
  arguments: ["id"],
  async run(call, input) {
    const lesson = call.memory.store.get("lesson", input.id);
    const text = optionalText(input.text, "lesson") ?? lesson.text;
    const agreed = await askToApprove(call, text);
    if (agreed === undefined) {
      throw usageError("Approving a lesson needs the user's word.", "Run this in a terminal, or add `--yes`.");
    }
    if (!agreed) throw new SynapError("declined", "Not approved.", { hint: "Reword it with `--text`, or reject it." });
    return shown(await approveLesson(call.memory, lesson.id, text));
  },
  render: (lesson) => renderApproved(lesson),
});

const renderApproved = (lesson: Shown): string => `Approved ${lessonLabel(lesson)}: ${lesson.text}`;

const reject = defineOperation({
  name: "lessons reject",
  description: "Turn a lesson down. It is kept, so its revert is not proposed again",
  input: z.object({ id }),
  arguments: ["id"],
  run: async ({ memory }, input) => shown(await rejectLesson(memory, input.id)),
  render: (lesson) => `Rejected lesson ${lesson.id}.`,
});

const retire = defineOperation({
  name: "lessons retire",
  description: "Stop pushing a lesson that no longer holds. Approving it again brings it back",
  input: z.object({ id }),
  arguments: ["id"],
  run: async ({ memory }, input) => shown(await retireLesson(memory, input.id)),
  render: (lesson) => `Retired lesson ${lesson.id}.`,
});

export const lessonOperations = [list, show, add, approve, reject, retire];
