import { resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { explain, usageError } from "../../base/core/errors.js";
import { parseObject } from "../../base/core/json.js";
import { VERSION } from "../../base/core/package.js";
import { clip, oneLine, showPath } from "../../base/core/text.js";
import { within } from "../../base/core/within.js";
import { noteArrival } from "../../engine/workspace/arrivals.js";
import { connectionsOf } from "../../engine/workspace/receipt.js";
import { alarmFor } from "./alarm.js";
import type { Alone } from "./alone.js";
import { Attendance } from "./attendance.js";
import { isFirstFor } from "./claims.js";
import { errandsOf, type Routed, worktreesAt } from "./errands.js";
import { followSession } from "./follow.js";
import { foldersIn, happeningOf } from "./happening.js";
import type { NearbyWorktree } from "./nearby-worktree.js";
import { MARK, ROOM } from "./push.js";
import { extendedMs } from "./request.js";

/** From the start of the process. A check gets more. */
const DEADLINE_MS = Number(process.env.SYNAP_HOOK_DEADLINE_MS) || 2000;
const INPUT_PATIENCE_MS = DEADLINE_MS / 2;
/** For an answer that the daemon sends just in time. */
const TRANSIT_MS = 50;
const MAX_INPUT_LENGTH = 20_000_000;

interface HookOptions {
  /** In place of the folders that the event names. */
  folder?: string | undefined;
  ifInstalled?: boolean | undefined;
  plugin?: boolean | undefined;
  alone(): Promise<Alone>;
}

/**
 * Answers one event of a host, and ends the process. Whatever goes wrong, it exits with 0, since to a host another
 * code can mean "block the user".
 */
export async function runHook(
  host: string,
  event: string,
  { folder, ifInstalled = false, plugin = false, alone }: HookOptions,
): Promise<never> {
  // `doctor` asks this of an installed command, to see that it starts.
  if (process.env.SYNAP_HOOK_PROBE) return finish(`synap ${VERSION}\n`);
  const name = clip(oneLine(`${host} ${event}`), 60);
  const installed = ifInstalled ? host : undefined;
  let homes: NearbyWorktree[] = [];
  try {
    const input = await readEvent();
    const { cwd = ".", roots } = foldersIn(host, input ?? {});
    const from = (path: string) => resolve(folder ?? ".", path);
    const open = folder === undefined ? [...roots, cwd] : ["."];
    homes = (await within(DEADLINE_MS, worktreesAt(open.map(from), installed))) ?? [];
    if (!input) throw usageError("Its input is not a whole JSON object.", "Run it from a host.");
    const happening = happeningOf(host, event, input);
    for (const { layout } of homes) noteArrival(layout, happening.host, "hook");
    const updatedInput = happening.host === "claude" && homes.length > 0 ? followSession(input) : undefined;
    const { step, dialect } = happening;
    if (step === "call" && happening.rewrites.length === 0 && happening.line === "") {
      // With no decision beside it, the user's own rules still say whether the tool may run.
      const hookSpecificOutput = { hookEventName: happening.event, updatedInput };
      return finish(updatedInput ? `${JSON.stringify({ hookSpecificOutput })}\n` : "");
    }
    // The relay of version 0.1 drops the reason to go on, so the end of a turn is left to today's beside it.
    const isDeaf = host === "opencode" && step === "end" && !ifInstalled;
    if (isDeaf && homes.some(({ commonDir }) => host in connectionsOf(commonDir))) return finish("");
    const entry = `${host} ${ifInstalled} ${plugin}`;
    if (homes[0] && !isFirstFor(homes[0].layout.claims, happening, entry)) return finish("");
    const routed = (await within(DEADLINE_MS, errandsOf(happening, homes, from(cwd), installed))) ?? [];
    const { text, alarm } = await pushFor(routed, name, homes.length > 1, alone);
    const output =
      step === "call"
        ? dialect.deny(text)
        : step === "end"
          ? dialect.sendBack(text, happening.event)
          : dialect.wrap(happening.event, text);
    // Hosts with Claude Code's output can show the user a line themselves.
    const shown = alarm && "hookSpecificOutput" in output && { systemMessage: alarm };
    return finish(text && `${JSON.stringify({ ...output, ...shown })}\n`);
  } catch (error) {
    const { message, hint } = explain(error);
    const { Log } = await import("../../base/journal/log.js");
    for (const { layout } of homes) new Log(layout.log).write("error", `${name} pushed nothing: ${message} ${hint}`);
    return finish("");
  }
}

/** Runs the errands side by side, and joins what they have to say by the deadline. */
async function pushFor(routed: readonly Routed[], name: string, hasManyHomes: boolean, alone: HookOptions["alone"]) {
  // Paths are from a worktree's root, so the agent must be told which unless there is but one.
  const labels = routed.map(({ worktree, errand }) =>
    errand.isHome && !hasManyHomes ? "" : `${MARK} In ${clip(showPath(worktree.root), 300)}:\n`,
  );
  const room = Math.floor((ROOM - labels.join("").length) / routed.length);
  const terms = { name, room, startedAt: performance.timeOrigin, deadlineMs: DEADLINE_MS };
  const attendances = routed.map((it) => new Attendance(it, terms, alone));
  let deadline = DEADLINE_MS;
  const extend = () => {
    deadline = Math.max(...routed.map(({ errand }) => extendedMs(errand, DEADLINE_MS)));
  };
  const done = Promise.all(attendances.map((it) => it.attend(extend)));
  const left = () => deadline + TRANSIT_MS - performance.now();
  while (left() > 0) if (await within(left(), done)) break;
  const texts = await Promise.all(attendances.map((it) => it.conclude(deadline)));
  const [first] = routed;
  const isHeard = first && !first.errand.isMute && !["call", "end"].includes(first.errand.step);
  const alarm = isHeard ? alarmFor(attendances[0]?.reply ?? {}, first.worktree.layout.alarm) : undefined;
  const parts = texts.flatMap((text, at) => (text === "" ? [] : `${labels[at]}${text}`));
  return { text: [...(alarm ? [`${MARK} Tell the user this: ${alarm}`] : []), ...parts].join("\n\n"), alarm };
}

/** A pipe takes long output in parts, and exiting at once would cut it. */
const finish = (output: string): Promise<never> =>
  new Promise(() => process.stdout.write(output, () => process.exit(0)));

/** The host's JSON, as soon as it is whole: some leave stdin open. The gate may have read some or all of it. */
function readEvent(): Promise<Record<string, unknown> | undefined> {
  const decoder = new StringDecoder();
  let text = decoder.write((globalThis as { takenFromStdin?: Buffer }).takenFromStdin ?? Buffer.alloc(0));
  const whole = text && parseObject(text.trim());
  if (whole) return Promise.resolve(whole);
  const parsed = new Promise<Record<string, unknown> | undefined>((done) => {
    process.stdin.on("data", (bytes: Buffer) => {
      const chunk = decoder.write(bytes);
      text += chunk;
      // Trimming also takes off a byte order mark.
      const input = chunk.trimEnd().endsWith("}") ? parseObject(text.trim()) : undefined;
      if (input || text.length > MAX_INPUT_LENGTH) done(input);
    });
    process.stdin.on("end", () => done(undefined)).on("error", () => done(undefined));
  });
  // On a busy machine the timer can run out before input that is already there has been read.
  return within(INPUT_PATIENCE_MS, parsed).then((input) => input ?? within(TRANSIT_MS, parsed));
}
