import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { PATIENT_HOOK } from "../support/hook.js";
import { CHECKOUT, fn, run, tempDir, tempRepo } from "../support/repo.js";
import { serve } from "../support/served.js";

/** Options for a test that installs Synap. */
export const INSTALLING = { timeout: 900_000 };

/** A repository with what a clone of this checkout would hold, were everything committed. */
export function freshClone() {
  const clone = tempRepo();
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: CHECKOUT,
  });
  for (const path of listing.toString().split("\0").filter(Boolean)) {
    if (existsSync(join(CHECKOUT, path))) cpSync(join(CHECKOUT, path), clone.path(path));
  }
  clone.commit("Synap");
  return clone;
}

/** A third of what npm would unpack to prepare a Git URL. The build needs none of it, and `npm start` installs it all. */
const FOR_CHECKS = ["@biomejs/biome", "@modelcontextprotocol/sdk", "playwright-core", "typescript5", "vitest"];

export function gitUrl(): string {
  const clone = freshClone();
  const manifest = JSON.parse(readFileSync(clone.path("package.json"), "utf8"));
  for (const name of FOR_CHECKS) delete manifest.devDependencies[name];
  clone.commit("Leave out the tools for checks", { "package.json": JSON.stringify(manifest) });
  return `git+file://${clone.root}`;
}

/**
 * For npm, as the user has set it up. better-sqlite3 is offered the binary that this checkout already has, through
 * its own setting for that, which spares a compile of SQLite per install where it cannot download one.
 */
export function npmEnvironment() {
  const prebuilds = tempDir();
  const sqlite = join(CHECKOUT, "node_modules/better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(sqlite, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  execFileSync("tar", ["-czf", join(prebuilds, name), "-C", sqlite, "build/Release/better_sqlite3.node"]);
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^(?:npm_(?:config_local_prefix|package_|lifecycle_)|MALLOC_|XDG_CONFIG_HOME|GIT_CONFIG_)/.test(key),
  );
  return {
    ...Object.fromEntries(inherited),
    npm_config_better_sqlite3_local_prebuilds: prebuilds,
    npm_config_audit: "false",
    npm_config_prefer_offline: "true",
    // Unpacking is thousands of small writes. With fewer threads and collections it takes less processor time.
    UV_THREADPOOL_SIZE: "1",
    NODE_OPTIONS: "--max-semi-space-size=64 --v8-pool-size=1",
  };
}

export function npmRunner() {
  const env = npmEnvironment();
  return async (cwd: string, ...args: string[]) => {
    const { stdout, stderr, code } = await run("npm", args, { cwd, env });
    expect(code, stderr).toBe(0);
    return stdout;
  };
}

export async function expectMainJob(command: string) {
  const repo = tempRepo({ "a.ts": fn("a") });
  const synap = async (...args: string[]) => {
    const { stdout, stderr, code } = await run(command, args, { cwd: repo.root, env: repo.env });
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };
  // Large enough for the pool, whose worker has to be found too.
  repo.commit("Grow", { "big.py": "def big():\n    pass\n", "padding.txt": "A line of padding.\n".repeat(50_000) });
  // The second of the two commands that a new user runs.
  await synap("install", "claude", "--yes");
  const { hooks } = JSON.parse(readFileSync(repo.path("../.claude/settings.json"), "utf8"));
  const options = { cwd: repo.root, env: { ...repo.env, ...PATIENT_HOOK }, input: "{}", encoding: "utf8" };
  expect(execSync(hooks.SessionStart[0].hooks[0].command, options)).toContain("[synap] main @");
  expect(await synap("init", ".")).toContain("2 symbols");
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(await synap("start", ".")).toContain("Started");
  await synap("doctor");
  await synap("stop");
  await synap("mcp", "verify");
  const { send } = await serve(repo, ["run", "--port", "0"], { bin: command });
  expect((await send("/main.js", { method: "GET" })).status).toBe(200);
  const program = `import { open } from "synap"; console.log((await (await open(process.argv[1])).run("status")).symbols);`;
  const installed = dirname(dirname(realpathSync(command)));
  const used = await run(process.execPath, ["--input-type=module", "-e", program, repo.root], {
    cwd: installed,
    env: repo.env,
  });
  expect(used).toMatchObject({ stdout: expect.stringContaining("2") });
  expect(await synap("demo")).toMatch(/lesson L1 .*Don't cache tokens/);
}
