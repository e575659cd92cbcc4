import { spawn } from "node:child_process";
import { BIN, type Repo } from "./repo.js";

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Runs a command on a real pseudo-terminal, by `script`, and types `answer` once it asks. */
export function inTerminal(repo: Repo, args: string[], answer = ""): Promise<{ screen: string; code: number }> {
  const words = [process.execPath, BIN, ...args];
  const scriptArgs =
    process.platform === "linux" ? ["-qec", words.map(quote).join(" "), "/dev/null"] : ["-q", "/dev/null", ...words];
  const child = spawn("script", scriptArgs, { cwd: repo.root, env: { ...repo.env, TERM: "xterm" } });
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    const asked = screen.includes("[y/N]");
    screen += text;
    if (!asked && screen.includes("[y/N]")) child.stdin.write(answer);
  });
  return new Promise((resolve, reject) => child.on("error", reject).on("close", (code) => resolve({ screen, code })));
}
