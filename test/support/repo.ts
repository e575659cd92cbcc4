import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { inNewProcess, outcomeOf, startWarm } from "./command.js";

export { BIN, CHECKOUT } from "./command.js";

export type Files = Record<string, string | Uint8Array | null>;

/** A folder that is removed after the test. */
export function tempDir(): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "synap-test-")));
  // A helper process that is just ending may add a file. `rm` lists the folder again when it retries; `rmSync` does not.
  onTestFinished(() => rm(dir, { recursive: true, force: true, maxRetries: 5 }), 120_000);
  return dir;
}

export const run = (command: string, args: string[], options = {}) =>
  outcomeOf(spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options }));

/** A real worktree with a scratch home. Identity and dates are pinned, so commits have the same OIDs on every run. */
export class Repo {
  readonly root: string;
  readonly sandbox: string;
  readonly env: Record<string, string>;
  readonly #clock: { seconds: number };
  /** Whether its commands, hooks and MCP servers may run in a Node that others have used. */
  readonly isWarm: boolean = true;

  constructor(root: string, sandbox: string, clock = { seconds: 1_700_000_000 }) {
    this.root = root;
    this.sandbox = sandbox;
    this.#clock = clock;
    this.env = {
      PATH: process.env.PATH,
      HOME: sandbox,
      // Windows finds the home by another name, and only Linux keeps settings in `.config` unasked.
      ...(process.platform !== "linux" && { USERPROFILE: sandbox, XDG_CONFIG_HOME: join(sandbox, ".config") }),
      // Otherwise every hook would leave a daemon behind. Those that are about it start their own.
      SYNAP_AUTOSTART: "0",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CEILING_DIRECTORIES: dirname(sandbox),
      GIT_EDITOR: "true",
      GIT_AUTHOR_NAME: "Test",
      GIT_AUTHOR_EMAIL: "test@example.test",
      GIT_COMMITTER_NAME: "Test",
      GIT_COMMITTER_EMAIL: "test@example.test",
    };
  }

  /** Another worktree or clone in the same sandbox. */
  at(...path: string[]): Repo {
    return new Repo(join(this.root, ...path), this.sandbox, this.#clock);
  }

  path(...path: string[]): string {
    return join(this.root, ...path);
  }

  git(...args: string[]): string {
    const date = `${this.#clock.seconds++} +0000`;
    const env = { ...this.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    // Otherwise each commit starts a second Git, to see whether the repository needs packing.
    return execFileSync("git", ["-c", "maintenance.auto=false", ...args], {
      cwd: this.root,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  }

  /** For a command that is allowed to stop on a conflict. Returns whether it succeeded. */
  tryGit(...args: string[]): boolean {
    try {
      this.git(...args);
      return true;
    } catch {
      return false;
    }
  }

  /** Null deletes a file. */
  write(files: Files): void {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) rmSync(this.path(path), { force: true });
      else {
        mkdirSync(dirname(this.path(path)), { recursive: true });
        writeFileSync(this.path(path), content);
      }
    }
  }

  commit(message: string, files: Files = {}): string {
    this.write(files);
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this.head();
  }

  /** Many at once, on the current branch. */
  emptyCommits(count: number): void {
    const branch = this.git("symbolic-ref", "HEAD");
    const commit = (at: number) =>
      `commit ${branch}\ncommitter Test <test@example.test> ${this.#clock.seconds++} +0000\ndata 4\nStep\n${at === 0 ? `from ${branch}^0\n` : ""}\n`;
    const input = Array.from({ length: count }, (_, at) => commit(at)).join("");
    execFileSync("git", ["fast-import", "--quiet"], { cwd: this.root, env: this.env, input });
  }

  /** Waits for the work that Synap has left to the background. */
  settled() {
    return eventually(() => execFileSync("ps", ["-Aww", "-o", "args="], { encoding: "utf8" })).not.toContain(
      `--once -C ${this.root}`,
    );
  }

  /** Deletes all that Synap can make again from Git and the journal. */
  loseIndex(): void {
    for (const folder of [".synap", ".git/synap/state"])
      rmSync(this.path(folder), { recursive: true, force: true, maxRetries: 20 });
  }

  head(): string {
    return this.git("rev-parse", "HEAD");
  }

  /** For a test that is about processes: how one starts or ends, how long it takes, or a race between several. */
  inNewProcesses(): Repo {
    return Object.assign(this.at("."), { env: this.env, isWarm: false });
  }

  /** Runs a command with this on its stdin, or with more variables. */
  runWith({ input, env }: { input?: string; env?: object }, ...args: string[]) {
    const command = { args, input, cwd: this.root, env: { ...this.env, ...env } };
    return (this.isWarm && startWarm(command)?.end(input)) || inNewProcess(command);
  }

  run(...args: string[]) {
    return this.runWith({}, ...args);
  }

  /** All that a command prints and its exit code, with the sandbox's path masked. */
  async synap(...args: string[]): Promise<string> {
    const { stdout, stderr, code } = await this.run(...args);
    return `${stdout}${stderr}[exit ${code}]`.replaceAll(this.sandbox, "<tmp>");
  }

  /** The output of a command that must succeed. */
  async ok(...args: string[]): Promise<string> {
    const { stdout, stderr, code } = await this.run(...args);
    expect(code, stderr).toBe(0);
    return stdout;
  }

  async json(...args: string[]) {
    return JSON.parse(await this.ok("--json", ...args));
  }

  async exported(type?: string) {
    const lines = (await this.ok("export")).split("\n").filter(Boolean);
    return lines.map((line) => JSON.parse(line)).filter((record) => (type ?? record.type) === record.type);
  }

  /** The id of every symbol in the index. */
  async ids(): Promise<string[]> {
    return (await this.exported("symbol")).map(({ id }) => id);
  }

  async header(): Promise<string> {
    return (await this.json("status")).header;
  }

  async lessons() {
    return (await this.json("lessons", "list")).lessons;
  }
}

/** An empty repository on `main`, or one with these files committed. */
export function tempRepo(files?: Files, { name = "repo", init = [] } = {}): Repo {
  const sandbox = tempDir();
  const repo = new Repo(join(sandbox, name), sandbox);
  mkdirSync(repo.root);
  repo.git("init", "-q", "-b", "main", ...init);
  if (files) repo.commit("Start", files);
  return repo;
}

export async function indexedRepo(files?: Files, options?): Promise<Repo> {
  const repo = tempRepo(files, options);
  await repo.ok("init");
  return repo;
}

export const fn = (name: string): string => `export function ${name}() {}\n`;

/** Enough source that it is parsed by the pool, and that indexing can be caught half way. */
export const manyFiles = (count: number, linesEach = 100): Files =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `m${n}.ts`,
      `export function f${n}() {\n${`  console.log([${n}, 1, 2].map((x) => x + 1));\n`.repeat(linesEach)}}\n`,
    ]),
  );

export function isAlive(pid: number): boolean {
  // `ps`, since a signal of 0 also reaches a process that has ended and that nobody has reaped.
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).startsWith("Z");
  } catch {
    return false;
  }
}

/** Waits for something that another process will do. A probe that starts a command must leave that process the CPU. */
export function eventually<T>(probe: () => T | Promise<T>) {
  let restMs = 0;
  const paced = async () => {
    await sleep(restMs);
    const started = performance.now();
    try {
      return await probe();
    } finally {
      restMs = Math.min(1000, 3 * (performance.now() - started));
    }
  };
  return expect.poll(paced, { timeout: 60_000, interval: 100 });
}
