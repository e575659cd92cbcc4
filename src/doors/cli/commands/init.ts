import { existsSync, mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { TEAM_FILE } from "../../../base/config/layout.js";
import { registerRepository } from "../../../base/config/registry.js";
import { messageOf, usageError } from "../../../base/core/errors.js";
import { counted, oneLine, showPath } from "../../../base/core/text.js";
import { sharingWarning } from "../../../base/disk/sharing.js";
import { git } from "../../../base/git/run.js";
import { statInWorktree } from "../../../base/git/worktree-file.js";
import { status } from "../../../engine/ops/code/status.js";
import { mineLater } from "../../../engine/workspace/background.js";
import { type Location, locate } from "../../../engine/workspace/location.js";
import { connectionsOf } from "../../../engine/workspace/receipt.js";
import { initialise } from "../../../engine/workspace/state.js";
import { MOST_COMMITS, type Snapshot } from "../../../engine/workspace/workspace.js";
import { type CommandLine, onRepository } from "../command-line.js";
import { printNotice } from "../output.js";
import { perform, withSnapshot } from "../perform.js";
import { canAsk } from "../terminal.js";

export function register(program: Command): void {
  const command = program
    .command("init")
    .description("Set Synap up in a repository and index it. Safe to run again")
    .option("--skip-llm", "do not offer to have a model write the wiki's prose")
    .option(
      "--vault <folder>",
      "make a personal vault there: a repository of its own for imports and notes, with no code",
    )
    .option("--no-register", "leave it out of your repositories, as in CI");
  onRepository<{ skipLlm?: boolean; register: boolean; vault?: string }>(
    command,
    async (given, { skipLlm = false, register, vault }) => {
      const invocation = vault === undefined ? given : { ...given, cwd: await makeVault(resolve(given.cwd, vault)) };
      const location = await locate(invocation.cwd);
      await initialise(location, printNotice);
      const sharing = sharingWarning(location.repository.commonDir);
      if (sharing) printNotice(`${sharing.detail} ${sharing.fix}`);
      if (register) addToRepositories(location);
      await perform(
        invocation,
        status,
        {},
        {
          limits: { withHistory: true, mostCommits: MOST_COMMITS.server },
          async afterwards(call) {
            if (vault !== undefined)
              return printNotice(`\nIt is a vault. Fill it with \`synap -C ${showPath(vault)} import <file>\`.`);
            await mineHistory(call);
            await (await import("../wiki/offer.js")).startWiki(call, skipLlm);
          },
        },
      );
      if (!invocation.json) await offerHosts(invocation, location);
      await offerTeam(invocation, location);
    },
  );
}

async function offerHosts(invocation: CommandLine, location: Location): Promise<void> {
  const { changeHosts, hostsOnMachine } = await import("./hosts.js");
  const connected = Object.keys(connectionsOf(location.repository.commonDir));
  const hosts = hostsOnMachine().filter((it) => !connected.includes(it));
  if (connected.length > 0) printNotice(`\nAgents in ${connected.join(", ")} get Synap here from their next start.`);
  if (connected.length > 0 && hosts.length === 0) return;
  // Another program's settings are not what someone who says `init --yes` has in mind.
  if (hosts.length > 0 && canAsk() && !invocation.yes)
    return changeHosts(invocation, "install", hosts, { isOffer: true });
  printNotice(`\nTo connect ${hosts.length > 0 ? hosts.join(", ") : "an agent"}, run \`synap install\`.`);
}

export async function offerTeam(line: CommandLine, location: Location): Promise<void> {
  if (statInWorktree(location.repository, TEAM_FILE))
    await (await import("../team/offer.js")).offerToJoin(line, location);
}

/** The part of `init` that agents need, for `install` in a repository that has not had it. */
export async function setUp(line: CommandLine, location: Location): Promise<void> {
  await initialise(location, printNotice);
  addToRepositories(location);
  await withSnapshot(line, async () => printNotice(`Set Synap up in ${showPath(location.repository.root)}.`));
  mineLater(location);
}

/** Inside another repository too, it gets one of its own. */
async function makeVault(folder: string): Promise<string> {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw usageError(`${showPath(folder)} is a file.`, "Give a folder, which need not exist.");
  }
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, ".git"))) await git(folder, ["init", "--quiet", "--initial-branch=main"]);
  return folder;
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
