import { exec, execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { isDeepStrictEqual, promisify } from "node:util";
import type { Check } from "../core/check.js";
import { messageOf } from "../core/errors.js";
import { clip, oneLine } from "../core/text.js";
import type { Location } from "../workspace/location.js";
import { readConfig, shownPath } from "./files.js";
import { type Started, Unparsable } from "./format.js";
import { HOSTS, type Project, type Target } from "./hosts.js";
import { projectOf } from "./installer.js";

const START_MS = 15_000;

/** Starts what each host's settings name for Synap, as the host would. */
export async function checkHosts(location: Location): Promise<Check[]> {
  const project = await projectOf(location);
  const checks: Check[] = [];
  // Most entries start the same command.
  const tried = new Map<string, Promise<string | undefined>>();
  for (const [host, { targets }] of HOSTS) {
    for (const target of targets(project)) {
      const finding = await checkTarget(project, target, tried);
      const fix = finding?.status === "failed" ? { fix: `Run \`synap install ${host}\`.` } : {};
      if (finding) checks.push({ name: `host ${host}`, ...fix, ...finding });
    }
  }
  const fix = "`synap install` connects the agents on this machine.";
  return checks.length > 0 ? checks : [{ name: "hosts", status: "notice", detail: "none is connected", fix }];
}

async function checkTarget(
  { root, isTracked }: Project,
  { path, format }: Target,
  tried: Map<string, Promise<string | undefined>>,
): Promise<Omit<Check, "name"> | undefined> {
  const shown = shownPath(path, root);
  let text: string | null = null;
  let commands: Started[];
  try {
    text = readConfig(path, root);
    commands = text?.includes("synap") ? format.commands(text) : [];
  } catch (error) {
    const isOurs = error instanceof Unparsable && text !== null;
    return isOurs ? { status: "failed", detail: `${shown}: ${error.message}`, fix: "Mend the file." } : undefined;
  }
  if (commands.length === 0) return undefined;

  // Anyone who can commit could otherwise have `doctor` run a command of theirs.
  const own = format.commands(format.add(null, undefined));
  if (isTracked(path) && !commands.every((command) => own.some((it) => isDeepStrictEqual(it, command)))) {
    return { status: "notice", detail: `${shown} is tracked and names a command of its own, which was not started` };
  }
  for (const command of commands) {
    const key = "line" in command ? command.line.replace(/ hook \S+ \S+$/, "") : JSON.stringify(command);
    const problem = await (tried.get(key) ?? tried.set(key, problemOf(command, root)).get(key));
    if (problem) return { status: "failed", detail: `${shown}: its ${command.kind} does not start: ${problem}` };
  }
  return { status: "ok", detail: `${shown}: ${[...new Set(commands.map(({ kind }) => kind))].join(" and ")} started` };
}

async function problemOf(command: Started, root: string): Promise<string | undefined> {
  const words = "words" in command ? command.words.map((word) => word.replace(`\${workspaceFolder}`, () => root)) : [];
  const [program = "", ...args] = words;
  const options = {
    cwd: words.includes("-C") ? tmpdir() : root,
    timeout: START_MS,
    env: { ...process.env, SYNAP_HOOK_PROBE: "1" },
  };
  try {
    if (command.kind === "server") {
      const { answersAt } = await import("../mcp/client.js");
      return (await answersAt({ command: program, args, cwd: options.cwd }, START_MS))
        ? undefined
        : "it finds no initialised repository";
    }
    const { stdout } = await ("line" in command
      ? promisify(exec)(command.line, options)
      : promisify(execFile)(program, args, options));
    return stdout.startsWith("synap ") ? undefined : "it is not Synap";
  } catch (error) {
    const message = messageOf(error);
    return clip(oneLine(/^.*(?:Cannot find|not found|ENOENT).*/m.exec(message)?.[0] ?? message), 200);
  }
}
