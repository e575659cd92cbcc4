import type { ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import spawn from "cross-spawn";
import { systemCode, unlessFailed } from "../core/errors.js";
import { pathWithin } from "../core/paths.js";
import { decode, showPath } from "../core/text.js";
import { type Finding, findingsIn, linesOf, worded } from "./findings.js";
import type { Linter } from "./settings.js";

const MOST_BYTES = 2 ** 20;
const STDIN = /^(?:-|<?stdin>?|<text>|<standard input>)$/;

/** In the words of most, and as TypeScript numbers them. */
const SYNTAX_ERROR = /\bsyntax\b|\bTS1(?:0\d|1[0-3])\d\b/i;

/** Why a linter gave no findings, as the end of a sentence that starts with its name. */
export interface Failure {
  failure: string;
  isLate?: true;
}

export interface Run {
  root: string;
  path: string;
  text: string;
  env: NodeJS.ProcessEnv;
  /** In milliseconds since the epoch. */
  until: number;
}

/** What a linter finds in one file. It is given `text` on its stdin, whether or not it reads that. */
export async function lint(linter: Linter, run: Run): Promise<Finding[] | Failure> {
  const cwd = join(run.root, linter.folder);
  const ended = await start(linter, cwd, run);
  return "failure" in ended ? ended : verdictOf(ended, cwd, run);
}

interface Ended {
  code: number | null;
  outputs: string[];
}

/** That Synap reads no finding makes a file clean only if nothing speaks against it. */
export function verdictOf(
  { code, outputs }: Ended,
  cwd: string,
  { root, path }: Pick<Run, "root" | "path">,
): Finding[] | Failure {
  const all = outputs.flatMap(findingsIn);
  const isOwn = (name: string) => STDIN.test(name) || [cwd, root].some((it) => resolve(it, name) === join(root, path));
  const own = all.filter((it) => isOwn(it.file));
  if (own.length > 0) return own.map(({ line, message }) => ({ line, message: worded(message) }));

  // A type checker also reports on the files that this one imports. If one does not parse, it checks none.
  const others = all.filter((it) => existsSync(resolve(cwd, it.file)));
  const unparsed = code !== 0 && others.find(({ message }) => SYNTAX_ERROR.test(message));
  if (unparsed) return { failure: `stopped at a syntax error in ${showPath(unparsed.file)}` };
  if (others.length > 0) return [];

  // Many exit with 0 after mere warnings, and `gofmt -l` after it has listed the file.
  const name = posix.basename(path);
  const isUnread = (output: string) =>
    /^\s*(?:\[\s*)?\{\s*"/.test(output) ||
    (output.trim() !== "" && isOwn(output.trim())) ||
    output
      .split(name)
      .slice(1)
      .some((rest) => /^[:(]\d/.test(rest));
  if (code === 0) return outputs.some(isUnread) ? { failure: "answered in a form that Synap cannot read" } : [];
  const said = outputs.toReversed().flatMap(linesOf).filter(Boolean).slice(0, 4).join(" ");
  return { failure: `failed, and gave no finding that Synap can read${said && ` ("${worded(said)}")`}` };
}

function start(linter: Linter, cwd: string, { path, text, env, until }: Run) {
  // The dot keeps a file's name from passing for a flag.
  const file = `./${pathWithin(linter.folder, path)}`;
  const [program = "", ...args] = linter.command.map((word) => word.replaceAll("{file}", () => file));
  return new Promise<Ended | Failure>((done) => {
    const late: Failure = { failure: `took over ${linter.seconds} s`, isLate: true };
    if (until <= Date.now()) return done(late);
    const child = spawn(program, args, {
      cwd,
      // npx would otherwise download a linter that is not installed.
      env: { ...env, PWD: cwd, NO_COLOR: "1", npm_config_yes: "false" },
      // As a group of its own, it can be ended with all that it has started.
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    const kill = () => killAll(child);
    const end = (outcome: Parameters<typeof done>[0]) => {
      clearTimeout(timer);
      process.off("exit", kill);
      if ("failure" in outcome) kill();
      for (const stream of [child.stdout, child.stderr]) stream?.destroy();
      done(outcome);
    };
    const timer = setTimeout(end, until - Date.now(), late);
    process.on("exit", kill);

    let size = 0;
    const outputs = [child.stdout, child.stderr].map((stream) => {
      const chunks: Buffer[] = [];
      stream?.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MOST_BYTES) end({ failure: "printed over 1 MiB" });
        else chunks.push(chunk);
      });
      return chunks;
    });
    child.stdin?.on("error", () => {}).end(text);
    child.on("error", (error) => {
      const missing = existsSync(cwd) ? program : linter.folder;
      end({ failure: `could not be started (${showPath(missing)}: ${systemCode(error)})` });
    });
    child.on("close", (code) => end({ code, outputs: outputs.map((chunks) => decode(Buffer.concat(chunks))) }));
  });
}

function killAll({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === "win32") spawn.sync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  else unlessFailed(() => process.kill(-pid, "SIGKILL"), "ESRCH", "EPERM");
}
