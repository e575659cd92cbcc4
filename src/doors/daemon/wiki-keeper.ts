import { text } from "node:stream/consumers";
import { clip, oneLine } from "../../base/core/text.js";
import { startShift } from "../../engine/workspace/background.js";
import type { Snapshot } from "../../engine/workspace/workspace.js";
import { allowedModel, modelName, pauseFor } from "../../knowledge/wiki/queue.js";
import {
  hasOtherEdits,
  isOutdated,
  isPlanned,
  lastWritten,
  lookForTouches,
  ownsFiles,
  pagesStamp,
} from "../../knowledge/wiki/stamp.js";

/** Writing the files takes at most one part in this many of the time, however often the code changes. */
export const REST_FACTOR = 10;
const REST_AFTER_FAILURE_MS = 60_000;
/** How often every file is looked at for a person's edits: in a large wiki, as seldom as keeps the daemon idle. */
const LOOK_EVERY_MS = 10_000;
const LOOK_REST_FACTOR = 1000;
/** A hook may be waiting, so a look at many files goes on at the next poll. */
const LONGEST_STEP_MS = 10;

/** Tells from each poll whether the wiki has work, and starts one process at a time to do it. */
export class WikiKeeper {
  /** The model that the daemon may use here, and why the last shift failed. */
  model: string | null = null;
  problem: string | null = null;
  #isWorking = false;
  #notBefore = 0;
  #nextLook = 0;
  #look: { writtenAt: number; files: ReturnType<typeof lookForTouches> } | undefined;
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
    return hasOtherEdits(snapshot) || this.#seesTouch(snapshot, at);
  }

  #seesTouch(snapshot: Snapshot, writtenAt: number): boolean {
    const started = performance.now();
    if (started < this.#nextLook) return false;
    // Another process may have written the files since the last step.
    if (this.#look?.writtenAt !== writtenAt) this.#look = { writtenAt, files: lookForTouches(snapshot) };
    let step = this.#look.files.next();
    while (!step.done && !step.value[1] && performance.now() - started < LONGEST_STEP_MS)
      step = this.#look.files.next();
    const isTouched = !step.done && step.value[1];
    const isOver = step.done || isTouched;
    if (isOver) this.#look = undefined;
    this.#nextLook = started + Math.max(isOver ? LOOK_EVERY_MS : 0, (performance.now() - started) * LOOK_REST_FACTOR);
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
