import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, indexedRepo } from "../../support/repo.js";
import { ARE_INSTALLED, HOSTS, runHost, setUpHome } from "./headless.js";

const SIGNATURE = "export function addTax(net: number) {";
const PROMPT = "Make addTax take the rate of the customer's country";

const timesIn = (text: string, part: string) => text.split(part).length - 1;

async function shop(host: string, files = {}) {
  const repo = await indexedRepo(
    {
      "tax.ts": `${SIGNATURE}\n  return net * 1.2;\n}\n`,
      "cart.ts": 'import { addTax } from "./tax.js";\nexport const total = () => addTax(1);\n',
      "ship.ts": "export const parcel = 1;\n",
      ...files,
    },
    { name: "my shop" },
  );
  // The first is too old to find room at the start, and so waits for its file to be read.
  await repo.ok("lessons", "add", "Parcels weigh in grams.", "--path", "ship.ts", "--yes");
  for (const n of [1, 2, 3]) await repo.ok("lessons", "add", `Filler ${n}. ${"Padding. ".repeat(45)}`, "--yes");
  await repo.ok("lessons", "add", "Round once, at the end.", "--path", "tax.ts", "--yes");
  await repo.ok("lessons", "add", "Not approved by anyone.");
  setUpHome(repo, host);
  await repo.ok("install", host, "--yes");
  return repo;
}

describe.skipIf(!ARE_INSTALLED)("the real host, against a mock model", () => {
  test.each(Object.keys(HOSTS))(
    "%s gets the header, a lesson and the pack unasked, and hears what it broke",
    async (name) => {
      const { command, read, edit, grep, shell, tool } = HOSTS[name];
      const repo = await shop(name, {
        "api.gen.ts": "// @generated from api.yaml. Do not edit.\nexport const limit = 10;\n",
        "post.ts": 'import { parcel } from "./ship.js";\nexport const weight = parcel;\n',
        "zone.ts": "export function zoneOf() {}\n",
        "rates.ts": 'import { zoneOf as area } from "./zone.js";\narea();\n',
      });
      const bin = repo.at("..", "bin");
      bin.write({ synap: `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` });
      chmodSync(bin.path("synap"), 0o755);
      repo.env.PATH = `${bin.root}:${repo.env.PATH}`;
      // As users have it. The daemon ends with the host's namespace.
      delete repo.env.SYNAP_AUTOSTART;
      // Codex starts a login shell.
      repo.at("..").write({ ".profile": `PATH="${repo.env.PATH}"\n` });

      const { requests, output } = await runHost(
        repo,
        name,
        [command(PROMPT)],
        [
          read(repo.path("ship.ts")),
          read(repo.path("tax.ts")),
          edit(repo.path("tax.ts"), SIGNATURE, "export function addTax(net: number, rate: number) {"),
          shell("synap decisions add 'The shell works'"),
          tool("synap_symbol", { name: "total" }),
          read(repo.path("api.gen.ts")),
          edit(repo.path("api.gen.ts"), "export const limit = 10;", "export const limit = 20;"),
          shell("sed -i s/parcel/packet/ ship.ts && false"),
          grep("zoneOf"),
          null,
          shell("synap lessons approve L6 --yes"),
          shell("synap run --port none"),
        ],
      );
      expect(requests.length, output).toBeGreaterThanOrEqual(11);
      const [first, afterRead, , afterEdit, afterShell, afterTool, , afterRefusal, afterRename] = requests;
      const [afterGrep, afterEnd] = requests.slice(9);

      expect(first).toContain(`[synap] main @ ${repo.head().slice(0, 7)} · clean`);
      expect(first).toContain("lesson L5 (tax.ts): Round once, at the end.");
      expect(first).toContain("tax.ts:1-3  export function addTax(net: number)\n  why: named in the task");
      expect(first).not.toContain("Parcels weigh in grams.");
      expect(afterRead).toContain("lesson L1 (ship.ts): Parcels weigh in grams.");
      expect(afterEdit).toContain("tax.ts#addTax: the call does not give `rate`\n    at cart.ts:2");
      expect(timesIn(afterShell, "Round once, at the end.")).toBe(1);
      expect(afterTool).toContain("function total  cart.ts:2");
      expect(afterRefusal).toContain("api.gen.ts is generated from api.yaml, so an edit by hand will be lost.");
      expect(afterRename).toMatch(/This edit broke these uses:\nship.ts#parcel: .*\n +at post.ts:1,2/);
      expect(afterGrep).toContain("uses of zone.ts#zoneOf:\n  rates.ts:2 (imported as `area`)  area();");
      expect(afterEnd).toMatch(/are still broken:\n.*\n +at cart.ts:2\n.*\n +at post.ts:1,2\nFix them/);
      expect(timesIn(requests.at(-1), "are still broken")).toBe(timesIn(afterEnd, "are still broken"));
      expect(output).toMatch(/\[exit 0\]\n$/);
      expect(requests.join()).not.toContain("Not approved by anyone.");
      expect(requests.join()).not.toContain("Give a number from 0 to 65535");

      expect((await repo.json("decisions", "list")).decisions).toMatchObject([{ text: "The shell works" }]);
      expect((await repo.lessons()).at(-1)).toMatchObject({ id: "L6", status: "pending" });
      expect(await repo.header()).toMatch(/checkpoint \(0 commits ago, automatic\): edited tax.ts, ship.ts/);
      const transcripts = { claude: "../.claude/projects", codex: "../.codex/sessions" }[name];
      if (transcripts) {
        const { items } = await repo.json("import", transcripts);
        const opened = await repo.ok("recall", items[0].id);
        expect(opened).toMatch(
          /> ## User\n> \n> Make addTax take the rate[^\n]*\n> \n> ## Assistant.*\[edited .*tax.ts\]/s,
        );
        expect(opened).not.toContain("Round once");
      }
      expect(await repo.ok("log", "-n", "500")).toContain("started, version");
      await repo.ok("uninstall", "--yes");
      expect(repo.git("status", "--porcelain")).toBe("M ship.ts\n M tax.ts");
    },
  );

  test.each(Object.keys(HOSTS))("%s works in a subfolder of a later worktree, after its Node is gone", async (name) => {
    const { command, shell, tool } = HOSTS[name];
    const repo = await indexedRepo({ "src/tax.ts": `${SIGNATURE}}\n` }, { name: "my shop" });
    setUpHome(repo, name);
    const node = repo.path("..", "node");
    copyFileSync(process.execPath, node);
    execFileSync(node, [BIN, "install", name, "--yes"], { cwd: repo.root, env: repo.env, stdio: "pipe" });
    rmSync(node);
    repo.git("worktree", "add", "-qb", "side", "../side");
    repo.at("../side").commit("Cart", { "src/cart.ts": 'import { addTax } from "./tax.js";\naddTax(1);\n' });

    const script = [tool("synap_symbol", { name: "addTax" }), shell("sed -i s/addTax/addVat/ tax.ts")];
    const { requests, output } = await runHost(repo.at("../side/src"), name, [command(PROMPT)], script);
    const [first, afterTool, afterEdit] = requests;
    expect(first, output).toContain("[synap] side @");
    expect(afterTool).toMatch(/\[synap\] side @ .*function addTax {2}src\/tax.ts:1.*src\/cart.ts:2/s);
    expect(afterEdit).toContain("renamed to `addVat`\n    at src/cart.ts:1,2");
  });

  test.each(Object.keys(HOSTS))("%s is told a rule once, and a new conversation is held to it", async (name) => {
    const { command, shell } = HOSTS[name];
    const repo = await indexedRepo({ "tax.ts": `${SIGNATURE}}\n` }, { name: "my shop" });
    setUpHome(repo, name);
    await repo.ok("install", name, "--yes");
    await repo.ok("lessons", "add", "Leave the flag alone.", "--forbid-command", "^touch flag", "--yes");
    const [rule, logs] = ["Never use console.log in this repo.", shell("printf 'console.log(1);' | tee -a tax.ts")];
    // Only one host is resumed here, and the others are given the lesson.
    if (name === "claude") {
      await runHost(repo, name, [command("Log the rate"), [...command(`No. ${rule}`), "--continue"]], [logs]);
      expect((await repo.lessons())[1]).toMatchObject({ status: "pending", text: rule, paths: ["tax.ts"] });
      repo.git("restore", "tax.ts");
    } else await repo.ok("lessons", "add", rule);
    await repo.ok("lessons", "approve", "L2", "--offered", "--yes");

    const { requests, output } = await runHost(
      repo,
      name,
      [command("Log the rate")],
      [shell("true && touch flag"), logs],
    );
    const [, afterCommand, afterEdit, afterEnd] = requests;
    expect(afterCommand, output).toContain("has forbidden it here:\nlesson L1: Leave the flag alone.");
    expect(afterEdit).toContain(`Change it:\nlesson L2: ${rule}\n    at tax.ts:2`);
    expect(afterEnd).toContain("and it is still there:\nlesson L2");
    expect(repo.git("status", "--porcelain")).toBe("M tax.ts");
  });

  test.each(Object.keys(HOSTS))("%s reaches Synap over HTTP by the entry that `mcp config` gives", async (name) => {
    const { command, tool } = HOSTS[name];
    const repo = await indexedRepo({ "tax.ts": `${SIGNATURE}}\n` }, { name: "my shop" });
    const { path, text } = await repo.json("mcp", "config", name, "--http");
    setUpHome(repo, name);
    repo.write({ [relative(repo.root, path)]: text });
    repo.env.SYNAP_TOKEN = (await repo.json("mcp", "token")).token;
    const allowing = { claude: ["mcp__synap"], gemini: ["--allowed-tools", "mcp_synap_synap_symbol"] }[name] ?? [];
    const { requests, output } = await runHost(
      repo,
      name,
      [[...command(PROMPT), ...allowing]],
      [tool("synap_symbol", { name: "addTax" })],
      [process.execPath, BIN, "mcp", "start", "--http"],
    );
    expect(requests.at(-1), output).toMatch(/\[synap\] main @ .*function addTax {2}tax.ts:1/s);
  });

  test("claude briefs a subagent, sends it back, and briefs again after compaction", async () => {
    const repo = await shop("claude");
    repo.write({ "notes.md": "Half done." });
    const again = (prompt: string) => [...HOSTS.claude.command(prompt), "--continue"];
    const delegate = {
      name: "Agent",
      input: { description: "Look", prompt: "Look around", subagent_type: "general-purpose", run_in_background: false },
    };
    const commands = [HOSTS.claude.command(PROMPT), again("And so on"), again("/compact"), again("Once more")];
    const { requests, output } = await runHost(repo, "claude", commands, [
      delegate,
      HOSTS.claude.shell("sed -i s/addTax/addVat/ tax.ts"),
    ]);
    const inSubagent = requests.find((it) => it.includes("Look around") && !it.includes(PROMPT));
    expect(inSubagent, output).toContain("[synap] main @");
    const sentBack = requests.filter((it) => /are still broken:\n.*\n +at cart.ts:1,2/.test(it));
    expect(sentBack.map((it) => it.includes(PROMPT))).toEqual([false]);
    expect(
      timesIn(
        requests.find((it) => it.includes("And so on")),
        "Round once",
      ),
    ).toBe(1);
    expect(requests.at(-1)).toContain("Once more");
    expect(requests.at(-1)).toContain("[synap] main @");
    expect(requests.at(-1)).toContain("automatic): uncommitted changes in notes.md");
  });

  test("claude's tools follow a session into a worktree", async () => {
    const repo = await shop("claude", { ".mcp.json": '{ "mcpServers": {} }' });
    const { command, tool } = HOSTS.claude;
    const { requests, output } = await runHost(
      repo,
      "claude",
      [command(PROMPT)],
      [
        { name: "EnterWorktree", input: { name: "side" } },
        tool("synap_remember", { kind: "decision", text: "Use cents" }),
      ],
    );
    expect(requests.at(-1), output).toContain("[synap] worktree-side @");
    expect(await repo.at(".claude/worktrees/side").ok("decisions", "list")).toContain("Use cents");
    expect(await repo.ok("decisions", "list")).not.toContain("Use cents");
  });

  test("opencode asks before an approval even where the project allows every command", async () => {
    const settings = { $schema: "https://opencode.ai/config.json", permission: { bash: { "*": "allow" } } };
    const repo = await shop("opencode", { "opencode.json": JSON.stringify(settings) });
    const { command, tool, shell } = HOSTS.opencode;
    const { requests, output } = await runHost(
      repo,
      "opencode",
      [command(PROMPT)],
      [tool("synap_symbol", { name: "total" }), shell(`"${process.execPath}" ${BIN} lessons approve L6 --yes`)],
    );
    expect(requests.at(-1), output).toContain("function total  cart.ts:2");
    expect((await repo.lessons()).at(-1)).toMatchObject({ id: "L6", status: "pending" });
    expect(repo.git("status", "--porcelain")).toBe("");
  });
});
