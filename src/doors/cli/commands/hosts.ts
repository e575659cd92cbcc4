import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import type { Command } from "commander";
import { SynapError, unlessFailed } from "../../../base/core/errors.js";
import { lines } from "../../../base/core/text.js";
import { nearbyRepository } from "../../../base/git/nearby.js";
import { type Location, locate } from "../../../engine/workspace/location.js";
import { HOSTS, isOnMachine } from "../../install/hosts.js";
import { type Action, applyPlan, hostNamed, installedHosts, planOf } from "../../install/installer.js";
import { readLedger } from "../../install/ledger.js";
import { type CommandLine, invocationOf } from "../command-line.js";
import { diffOf, refusalText, summaryOf, titleOf } from "../hosts-text.js";
import { printNotice, printResult } from "../output.js";
import { askUser } from "../terminal.js";

export const hostsOnMachine = (): string[] => [...HOSTS].flatMap(([name, host]) => (isOnMachine(host) ? name : []));

const DESCRIPTIONS: Record<Action, string> = {
  install:
    "Connect your coding agents to Synap, once for all your repositories, and set this one up. It shows each change to their settings, and asks first. Restart the agents afterwards",
  uninstall: "Turn Synap off for agents in this repository, or outside one in all. The index and memory stay",
};

/** Declares `install` or `uninstall`, which differ only in their direction. */
export function register(program: Command, action: Action): void {
  const command = program.command(action).description(DESCRIPTIONS[action]);
  if (action === "uninstall") command.option("--all", "also take the entries from your other repositories");
  command
    .argument(
      "[host...]",
      `the programs that run your agents: ${[...HOSTS.keys()].join(", ")}. By default, all that are found. A repository's path may follow`,
    )
    .option("--dry-run", "only show the changes")
    .action(
      async (words: string[], { dryRun = false, all: isEverywhere = false }: { dryRun?: boolean; all?: boolean }) => {
        const repository = /[\\/.]/.test(words.at(-1) ?? "") ? words.pop() : undefined;
        const invocation = invocationOf(command, repository);
        const usual = async () => {
          if (action === "uninstall") return HOSTS.keys();
          const location = await locationOf(invocation.cwd);
          if (location) return [...hostsOnMachine(), ...installedHosts(location)];
          return [...hostsOnMachine(), ...Object.keys(readLedger().connections)].filter(
            (it) => !hostNamed(it).isByRoot,
          );
        };
        const hosts = [...new Set(words.length > 0 ? words : await usual())];
        return changeHosts(invocation, action, hosts, { dryRun, isEverywhere });
      },
    );
}

/** Undefined in a folder that is in no repository. One that is not there is an error. */
async function locationOf(cwd: string): Promise<Location | undefined> {
  if (existsSync(cwd) && !nearbyRepository(cwd)) return undefined;
  const location = await locate(cwd);
  // A home is under Git for its settings. Set up, it would have all its files indexed, and briefed on in every folder.
  const isHome = location.repository.root === unlessFailed(() => realpathSync.native(homedir()));
  return isHome && !location.journal.exists() ? undefined : location;
}

/** Shows the changes, asks, and makes them. As an offer, it takes no for an answer without failing. */
export async function changeHosts(
  line: CommandLine,
  action: Action,
  hosts: string[],
  { dryRun = false, isOffer = false, isEverywhere = false },
) {
  for (const name of hosts) hostNamed(name);
  const { cwd, json, yes } = line;
  const location = await locationOf(cwd);
  const plan = await planOf(location, action, hosts, { isEverywhere });
  const { changes, refusals } = plan;
  const hasWork = changes.length > 0 || plan.switched.length > 0;
  if (isOffer && !hasWork) return;
  const root = location?.repository.root ?? cwd;
  if (!json) for (const change of changes) process.stdout.write(`${titleOf(change, root)}\n${diffOf(change)}\n\n`);
  if (!json && hasWork && changes.length === 0)
    printNotice(`No settings change, only whether this repository uses ${plan.switched.join(", ")}.`);
  for (const refusal of refusals) printNotice(refusalText(refusal, action, root));
  if (refusals.length > 0 && !isOffer) process.exitCode = 1;

  const applied = hasWork && !dryRun;
  const isAgreed =
    !applied || yes || (await askUser(isOffer ? "Connect these agents to Synap?" : "Make these changes?"));
  if (!isAgreed) {
    if (isOffer) return printNotice("Nothing was changed. `synap install` asks again.");
    const hint =
      isAgreed === false ? "Name the hosts that you want." : "There is no terminal to ask on, so add `--yes`.";
    throw new SynapError("declined", "Nothing was changed.", { hint });
  }
  const isInstalled = action === "install" && !dryRun && refusals.length < hosts.length;
  // With no change to the settings, the launcher may still have to follow this Node and this Synap.
  if (applied || isInstalled) applyPlan(location, plan);
  const isNew = isInstalled && location && !location.journal.exists();
  if (isNew) await (await import("./init.js")).setUp(line, location);

  const diffs = changes.map((change) => ({ host: change.host, path: change.path, diff: diffOf(change) }));
  printResult(json, { hosts, applied, changes: diffs, refusals }, () =>
    lines(
      dryRun && hasWork ? "Nothing was changed." : summaryOf(plan, action, hosts),
      applied &&
        action === "install" &&
        `That serves each ${location ? "other " : ""}repository in which you run \`synap init\`.`,
    ),
  );
  if (isNew) await (await import("./init.js")).offerTeam(line, location);
}
