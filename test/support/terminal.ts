import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { onTestFinished } from "vitest";
import { BIN, type Repo } from "./repo.js";

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** A shell command on a real pseudo-terminal, by `script`. */
function onTerminal(repo: Repo, command: string, env = {}) {
  const args = process.platform === "linux" ? ["-qec", command, "/dev/null"] : ["-q", "/dev/null", "sh", "-c", command];
  return spawn("script", args, { cwd: repo.root, env: { ...repo.env, TERM: "xterm", ...env } });
}

const synap = (args: string[]) => [process.execPath, BIN, ...args].map(quote).join(" ");

/** Runs a command in a terminal of 80×24, and shows what a person would see. */
export function screenOf(repo: Repo, args: string[], env = {}) {
  const device = join(repo.sandbox, "tty");
  const child = onTerminal(repo, `stty cols 80 rows 24; tty > ${quote(device)}; exec ${synap(args)}`, env);
  const terminal = new xterm.Terminal({ cols: 80, rows: 24, allowProposedApi: true });
  child.stdout.on("data", (bytes) => terminal.write(bytes));
  onTestFinished(() => void child.kill());
  const rows = () =>
    Array.from({ length: terminal.rows }, (_, at) => terminal.buffer.active.getLine(terminal.buffer.active.baseY + at));
  return {
    text: () =>
      rows()
        .map((row) => row.translateToString().replaceAll(/ +$/g, ""))
        .join("\n")
        .trimEnd(),
    /** The colour of the line that starts so, by its number in the palette. */
    colourOf: (start: string) =>
      rows()
        .find((row) => row.translateToString().startsWith(start))
        .getCell(0)
        .getFgColor(),
    type: (keys: string) => child.stdin.write(keys),
    resize(columns: number, lines: number) {
      terminal.resize(columns, lines);
      const size = ["cols", String(columns), "rows", String(lines)];
      execFileSync("stty", [process.platform === "linux" ? "-F" : "-f", readFileSync(device, "utf8").trim(), ...size]);
    },
    ended: new Promise((resolve) => child.on("close", (code) => terminal.write("", () => resolve(code)))),
  };
}

/** Runs a command on a real pseudo-terminal, and types `answer` once it asks. */
export function inTerminal(repo: Repo, args: string[], answer = ""): Promise<{ screen: string; code: number }> {
  const child = onTerminal(repo, synap(args));
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    const asked = screen.includes("[y/N]");
    screen += text;
    if (!asked && screen.includes("[y/N]")) child.stdin.write(answer);
  });
  return new Promise((resolve, reject) => child.on("error", reject).on("close", (code) => resolve({ screen, code })));
}
