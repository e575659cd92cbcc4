// Runs inside a sandbox: works as an agent does, with no pauses, and prints each turn's hooks and the daemon's memory.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { git, withFunction } from "../corpus.js";

const TURNS_PER = { commit: 4, conversation: 10, switch: 6 };

const { command, tasks, turns, sources } = JSON.parse(readFileSync(0, "utf8"));
const files = git(".", "ls-files", sources).split("\n");
const env = { ...process.env, SYNAP_AUTOSTART: "1" };
const results = [];
for (let turn = 0; turn < turns; turn++) {
  const hooks = [];
  const hook = (kind, event, fields) => {
    const session_id = `day ${Math.floor(turn / TURNS_PER.conversation)}`;
    const input = JSON.stringify({ session_id, cwd: process.cwd(), ...fields });
    const started = performance.now();
    const { stdout } = spawnSync(command[0], [...command.slice(1), "hook", "claude", event], {
      input,
      env,
      encoding: "utf8",
    });
    hooks.push({ kind, ms: performance.now() - started, isLate: /was not checked|No code was looked up/.test(stdout) });
  };
  const edit = (file_path, text) => {
    writeFileSync(file_path, text);
    hook("edit", "PostToolUse", { tool_name: "Edit", tool_input: { file_path } });
  };
  const run = (kind, ...args) => {
    git(".", "-c", "user.name=Bench", "-c", "user.email=bench@example.test", "-c", "gc.auto=0", ...args);
    hook(kind, "PostToolUse", { tool_name: "Bash", tool_input: { command: `git ${args.join(" ")}` } });
  };

  if (turn % TURNS_PER.conversation === 0) hook("start", "SessionStart");
  // A person takes longer than this over their first prompt.
  if (turn === 0) await sleep(10_000);
  hook("prompt", "UserPromptSubmit", { prompt: tasks[turn % tasks.length] });
  const [one, other] = [37, 101].map((step) => files[(turn * step) % files.length]);
  hook("read", "PostToolUse", { tool_name: "Read", tool_input: { file_path: one } });
  edit(one, withFunction(one, `added${turn}`));
  const text = readFileSync(other, "utf8");
  edit(other, text.replace(/(?<=^export (?:default )?(?:function|class|const) )\w+/m, `$&${turn}`));
  hook("end", "Stop");
  edit(other, `${text}// ${turn}\n`);
  if (turn % TURNS_PER.commit === 0) run("commit", "commit", "--quiet", "--no-verify", "-am", `Turn ${turn}`);
  if (turn % TURNS_PER.switch === 0) {
    run("commit", "commit", "--quiet", "--no-verify", "--allow-empty", "-am", "Before a switch");
    run("switch", "checkout", "--quiet", "-B", "other", `bench~${turn}`);
    run("switch", "checkout", "--quiet", "bench");
  }

  const { pid } = JSON.parse(readFileSync(".git/synap/daemon.json", "utf8"));
  const [, kilobytes] = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"));
  results.push({ hooks, pid, megabytes: kilobytes / 1024 });
}
console.log(JSON.stringify(results));
