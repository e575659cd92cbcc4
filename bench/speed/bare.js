// Does only what no version of Synap could leave out: start Node, ask Git, and parse in wasm. It keeps nothing.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const GRAMMARS = { ".ts": "typescript", ".tsx": "tsx", ".js": "javascript", ".py": "python", ".go": "go" };

const git = (...args) => execFileSync("git", ["--no-optional-locks", ...args], { encoding: "utf8" });
const status = (...paths) => git("status", "--porcelain", "-uall", "--", ...paths);

const parsers = new Map();
async function parse(path) {
  const { Language, Parser } = await import("web-tree-sitter");
  const grammar = fileURLToPath(new URL(`../../wasm/${GRAMMARS[extname(path)]}.wasm`, import.meta.url));
  if (parsers.size === 0) await Parser.init();
  if (!parsers.has(grammar)) parsers.set(grammar, new Parser().setLanguage(await Language.load(grammar)));
  parsers.get(grammar).parse(readFileSync(path, "utf8")).delete();
}

const commands = {
  index() {
    const paths = git("ls-files", "-z")
      .split("\0")
      .filter((path) => extname(path) in GRAMMARS);
    const next = new Int32Array(new SharedArrayBuffer(4));
    for (let n = 0; n < availableParallelism(); n++)
      new Worker(new URL(import.meta.url), { workerData: { paths, next } });
  },
  async sync(edited) {
    status();
    if (edited) await parse(edited);
  },
  /** Any tool stands for an answer after an edit to the file that it is given. */
  async serve() {
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method, params } = JSON.parse(line);
      if (method === "tools/call") status(params.arguments.path);
      if (method === "tools/call") await parse(params.arguments.path);
      const result = {
        initialize: { ...params, serverInfo: params?.clientInfo, capabilities: { tools: {} } },
        "tools/list": { tools: [] },
        "tools/call": { content: [{ type: "text", text: "" }] },
      }[method];
      if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
    }
  },
};

if (isMainThread) await commands[process.argv[2]](process.argv[3]);
else {
  const { paths, next } = workerData;
  for (let at = Atomics.add(next, 0, 1); at < paths.length; at = Atomics.add(next, 0, 1)) await parse(paths[at]);
}
