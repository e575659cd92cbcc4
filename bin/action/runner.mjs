// Talks to GitHub's runner. These scripts run before anything is installed, so they use no package.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";

/** Why the change could not be reviewed, in words for the user. */
export class Refusal extends Error {}

export const inputOf = (name) => (process.env[`INPUT_${name.toUpperCase().replaceAll("-", "_")}`] ?? "").trim();

export function setOutput(name, value) {
  const end = randomUUID();
  appendFileSync(process.env.GITHUB_OUTPUT, `${name}<<${end}\n${value}\n${end}\n`);
}

/** As an `error`, a `warning` or a `notice`. */
export function annotate(level, text) {
  console.log(`::${level} title=Synap::${text.trim().replace(/[%\r\n]/g, encodeURIComponent)}`);
}

/** Only for the log. The runner would obey a command in it, as a branch's or a file's name may spell one. */
export function log(text) {
  if (text.trim() !== "") console.log(text.trim().replace(/##(?=\[)|(?<=^\s*):(?=:)/gm, "$& "));
}

export function run(program, args, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    ...options,
  });
  if (error) throw new Refusal(`Could not run ${program}: ${error.message}`);
  return { isOk: status === 0, stdout, stderr };
}
