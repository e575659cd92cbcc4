// Runs inside a sandbox, beside the daemon. Prints the share of a core that it and its Git commands use at rest.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const TICKS_PER_SECOND = 100;
const SECONDS = 60;

const { pid } = JSON.parse(readFileSync(".git/synap/daemon.json", "utf8"));
const ticks = () =>
  readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(11, 15)
    .reduce((sum, field) => sum + Number(field), 0);

// The first writing of the wiki is work and not rest, so it is suspended once it has begun. V8 also
// compacts the heap for some forty seconds after the first view.
for (let quiet = 0; quiet < 45; quiet++) {
  await sleep(1000);
  const shift = spawnSync("pgrep", ["-P", pid, "-f", "start --wiki"], { encoding: "utf8" }).stdout.trim();
  if (shift) process.kill(Number(shift), "SIGSTOP");
}
const before = ticks();
await sleep(SECONDS * 1000);
console.log((ticks() - before) / TICKS_PER_SECOND / SECONDS);
