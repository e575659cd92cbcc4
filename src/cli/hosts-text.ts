import { structuredPatch } from "diff";
import { redact } from "../core/redact.js";
import { lines, printable } from "../core/text.js";
import { shownPath } from "../install/files.js";
import { HOSTS, type Project } from "../install/hosts.js";
import { type Action, type Change, hostNamed, type Plan, type Refusal } from "../install/installer.js";

export function titleOf({ path, before, after }: Change, { root, isTracked }: Project): string {
  const changed = isTracked(path) ? "tracked: keep this machine's paths out of your commits" : "changed";
  return `${shownPath(path, root)} (${before === null ? "new" : after === null ? "removed" : changed})`;
}

export function diffOf({ before, after }: Change): string {
  const { hunks } = structuredPatch("", "", before ?? "", after ?? "", "", "", { context: 0 });
  const changed = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith("\\"));
  // A line that gains a comma may hold another server's key.
  return changed.map((line) => `  ${line[0]} ${printable(redact(line.slice(1), "config"))}`).join("\n");
}

export const refusalText = ({ host, path, message }: Refusal, action: Action, { root }: Project): string =>
  `error: ${shownPath(path, root)}: ${message}. Nothing of ${host} was changed.\n` +
  `hint: Mend it and run this again${action === "install" ? `, or add what \`synap mcp config ${host}\` prints` : ""}.`;

export function summaryOf({ changes, refusals }: Plan, action: Action, hosts: readonly string[]): string {
  const changed = hosts.filter((name) => changes.some(({ host }) => host === name)).map(hostNamed);
  if (changed.length === 0 && refusals.length > 0) return "Nothing was changed.";
  if (action === "uninstall") {
    return lines(...changed.map(({ title }) => `Removed Synap from ${title}.`)) || "Synap is in no host's settings.";
  }
  if (hosts.length === 0) return `No agent host was found. Name one: ${[...HOSTS.keys()].join(", ")}.`;
  return (
    lines(...changed.map(({ title, next }) => `Set up ${title}. ${next}`)) || `Already set up: ${hosts.join(", ")}.`
  );
}
