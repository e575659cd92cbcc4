import { text } from "node:stream/consumers";
import { clip, oneLine } from "../../base/core/text.js";
import { startShift } from "../../engine/workspace/background.js";
import type { Snapshot } from "../../engine/workspace/workspace.js";
import { allowedModel, modelName, pauseFor } from "../../knowledge/wiki/queue.js";
import { isOutdated, isPlanned, lastWritten, ownsFiles, pagesStamp, wasTouched } from "../../knowledge/wiki/stamp.js";

/** Writing the files takes at most one part in this many of the time, however often the code changes. */
export const REST_FACTOR = 10;
const REST_AFTER_FAILURE_MS = 60_000;
/** How often every file is looked at for a person's edits: in a large wiki, as seldom as keeps the daemon idle. */
const LOOK_EVERY_MS = 10_000;
const LOOK_REST_FACTOR = 500;

/** Tells from each poll whether the wiki has work, and starts one process at a time to do it. */
export class WikiKeeper {
  /** The model that the daemon may use here, and why the last shift failed. */
  model: string | null = null;
  problem: string | null = null;
  #isWorking = false;
  #notBefore = 0;
  #nextLook = 0;
  #stamp: string | undefined;

  constructor(readonly mayCallModel: boolean) {}

  see(snapshot: Snapshot): void {
    const model = this.mayCallModel && allowedModel(snapshot);
    this.model = model ? modelName(model) : null;
    if (this.#isWorking || performance.now() < this.#notBefore) return;
    const hasJobs = () => snapshot.wiki.queue.jobs().some(({ failure }) => failure === null);
    const wantsProse = model && (!isPlanned(snapshot) || (!pauseFor(snapshot, model) && hasJobs()));
    if (wantsProse || this.#wantsFiles(snapshot)) this.#start(snapshot);
  }

  #wantsFiles(snapshot: Snapshot): boolean {
    if (!ownsFiles(snapshot)) return false;
    const { at = 0, ms = 0 } = lastWritten(snapshot) ?? {};
    if (isOutdated(snapshot)) {
      // In the middle of a checkout or a burst of edits, the pages would be old before they were written.
      const isSettled = this.#stamp === pagesStamp(snapshot);
      this.#stamp = pagesStamp(snapshot);
      // A time in the future means that the clock was set back.
      return isSettled && Math.abs(Date.now() - at) > ms * REST_FACTOR;
    }
    const started = performance.now();
    if (started < this.#nextLook) return false;
    const isTouched = wasTouched(snapshot);
    this.#nextLook = started + Math.max(LOOK_EVERY_MS, (performance.now() - started) * LOOK_REST_FACTOR);
    return isTouched;
  }

  #start({ location }: Snapshot): void {
    const shift = startShift(location, this.mayCallModel);
    this.#isWorking = true;
    const said = text(shift.stderr).catch(() => "");
    const end = async (code: number | null) => {
      const why = oneLine(await said).replace(/^error: /, "") || "its process was ended";
      this.problem = code === 0 ? null : `The wiki is not being kept up: ${clip(why, 300)}`;
      this.#notBefore = code === 0 ? 0 : performance.now() + REST_AFTER_FAILURE_MS;
      this.#isWorking = false;
    };
    shift.on("error", () => end(null)).on("close", end);
  }
}
