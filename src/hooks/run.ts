import { resolve } from "node:path";
import { expectBriefRun } from "../core/brief-run.js";
import { VERSION } from "../core/package.js";
import { within } from "../core/within.js";
import { parseObject } from "../journal/journal.js";
import type { Location } from "../workspace/location.js";
import { cwdIn } from "./happening.js";
import { nearbyDaemon } from "./nearby-daemon.js";
import { nameOf, type Request } from "./request.js";
import { askDaemon } from "./socket.js";

/** From the start of the process. A review after an edit gets twice this. */
const DEADLINE_MS = Number(process.env.SYNAP_HOOK_DEADLINE_MS) || 2000;
const INPUT_PATIENCE_MS = DEADLINE_MS / 2;
/** An answer that the daemon sends just in time already counts as told. */
const TRANSIT_MS = 50;
/** Longer than any one write holds the database, and too short to be felt. */
const LOCK_PATIENCE_MS = 50;
/** For a hook that is late already, and only has to log that. */
const LOCATE_PATIENCE_MS = 200;
const MAX_INPUT_LENGTH = 20_000_000;

/**
 * Answers one event of a host, and ends the process. Whatever goes wrong, it prints nothing and exits with 0, since
 * to a host another code can mean "block the user".
 */
export async function runHook(host: string, event: string, folder: string | undefined): Promise<never> {
  // `doctor` asks this of an installed command, to see that it starts.
  if (process.env.SYNAP_HOOK_PROBE) return finish(`synap ${VERSION}\n`);
  let location: Location | undefined;
  let deadline = DEADLINE_MS;
  const extend = () => {
    deadline = 2 * DEADLINE_MS;
  };
  let from: string | undefined;
  const findLocation = async () => {
    const found =
      location ?? (from === undefined ? from : await (await import("../workspace/location.js")).locate(from));
    // A host's settings can reach repositories in which Synap is not wanted.
    if (found?.journal.exists()) location = found;
    return location;
  };
  const giveUp = async () => {
    await within(LOCATE_PATIENCE_MS, findLocation()).catch(() => {});
    location?.log.write("hook", `${nameOf({ host, event })} pushed nothing: it took over ${deadline} ms`);
    // Lateness usually comes from indexing, which would start from nothing at the next event.
    if (location) (await import("../workspace/background.js")).catchUpLater(location);
  };
  const watch = () => {
    if (performance.now() > deadline + TRANSIT_MS) giveUp().finally(() => finish(""));
    else setTimeout(watch, deadline + TRANSIT_MS - performance.now() + 1);
  };
  watch();

  try {
    const input = await readEvent();
    const cwd = resolve(folder ?? ".", (input && cwdIn(input)) ?? ".");
    from = folder ?? cwd;
    const request = (root: string) => ({
      host,
      event,
      input,
      cwd,
      root,
      startedAt: performance.timeOrigin,
      deadlineMs: DEADLINE_MS,
    });
    const answerAlone = async () => {
      const found = await findLocation();
      return found ? answerHere(found, request(found.repository.root), extend) : { output: "" };
    };
    const daemon = nearbyDaemon(from);
    const { output } =
      (daemon && (await askDaemon(daemon.socket, request(daemon.root), extend))) ?? (await answerAlone());
    if (output === undefined) await giveUp();
    return finish(output ?? "");
  } catch (error) {
    location?.log.failure(error);
    return finish("");
  }
}

async function answerHere(location: Location, request: Request, extend: () => void) {
  const [{ answer }, { Workspace }] = await Promise.all([import("./answer.js"), import("../workspace/workspace.js")]);
  expectBriefRun();
  return { output: await answer(new Workspace(location, undefined, LOCK_PATIENCE_MS), request, extend) };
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
