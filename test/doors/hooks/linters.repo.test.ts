import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { linesAt } from "../../../src/base/disk/files.js";
import { conversationIn } from "../../support/hook.js";
import { CHECKOUT, eventually, indexedRepo, isAlive, type Repo, tempDir } from "../../support/repo.js";

const settingsOf = (repo: Repo) => join(repo.sandbox, ".config", "synap", "linters.toml");

const tomlOf = (repo: Repo, linters: object[]) =>
  linters
    .flatMap((it) => [
      "[[linter]]",
      ...Object.entries({ repositories: [repo.root], seconds: 6, ...it }).map(
        ([key, value]) => `${key} = ${JSON.stringify(value)}`,
      ),
    ])
    .join("\n");

function name(repo: Repo, ...linters: object[]) {
  mkdirSync(join(settingsOf(repo), ".."), { recursive: true });
  writeFileSync(settingsOf(repo), tomlOf(repo, linters));
}

/** A program in a folder of its own, where it notes the id of each run. */
function program(body: string) {
  const folder = tempDir();
  writeFileSync(join(folder, "picky"), `#!/bin/sh\necho $$ >> ${folder}/runs\n${body}\n`, { mode: 0o755 });
  return {
    path: join(folder, "picky"),
    runs: () => linesAt(join(folder, "runs")),
  };
}

/** It objects to the words that `.pickyrc` lists, and at a syntax error to nothing else. */
const PICKY = `awk -v words="$(cat .pickyrc)" '
  /^fail/ { exit 2 } /\\(\\(/ { broken = NR } match($0, words) { all = all "-:" NR ":1: no " substr($0, RSTART, RLENGTH) "\\n" }
  END { printf "%s", broken ? "-:" broken ":1: syntax\\n" : all }'`;

test("only what an edit adds to a linter's findings is pushed, and no blob is linted twice", async () => {
  const repo = await indexedRepo({ "a.py": "print(1)\nexit()\n", ".pickyrc": "print" });
  const picky = program(PICKY);
  name(repo, { command: `${picky.path} -`, files: ["*.py"] });
  const agent = conversationIn(repo);
  await agent.start();
  expect(await agent.edit("a.py", "x = 1\nprint(1)\nexit()\n")).toBe("");
  const twice = "x = 1\nprint(1)\nexit()\nprint(x)\n";
  const told = "[synap] The user's linter picky has new findings:\na.py:4  no print";
  expect(await agent.edit("a.py", twice)).toBe(told);
  expect(await agent.edit("a.py", "x = 1\nprint(1)\nexit()\n")).toBe("");
  expect(await agent.edit("a.py", twice)).toBe(told);
  expect(await agent.edit("notes.md", "print\n")).toBe("");
  expect(picky.runs()).toHaveLength(3);

  const failed = expect.stringContaining("was not linted");
  for (const [text, said] of [
    ["fail = 1\n", failed],
    ["fail = 2\n", ""],
    [twice, expect.any(String)],
    ["fail = 3\n", failed],
  ])
    expect(await agent.edit("c.py", text)).toEqual(said);

  // Neither a rule that is turned on, a syntax error that is mended nor a move makes an old finding new.
  repo.write({ ".pickyrc": "print|exit" });
  expect(await agent.edit("a.py", `${twice}y = 2\n`)).toBe("");
  expect(await agent.edit("a.py", `${twice}y = ((\n`)).toContain("a.py:5  syntax");
  expect(await agent.edit("a.py", `${twice}y = 3\n`)).not.toContain("picky");
  await agent.prompt("go on");
  expect(await agent.shell("mv a.py b.py && echo 'exit(2)' >> b.py")).toMatch(/findings:\nb.py:6 {2}no exit$/);
});

test("a real linter that reads the disk is run by the daemon, with the hook's PATH, on a name like a flag", async () => {
  const repo = await indexedRepo({ "--write.js": "debugger;\r\nexport const a = 1;\r\n" });
  await repo.ok("start");
  onTestFinished(() => repo.ok("stop"));
  name(repo, { command: "biome lint --reporter=github", files: ["*.js"] });
  const env = { PATH: `${join(CHECKOUT, "node_modules", ".bin")}:${repo.env.PATH}` };
  const agent = conversationIn(repo, { env });
  await agent.start();
  const told = await agent.edit("--write.js", "debugger;\r\nexport const a = 1;\r\nexport const b = a == 2;\r\n");
  expect(told).toMatch(/^\[synap\] The user's linter biome has new findings:\n--write.js:3 {2}Using == [^\n]*$/);
  const { entries } = await repo.json("log");
  expect(entries.findLast(({ event }) => event === "push").pid).toBe((await repo.json("status")).daemon.pid);
});

test("a linter that hangs, floods, fails or is missing is named once, and the check still comes", async () => {
  const repo = await indexedRepo({ "a.py": "def f(): pass\n", "b.py": "from a import f\nf()\n" });
  const hangs = program('sleep 600 & echo $! >> "$(dirname "$0")/runs"; wait');
  const commands = ["yes", `${program("echo 'no such rule' >&2; exit 2").path}`, "no-such-linter"];
  name(
    repo,
    { command: hangs.path, files: ["*.py"], seconds: 0.5 },
    ...commands.map((command) => ({ command, files: ["*.py"] })),
  );
  const agent = conversationIn(repo);
  await agent.start();
  const [, , , ...failures] = (await agent.edit("a.py", "def f(x): pass\n")).split("\n");
  expect(failures.map((it) => it.replace("The edit of a.py was not linted: ", ""))).toEqual([
    "picky took over 0.5 s.",
    "yes printed over 1 MiB.",
    'picky failed, and gave no finding that Synap can read ("no such rule").',
    "no-such-linter could not be started (no-such-linter: ENOENT).",
  ]);
  expect(await agent.edit("a.py", "def f(): return 1\n")).toBe("");
  expect(await agent.edit("a.py", "def f(): return 2\n")).toMatch(/^[^\n]* so it now rests\.$/);
  expect(await agent.edit("a.py", "def f(): return 3\n")).toBe("");
  await eventually(() => hangs.runs().map(Number).filter(isAlive)).toEqual([]);

  const { checks } = JSON.parse((await repo.run("doctor", "--json")).stdout);
  expect(checks.filter((it) => it.name.startsWith("linter")).map(({ status }) => status)).toEqual([
    "ok",
    ...Array(4).fill("failed"),
  ]);
});

test("a tracked file names no linter, even if the user's settings lead to it", async () => {
  const repo = await indexedRepo({ "a.py": "" });
  const picky = program("echo a.py:1: bad");
  repo.commit("Add settings", { "linters.toml": tomlOf(repo, [{ command: picky.path, files: ["*.py"] }]) });
  mkdirSync(join(settingsOf(repo), ".."), { recursive: true });
  symlinkSync(repo.path("linters.toml"), settingsOf(repo));
  expect(await conversationIn(repo).edit("a.py", "x = 1\n")).toContain("is tracked in this repository");
  expect(picky.runs()).toEqual([]);
});
