import { redact } from "../core/redact.js";
import { clip, oneLine } from "../core/text.js";
import { RotatingLog } from "../disk/rotating-log.js";
import type { Delivery } from "./activity.js";

/** A `repeat` is of a reverted change, and a `discard` of a discarded attempt. A `command` is one that a ban forbids. */
const CATCH_KINDS = ["break", "repeat", "discard", "violation", "command"] as const;

/** Something surely wrong, of which a push tells an agent. */
export interface Caught {
  /** A digest, which is the same each time that it is told. */
  id: string;
  kind: (typeof CATCH_KINDS)[number];
  what: string;
  path?: string | undefined;
  lesson?: string | undefined;
  /** The push did more than tell. */
  stop?: "refused" | "sent back" | undefined;
}

/** A hook saw the agent's own edit take it out, or found that something else had. */
export type Ending = "mended" | "gone";

/** What one hook caught, and by their ids the earlier catches that it saw end. */
export interface Haul {
  caught: Caught[];
  ended: Record<string, Ending>;
}

/** With no delivery, nothing was caught, or the words have been erased. */
type HaulRecord = Haul & Pick<Delivery, "id" | "at"> & Partial<Delivery>;

/** It is apart from the other deliveries, which would crowd a catch out within days. */
const recordAt = (path: string) => new RotatingLog<HaulRecord>(path, 2 * 1024 * 1024);

const LONGEST = 300;

export function noteHaul(path: string, { caught, ended }: Haul, delivery: Delivery): void {
  const { id, at } = delivery;
  // What was both reverted and discarded is made again only once.
  const isTwice = (it: Caught) =>
    it.kind === "discard" && caught.some(({ kind, path }) => kind === "repeat" && path === it.path);
  const kept = caught
    .filter((it) => !isTwice(it))
    .map((it) => ({ ...it, what: clip(oneLine(redact(it.what, "code")), LONGEST) }));
  if (caught.length > 0) recordAt(path).add({ ...delivery, caught: kept, ended });
  else if (Object.keys(ended).length > 0) recordAt(path).add({ id, at, caught, ended });
}

/** The push that told of a catch. Null if its words have been erased. */
export function caughtDelivery(path: string, id: string): Delivery | null | undefined {
  for (const { caught: _, ended: __, ...it } of recordAt(path).records())
    if (it.id === id) return it.text === undefined ? null : (it as Delivery);
  return undefined;
}

/** Erases every word and path of the records that `isGone` picks by their JSON. They still count. */
export const forgetCaught = (path: string, isGone: (line: string) => boolean): void =>
  recordAt(path).revise((record) => {
    const { id, at, caught = [], ended, text } = record;
    // A push has no room for every path.
    const whole = [text, ...caught.map((it) => it.path)].join("\n");
    if (text === undefined || !isGone(JSON.stringify({ ...record, text: whole }))) return record;
    return { id, at, caught: caught.map(({ id, kind, stop }) => ({ id, kind, what: "", stop })), ended };
  });

export const clearCatches = (path: string): void => recordAt(path).rewrite(() => "");

/** One thing that was caught, however often it was told. Its `what` is empty if that has been erased. */
export interface Catch extends Omit<Caught, "id"> {
  at: string;
  /** The pushes that told of it, the first first. */
  sent: (Pick<Delivery, "id" | "at"> & Pick<Caught, "stop"> & { isErased: boolean })[];
  ending: Ending | null;
}

/** The catches since a time, the latest first. `since` is later than was asked if the record has outgrown its room. */
export function catchesSince(path: string, time: number): { since: string; isCut: boolean; catches: Catch[] } {
  const [log, since] = [recordAt(path), new Date(time).toISOString()];
  const all = [...log.records()].filter(({ at, caught }) => typeof at === "string" && Array.isArray(caught)).reverse();
  const [catches, open] = [[] as Catch[], new Map<string, Catch>()];
  for (const { id, at, caught, ended = {}, text } of all.filter((it) => it.at >= since)) {
    for (const [key, ending] of Object.entries(ended)) {
      const it = open.get(key);
      // What the same edit broke anew has not ended.
      if (!it || caught.some((again) => again.id === key)) continue;
      it.ending = ending;
      open.delete(key);
    }
    for (const { id: key, stop, ...rest } of caught) {
      const it = open.get(key) ?? { ...rest, at, sent: [], ending: null };
      if (!open.has(key)) catches.push(it);
      open.set(key, it);
      it.stop ??= stop;
      if (it.sent.at(-1)?.id !== id) it.sent.push({ id, at, stop, isErased: text === undefined });
    }
  }
  const oldest = all[0]?.at ?? since;
  const isCut = oldest > since && log.hasRotated();
  return { since: isCut ? oldest : since, isCut, catches: catches.reverse() };
}
