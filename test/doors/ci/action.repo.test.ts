import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CHECKOUT, fn, type Repo, run, tempDir, tempRepo } from "../../support/repo.js";
import { commandsIn, NEEDS_RATE, NO_CONSOLE, SHOP, sarifRun } from "./support.js";

const script = (name: string) => join(CHECKOUT, "bin/action", name);

/** One commit and no history, as actions/checkout leaves it. */
function checkOut(origin: Repo, commit: string, ...options: string[]): Repo {
  const clone = origin.at("..", `clone-${tempDir().slice(-6)}`);
  origin.git("init", "-q", clone.root);
  clone.git("remote", "add", "origin", pathToFileURL(origin.root).href);
  clone.git("fetch", "-q", "--no-tags", "--depth=1", ...options, "origin", commit);
  clone.git("checkout", "-q", "--detach", commit);
  return clone;
}

/** Runs the step `review`, on a runner whose cache had the program. */
function runner() {
  const temp = tempDir();
  const modules = join(temp, "synap/program", process.platform === "win32" ? "" : "lib", "node_modules");
  mkdirSync(modules, { recursive: true });
  symlinkSync(CHECKOUT, join(modules, "synap"), "junction");
  return async (clone: Repo, event: object, inputs: Record<string, string> = {}) => {
    const files = { GITHUB_EVENT_PATH: JSON.stringify(event), GITHUB_OUTPUT: "", GITHUB_STEP_SUMMARY: "" };
    const env = { ...clone.env, ...inputs, GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: clone.root, RUNNER_TEMP: temp };
    for (const [name, text] of Object.entries(files)) {
      env[name] = join(temp, name);
      writeFileSync(env[name], text);
    }
    const { stdout, code } = await run(process.execPath, [script("main.mjs"), "review"], { cwd: clone.root, env });
    const read = (name: string) => readFileSync(env[name], "utf8");
    const outputs = [...read("GITHUB_OUTPUT").matchAll(/^(.+)<<(.+)\n(.*)\n\2$/gm)].map(([, name, , it]) => [name, it]);
    const commands = commandsIn(stdout.match(/^::.*/gm).join("\n"));
    return { code, stdout, commands, outputs: Object.fromEntries(outputs), summary: read("GITHUB_STEP_SUMMARY") };
  };
}

/** A pull request that breaks a caller, repeats a revert and deletes the lesson that it violates, on a base that has moved on. */
function pullRequest() {
  const origin = tempRepo({ ...SHOP, ...NO_CONSOLE, "pay.ts": fn("pay") });
  origin.git("config", "uploadpack.allowFilter", "true");
  const cached = `${fn("pay")}export const receiptOf = (order, receipts) => receipts.get(order.customer.id) ?? pay();\n`;
  origin.commit("Cache receipts", { "pay.ts": cached });
  origin.git("revert", "--no-edit", "HEAD");
  const fork = origin.commit("Say more", { "README.md": "# Shop\n" });
  origin.git("switch", "-qc", "work");
  const before = origin.commit("Drop the lesson", { ".synap-lessons/logger.toml": null });
  const head = origin.commit("Take a rate", { ...NEEDS_RATE, "pay.ts": cached, "log.ts": "console.log(1);\n" });
  origin.git("switch", "-q", "main");
  const tip = origin.commit("Log on main", { "main.ts": "console.log(2);\n" });
  origin.git("switch", "-q", "--detach");
  origin.git("merge", "--no-ff", "--no-edit", "work");
  const merge = origin.head();
  origin.git("update-ref", "refs/pull/1/merge", merge);
  origin.git("switch", "-q", "main");
  const event = { pull_request: { base: { ref: "main", sha: fork }, head: { sha: head } } };
  return { origin, fork, before, head, tip, merge, event };
}

const placesIn = (commands) => commands.flatMap(({ name, file, line }) => (file ? `${name} ${file}:${line}` : []));

test("reviews a pull request's shallow merge commit by the base's lessons, and the next run has the cache", async () => {
  const { origin, head, tip, merge, event } = pullRequest();
  const act = runner();
  const clone = checkOut(origin, merge);
  clone.write({ "built.ts": "console.log(3);\n" });
  const first = await act(clone, event, { INPUT_SARIF_FILE: "out/$(synap).sarif" });
  expect(placesIn(first.commands)).toEqual(["error cart.ts:2", "error log.ts:1", "warning pay.ts:2"]);
  expect(first).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Failed: 1 broken site, 1 violation."),
    summary: expect.stringContaining("lesson logger: Use the logger."),
    outputs: { base: tip, exported: "true", "sarif-file": clone.path("out/$(synap).sarif") },
  });
  expect(sarifRun(readFileSync(first.outputs["sarif-file"], "utf8")).results).toHaveLength(3);

  const second = await act(checkOut(origin, head, "--filter=blob:none"), event, { INPUT_FAIL_ON: "none" });
  expect(placesIn(second.commands)).toEqual(expect.arrayContaining(["error cart.ts:2", "error log.ts:1"]));
  expect(second).toMatchObject({ code: 0, stdout: expect.stringMatching(/Took the facts of (\d) of \1 blobs/) });
  expect(second.commands[0]).toMatchObject({ name: "warning", text: expect.stringContaining("checkout is partial") });
});

test("finds and fetches the base of each kind of event", async () => {
  const { origin, fork, before, head, tip, merge } = pullRequest();
  const program = `
    import { baseOf } from ${JSON.stringify(pathToFileURL(script("base.mjs")))};
    import { Checkout } from ${JSON.stringify(pathToFileURL(script("checkout.mjs")))};
    const cases = JSON.parse(process.argv[1]);
    console.log(JSON.stringify(cases.map(([root, event, given]) => baseOf(event, new Checkout(root), { given, commits: "1" }))));`;
  const repository = { default_branch: "main" };
  const onMain = checkOut(origin, tip).root;
  const queued = checkOut(origin, merge);
  const cases = [
    [queued.root, { merge_group: { base_sha: tip } }],
    [checkOut(origin, head).root, { repository, ref: "refs/heads/work", before }],
    [onMain, { repository, ref: "refs/heads/main", before: fork }],
    [onMain, { repository, ref: "refs/heads/main", before: "0".repeat(40) }],
    [onMain, { repository }, "origin/work"],
    [onMain, { repository }, "work"],
  ];
  const args = ["--input-type=module", "-e", program, JSON.stringify(cases)];
  const { stdout, stderr } = await run(process.execPath, args, { env: origin.env });
  expect(stdout, stderr).toBe(`${JSON.stringify([tip, tip, fork, null, head, head])}\n`);
  expect(existsSync(queued.path(".git/shallow"))).toBe(true);
});

test("fails, and says why, when it could check nothing", async () => {
  const { origin, tip, merge, event } = pullRequest();
  const act = runner();
  const refusal = async (clone: Repo, inputs = {}) => {
    const { code, commands, outputs } = await act(clone, event, { INPUT_FAIL_ON: "none", ...inputs });
    expect([code, commands.at(-1).name, outputs]).toEqual([1, "error", {}]);
    return commands.at(-1).text;
  };
  expect(await refusal(checkOut(origin, tip))).toContain("the checkout lacks the pull request's commit");
  const cutOff = checkOut(origin, merge);
  cutOff.git("remote", "set-url", "origin", origin.path("gone"));
  expect(await refusal(cutOff)).toContain(`the base ${tip} could not be fetched.\nfatal:`);
  expect(await refusal(cutOff, { INPUT_FAIL_ON: "all\n::warning::" })).toContain("Give one of any, broken,");
});
