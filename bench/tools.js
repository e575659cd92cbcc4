import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";

const SYNAP = [process.execPath, fileURLToPath(new URL("../bin/synap.js", import.meta.url))];

/** How to ask each tool the same things. A command line that must be current after a change may take several commands. */
export const synap = {
  name: "Synap",
  command: SYNAP,
  // A suite that wants a daemon says so.
  env: { SYNAP_AUTOSTART: "0" },
  state: ".git/synap/state",
  index: [["init"]],
  background: [["start", "--once"]],
  callers: (symbol) => ["symbol", symbol],
  sync: [["status", "--json"]],
  serve: ["mcp", "start"],
  search: (query) => ["synap_search", { query }],
  callersTool: (name) => ["synap_symbol", { name }],
  edges: (sandbox, root) => exported(sandbox, root),
};

export const exported = (sandbox, root) =>
  sandbox
    .run(root, [["export"]])
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** CodeGraph's calls, constructions and decorators, in the form of Synap's `export`. */
function codeGraphEdges(root) {
  const db = new Database(join(root, ".codegraph/codegraph.db"), { readonly: true });
  const query = `
    SELECT 'calls' AS kind, 'resolved' AS certainty, s.file_path AS path, t.file_path || '#' || t.name AS "to"
    FROM edges e JOIN nodes s ON s.id = e.source JOIN nodes t ON t.id = e.target
    WHERE e.kind IN ('calls', 'instantiates', 'decorates')`;
  const edges = db.prepare(query).all();
  db.close();
  return edges;
}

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
      edges: (_sandbox, root) => codeGraphEdges(root),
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
