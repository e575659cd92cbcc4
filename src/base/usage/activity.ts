import type { Layout } from "../config/layout.js";
import { redact } from "../core/redact.js";
import { clip } from "../core/text.js";
import { RotatingLog } from "../disk/rotating-log.js";
import { forgetCaught, type Haul, noteHaul } from "./catches.js";

/** Something that an agent was sent: the answer to a tool call, or a push. */
export interface Delivery {
  id: string;
  at: string;
  via: "mcp" | "hook";
  name: string;
  /** What it answers: the tool's input as JSON, or the files of a hook. Never a prompt. */
  input: string;
  text: string;
  /** A hook has no time to spare, so its push is counted when it is read. */
  tokens?: number | undefined;
  ms: number;
  isError: boolean;
}

/** It is apart from the log, whose lines so much text would crowd out. */
const recordAt = (path: string) => new RotatingLog<Delivery>(path, 4 * 1024 * 1024);

const LONGEST_INPUT = 2000;

/** The reasons for a range of a pack, without the words that they repeat from the task. */
export const whyWithoutTask = (why: string): string =>
  why.replace(/(?<=^|; )(matches|its path has) [^;]*/g, "$1 words of the task");

/** A pack as it may be kept. */
export const withoutTask = (text: string): string => text.replace(/(?<=^ {2}why: ).*/gm, whyWithoutTask);

/**
 * A tool's input as JSON. A task is the user's prompt, as often as not word for word. A patch may be of an ignored
 * file, and a hunk of it cannot be masked without the lines above.
 */
export const inputWithoutTask = (json: string): string =>
  json.replace(/"(task|patch)":"[^"\\]*(?:\\.[^"\\]*)*"?/g, '"$1":"[not kept]"');

type Records = Pick<Layout, "activity" | "catches">;

export function noteDelivery(records: Records, visit: Omit<Delivery, "id" | "at">, haul?: Haul): void {
  const { input, text, ms, ...rest } = visit;
  if (text === "" && Object.keys(haul?.ended ?? {}).length === 0) return;
  const delivery = {
    id: `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`,
    at: new Date().toISOString(),
    ...rest,
    ms: Math.round(ms),
    // Cut last, since half of a secret would not be known for one.
    input: clip(redact(inputWithoutTask(input.slice(0, 10 * LONGEST_INPUT)), "prose"), LONGEST_INPUT),
    // An answer may repeat what it was asked.
    text: redact(withoutTask(text), "code"),
  };
  if (text !== "") recordAt(records.activity).add(delivery);
  if (haul) noteHaul(records.catches, haul, delivery);
}

/** The latest first. */
export function* deliveries(path: string): Generator<Delivery> {
  for (const delivery of recordAt(path).records()) if (typeof delivery.text === "string") yield delivery;
}

/** For text that the user has deleted for good. */
export function forgetDeliveries({ activity, catches }: Records, isGone: (line: string) => boolean): void {
  recordAt(activity).rewrite((line) => (isGone(line) ? "" : line));
  forgetCaught(catches, isGone);
}
