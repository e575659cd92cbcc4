import { join } from "node:path";
import { cloneTo, git } from "../corpus.js";
import { Sandbox } from "../sandbox.js";
import { exported, synap } from "../tools.js";
import { measureFloor } from "./floor.js";
import { measureSpeed } from "./measure.js";
import { speedReport } from "./report.js";

const QUERIES = 60;

export async function speedSuite(repository, { folder, scratch, peers, runs }) {
  const sample = cloneTo(join(scratch, "sample"), folder, repository);
  const names = sampleNames(new Sandbox(synap, scratch), sample);
  const byTool = {};
  for (const tool of [synap, ...peers]) {
    console.error(`${repository.name}: measuring ${tool.name}`);
    const root = cloneTo(join(scratch, tool.name), folder, repository);
    byTool[tool.name] = await measureSpeed(new Sandbox(tool, scratch), root, repository, { runs, names });
  }
  byTool.floor = await measureFloor(scratch, sample, repository, runs);
  return speedReport(repository, git(sample, "ls-files").split("\n").length, byTool);
}

/** Names that are called and defined once, taken at even steps from the least called to the most. */
function sampleNames(sandbox, root) {
  sandbox.run(root, synap.index);
  const calls = new Map();
  const ids = new Map();
  for (const record of exported(sandbox, root)) {
    if (record.kind === "calls") calls.set(record.to, (calls.get(record.to) ?? 0) + 1);
    if (record.type === "symbol") ids.set(record.name, ids.has(record.name) ? null : record.id);
  }
  const called = [...ids].filter(([name, id]) => calls.has(id) && /^\w+$/.test(name));
  called.sort(([, a], [, b]) => calls.get(a) - calls.get(b));
  return Array.from({ length: QUERIES }, (_, n) => called[Math.round((n * (called.length - 1)) / (QUERIES - 1))][0]);
}
