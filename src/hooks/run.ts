import { resolve } from "node:path";
import { explain, usageError } from "../core/errors.js";
import { VERSION } from "../core/package.js";
import { clip, oneLine } from "../core/text.js";
import { within } from "../core/within.js";
import { parseObject } from "../journal/journal.js";
import { type Location, locate } from "../workspace/location.js";
import { cwdIn, happeningOf } from "./happening.js";

/** From the start of the process. A review after an edit gets twice this. */
const DEADLINE_MS = Number(process.env.SYNAP_HOOK_DEADLINE_MS) || 2000;
const INPUT_PATIENCE_MS = DEADLINE_MS / 2;
const MAX_INPUT_LENGTH = 20_000_000;

/**
 * Answers one event of a host, and ends the process. Whatever goes wrong, it prints nothing and exits with 0, since
 * to a host another code can mean "block the user".
 */
export async function runHook(host: string, event: string, folder: string | undefined): Promise<never> {
  // `doctor` asks this of an installed command, to see that it starts.
  if (process.env.SYNAP_HOOK_PROBE) return finish(`synap ${VERSION}\n`);
  const name = clip(oneLine(`${host} ${event}`), 60);
  let location: Location | undefined;
  let deadline = DEADLINE_MS;
  const isLate = () => performance.now() > deadline;
  const giveUp = async () => {
    location?.log.write("hook", `${name} pushed nothing: it took over ${deadline} ms`);
    // Lateness usually comes from indexing, which would start from nothing at the next event.
    if (location) (await import("../daemon/control.js")).catchUpLater(location);
  };
  const watch = () => {
    if (isLate()) giveUp().finally(() => finish(""));
    else setTimeout(watch, deadline - performance.now() + 1);
  };
  watch();

  try {
    const [input, { respond }] = await Promise.all([readEvent(), import("./respond.js")]);
    const cwd = resolve(folder ?? ".", (input && cwdIn(input)) ?? ".");
    const found = await locate(folder ?? cwd);
    // A host's settings can reach repositories in which Synap is not wanted.
    if (!found.journal.exists()) return finish("");
    location = found;
    if (!input) throw usageError("Its input is not a whole JSON object.", "Run it from a host.");

    const happening = happeningOf(host, event, input);
    const push = await respond(location, happening, cwd, () => {
      deadline = 2 * DEADLINE_MS;
    });
    if (isLate()) return await giveUp().then(() => finish(""));
    const text = push.deliver();
    if (text === "") return finish("");
    location.log.write("push", `${name} (${Math.round(performance.now())} ms): ${text.length} characters`, text);
    return finish(`${JSON.stringify(happening.dialect.wrap(happening.event, text))}\n`);
  } catch (error) {
    const { code, message, hint, cause } = explain(error);
    const detail = code === "internal" && cause instanceof Error ? cause.stack : undefined;
    location?.log.write("error", `${name} pushed nothing: ${message} ${hint}`, detail);
    if (process.stdin.isTTY) process.stderr.write(`error: ${oneLine(message)}\nhint: ${hint}\n`);
    return finish("");
  }
}

/** A pipe takes long output in parts, and exiting at once would cut it. */
const finish = (output: string): Promise<never> =>
  new Promise(() => process.stdout.write(output, () => process.exit(0)));

/** The host's JSON, as soon as it is whole: some leave stdin open. */
function readEvent(): Promise<Record<string, unknown> | undefined> {
  let text = "";
  const parsed = new Promise<Record<string, unknown> | undefined>((done) => {
    process.stdin.setEncoding("utf8").on("data", (chunk: string) => {
      text += chunk;
      // Trimming also takes off a byte order mark.
      const input = chunk.trimEnd().endsWith("}") ? parseObject(text.trim()) : undefined;
      if (input || text.length > MAX_INPUT_LENGTH) done(input);
    });
    process.stdin.on("end", () => done(undefined)).on("error", () => done(undefined));
  });
  return within(INPUT_PATIENCE_MS, parsed);
}
