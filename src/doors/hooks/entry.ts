// The entry of a hook's own bundle, which is small enough to be read at every event.
import type { Alone } from "./alone.js";
import { runHook } from "./run.js";

/** `args` follow the word `hook`. */
export function hook([host = "", event = "", ...flags]: string[], alone: () => Promise<Alone>): Promise<never> {
  return runHook(host, event, {
    ifInstalled: flags.includes("--if-installed"),
    plugin: flags.includes("--plugin"),
    alone,
  });
}
