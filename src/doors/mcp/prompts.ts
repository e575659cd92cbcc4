import type { Prompt } from "@modelcontextprotocol/server";

interface Recipe extends Prompt {
  /** The tool calls whose answers the prompt carries, so that the model starts with the facts. */
  calls(given: Record<string, string | undefined>): [tool: string, input: object][];
  request(given: Record<string, string | undefined>): string;
}

const FOLDER = { name: "path", description: "Only this folder", required: false };

const topic = (name: string, budget: number, path: string | undefined): [string, object] => [
  "synap_overview",
  { topic: name, budget, ...(path && { path }) },
];

/** The user's own words come last, after all that is asked, so that none of them reads as a part of that. */
export const PROMPTS: readonly Recipe[] = [
  {
    name: "briefing",
    description: "Get up to speed: the repository's map and memory, or what a task needs",
    arguments: [{ name: "task", description: "What you are about to do", required: false }],
    calls: ({ task }) =>
      task
        ? [["synap_context", { task }]]
        : [
            ["synap_overview", { budget: 1000 }],
            ["synap_recall", {}],
          ],
    request: ({ task }) =>
      task
        ? `Say in a few lines where this task should be done, and which lessons and decisions bear on it. The task:\n${task}`
        : "Say in a few lines what this repository is, what work is under way, and which lessons and decisions hold.",
  },
  {
    name: "review",
    description: "Review the uncommitted change, or all since a base",
    arguments: [{ name: "base", description: "A branch or commit", required: false }],
    calls: ({ base }) => [["synap_review", base ? { base } : {}]],
    request: () =>
      "Review this change. Start with the broken sites and the lessons, then read the riskiest symbols. " +
      "Report what must be mended, by path and line, and which tests to run.",
  },
  {
    name: "debug",
    description: "Find the cause of an error, from its message or stack trace",
    arguments: [{ name: "error", description: "The message, with any stack trace", required: true }],
    calls: ({ error }) => [
      ["synap_context", { task: error }],
      ["synap_review", { budget: 600 }],
    ],
    request: ({ error }) =>
      "Find the cause of this error. Check first whether the uncommitted change explains it, and follow calls with " +
      `synap_trace. Name the cause by path and line before you edit. The error:\n${error}`,
  },
  {
    name: "refactor",
    description: "Plan a refactoring: a symbol's users, its tests, and what was decided about it",
    arguments: [
      { name: "symbol", description: "A name, path#name, or a file's path", required: true },
      { name: "goal", description: "What should change", required: false },
    ],
    calls: ({ symbol }) => [
      ["synap_symbol", { name: symbol, budget: 2000 }],
      ["synap_recall", { query: symbol, limit: 5 }],
    ],
    request: ({ symbol, goal }) =>
      "Plan this refactoring, and keep the behaviour as it is. List every site that must change, by path and line, and " +
      "the tests that guard them. Say where a test is missing, and whether a lesson or a decision stands against it. " +
      `Try the diff with synap_review's patch before you edit. What to refactor:\n${symbol}${goal ? `\nThe goal:\n${goal}` : ""}`,
  },
  {
    name: "onboard",
    description: "Learn the repository or a folder: its map, a reading order and its memory",
    arguments: [FOLDER],
    calls: ({ path }) => [
      topic("map", 800, path),
      topic("tour", 1300, path),
      ["synap_recall", { query: path ?? "", limit: 5 }],
    ],
    request: () =>
      "Introduce this code to a newcomer. Read the entry points and the first files of the core, and then explain what " +
      "it is for, how one request or call passes through it, how to run its tests, and which lessons and decisions " +
      "hold. End with what to read next.",
  },
  {
    name: "reuse",
    description: "Before you write something, find the code that already does it",
    arguments: [{ name: "need", description: "What the new code would do", required: true }],
    calls: ({ need = "" }) => [
      // A search takes only a few words.
      ["synap_search", { query: need.slice(0, 200), mode: "symbol", limit: 10 }],
      ["synap_context", { task: need, budget: 1500 }],
    ],
    request: ({ need }) =>
      "Say whether code that is already here meets this need, in whole or in part, before you write any. Read the best " +
      "candidates with synap_symbol. Then name what to call or extend, by path and line, or say that nothing fits and " +
      `where the new code belongs. The need:\n${need}`,
  },
  {
    name: "security",
    description: "Triage the sensitive code, the routes and their guards, and what no test reaches",
    arguments: [FOLDER],
    calls: ({ path }) => [topic("security", 1200, path), topic("routes", 800, path), topic("untested", 500, path)],
    request: () =>
      "Triage this code for security. A tag is not a flaw, and a route with no guard here may be guarded elsewhere. " +
      "Start where outside input can reach sensitive code, follow it with synap_trace, and read each place before you " +
      "judge it. Report the worst first, by path and line, and keep what you confirmed apart from what you suspect.",
  },
  {
    name: "dependencies",
    description: "Review the dependencies: what uses each, import cycles, and licences",
    arguments: [FOLDER],
    calls: ({ path }) => [topic("deps", 1000, path), topic("licences", 1500, path)],
    request: () =>
      "Review these dependencies. Start with the shipped ones whose licence may conflict or is unknown. Then name the " +
      "packages that few files import and could go, those that do the same job, and the import cycles worth breaking. " +
      "Say what was not read. Nothing here tells of vulnerabilities or newer versions.",
  },
  {
    name: "handover",
    description: "Hand the work over: what changed, what is broken, and what comes next",
    arguments: [{ name: "base", description: "The branch or commit that the work began at", required: false }],
    calls: ({ base }) => [
      ["synap_review", { budget: 1500, ...(base && { base }) }],
      ["synap_recall", { limit: 8 }],
    ],
    request: () =>
      "Write a hand-over for someone who has not seen this conversation: the goal, what is done, what is broken or " +
      "untested, which choices were made and why, and the next step, with paths. Then save it with synap_remember as a " +
      "checkpoint, and save each choice that memory lacks as a decision.",
  },
];
