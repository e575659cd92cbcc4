import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

// No network, and a process namespace, so that nothing a tool starts outlives it.
const ISOLATE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];

/** Runs one tool, with a scratch home and a clean environment. Synap gets the same treatment as its peers. */
export class Sandbox {
  constructor(tool, scratch) {
    this.tool = tool;
    const home = join(scratch, "home");
    mkdirSync(home, { recursive: true });
    this.env = { PATH: process.env.PATH, HOME: home, ...tool.env };
    this.usage = join(scratch, "usage");
  }

  /**
   * Runs commands one after another. Gives their time, their time on all processors, the peak memory of the largest
   * process, and the last output.
   */
  run(cwd, commands) {
    const result = { ms: 0, processorMs: 0, megabytes: 0, stdout: "" };
    for (const args of commands) {
      const line = ["-f", "%M %U %S", "-o", this.usage, ...ISOLATE, ...this.tool.command, ...args];
      const started = performance.now();
      const { status, stdout, stderr, error } = spawnSync("time", line, { cwd, env: this.env, maxBuffer: 2 ** 30 });
      result.ms += performance.now() - started;
      if (status !== 0) throw new Error(`${this.tool.name} ${args.join(" ")} failed: ${error ?? stderr}`);
      const [kilobytes, user, system] = readFileSync(this.usage, "utf8").split(" ").map(Number);
      result.megabytes = Math.max(result.megabytes, kilobytes / 1024);
      result.processorMs += (user + system) * 1000;
      result.stdout = stdout.toString();
    }
    return result;
  }

  /** Times commands that each take a text on stdin, with no wrapper of their own, since that would be much of a hook's time. */
  time(cwd, jobs) {
    const script = fileURLToPath(new URL("timer.js", import.meta.url));
    const [command, ...args] = [...ISOLATE, process.execPath, script];
    return JSON.parse(execFileSync(command, args, { cwd, env: this.env, input: JSON.stringify(jobs) }));
  }

  /** Starts the MCP server. The time runs from the spawn to the answer to `initialize`. */
  async serve(cwd) {
    const [command, ...args] = [...ISOLATE, ...this.tool.command, ...this.tool.serve];
    const client = new Client({ name: "bench", version: "0" });
    const started = performance.now();
    await client.connect(new StdioClientTransport({ command, args, cwd, env: this.env, stderr: "ignore" }));
    const handshakeMs = performance.now() - started;
    await client.listTools();

    const call = async ([name, input]) => {
      const asked = performance.now();
      const { content, isError } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(`${this.tool.name} ${name} failed: ${content[0].text}`);
      return { ms: performance.now() - asked, text: content[0].text };
    };
    return { handshakeMs, call, close: () => client.close() };
  }
}
