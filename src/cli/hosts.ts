import type { Command } from "commander";
import { SynapError } from "../core/errors.js";
import { lines } from "../core/text.js";
import { HOSTS, isOnMachine } from "../install/hosts.js";
import { type Action, applyPlan, hostNamed, planOf, projectOf } from "../install/installer.js";
import { locate } from "../workspace/location.js";
import { diffOf, refusalText, summaryOf, titleOf } from "./hosts-text.js";
import { type Invocation, invocationOf } from "./invocation.js";
import { printNotice, printResult } from "./output.js";
import { askUser } from "./terminal.js";

export const hostsOnMachine = (): string[] => [...HOSTS].flatMap(([name, host]) => (isOnMachine(host) ? name : []));

/** Declares `install` or `uninstall`, which differ only in their direction. */
export function declareHostCommand(command: Command, action: Action): void {
  command
    .argument("[host...]", `${[...HOSTS.keys()].join(", ")}; the last may be the repository`)
    .option("--dry-run", "only show the changes")
    .action((words: string[], { dryRun = false }: { dryRun?: boolean }) => {
      const repository = /[\\/.]/.test(words.at(-1) ?? "") ? words.pop() : undefined;
      const all = action === "install" ? hostsOnMachine() : [...HOSTS.keys()];
      return changeHosts(invocationOf(command, repository), action, words.length > 0 ? [...new Set(words)] : all, {
        dryRun,
      });
    });
}

/** Shows the changes, asks, and makes them. As an offer, it takes no for an answer without failing. */
export async function changeHosts(
  { cwd, json, yes }: Invocation,
  action: Action,
  hosts: string[],
  { dryRun = false, isOffer = false },
) {
  for (const name of hosts) hostNamed(name);
  const location = await locate(cwd);
  const plan = await planOf(location, action, hosts);
  const { changes, refusals } = plan;
  if (isOffer && changes.length === 0) return;
  const project = await projectOf(location);
  if (!json) for (const change of changes) process.stdout.write(`${titleOf(change, project)}\n${diffOf(change)}\n\n`);
  for (const refusal of refusals) printNotice(refusalText(refusal, action, project));
  if (refusals.length > 0 && !isOffer) process.exitCode = 1;

  const applied = changes.length > 0 && !dryRun;
  const isAgreed =
    !applied || yes || (await askUser(isOffer ? "Connect these agents to Synap?" : "Make these changes?"));
  if (!isAgreed) {
    if (isOffer) return printNotice("Nothing was changed. `synap install` asks again.");
    const hint =
      isAgreed === false ? "Name the hosts that you want." : "There is no terminal to ask on, so add `--yes`.";
    throw new SynapError("declined", "Nothing was changed.", { hint });
  }
  if (applied) applyPlan(location, plan);

  const diffs = changes.map((change) => ({ host: change.host, path: change.path, diff: diffOf(change) }));
  printResult(json, { hosts, applied, changes: diffs, refusals }, () =>
    lines(
      dryRun && changes.length > 0 ? "Nothing was changed." : summaryOf(plan, action, hosts),
      applied && action === "install" && !location.journal.exists() && "Run `synap init` too, or agents get nothing.",
    ),
  );
}
