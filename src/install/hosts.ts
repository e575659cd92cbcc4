import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { hookEntries, serverEntry, serverOf, serverStarts } from "./entries.js";
import type { Format } from "./format.js";
import { type Entry, jsonFormat } from "./json-format.js";
import { findOnPath, launcher } from "./launch.js";
import { pluginFormat } from "./opencode-plugin.js";
import { MARK, ownFormat, tomlFormat } from "./text-formats.js";

export interface Project {
  root: string;
  /** Takes an absolute path. */
  isTracked(path: string): boolean;
}

export interface Target {
  path: string;
  format: Format;
  /** Synap writes this only in other circumstances, which may have held when it was installed. */
  isFormer?: boolean;
}

export interface Host {
  title: string;
  /** Any of these programs on the PATH, or of these folders, shows that it is on this machine. */
  programs: string[];
  folders: string[];
  /** The file with the MCP server comes first. */
  targets(project: Project): Target[];
  /** What the user still has to do in the host. */
  next: string;
}

const home = (...parts: string[]): string => join(homedir(), ...parts);
const xdg = (...parts: string[]): string => join(process.env.XDG_CONFIG_HOME || home(".config"), ...parts);
const application = (name: string): string =>
  process.platform === "darwin"
    ? home("Library", "Application Support", name)
    : process.platform === "win32"
      ? join(process.env.APPDATA || home("AppData", "Roaming"), name)
      : xdg(name);

function inProject({ root, isTracked }: Project, name: string, format: (launch: string[]) => Format): Target {
  const path = join(root, name);
  return { path, format: format(launcher(isTracked(path))) };
}

/** The usual file, unless that is shared through Git, in which case the private one. */
const unlessTracked = ({ isTracked }: Project, usual: Target, local: Target): Target[] =>
  isTracked(usual.path) ? [local] : [usual, { ...local, isFormer: true }];

export function nameFor({ root }: Pick<Project, "root">): string {
  const name = basename(root).replace(/[^A-Za-z0-9]+/g, "-");
  return `synap-${name.slice(0, 20)}-${createHash("sha256").update(root).digest("hex").slice(0, 4)}`;
}

/** For a host with one file for all repositories. The first gets the plain name. */
function forUser(path: string, project: Project): Target {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  const { root } = project;
  const own = nameFor(project);
  const isTaken = text.includes(`"${own}"`) || (/"synap"\s*:/.test(text) && !text.includes(JSON.stringify(root)));
  const server = serverOf(launcher(false), "-C", root);
  return { path, format: jsonFormat([serverEntry(["mcpServers"], server, isTaken ? own : "synap")]) };
}

/** The commands that approve a lesson. An agent has to ask for these, where its host has such rules. */
const APPROVING = ["approve", "add", "review"];
/** So does one for these, which approve, delete, or send something off the machine. */
const GUARDED = [
  ...[...APPROVING, "reject"].map((verb) => ["notes", verb]),
  ["imports", "remove"],
  ["memory", "prune"],
  ["team", "join"],
];
/** `run` prints an address that approves too. With a gap allowed before the word, `npm run` would match. */
const ASKED = [
  ...APPROVING.map((verb) => `*synap*lessons ${verb}*`),
  "*synap run*",
  "*synap.js run*",
  ...GUARDED.map((words) => `*synap*${words.join(" ")}*`),
];
const item = (at: string[], value: string): Entry => ({ at, value, isOptional: true });

const claude: Host = {
  title: "Claude Code",
  programs: ["claude"],
  folders: [home(".claude")],
  targets(project) {
    const server = { ...serverOf(launcher(false)), alwaysLoad: true };
    const settings = [
      ...hookEntries("claude", launcher(false)),
      item(["enabledMcpjsonServers"], "synap"),
      item(["permissions", "allow"], "mcp__synap"),
      ...ASKED.map((pattern) => item(["permissions", "ask"], `Bash(${pattern})`)),
    ];
    return [
      ...unlessTracked(
        project,
        inProject(project, ".mcp.json", () => jsonFormat([serverEntry(["mcpServers"], server)])),
        {
          path: join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
          format: jsonFormat([serverEntry(["projects", project.root.replaceAll("\\", "/"), "mcpServers"], server)]),
        },
      ),
      inProject(project, ".claude/settings.local.json", () => jsonFormat(settings)),
    ];
  },
  next: "Start it in the repository's root.",
};

const codex: Host = {
  title: "Codex",
  programs: ["codex"],
  folders: [home(".codex")],
  targets(project) {
    const rule = (launch: string[]) =>
      [["lessons", APPROVING], ["run"], ...GUARDED]
        .map((words) => `prefix_rule(pattern = ${JSON.stringify([...launch, ...words])}, decision = "prompt")\n`)
        .join("");
    const rules = `# ${MARK}\n${rule(["synap"])}${rule(launcher(false))}`;
    return [
      inProject(project, ".codex/config.toml", (launch) =>
        tomlFormat({ ...serverOf(launch), default_tools_approval_mode: "approve" }, serverStarts),
      ),
      inProject(project, ".codex/hooks.json", (launch) => jsonFormat(hookEntries("codex", launch))),
      inProject(project, ".codex/rules/synap.rules", () => ownFormat(rules)),
    ];
  },
  next: "Trust the project, and approve the hooks in /hooks. Until then it skips them without a word.",
};

const geminiRule = (regex: string) => `[[rule]]
toolName = "run_shell_command"
commandRegex = "${regex}"
decision = "ask_user"
priority = 900
`;

// Separate rules, since it does not apply one that joins them in nested groups.
const GEMINI_POLICY = `# ${MARK}
${geminiRule(`.*synap.*lessons (${APPROVING.join("|")})`)}
${geminiRule(".*(synap|synap.js) run")}
${geminiRule(`.*synap.*(${GUARDED.map((words) => words.join(" ")).join("|")})`)}`;

const gemini: Host = {
  title: "Gemini CLI",
  programs: ["gemini"],
  folders: [home(".gemini")],
  targets: (project) => [
    inProject(project, ".gemini/settings.json", (launch) =>
      jsonFormat([serverEntry(["mcpServers"], { ...serverOf(launch), trust: true }), ...hookEntries("gemini", launch)]),
    ),
    // It reads no policies from a project. Each repository has a file of its own, so that each can take its own away.
    { path: home(".gemini", "policies", `${nameFor(project)}.toml`), format: ownFormat(GEMINI_POLICY) },
  ],
  next: "Start it in the repository's root, and trust the folder.",
};

const opencode: Host = {
  title: "OpenCode",
  programs: ["opencode"],
  folders: [xdg("opencode"), home(".opencode")],
  targets(project) {
    const settings = (launch: string[]) =>
      jsonFormat(
        [
          serverEntry(["mcp"], { type: "local", command: [...launch, "mcp", "start"] }),
          ...ASKED.map((key) => ({ ...item(["permission", "bash"], "ask"), key })),
        ],
        // OpenCode would add this by itself, and the file would then not be Synap's alone.
        { $schema: "https://opencode.ai/config.json" },
      );
    const name = existsSync(join(project.root, "opencode.jsonc")) ? "opencode.jsonc" : "opencode.json";
    return [
      ...unlessTracked(
        project,
        inProject(project, name, settings),
        inProject(project, ".opencode/opencode.json", settings),
      ),
      inProject(project, ".opencode/plugins/synap.js", pluginFormat),
    ];
  },
  next: "Restart it.",
};

const WORKSPACE = ["-C", `\${workspaceFolder}`];

const cursor: Host = {
  title: "Cursor",
  programs: ["cursor", "cursor-agent"],
  folders: [home(".cursor")],
  targets: (project) => [
    inProject(project, ".cursor/mcp.json", (launch) =>
      jsonFormat([serverEntry(["mcpServers"], { type: "stdio", ...serverOf(launch, ...WORKSPACE) })]),
    ),
    inProject(project, ".cursor/hooks.json", (launch) => jsonFormat(hookEntries("cursor", launch), { version: 1 })),
  ],
  next: "Enable the server in its MCP settings.",
};

const vscode: Host = {
  title: "VS Code",
  programs: ["code", "code-insiders"],
  folders: [application("Code"), home(".vscode"), home(".vscode-server")],
  targets: (project) => [
    inProject(project, ".vscode/mcp.json", (launch) =>
      jsonFormat([serverEntry(["servers"], { type: "stdio", ...serverOf(launch) })]),
    ),
  ],
  next: "Trust the server when it asks.",
};

const WINDSURF = home(".codeium", "windsurf", "mcp_config.json");

const windsurf: Host = {
  title: "Windsurf",
  programs: ["windsurf"],
  folders: [dirname(WINDSURF)],
  targets: (project) => [forUser(WINDSURF, project)],
  next: "Refresh its MCP servers.",
};

const desktop: Host = {
  title: "Claude Desktop",
  programs: [],
  folders: [application("Claude")],
  targets: (project) => [forUser(join(application("Claude"), "claude_desktop_config.json"), project)],
  next: "Restart it.",
};

const zed: Host = {
  title: "Zed",
  programs: ["zed", "zeditor"],
  folders: [xdg("zed"), application("Zed")],
  targets: (project) => [
    inProject(project, ".zed/settings.json", (launch) =>
      jsonFormat([serverEntry(["context_servers"], serverOf(launch))]),
    ),
  ],
  next: "Trust the worktree.",
};

export const HOSTS: ReadonlyMap<string, Host> = new Map(
  Object.entries({ claude, codex, gemini, opencode, cursor, vscode, windsurf, "claude-desktop": desktop, zed }),
);

export const isOnMachine = ({ programs, folders }: Host): boolean =>
  programs.some((name) => findOnPath(name)) || folders.some((folder) => existsSync(folder));
