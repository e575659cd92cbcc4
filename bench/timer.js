// Runs inside a sandbox: takes jobs on stdin, each perhaps after writing a file, and prints their times and outputs.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const results = [];
for (const { command, input = "", write, env } of JSON.parse(readFileSync(0, "utf8"))) {
  if (write) writeFileSync(write.path, write.text);
  const started = performance.now();
  const { stdout } = spawnSync(command[0], command.slice(1), {
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
  results.push({ ms: performance.now() - started, stdout });
}
console.log(JSON.stringify(results));
