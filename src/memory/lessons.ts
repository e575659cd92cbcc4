import { highest } from "../core/collections.js";
import { usageError } from "../core/errors.js";
import type { Author, Lesson, LessonStatus, Memory } from "./types.js";
import { checkedText, now, optionalText } from "./wording.js";

const PENDING_DAYS = 7;

export interface LessonDraft {
  text: string;
  paths: string[];
  source: Author;
  branch: string | null;
}

/** Every lesson starts pending, whoever wrote it. */
export async function proposeLesson({ store }: Memory, draft: LessonDraft): Promise<Lesson> {
  const text = checkedText(draft.text, "lesson");
  const [lesson] = await store.write("proposed", (): [Lesson] => [
    {
      kind: "lesson",
      id: store.nextId("lesson"),
      status: "pending",
      ...draft,
      text,
      revert: null,
      reverted: [],
      createdAt: now(),
    },
  ]);
  return lesson;
}

/** The one way to `approved`. The caller has the user's word for it. */
export function approveLesson(memory: Memory, id: string, wording?: string): Promise<Lesson> {
  const text = optionalText(wording, "lesson");
  return setStatus(memory, id, "approved", (lesson) => ({
    ...lesson,
    text: text ?? lesson.text,
    approval: highest(memory.store.all("lesson"), ({ approval }) => approval ?? 0) + 1,
  }));
}

export function rejectLesson(memory: Memory, id: string): Promise<Lesson> {
  return setStatus(memory, id, "rejected", (lesson) => lesson);
}

export function retireLesson(memory: Memory, id: string): Promise<Lesson> {
  return setStatus(memory, id, "retired", (lesson) => {
    if (lesson.status === "approved" || lesson.status === "retired") return lesson;
    throw usageError(
      `Lesson ${lesson.id} is ${lesson.status}, and only an approved lesson can be retired.`,
      `To turn it down, run \`synap lessons reject ${lesson.id}\`.`,
    );
  });
}

async function setStatus({ store }: Memory, id: string, status: LessonStatus, amend: (lesson: Lesson) => Lesson) {
  const [lesson] = await store.write(status, (): [Lesson] => [{ ...amend(store.get("lesson", id)), status }]);
  return lesson;
}

/** Expiry is a write like any other, so that an answer depends on memory and not on the clock. */
export async function expireLessons({ store }: Memory): Promise<void> {
  const cutoff = Date.now() - PENDING_DAYS * 24 * 3600 * 1000;
  const overdue = () =>
    store.all("lesson").filter(({ status, createdAt }) => status === "pending" && Date.parse(createdAt) < cutoff);
  if (overdue().length === 0) return;
  await store.write("expired", () => overdue().map((lesson): Lesson => ({ ...lesson, status: "expired" })));
}

/** The approved lessons that hold on this branch. Nothing else may reach an agent as a lesson. */
export const lessonsInForce = ({ store, branch }: Memory): Lesson[] =>
  store.all("lesson").filter((lesson) => lesson.status === "approved" && (lesson.branch ?? branch) === branch);

export function countLessons({ store }: Memory): Record<"pending" | "approved" | "expired", number> {
  const count = (status: LessonStatus) => store.all("lesson").filter((lesson) => lesson.status === status).length;
  return { pending: count("pending"), approved: count("approved"), expired: count("expired") };
}

/** Whether a lesson or a decision is about this file, or about a folder that holds it. */
export const isAbout = ({ paths }: { paths: readonly string[] }, file: string): boolean =>
  paths.some((path) => file === path || file.startsWith(`${path}/`));
