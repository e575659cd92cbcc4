import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { resolve as absolute, dirname } from "node:path";
import { SynapError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import { Starter } from "./starter.js";

// Git exports these to its hooks and aliases. Inherited, they would point Synap at another repository or index.
const REDIRECTS =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|SHALLOW_FILE|GRAFT_FILE|DIFF_OPTS|EXTERNAL_DIFF|\w+_PATHSPECS)$/;

export const INHERITED = Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTS.test(name)));

const ENVIRONMENT = {
  ...INHERITED,
  // Without this, `status` takes the index lock, and the user's own commands fail on it now and then.
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  // Before 2.45 only some builds of Git know that variable. With no transport allowed, none can fetch.
  GIT_ALLOW_PROTOCOL: "none",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

const SETTINGS = [
  "color.ui=false",
  "core.quotepath=false",
  "log.showSignature=false",
  "i18n.logOutputEncoding=UTF-8",
  // Git then takes a larger file for binary, and does not load it to diff it. Synap indexes none so large.
  "core.bigFileThreshold=4m",
];

// Windows looks for a program in the working directory before the PATH, and a repository could ship a `git.exe`.
export const START_IN = process.platform === "win32" ? dirname(process.execPath) : undefined;

/**
 * Where Git runs: in a folder of a worktree, or on a Git directory. That has to be named, since with
 * `safe.bareRepository=explicit` Git refuses one that it merely finds itself in. In a worktree it may read another index.
 */
type Where = string | { gitDir: string } | { root: string; indexFile: string };

const indexFileIn = (where: Where) => (typeof where !== "string" && "indexFile" in where ? where.indexFile : undefined);

function argumentsFor(where: Where, args: readonly string[]): string[] {
  const place =
    typeof where === "string"
      ? ["-C", absolute(where)]
      : "root" in where
        ? ["-C", absolute(where.root)]
        : ["-C", absolute(where.gitDir), "--git-dir=."];
  return [...place, ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
}

export function spawnGit(where: Where, args: readonly string[]): ChildProcessWithoutNullStreams {
  const child = spawn("git", argumentsFor(where, args), {
    cwd: START_IN,
    env: indexFileIn(where) ? { ...ENVIRONMENT, GIT_INDEX_FILE: indexFileIn(where) } : ENVIRONMENT,
    windowsHide: true,
  });
  // Git may exit before it has read its input. Its exit code then tells why.
  child.stdin.on("error", () => {});
  return child;
}

const failure = (command: string, stderr: Buffer) =>
  new SynapError("git-failed", `\`git ${command}\` failed: ${oneLine(stderr.toString())}`, {
    hint: "Check that `git status` works there, then try again.",
  });

/** Resolves when the process ends well, and rejects with Git's own words otherwise. */
export function completion(child: ChildProcessWithoutNullStreams, command: string): Promise<void> {
  const stderr: Buffer[] = [];
  child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
  return new Promise((resolve, reject) => {
    child.on("error", (cause) => {
      const hint = "Install Git 2.31 or later, and put it on the PATH of whatever starts Synap.";
      reject(new SynapError("no-git", "Synap could not run `git`.", { hint, cause }));
    });
    child.on("close", (code) => {
      if (code === 0) resolve();
      else reject(failure(command, Buffer.concat(stderr)));
    });
  });
}

/** Below this, forking costs too little to be worth another process. */
const LARGE_BYTES = 300 * 2 ** 20;

let isServer = false;
let starter: Starter | undefined;

/** For a process that answers many questions, and may grow large. */
export function runGitAsServer(): void {
  isServer = true;
}

/** The index that Git named to the hook which runs this process. A server outlasts the commit that it was for. */
export const indexFileOfCaller = (): string | undefined => (isServer ? undefined : process.env.GIT_INDEX_FILE);

export async function git(where: Where, args: readonly string[], input?: string | Uint8Array): Promise<string> {
  if (isServer && process.platform === "linux" && !starter && process.memoryUsage.rss() > LARGE_BYTES)
    starter = new Starter(ENVIRONMENT);
  const outcome = starter && !indexFileIn(where) ? await starter.run(argumentsFor(where, args), input) : undefined;
  if (outcome?.isOk) return outcome.stdout.toString();
  if (outcome) throw failure(args[0] ?? "", outcome.stderr);

  const child = spawnGit(where, args);
  const stdout: Buffer[] = [];
  child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
  child.stdin.end(input);
  await completion(child, args[0] ?? "");
  return Buffer.concat(stdout).toString();
}

/** Null if Git fails, for a reason that `isExpected` then confirms. Any other failure is thrown. */
export const unlessGitFails = <T>(asked: Promise<T>, isExpected = async () => true): Promise<T | null> =>
  asked.catch(async (error: unknown) => {
    if (error instanceof SynapError && error.code === "git-failed" && (await isExpected())) return null;
    throw error;
  });

/** For questions that Git answers with its exit code, or that may name an object which is gone. */
export const gitOrNull = (where: Where, args: readonly string[], input?: string): Promise<string | null> =>
  unlessGitFails(git(where, args, input));

/** The records of output in which each one ends with `terminator`. A command that failed has none. */
export const records = (output: string | null, terminator: "\0" | "\n"): string[] =>
  output?.split(terminator).slice(0, -1) ?? [];

/** For `--stdin` and `--batch`. */
export const asInput = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");

/** A pathspec in which no character is a wildcard. */
export const literal = (path: string): string => `:(literal)${path}`;
