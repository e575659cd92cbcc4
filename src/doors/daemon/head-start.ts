import { setTimeout as sleep } from "node:timers/promises";
import { within } from "../../base/core/within.js";

/** An editor empties a file before it fills it. */
const SAVE_MS = 2;
/** While no agent asks, as when a build writes without end, it rests this many times as long as it has worked. */
const REST_FACTOR = 20;
/** A longer one is indexing a checkout, which an answer need not wait for. */
const PATIENCE_MS = 300;

/**
 * An edit is on the disk before its hook's process has started. This brings a worktree up to date meanwhile, which takes
 * asking Git and parsing out of the hook's time. No answer relies on it.
 */
export class HeadStart {
  readonly #refresh: () => Promise<unknown>;
  #running: Promise<unknown> | undefined;
  #notBefore = 0;
  #stirredAt = performance.now();

  constructor(refresh: () => Promise<unknown>) {
    this.#refresh = refresh;
  }

  /** How long ago the worktree was last touched or asked about. */
  get stillMs(): number {
    return performance.now() - this.#stirredAt;
  }

  readonly touched = (): void => {
    this.#stirredAt = performance.now();
    if (this.#running || performance.now() < this.#notBefore) return;
    const started = performance.now();
    this.#running = sleep(SAVE_MS)
      .then(this.#refresh)
      // The next poll meets the same failure, and reports it.
      .catch(() => {})
      .finally(() => {
        this.#running = undefined;
        this.#notBefore = performance.now() + (performance.now() - started) * REST_FACTOR;
      });
  };

  /** To be awaited before an answer, so that the two do not do the same work side by side. */
  async asked(): Promise<void> {
    this.#stirredAt = performance.now();
    if (this.#running) await within(PATIENCE_MS, this.#running);
    this.#notBefore = 0;
  }
}
