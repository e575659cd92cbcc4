import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { git } from "../corpus.js";
import { Sandbox } from "../sandbox.js";
import { generate, nameOf, pathOf, sourceOf } from "../scale/generate.js";
import { markdownTable, time } from "../speed/report.js";
import { synap } from "../tools.js";

const VALKEY = fileURLToPath(new URL("../../.services/valkey/bin/valkey-server", import.meta.url));
const WORKTREES = 10;
const MEMBERS = 200;
const FILES_EACH = 10;
const ASKED = 200;
const CHANGES = 20;

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** Ten files with a new body each, the first of which also asks for another argument. */
function work(root, first, parameter = "scale") {
  for (let n = first; n < first + FILES_EACH; n++) {
    const text = sourceOf(n, 99);
    writeFileSync(join(root, pathOf(n)), n === first ? text.replace("}[])", `}[], ${parameter}: number)`) : text);
  }
}

/** The time of the cheapest whole answer, which is its header and the check of Git. */
async function headerTimes(sandbox, root, expected) {
  const server = await sandbox.serve(root);
  const times = [];
  for (let n = 0; n < ASKED + 20; n++) {
    const { ms, text } = await server.call(synap.search(nameOf(700)));
    if (!expected.test(text)) throw new Error(`The header does not match ${expected}:\n${text}`);
    times.push(ms);
  }
  await server.close();
  return times.slice(20);
}

/** Each simulated member sends what a real worktree would, through the remote. */
function plantMembers(remote, sent) {
  const commits = Array.from({ length: MEMBERS }, (_, n) => {
    const member = n.toString(16).padStart(12, "0");
    const text = JSON.stringify({ ...sent, member, name: `member ${n}`, works: [sent.works[n % sent.works.length]] });
    const file = `M 100644 inline work.json\ndata ${Buffer.byteLength(text)}\n${text}\n`;
    return `commit refs/synap/members/${member}\ncommitter Bench <bench@example.test> 0 +0000\ndata 0\n${file}`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: remote, input: commits.join("") });
}

/** From saving a file in one clone until the header of an agent in the other says so. Both daemons run. */
async function deliveryTimes(sandbox, [sender, receiver]) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  const valkey = spawn(VALKEY, ["--bind", "127.0.0.1", "--port", port, "--save", ""], { stdio: "ignore" });
  // These need the loopback, which the sandbox lacks.
  const run = (cwd, ...args) =>
    execFileSync(synap.command[0], [synap.command[1], ...args], { cwd, env: sandbox.env, stdio: "pipe" });
  try {
    await sleep(500);
    writeFileSync(join(receiver, pathOf(1)), sourceOf(1, 99));
    for (const root of [sender, receiver]) {
      for (const args of [["init"], ["start", "--once"], ["team", "join", `redis://127.0.0.1:${port}`], ["start"]])
        run(root, ...args);
    }
    const server = await sandbox.serve(receiver);
    const times = [];
    for (let n = 0; n < CHANGES; n++) {
      await sleep(1000 + ((n * 370) % 1000));
      const [isBreaking, started] = [n % 2 === 0, performance.now()];
      writeFileSync(
        join(sender, pathOf(0)),
        isBreaking ? sourceOf(0).replace("}[])", `}[], scale${n}: number)`) : sourceOf(0),
      );
      while ((await server.call(synap.search(nameOf(700)))).text.includes("1 collision") !== isBreaking) {
        if (performance.now() - started > 60_000) throw new Error("A change did not arrive in a minute.");
        await sleep(25);
      }
      times.push(performance.now() - started);
    }
    await server.close();
    return times;
  } finally {
    for (const root of [sender, receiver]) run(root, "stop");
    valkey.kill();
  }
}

export async function teamSuite({ scratch }) {
  const seed = await generate(join(scratch, "seed"), { files: 1000, commits: 1 });
  const remote = join(scratch, "remote.git");
  git(scratch, "clone", "--quiet", "--bare", seed, remote);
  const [root, ...pair] = ["own", "sender", "receiver"].map((name) => {
    git(scratch, "clone", "--quiet", remote, name);
    return join(scratch, name);
  });
  const sandbox = new Sandbox(synap, scratch);
  sandbox.run(root, [...synap.index, ...synap.background]);
  work(root, 1, "own");
  const rows = [["an answer, alone", await headerTimes(sandbox, root, /^(?!.*collision)/s)]];

  const others = Array.from({ length: WORKTREES }, (_, n) => join(scratch, `agent${n}`));
  for (const [n, other] of others.entries()) {
    git(root, "worktree", "add", "--quiet", "-b", `agent${n}`, other);
    work(other, n * 20);
  }
  sandbox.run(root, [["review"]]);
  rows.push([`with ${WORKTREES} other worktrees`, await headerTimes(sandbox, root, /\b\d collisions?/), 50]);

  const { sent } = JSON.parse(sandbox.run(root, [["team", "join", "--json"]]).stdout);
  plantMembers(remote, sent);
  sandbox.run(root, [["team", "status"]]);
  rows.push([`and with ${MEMBERS} members`, await headerTimes(sandbox, root, /\b\d\d+ collisions/), 50]);

  if (existsSync(VALKEY))
    rows.push(["a change reaches a teammate over Valkey", await deliveryTimes(sandbox, pair), 2000]);
  else console.error("Valkey is left out: `.ci/services` installs it.");

  const table = rows.map(([label, times, limit]) => {
    const p95 = percentile(times, 0.95);
    return [
      label,
      time(percentile(times, 0.5)),
      time(p95),
      limit ? `${time(limit)}: ${p95 <= limit ? "met" : "MISSED"}` : "",
    ];
  });
  return {
    table: markdownTable(["1,000 files", "median", "p95", "target"], table),
    missed: table.filter((row) => row[3].endsWith("MISSED")).length,
  };
}
