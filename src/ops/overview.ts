import * as z from "zod";
import { usageError } from "../core/errors.js";
import { clip, lines, showPath } from "../core/text.js";
import { recentChanges } from "../git/changes.js";
import { apiOf } from "../overview/api.js";
import { dependenciesOf } from "../overview/deps.js";
import { hotspotsOf } from "../overview/hotspots.js";
import { mapOf } from "../overview/map.js";
import { isWithin, type Project, projectOf } from "../overview/project.js";
import { sensitiveSymbolsOf } from "../overview/sensitive.js";
import { unusedIn } from "../overview/unused/index.js";
import { caveatsOf } from "./caveats.js";
import { type Call, defineOperation, queryInput } from "./define.js";
import { budgetInput, withinBudget } from "./listing.js";
import { renderOverview } from "./overview-text.js";
import { worktreePath } from "./path-input.js";

const RECENT_COMMITS = 500;

const TOPICS = {
  api: (project: Project) => ({ topic: "api" as const, symbols: apiOf(project) }),
  deps: (project: Project) => ({ topic: "deps" as const, ...dependenciesOf(project) }),
  async hotspots(project: Project, { location, state }: Call) {
    const changes = await recentChanges(location.repository, state.head, RECENT_COMMITS);
    return { topic: "hotspots" as const, commits: changes.length, hotspots: hotspotsOf(project, changes) };
  },
  unused: (project: Project, { incomplete }: Call) => ({
    topic: "unused" as const,
    // A use may be in a file that is not indexed yet.
    ...(incomplete ? { symbols: [], spared: { api: 0, dynamic: 0 } } : unusedIn(project)),
  }),
  security: (project: Project) => ({ topic: "security" as const, symbols: sensitiveSymbolsOf(project) }),
};

const TOPIC_NAMES = Object.keys(TOPICS).join(", ");

export type Overview = Awaited<ReturnType<(typeof TOPICS)[keyof typeof TOPICS] | typeof folderMap>>;

export const overview = defineOperation({
  name: "overview",
  description:
    "Map the repository: entry points, modules, central symbols, how tests run. Use it first in unfamiliar code.",
  input: z.object({
    topic: queryInput.trim().optional().describe(`${TOPIC_NAMES}, or a folder`),
    budget: budgetInput(1500),
  }),
  arguments: ["topic"],
  tool: { readOnly: true },
  async run(call, { topic = "", budget }) {
    const project = projectOf(call.view);
    const answer: Overview = Object.hasOwn(TOPICS, topic)
      ? await TOPICS[topic as keyof typeof TOPICS](project, call)
      : folderMap(project, call, topic);
    return { ...answer, budget, caveats: caveatsOf(call, answer.topic !== "unused") };
  },
  render: (result) => withinBudget(result.budget, (limit) => lines(renderOverview(result, limit), ...result.caveats)),
});

function folderMap(project: Project, call: Call, given: string) {
  const path = given && worktreePath(call, given);
  if (path === "" || (path !== null && [...call.view.files.keys()].some((file) => isWithin(path, file)))) {
    return { topic: "map" as const, ...mapOf(project, path || ".") };
  }
  const isFile = path !== null && call.view.files.has(path);
  throw usageError(
    `${showPath(clip(given, 200))} is ${isFile ? "a file, not a folder" : "neither a topic nor an indexed folder"}.`,
    isFile ? "Ask `symbol` for a file's outline." : `The topics are ${TOPIC_NAMES}. With none, you get the map.`,
  );
}
