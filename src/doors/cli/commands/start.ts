import { finished } from "node:stream";
import { type Command, Option } from "commander";
import { locateInitialised } from "../../../engine/workspace/location.js";
import { openDatabase } from "../../../engine/workspace/state.js";
import { startDaemon, stopOnDemand } from "../../daemon/control.js";
import { onRepository } from "../command-line.js";
import { printNotice, printResult } from "../output.js";

type Flags = Partial<
  Record<"foreground" | "once" | "atLogin" | "wiki" | "github" | "tied" | "detached" | "onDemand" | "pages", boolean>
>;

export function register(program: Command): void {
  const command = program
    .command("start")
    .description("Start the daemon, which keeps the index of every worktree warm")
    .option("--foreground", "run it in this process, until Ctrl-C")
    .option("--once", "only index what is new in this worktree, write the wiki's files, and end")
    .addOption(
      new Option("--at-login", "also start it at every login, as a user service").conflicts(["foreground", "once"]),
    )
    .addOption(new Option("--tied", "in this process, until stdin closes").implies({ foreground: true }).hideHelp())
    .addOption(new Option("--detached", "in this process, which nothing owns").implies({ foreground: true }).hideHelp())
    .addOption(new Option("--on-demand", "in this process, until hooks stay away").hideHelp())
    .addOption(new Option("--pages", "one shift on the wiki that calls no model").hideHelp())
    .addOption(new Option("--wiki", "one shift of the daemon's work on the wiki").hideHelp())
    .addOption(new Option("--github", "one sync with GitHub").hideHelp());
  onRepository<Flags>(command, async ({ cwd, json }, flags) => {
    const { foreground, once, atLogin, wiki, pages, github, tied, detached, onDemand } = flags;
    const location = await locateInitialised(cwd);
    // Once detached, the daemon could tell only the log of state that cannot be used.
    (await openDatabase(location, printNotice)).close();
    if (once) return (await import("../../daemon/catch-up.js")).catchUp(location);
    if (wiki || pages) return (await import("../../daemon/wiki-shift.js")).runShift(location, !pages);
    if (github) return (await import("../../daemon/github-shift.js")).runGitHubShift(location);
    if (atLogin) return (await import("../at-login.js")).startAtLogin(location, json);
    if (tied) finished(process.stdin.resume(), () => process.kill(process.pid, "SIGTERM"));
    if (foreground) await stopOnDemand(location);
    const owner = onDemand ? "hooks" : detached ? "nobody" : "parent";
    if (foreground || onDemand) return (await import("../../daemon/loop.js")).runDaemon(location, owner);
    const { started, ...daemon } = await startDaemon(location);
    printResult(json, { started, daemon }, () =>
      started ? `Started the daemon (pid ${daemon.pid}).` : `The daemon is already running (pid ${daemon.pid}).`,
    );
  });
}
