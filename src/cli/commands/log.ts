import type { Command } from "commander";
import { usageError } from "../../core/errors.js";
import { lines } from "../../core/text.js";
import { locateInitialised } from "../../workspace/location.js";
import { onRepository } from "../invocation.js";
import { printResult } from "../output.js";

export function register(program: Command): void {
  const command = program
    .command("log")
    .description("Show what Synap has done: syncs, tool calls, memory changes and failures")
    .option("-n, --limit <n>", "how many of the last lines to show", Number, 50);
  onRepository<{ limit: number }>(command, async ({ cwd, json }, { limit }) => {
    if (!Number.isInteger(limit) || limit < 1) throw usageError("The limit is not a count.", "Give 1 or more.");
    const entries = (await locateInitialised(cwd)).log.tail(limit);
    const render = () => lines(...entries.map(({ at, event, text }) => `${at}  ${event.padEnd(6)}  ${text}`));
    printResult(json, { entries }, () => render() || "Nothing has been logged yet.");
  });
}
