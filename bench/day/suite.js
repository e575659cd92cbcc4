import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cloneTo } from "../corpus.js";
import { commitTasks } from "../files/tasks.js";
import { Sandbox } from "../sandbox.js";
import { median, quantile } from "../speed/measure.js";
import { markdownTable, size, time } from "../speed/report.js";
import { synap } from "../tools.js";

/** One every two minutes for eight hours. */
const TURNS = 240;
const PARTS = 4;
const MOST_GROWTH = 1.25;

/** An agent's day in a large repository, with the daemon that its first hook starts. Memory must not go on growing. */
export async function daySuite(repository, { folder, scratch, limit = TURNS }) {
  const root = cloneTo(join(scratch, "day"), folder, repository);
  const sandbox = new Sandbox(synap, scratch);
  const index = sandbox.run(root, synap.index);
  sandbox.run(root, synap.background);
  const tasks = commitTasks(root, `HEAD~${repository.back}`, "HEAD", limit).map(({ task }) => task);
  const plan = { command: synap.command, tasks, turns: limit, sources: repository.sources };
  const script = fileURLToPath(new URL("work.js", import.meta.url));
  const [{ stdout }] = sandbox.time(root, [{ command: [process.execPath, script], input: JSON.stringify(plan) }]);
  const turns = JSON.parse(stdout);

  const parts = Array.from({ length: PARTS }, (_, at) => turns.slice((at * limit) / PARTS, ((at + 1) * limit) / PARTS));
  const of = (part, kind) => part.flatMap(({ hooks }) => hooks.filter((it) => it.kind === kind).map(({ ms }) => ms));
  const memory = parts.map((part) => median(part.map(({ megabytes }) => megabytes)));
  const isFlat = memory.at(-1) <= MOST_GROWTH * memory[1];
  const row = (label, cell, target = "") => [label, ...parts.map(cell), target];
  const rows = [
    row(
      "the daemon's memory, median",
      (_, at) => size(memory[at]),
      `${MOST_GROWTH}× the second: ${isFlat ? "met" : "MISSED"}`,
    ),
    row("and its highest", (part) => size(Math.max(...part.map(({ megabytes }) => megabytes)))),
    row("daemons", (part) => new Set(part.map(({ pid }) => pid)).size),
    ...["prompt", "edit", "end", "switch"].map((kind) =>
      row(`${kind} hook, median and p95`, (part) =>
        [0.5, 0.95].map((it) => time(quantile(of(part, kind), it))).join(", "),
      ),
    ),
    row("hooks that left work undone", (part) => part.flatMap(({ hooks }) => hooks).filter((it) => it.isLate).length),
  ];
  const title = `${repository.name}, first indexed in ${time(index.ms)} and ${size(index.megabytes)}`;
  const head = [title, ...parts.map((_, at) => `to turn ${((at + 1) * limit) / PARTS}`), "target"];
  return { table: markdownTable(head, rows), missed: Number(!isFlat) };
}
