import type { Command } from "commander";
import { stopDaemon } from "../../daemon/control.js";
import { locate } from "../../workspace/location.js";
import { onRepository } from "../invocation.js";
import { printResult } from "../output.js";

export function register(program: Command): void {
  onRepository(program.command("stop").description("Stop the daemon"), async ({ cwd, json }) => {
    const stopped = await stopDaemon(await locate(cwd));
    printResult(json, { stopped, daemon: { running: false } }, () =>
      stopped ? "Stopped the daemon." : "The daemon was not running.",
    );
  });
}
