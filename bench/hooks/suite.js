import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "gpt-tokenizer";
import { cloneTo, git } from "../corpus.js";
import { commitTasks, readIssueTasks } from "../files/tasks.js";
import { Sandbox } from "../sandbox.js";
import { median, quantile } from "../speed/measure.js";
import { markdownTable } from "../speed/report.js";
import { synap } from "../tools.js";

const ROUNDS = 15;
const TASKS = 60;

/** The time of `synap_context`, and of each hook as a multiple of an empty Node process. Hooks are timed with the daemon that the first one starts, and with none. */
export async function hooksSuite(repository, { folder, scratch, sweBench, limit = ROUNDS }) {
  const root = cloneTo(join(scratch, "hooks"), folder, repository);
  const sandbox = new Sandbox(synap, scratch);
  await sleep(1100).then(() => git(root, "status"));
  sandbox.run(root, [...synap.index, ...synap.background]);
  sandbox.run(root, [["lessons", "add", "Keep it pure.", "--path", repository.edit, "--yes"]]);
  const issues = sweBench ? readIssueTasks(sweBench, repository.url).slice(0, TASKS / 2) : [];
  const tasks = [...issues, ...commitTasks(root, `HEAD~${repository.back}`, "HEAD", TASKS - issues.length)].map(
    ({ task }) => task,
  );

  const server = await sandbox.serve(root);
  await server.call(["synap_context", { task: repository.symbol }]);
  const packs = [];
  for (const task of tasks) packs.push(await server.call(["synap_context", { task }]));
  await server.close();
  const contextMs = quantile(
    packs.map(({ ms }) => ms),
    0.95,
  );
  const tokens = median(packs.map(({ text }) => encode(text).length));

  const kinds = hookKinds(sandbox, root, repository, tasks);
  const [withDaemon, without] = [true, false].map((hasDaemon) => timeHooks(sandbox, root, kinds, hasDaemon, limit));
  const show = ({ ms, ratio }) => `${Math.round(ms)} ms, ${ratio.toFixed(1)}×`;
  const verdict = (isMet) => (isMet ? "met" : "MISSED");
  const rows = [
    [
      `context over MCP, p95 of ${tasks.length} tasks`,
      "",
      `${Math.round(contextMs)} ms`,
      `80 ms: ${verdict(contextMs <= 80)}`,
    ],
    ["its median size", "", `${tokens} tokens`, `1,500: ${verdict(tokens <= 1500)}`],
    ...kinds.map(({ label, most }, at) => {
      const target = most ? `${most}×: ${verdict(withDaemon[at].ratio <= most)}` : "";
      return [label, show(withDaemon[at]), show(without[at]), target];
    }),
  ];
  const table = markdownTable([repository.name, "as installed", "with no daemon", "target"], rows);
  return { table, missed: table.split("MISSED").length - 1 };
}

/** The median time of each kind, and its ratio to the first. */
function timeHooks(sandbox, root, kinds, hasDaemon, count) {
  const rounds = Array.from({ length: count }, (_, round) => round + (hasDaemon ? 0 : count));
  const jobs = rounds.flatMap((round) => kinds.map(({ job }) => job(round)));
  const first = { ...kinds.find(({ label }) => label === "start hook").job(-count - 1), env: { SYNAP_AUTOSTART: "1" } };
  // A person takes longer than this over their first prompt.
  const start = hasDaemon ? [first, { command: ["sleep", "5"] }] : [];
  // The daemon ends with the sandbox.
  const results = sandbox.time(root, [...start, ...jobs]).slice(start.length);
  const times = kinds.map(({ label, says }, at) => {
    const own = results.filter((_, index) => index % kinds.length === at);
    // A hook that fails is quick too.
    if (says && !own.some(({ stdout }) => stdout.includes(says))) throw new Error(`"${label}" said nothing.`);
    return median(own.map(({ ms }) => ms));
  });
  return times.map((ms) => ({ ms, ratio: ms / times[0] }));
}

/** One conversation's events, in order. Each round is a new conversation, and each edit gives a blob never seen. */
export function hookKinds(sandbox, root, { symbol, edit }, tasks) {
  const [{ path, line, endLine }] = JSON.parse(sandbox.run(root, [["symbol", symbol, "--json"]]).stdout).symbols;
  const original = readFileSync(join(root, path), "utf8");
  const lines = original.split("\n");
  const comment = path.endsWith(".py") ? "#" : "//";
  const inBody = (round) => lines.with(endLine - 2, `${lines[endLine - 2] || "    "} ${comment} ${round}`).join("\n");
  const renamed = (round) => lines.with(line - 1, lines[line - 1].replace(symbol, symbol + round)).join("\n");
  const hook = (event, round, fields, text) => ({
    command: [...synap.command, "hook", "claude", event],
    input: JSON.stringify({ session_id: `round ${round}`, cwd: root, ...fields }),
    write: text === undefined ? undefined : { path: join(root, path), text },
  });
  const used = (tool_name, file_path) => ({ tool_name, tool_input: { file_path } });
  return [
    {
      label: "`node -e 0`",
      job: () => ({ command: [process.execPath, "-e", "0"], write: { path: join(root, path), text: original } }),
    },
    {
      label: "hook where Synap is not set up",
      most: 1.3,
      job: () => ({
        command: [
          "sh",
          "-c",
          'cd "$HOME" && exec "$@"',
          "sh",
          ...synap.command,
          "hook",
          "claude",
          "PreToolUse",
          "--if-installed",
        ],
        input: JSON.stringify({
          session_id: "elsewhere",
          tool_name: "Bash",
          tool_input: { command: "npm test | tail" },
        }),
      }),
    },
    { label: "start hook", most: 1.6, says: "Keep it pure.", job: (n) => hook("SessionStart", n) },
    {
      label: "prompt hook",
      most: 2.5,
      says: "Code that",
      job: (n) => hook("UserPromptSubmit", n, { prompt: tasks[(n * 4) % tasks.length] }),
    },
    {
      label: "read hook, with a lesson",
      most: 1.6,
      says: "Keep it pure.",
      job: (n) => hook("PostToolUse", -1 - n, used("Read", edit)),
    },
    { label: "edit hook, inside a body", most: 2.5, job: (n) => hook("PostToolUse", n, used("Edit", path), inBody(n)) },
    {
      label: "edit hook, after a rename",
      most: 4,
      says: "broke",
      job: (n) => hook("PostToolUse", n, used("Edit", path), renamed(n)),
    },
    {
      label: "hook before a command",
      most: 1.6,
      job: (n) => hook("PreToolUse", n, { tool_name: "Bash", tool_input: { command: "npm test | tail" } }),
    },
    {
      label: "hook after a command that changed nothing",
      most: 1.6,
      job: (n) => hook("PostToolUse", n, { tool_name: "Bash", tool_input: { command: "npm test | tail" } }),
    },
    { label: "end hook", job: (n) => hook("Stop", n) },
  ];
}
