// Fails when an import in src/ goes up a layer, when two folders of one layer import each other, or when
// a door runs an operation by itself.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** The wings from the top, each with its rows of folders. A folder may import from its own row and from all below. */
const WINGS = {
  doors: [
    ["cli", "dashboard", "library"],
    ["mcp", "web", "daemon", "hooks", "install"],
  ],
  engine: [["execute"], ["ops"], ["workspace"]],
  knowledge: [["wiki", "vault", "semantic"]],
  answers: [["pack", "team", "pulls"], ["review", "overview", "trace", "rank", "grep"], ["header"]],
  memory: [["guides"], ["entries", "discards"], ["reverts"]],
  index: [["graph", "search"], ["links"], ["sync", "resolve"], ["lang"]],
  base: [
    ["usage"],
    ["git", "db", "journal", "llm", "github", "linters", "config", "tokens", "words"],
    ["disk"],
    ["core"],
  ],
};
const LAYERS = Object.entries(WINGS).flatMap(([wing, rows]) => rows.map((row) => row.map((it) => `${wing}/${it}`)));

/** Packages and built-ins that only the named folders may touch. */
const OWNERS = {
  "better-sqlite3": ["base/db"],
  "web-tree-sitter": ["index/lang"],
  iovalkey: ["answers/team"],
  "@parcel/watcher": ["doors/daemon"],
  piscina: ["index/sync"],
  commander: ["doors/cli"],
  ink: ["doors/cli"],
  hono: ["doors/web"],
  "@hono/": ["doors/web"],
  "@modelcontextprotocol/": ["doors/mcp"],
  "node:child_process": [
    "base/git",
    "engine/workspace",
    "doors/install",
    "doors/cli",
    "base/llm",
    "base/github",
    "base/linters",
  ],
  "cross-spawn": ["base/linters"],
  undici: ["base/core"],
  "node:v8": ["base/core"],
  ai: ["base/llm"],
  "@ai-sdk/": ["base/llm"],
  "@pydantic/genai-prices": ["base/llm"],
  "@octokit/": ["base/github"],
  "@github/keytar": ["base/llm"],
};

const src = process.argv[2] ?? fileURLToPath(new URL("../src", import.meta.url));
const folderOf = (file) => relative(src, file).split(sep).slice(0, 2).join("/");
const rowOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));

const problems = [];
const sideways = new Set();
const files = readdirSync(src, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
for (const name of files) {
  const file = join(src, name);
  const from = folderOf(file);
  if (rowOf(from) < 0) problems.push(`${name}: "${from}" is in no layer`);
  const source = readFileSync(file, "utf8");
  // `prepare` is the only way to an operation's `run`.
  if (from.startsWith("doors/") && /\.prepare\b/.test(source))
    problems.push(`${name}: only execute may run an operation`);
  const imports = /^(?:import|export|\})[^"\n]*? from "([^"]+)"|^import "([^"]+)"|\bimport\("([^"]+)"\)/gm;
  for (const match of source.matchAll(imports)) {
    const specifier = match[1] ?? match[2] ?? match[3];
    const owners = Object.entries(OWNERS).find(([prefix]) => specifier.startsWith(prefix))?.[1];
    if (owners && !owners.includes(from)) problems.push(`${name}: only ${owners.join(", ")} may import ${specifier}`);
    if (!specifier.startsWith(".") || specifier.endsWith("/package.json")) continue;
    const to = folderOf(join(dirname(file), specifier));
    if (rowOf(to) < rowOf(from)) problems.push(`${name}: ${from} may not import ${to}`);
    if (to === from || rowOf(to) !== rowOf(from)) continue;
    if (sideways.has(`${to} ${from}`)) problems.push(`${name}: ${from} and ${to} import each other`);
    sideways.add(`${from} ${to}`);
  }
}

console.log(problems.join("\n") || `Imports follow the layers in ${files.length} files.`);
process.exitCode = problems.length > 0 ? 1 : 0;
