import type { Command } from "commander";
import { startDaemon } from "../../daemon/control.js";
import { locateInitialised } from "../../workspace/location.js";
import { openDatabase } from "../../workspace/state.js";
import { onRepository } from "../invocation.js";
import { printNotice, printResult } from "../output.js";

export function register(program: Command): void {
  const command = program
    .command("start")
    .description("Start the daemon, which keeps the index of every worktree warm")
    .option("--foreground", "run it in this process, until Ctrl-C")
    .option("--once", "only index what is new in this worktree, and end");
  onRepository<{ foreground?: boolean; once?: boolean }>(command, async ({ cwd, json }, { foreground, once }) => {
    const location = await locateInitialised(cwd);
    // Once detached, the daemon could tell only the log of state that cannot be used.
    (await openDatabase(location, printNotice)).close();
    if (once) return (await import("../../daemon/loop.js")).catchUp(location);
    if (foreground) {
      const [{ runDaemon }, { serveHooks }] = await Promise.all([
        import("../../daemon/loop.js"),
        import("../../hooks/socket.js"),
      ]);
      return runDaemon(location, (workspaceAt) => serveHooks(location, workspaceAt));
    }
    const { started, ...daemon } = await startDaemon(location);
    printResult(json, { started, daemon }, () =>
      started ? `Started the daemon (pid ${daemon.pid}).` : `The daemon is already running (pid ${daemon.pid}).`,
    );
  });
}
