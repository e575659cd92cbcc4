import { homedir } from "node:os";
import { relative } from "node:path";
import type { Command } from "commander";
import { structuredPatch } from "diff";
import { SynapError } from "../core/errors.js";
import { redact } from "../core/redact.js";
import { lines, printable, showPath } from "../core/text.js";
import { isInside } from "../install/files.js";
import { HOSTS, isOnMachine } from "../install/hosts.js";
import { applyPlan, type Change, hostNamed, planOf, projectOf } from "../install/installer.js";
import { locate } from "../workspace/location.js";
import { type Invocation, invocationOf } from "./invocation.js";
import { printNotice, printResult } from "./output.js";
import { askUser } from "./terminal.js";

type Action = "install" | "uninstall";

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
  const { root } = location.repository;
  const plan = await planOf(location, action, hosts);
  const { changes, refusals } = plan;
  if (isOffer && changes.length === 0) return;
  const shown = (path: string) =>
    showPath(
      isInside(root, path) ? relative(root, path) : isInside(homedir(), path) ? `~/${relative(homedir(), path)}` : path,
    );

  const { isTracked } = await projectOf(location);
  const diffs = changes.map((change) => {
    const state =
      change.before === null
        ? "new"
        : change.after === null
          ? "removed"
          : isTracked(change.path)
            ? "tracked: keep this machine's paths out of your commits"
            : "changed";
    return { ...change, diff: diffOf(change), title: `${shown(change.path)} (${state})` };
  });
  if (!json) for (const { title, diff } of diffs) process.stdout.write(`${title}\n${diff}\n\n`);
  for (const { host, path, message } of refusals) {
    const way =
      action === "install"
        ? `Mend it and run this again, or add what \`synap mcp config ${host}\` prints.`
        : "Mend it and run this again.";
    printNotice(`error: ${shown(path)}: ${message}. Nothing of ${host} was changed.\nhint: ${way}`);
  }
  if (refusals.length > 0 && !isOffer) process.exitCode = 1;

  const isDue = changes.length > 0 && !dryRun;
  const isAgreed =
    isDue && (yes || (await askUser(isOffer ? "Connect these agents to Synap?" : "Make these changes?")));
  if (isDue && !isAgreed) {
    if (isOffer) return printNotice("Nothing was changed. `synap install` asks again.");
    const hint =
      isAgreed === undefined ? "There is no terminal to ask on, so add `--yes`." : "Name the hosts that you want.";
    throw new SynapError("declined", "Nothing was changed.", { hint });
  }
  if (isDue) applyPlan(location, plan);

  const changed = hosts.filter((name) => changes.some(({ host }) => host === name));
  const summary = () => {
    if (hosts.length === 0) return `No agent host was found. Name one: ${[...HOSTS.keys()].join(", ")}.`;
    if (!isDue)
      return dryRun || refusals.length > 0
        ? "Nothing was changed."
        : action === "install"
          ? `Already set up: ${hosts.join(", ")}.`
          : "Synap is in no host's settings.";
    return lines(
      ...changed
        .map(hostNamed)
        .map(({ title, next }) => (action === "install" ? `Set up ${title}. ${next}` : `Removed Synap from ${title}.`)),
      action === "install" && !location.journal.exists() && "Run `synap init` too. Until then, agents get nothing.",
    );
  };
  const result = {
    hosts,
    applied: isDue,
    changes: diffs.map(({ host, path, diff }) => ({ host, path, diff })),
    refusals,
  };
  printResult(json, result, summary);
}

function diffOf({ before, after }: Change): string {
  const { hunks } = structuredPatch("", "", before ?? "", after ?? "", "", "", { context: 0 });
  const changed = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith("\\"));
  // A line that gains a comma may hold another server's key.
  return changed.map((line) => `  ${line[0]} ${printable(redact(line.slice(1), "config"))}`).join("\n");
}
