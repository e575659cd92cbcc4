import type { Command } from "commander";
import { status } from "../../ops/status.js";
import { locate } from "../../workspace/location.js";
import { initialise } from "../../workspace/state.js";
import { onRepository } from "../invocation.js";
import { printNotice } from "../output.js";
import { perform } from "../perform.js";
import { canAsk } from "../terminal.js";

export function register(program: Command): void {
  const command = program
    .command("init")
    .description("Set Synap up in a repository and index it. Safe to run again")
    .option("--skip-llm", "use no model (this version never does)");
  onRepository(command, async (invocation) => {
    await initialise(await locate(invocation.cwd), printNotice);
    await perform(invocation, status, {}, { withHistory: true });
    if (invocation.json) return;
    const { changeHosts, hostsOnMachine } = await import("../hosts.js");
    const hosts = hostsOnMachine();
    // Another program's settings are not what someone who says `init --yes` has in mind.
    if (hosts.length > 0 && canAsk() && !invocation.yes)
      return changeHosts(invocation, "install", hosts, { isOffer: true });
    printNotice(`\nTo connect ${hosts.length > 0 ? hosts.join(", ") : "an agent"}, run \`synap install\`.`);
  });
}
