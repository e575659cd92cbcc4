import type { CallToolResult } from "@modelcontextprotocol/server";
import { headerWithoutView, renderHeader } from "../../answers/header/header.js";
import { explain, usageError } from "../../base/core/errors.js";
import { clip, lines, oneLine, showPath } from "../../base/core/text.js";
import { countTokens, fitsTokens } from "../../base/tokens/tokens.js";
import type { Delivery } from "../../base/usage/activity.js";
import { type Caller, execute, withCall } from "../../engine/execute/execute.js";
import { countVisit } from "../../engine/workspace/background.js";
import { MOST_COMMITS, type Snapshot } from "../../engine/workspace/workspace.js";
import { type Opened, type Wish, Workspaces } from "../../engine/workspace/workspaces.js";
import { type ClientReach, reachOf, type Start } from "./client-reach.js";
import { noteToolCall, type Sender } from "./sender.js";
import { TOOLS } from "./tools.js";

/** Long enough for all but a first index, and inside the five seconds that the least patient host allows. */
const LIMITS = { patienceMs: 3000, mostCommits: MOST_COMMITS.server };

interface ToolAnswer {
  header: string;
  body: string;
  isError: boolean;
  budget?: number | undefined;
  opened: Opened | undefined;
  /** The index holds no secret, so a search that finds nothing may have been for one, and its words are not recorded. */
  isVainSearch?: boolean;
}

const NO_VIEW: Record<string, string> = {
  "not-a-repo": "no repository",
  "not-found": "no repository",
  usage: "no repository",
  "not-initialised": "not initialised",
};

/** Answers tool calls. Every answer opens with the header, and none is thrown. */
export class Answerer {
  readonly #workspaces: Workspaces;
  readonly reach: ClientReach;

  constructor(workspaces: Workspaces, reach: ClientReach) {
    this.#workspaces = workspaces;
    this.reach = reach;
  }

  static async started(start: Start): Promise<Answerer> {
    const workspaces = new Workspaces(start.cwd);
    return new Answerer(workspaces, await reachOf(start, workspaces));
  }

  /** Does ahead of time what would slow the first call. A failure is left for that call to report. */
  async warmUp(): Promise<void> {
    await this.#open({})
      // The first sets the watcher up, and the second gives it a status to start from.
      .then(({ workspace }) =>
        workspace.refresh({ ...LIMITS, withHistory: true }).then(() => workspace.refresh(LIMITS)),
      )
      .then(({ memory }) => memory.reverts())
      .catch(() => {});
    countTokens("");
  }

  async answer(name: string, input: object, wish: Wish, sender?: Sender): Promise<CallToolResult> {
    const started = performance.now();
    const {
      header,
      body,
      isError,
      opened,
      isVainSearch,
      budget = Number.POSITIVE_INFINITY,
    } = await this.#respond(name, input, wish);
    if (opened && sender) noteToolCall(opened.workspace.location.layout, sender);
    const notices = opened?.notices ?? [];
    const reply = `${header}\n\n${body}`;
    // A notice that does not fit waits for the next answer.
    const hasRoom = notices.length > 0 && fitsTokens(lines(reply, ...notices), budget);
    const text = hasRoom ? lines(reply, ...notices.splice(0)) : reply;
    const ms = Math.round(performance.now() - started);
    const outcome = `${isError ? "error, " : ""}${text.length} characters (${ms} ms)`;
    count(opened, { name: TOOLS.has(name) ? name : "unknown tool", text, ms, isError }, isVainSearch ? {} : input);
    opened?.workspace.location.log.write("tool", `${clip(name, 40)}: ${outcome}`, header);
    return { content: [{ type: "text", text }], ...(isError && { isError }) };
  }

  /** Several answers under one header. */
  async answerAll(calls: readonly [name: string, input: object][], wish: Wish): Promise<string> {
    const started = performance.now();
    const replies: ToolAnswer[] = [];
    for (const [name, input] of calls) replies.push(await this.#respond(name, input, wish));
    const [{ header, opened, isError }] = replies as [ToolAnswer];
    opened?.workspace.location.log.write("tool", `prompt of ${calls.map(([name]) => name).join(", ")}`, header);
    const text = [header, ...replies.map(({ body }) => body)].join("\n\n");
    count(opened, { name: "prompt", text, ms: performance.now() - started, isError }, Object.fromEntries(calls));
    return text;
  }

  async #respond(name: string, input: object, wish: Wish): Promise<ToolAnswer> {
    let opened: Opened | undefined;
    let snapshot: Snapshot | undefined;
    // Nobody can be asked from here, so nothing that needs the user's word can be done through a tool.
    const caller: Caller = {
      author: "agent",
      searchable: this.#workspaces,
      limits: { ...LIMITS, question: wordsOf(input) },
      open: async () => {
        opened ??= await this.#open(wish);
        return opened;
      },
      onSnapshot(latest) {
        snapshot = latest;
      },
    };
    try {
      await caller.open();
      const operation = TOOLS.get(name);
      if (!operation) {
        throw usageError(`There is no tool ${clip(oneLine(name), 80)}.`, `Use ${[...TOOLS.keys()].join(", ")}.`);
      }
      return await execute(operation, input, caller, async ({ budget, paths, text }) => {
        const reply = { isError: false, budget, opened };
        if (operation.hasHeader) {
          const [header = "", ...rest] = text().split("\n\n");
          return { ...reply, header, body: rest.join("\n\n") };
        }
        const header = await renderHeader(snapshot as Snapshot, paths, budget);
        const isVainSearch = operation.name === "search" && paths.length === 0;
        return { ...reply, header, body: text(budget && countTokens(header) + 2), isVainSearch };
      });
    } catch (error) {
      const { code, message, hint } = explain(error);
      // A mistake in the call is refused before any snapshot is taken, and is told under a header too.
      if (opened && !snapshot && code === "usage") await withCall(caller, () => {}).catch(() => {});
      const header = await (snapshot && renderHeader(snapshot).catch(() => undefined));
      return {
        header: header ?? headerWithoutView((opened && code === "usage" ? undefined : NO_VIEW[code]) ?? "unavailable"),
        body: `error: ${oneLine(message)}\nhint: ${hint}`,
        isError: true,
        opened,
      };
    }
  }

  /** A host lets these tools run unasked, which must not let one project's agent read another. */
  async #open(wish: Wish): Promise<Opened> {
    const binding = await this.reach.binding(wish);
    const own = await this.#workspaces.open(binding ?? wish);
    if (!binding || wish.repo === "." || (wish.repo === undefined && !wish.roots?.length)) return own;
    const { root, commonDir } = own.workspace.location.repository;
    const asked = await this.#workspaces.open(wish).catch(() => undefined);
    // Relative paths still start from the folder that the server was started in.
    if (asked?.workspace === own.workspace && wish.repo !== undefined) return own;
    if (asked?.workspace.location.repository.commonDir === commonDir) return asked;
    if (wish.repo === undefined) return own;
    throw usageError(`This server answers only for ${showPath(root)} and its worktrees.`, "Leave `repo` out.");
  }
}

/** All that a call spells, whichever tool it is for. */
const wordsOf = (input: object): string =>
  Object.values(input)
    .flat()
    .filter((value) => typeof value === "string")
    .join(" ");

/** Once the answer is on its way. */
function count(opened: Opened | undefined, answer: Pick<Delivery, "name" | "text" | "ms" | "isError">, input: object) {
  if (!opened || process.env.SYNAP_CHECKING) return;
  const details = () => ({ input: JSON.stringify(input), tokens: countTokens(answer.text) });
  setImmediate(() => countVisit(opened.workspace.location, { via: "mcp", ...answer, ...details() }));
}
