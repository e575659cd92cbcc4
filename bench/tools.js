import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SYNAP = [process.execPath, fileURLToPath(new URL("../bin/synap.js", import.meta.url))];

/** How to ask each tool the same things. A command line that must be current after a change may take several commands. */
export const synap = {
  name: "Synap",
  command: SYNAP,
  state: ".synap",
  index: [["init"]],
  callers: (symbol) => ["symbol", symbol],
  sync: [["status", "--json"]],
  serve: ["mcp", "start"],
  search: (query) => ["synap_search", { query }],
  callersTool: (name) => ["synap_symbol", { name }],
};

/** The peers that are installed in `folder`. Optave needs Node 22, which `node` may name. */
export function peersIn(folder, node) {
  const peers = [
    {
      name: "CodeGraph",
      command: [process.execPath, join(folder, "node_modules/@colbymchenry/codegraph/npm-shim.js")],
      env: { CODEGRAPH_NO_DAEMON: "1", CODEGRAPH_MCP_TOOLS: "search,callers", DO_NOT_TRACK: "1" },
      state: ".codegraph",
      index: [["init", "-y"]],
      callers: (symbol) => ["callers", symbol],
      sync: [["sync"]],
      serve: ["serve", "--mcp"],
      search: (query) => ["codegraph_search", { query }],
      callersTool: (symbol) => ["codegraph_callers", { symbol }],
    },
    {
      name: "Optave",
      command: [node, join(folder, "node_modules/@optave/codegraph/dist/cli.js")],
      state: ".codegraph",
      index: [["build"]],
      callers: (symbol) => ["query", symbol],
      sync: [["build"]],
      serve: ["mcp"],
      search: (target) => ["where", { target }],
      callersTool: (name) => ["query", { name }],
    },
  ];
  return peers.filter(({ command }) => existsSync(command[1]));
}
