import type { CallToolResult } from "@modelcontextprotocol/server";
import { headerWithoutView, renderHeader } from "../context/header.js";
import { countTokens, fitsTokens } from "../context/tokens.js";
import { explain, usageError } from "../core/errors.js";
import { clip, lines, oneLine } from "../core/text.js";
import { countVisit } from "../workspace/background.js";
import { locate } from "../workspace/location.js";
import { MOST_COMMITS, type Snapshot, Workspace } from "../workspace/workspace.js";
import { TOOLS } from "./tools.js";

/** Long enough for all but a first index, and inside the five seconds that the least patient host allows. */
const PATIENCE_MS = 3000;

interface Reply {
  header: string;
  body: string;
  isError: boolean;
  budget?: number | undefined;
}

const NO_VIEW: Record<string, string> = { "not-a-repo": "no repository", "not-initialised": "not initialised" };

/** Answers tool calls for the worktree at `cwd`. Every answer opens with the header, and none is thrown. */
export class Answerer {
  readonly #cwd: string;
  readonly #notices: string[] = [];
  #workspace: Workspace | undefined;

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  /** Does ahead of time what would slow the first call. A failure is left for that call to report. */
  async warmUp(): Promise<void> {
    await this.#refresh(true)
      .then(({ memory }) => memory.reverts())
      .catch(() => {});
    countTokens("");
  }

  async answer(name: string, input: unknown): Promise<CallToolResult> {
    const started = performance.now();
    const { header, body, isError, budget = Number.POSITIVE_INFINITY } = await this.#respond(name, input);
    const reply = `${header}\n\n${body}`;
    // A notice that does not fit waits for the next answer.
    const hasRoom = this.#notices.length > 0 && fitsTokens(lines(reply, ...this.#notices), budget);
    const text = hasRoom ? lines(reply, ...this.#notices.splice(0)) : reply;
    const ms = Math.round(performance.now() - started);
    const outcome = `${isError ? "error, " : ""}${text.length} characters (${ms} ms)`;
    this.#count(TOOLS.has(name) ? name : "unknown tool", text, ms);
    this.#workspace?.location.log.write("tool", `${clip(name, 40)}: ${outcome}`, header);
    return { content: [{ type: "text", text }], ...(isError && { isError }) };
  }

  /** Several answers under one header. */
  async answerAll(calls: readonly [name: string, input: object][]): Promise<string> {
    const started = performance.now();
    const parts: string[] = [];
    for (const [name, input] of calls) {
      const { header, body } = await this.#respond(name, input);
      parts.push(...(parts.length === 0 ? [header] : []), body);
    }
    this.#workspace?.location.log.write("tool", `prompt of ${calls.map(([name]) => name).join(", ")}`, parts[0]);
    const text = parts.join("\n\n");
    this.#count("prompt", text, performance.now() - started);
    return text;
  }

  /** Once the answer is on its way. */
  #count(name: string, text: string, ms: number): void {
    const location = this.#workspace?.location;
    if (location) setImmediate(() => countVisit(location, { via: "mcp", name, ms, tokens: countTokens(text) }));
  }

  async #respond(name: string, input: unknown): Promise<Reply> {
    let snapshot: Snapshot | undefined;
    try {
      snapshot = await this.#refresh();
      const operation = TOOLS.get(name);
      if (!operation) {
        throw usageError(`There is no tool ${clip(oneLine(name), 80)}.`, `Use ${[...TOOLS.keys()].join(", ")}.`);
      }
      const run = operation.prepare(input);
      // Nobody can be asked from here, so nothing that needs the user's word can be done through a tool.
      const outcome = await run({ ...snapshot, author: "agent", cwd: this.#cwd, confirm: async () => undefined });
      const { budget, paths } = outcome;
      if (operation.hasHeader) {
        const [header = "", ...rest] = outcome.text().split("\n\n");
        return { header, body: rest.join("\n\n"), isError: false, budget };
      }
      const header = await renderHeader(snapshot, paths, budget);
      return { header, body: outcome.text(budget && countTokens(header) + 2), isError: false, budget };
    } catch (error) {
      const { code, message, hint } = explain(error);
      this.#workspace?.location.log.failure(error);
      const header = await (snapshot && renderHeader(snapshot).catch(() => undefined));
      return {
        header: header ?? headerWithoutView(NO_VIEW[code] ?? "unavailable"),
        body: `error: ${oneLine(message)}\nhint: ${hint}`,
        isError: true,
      };
    }
  }

  async #refresh(withHistory = false): Promise<Snapshot> {
    // Located on demand, so that a server started before `git init` works after it.
    if (!this.#workspace) {
      const location = await locate(this.#cwd);
      this.#workspace ??= new Workspace(location, (notice) => this.#notices.push(notice));
    }
    return this.#workspace.refresh({ patienceMs: PATIENCE_MS, withHistory, mostCommits: MOST_COMMITS.server });
  }
}
