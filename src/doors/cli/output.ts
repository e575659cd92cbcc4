import { CommanderError } from "commander";
import type { Check } from "../../base/core/check.js";
import { explain, usageError } from "../../base/core/errors.js";
import { lines, oneLine } from "../../base/core/text.js";

export function printResult(json: boolean, data: object, text: () => string): void {
  process.stdout.write(`${json ? JSON.stringify(data, null, 2) : text()}\n`);
}

export function printNotice(notice: string): void {
  // GitHub's runner obeys commands on stderr too, and a notice may quote a file's name.
  const text = process.env.GITHUB_ACTIONS ? notice.replace(/##(?=\[)|(?<=^\s*):(?=:)/gm, "$& ") : notice;
  process.stderr.write(`${text}\n`);
}

export function printFailure(error: unknown, json: boolean): void {
  const isUsage = error instanceof CommanderError;
  const { code, message, hint } = isUsage
    ? usageError(
        error.code === "commander.help" ? "No command was given." : error.message.replace(/^error: /, ""),
        "Add `--help` to see what the command takes.",
      )
    : explain(error);
  // Commander has printed its own.
  if (!isUsage) printNotice(`error: ${oneLine(message)}\nhint: ${hint}`);
  if (json) printResult(true, { error: { code, message, hint } }, () => "");
  process.exitCode = code === "usage" ? 2 : 1;
}

/** Prints findings, and fails the command if any of them failed. */
export function printChecks(json: boolean, checks: Check[]): void {
  const ok = checks.every(({ status }) => status !== "failed");
  const width = Math.max(...checks.map(({ name }) => name.length));
  const render = ({ name, status, detail, fix }: Check) =>
    lines(`${status.padEnd(6)}  ${name.padEnd(width)}  ${detail}`, fix && `${" ".repeat(width + 10)}${fix}`);
  printResult(json, { ok, checks }, () => lines(...checks.map(render)));
  if (!ok) process.exitCode = 1;
}
