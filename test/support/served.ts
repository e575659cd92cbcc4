import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { BIN, type Repo } from "./repo.js";

/** `synap run`, or another command that prints an address first, on a port of its own until the test ends. */
export async function serve(repo: Repo, args = ["run", "--port", "0"], { bin = BIN, isFirst = true } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { cwd: repo.root, env: repo.env });
  const ended = once(child, "exit").then(([code]) => code);
  onTestFinished(async () => void (child.kill() && (await ended)));
  let stderr = "";
  child.stderr.on("data", (bytes) => {
    stderr += bytes;
  });
  const address = await new Promise<string>((resolve, reject) => {
    createInterface({ input: child.stdout }).on(
      "line",
      (line) => (isFirst || line.startsWith("http")) && resolve(line),
    );
    ended.then(() => reject(new Error(stderr)));
  });
  const { origin, port, hash } = new URL(address);

  /** By node:http, since `fetch` lets nobody choose the Host. */
  const send = (path: string, { method = "POST", token = "", headers = {}, body = {} as object | string } = {}) =>
    new Promise<{ status: number; headers: object; text: string; json: object }>((resolve, reject) => {
      const all = {
        "content-type": "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
        ...headers,
      };
      request({ host: "127.0.0.1", port, path, method, headers: all, agent: false }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        const json = response.headers["content-type"]?.includes("json") ? JSON.parse(text) : undefined;
        resolve({ status: response.statusCode, headers: response.headers, text, json });
      })
        .on("error", reject)
        .end(method === "GET" ? undefined : typeof body === "string" ? body : JSON.stringify(body));
    });
  const signIn = () => send("/session", { body: { code: hash.replace("#code=", "") } });
  return { child, ended, address, origin, port, send, signIn, stderr: () => stderr };
}

export const agentTokenOf = async (repo: Repo): Promise<string> => (await repo.ok("mcp", "token")).trim();
