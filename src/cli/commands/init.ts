import type { Command } from "commander";
import { registerRepository } from "../../config/registry.js";
import { messageOf } from "../../core/errors.js";
import { counted, oneLine } from "../../core/text.js";
import { status } from "../../ops/status.js";
import { type Location, locate } from "../../workspace/location.js";
import { initialise } from "../../workspace/state.js";
import { MOST_COMMITS, type Snapshot } from "../../workspace/workspace.js";
import { onRepository } from "../invocation.js";
import { printNotice } from "../output.js";
import { perform } from "../perform.js";
import { canAsk } from "../terminal.js";

export function register(program: Command): void {
  const command = program
    .command("init")
    .description("Set Synap up in a repository and index it. Safe to run again")
    .option("--skip-llm", "do not offer to have a model write the wiki's prose")
    .option("--no-register", "leave it out of your repositories, as in CI");
  onRepository<{ skipLlm?: boolean; register: boolean }>(command, async (invocation, { skipLlm = false, register }) => {
    const location = await locate(invocation.cwd);
    await initialise(location, printNotice);
    if (register) addToRepositories(location);
    await perform(invocation, status, {}, { withHistory: true, mostCommits: MOST_COMMITS.server }, async (snapshot) => {
      await mineHistory(snapshot);
      await (await import("../wiki/offer.js")).startWiki(invocation, snapshot, skipLlm);
    });
    if (invocation.json) return;
    const { changeHosts, hostsOnMachine } = await import("../hosts.js");
    const hosts = hostsOnMachine();
    // Another program's settings are not what someone who says `init --yes` has in mind.
    if (hosts.length > 0 && canAsk() && !invocation.yes)
      return changeHosts(invocation, "install", hosts, { isOffer: true });
    printNotice(`\nTo connect ${hosts.length > 0 ? hosts.join(", ") : "an agent"}, run \`synap install\`.`);
  });
}

/** The repository works without it, so a home that cannot be written is no failure. */
function addToRepositories({ mainRoot, repository }: Location): void {
  try {
    registerRepository({ root: mainRoot ?? repository.root, commonDir: repository.commonDir });
  } catch (error) {
    printNotice(`It could not be added to your repositories (${oneLine(messageOf(error))}).`);
  }
}

/** It proposes nothing: years of reverts would bury the one that matters today. */
async function mineHistory({ memory }: Snapshot): Promise<void> {
  const reverts = await memory.reverts();
  const count = reverts.all.filter((revert) => reverts.isTelling(revert)).length;
  const next = "`synap reverts` lists them, and `synap lessons mine` proposes the most useful as lessons.";
  if (reverts.isBehind) printNotice(`\nThe history is being mined for reverts in the background. ${next}`);
  else if (count > 0) printNotice(`\nThe history has ${counted(count, "revert")}. ${next}`);
}
