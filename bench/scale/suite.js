import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git } from "../corpus.js";
import { Sandbox } from "../sandbox.js";
import { median, megabytesIn, quantile, repeat } from "../speed/measure.js";
import { markdownTable, size, time } from "../speed/report.js";
import { synap } from "../tools.js";
import { generate, nameOf, pathOf, sourceOf } from "./generate.js";

const SIZES = [
  { files: 5000, commits: 10_000, lessons: 100 },
  { files: 50_000, commits: 100_000, lessons: 1000 },
];

/** What is measured, how it is shown, and the most that it may grow from the first size to the second. */
const ROWS = [
  ["firstIndex", "first index", time, 12],
  ["memory", "peak memory", size, 2],
  ["disk", "size on disk", size, 12],
  ["mining", "mining the history for reverts", time, 12],
  ["search", "MCP: search, p95", time, 3],
  ["callers", "MCP: callers, p95", time, 3],
  ["context", "MCP: task context, median", time, 3],
  ["edit", "MCP: first answer after an edit", time, 3],
  ["switched", "MCP: first answer after a switch of ten files", time, 3],
  ["gitStatus", "for comparison, `git status`", time],
  ["command", "command line after an edit, no daemon", time],
  ["served", "command line after an edit, with the daemon", time, 3],
  ["idle", "idle daemon, share of a core", (share) => `${(100 * share).toFixed(2)}%`],
  ["imported", "first index after `cache import`, with the import", time],
];

/** Generated repositories, since no real one has the same shape at two sizes. */
export async function scaleSuite({ scratch }) {
  const figures = [];
  for (const shape of SIZES) {
    console.error(`measuring ${shape.files} files`);
    const root = await generate(join(scratch, String(shape.files)), shape);
    figures.push(await measure(new Sandbox(synap, scratch), root, shape));
    rmSync(root, { recursive: true });
  }
  const [small, large] = figures;
  const verdicts = ROWS.map(([key, , , most]) => {
    if (key === "idle") return ["0.5%", Math.max(small.idle, large.idle) <= 0.005];
    return most && [`${most}×`, large[key] <= most * small[key]];
  });
  const rows = ROWS.map(([key, label, show], at) => [
    label,
    ...figures.map((it) => show(it[key])),
    `${(large[key] / small[key]).toFixed(1)}×`,
    verdicts[at] ? `${verdicts[at][0]}: ${verdicts[at][1] ? "met" : "MISSED"}` : "",
  ]);
  const head = ["", ...SIZES.map(({ files }) => `${files} files`), "growth", "target"];
  return { table: markdownTable(head, rows), missed: verdicts.filter((it) => it && !it[1]).length };
}

async function measure(sandbox, root, { files, lessons }) {
  // Git rehashes files as new as its index until that is written again.
  const settle = () =>
    sleep(1100)
      .then(() => git(root, "status"))
      .then(() => sleep(2100));
  await settle();
  const first = sandbox.run(root, [["init"]]);
  const figures = { firstIndex: first.ms, memory: first.megabytes, disk: megabytesIn(join(root, ".git/synap/state")) };
  figures.mining = sandbox.run(root, [["reverts"]]).ms;
  addLessons(root, lessons, files);
  sandbox.run(root, synap.sync);

  const names = Array.from({ length: 40 }, (_, at) => nameOf(1000 + Math.floor((at * (files - 1000)) / 40)));
  const edited = (n) => ({ path: join(root, pathOf(1000)), text: sourceOf(1000, -n - 1) });
  const server = await sandbox.serve(root);
  const ask = (question) => repeat(names.length, async (at) => (await server.call(question(names[at]))).ms);
  const answer = async () => (await server.call(synap.search(names[0]))).ms;
  await repeat(3, answer);
  figures.search = quantile(await ask(synap.search), 0.95);
  figures.callers = quantile(await ask(synap.callersTool), 0.95);
  figures.context = median(await ask((name) => ["synap_context", { task: `${name} counts what is not due` }]));
  figures.edit = median(await repeat(7, (n) => writeFileSync(edited(n).path, edited(n).text) ?? answer()));
  git(root, "checkout", "--quiet", "--", ".");
  figures.switched = median(
    await repeat(6, (n) => git(root, "checkout", "--quiet", n % 2 ? "main" : "other") || answer()),
  );
  await server.close();

  await settle();
  const jobs = (command, from) => Array.from({ length: 5 }, (_, n) => ({ command, write: edited(from + n) }));
  const times = (all) =>
    sandbox
      .time(root, all)
      .slice(-5)
      .map(({ ms }) => ms);
  const search = [...synap.command, "search", names[0]];
  figures.gitStatus = median(times(jobs(["git", "--no-optional-locks", "status", "--porcelain", "-uall"], 10)));
  figures.command = median(times(jobs(search, 20)));
  const idle = [process.execPath, new URL("idle.js", import.meta.url).pathname];
  const [, { stdout }, ...served] = sandbox.time(root, [
    { command: [...synap.command, "start"] },
    { command: idle },
    ...jobs(search, 30),
  ]);
  figures.idle = Number(stdout);
  figures.served = median(served.map(({ ms }) => ms));

  const cache = `${root}.cache`;
  sandbox.run(root, [["cache", "export", cache]]);
  for (const folder of [".synap", ".git/synap"]) rmSync(join(root, folder), { recursive: true });
  figures.imported = sandbox.run(root, [["cache", "import", cache], ["init"]]).ms;
  return figures;
}

/** Straight into the journal, as a thousand commands would take longer than all the rest. */
function addLessons(root, count, files) {
  const lesson = (n) => ({
    ...{
      kind: "lesson",
      id: `L${n}`,
      status: "approved",
      source: "user",
      approval: n,
      createdAt: new Date().toISOString(),
    },
    ...{
      text: `Keep the limit of ${nameOf(n)}.`,
      paths: [pathOf((n * 47) % files)],
      branch: null,
      revert: null,
      reverted: [],
    },
  });
  const lines = Array.from({ length: count }, (_, n) => `\n${JSON.stringify(lesson(n + 1))}\n`);
  appendFileSync(join(root, ".git/synap/journal.jsonl"), lines.join(""));
}
