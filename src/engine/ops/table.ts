import type * as z from "zod";
import { context } from "./code/context.js";
import { map } from "./code/map.js";
import { overview } from "./code/overview.js";
import { review } from "./code/review.js";
import { search } from "./code/search.js";
import { status } from "./code/status.js";
import { symbol } from "./code/symbol.js";
import { trace } from "./code/trace.js";
import type { Operation } from "./define.js";
import { embed } from "./knowledge/embed.js";
import { vaultOperations } from "./knowledge/imports.js";
import { wikiBacklinks, wikiList, wikiOff, wikiShow, wikiTopics } from "./knowledge/wiki.js";
import { wikiForget } from "./knowledge/wiki-edits.js";
import { backupOperations } from "./memory/backup.js";
import { checkpointOperations } from "./memory/checkpoint.js";
import { decisionOperations } from "./memory/decisions.js";
import { lessonOperations } from "./memory/lessons.js";
import { memoryOperations } from "./memory/memory.js";
import { noteOperations } from "./memory/notes.js";
import { prune } from "./memory/prune.js";
import { recall } from "./memory/recall.js";
import { remember } from "./memory/remember.js";
import { reverts } from "./memory/reverts.js";
import { reviewOperations } from "./memory/reviews.js";
import { why } from "./memory/why.js";
import { collisionOperations } from "./team/collisions.js";
import { githubOperations } from "./team/github.js";
import { teamLeave, teamStatus } from "./team/team.js";
import { whatsup } from "./team/whatsup.js";
import { activity } from "./usage/activity.js";
import { usageOperations } from "./usage/usage.js";

const TABLE = [
  status,
  context,
  search,
  symbol,
  trace,
  review,
  overview,
  map,
  recall,
  why,
  reverts,
  remember,
  ...lessonOperations,
  ...checkpointOperations,
  ...decisionOperations,
  ...noteOperations,
  ...reviewOperations,
  ...memoryOperations,
  prune,
  ...backupOperations,
  ...vaultOperations,
  embed,
  wikiList,
  wikiShow,
  wikiBacklinks,
  wikiTopics,
  wikiForget,
  wikiOff,
  ...usageOperations,
  activity,
  whatsup,
  ...collisionOperations,
  teamStatus,
  teamLeave,
  ...githubOperations,
];

/** Every operation. Each is a command and a route, and those with `tool` set are MCP tools too. */
export const OPERATIONS: readonly Operation[] = TABLE;

/** By name, what each takes and gives. */
export type Signatures = {
  [It in (typeof TABLE)[number] as It["name"]]: {
    input: z.input<It["input"]>;
    result: Awaited<ReturnType<ReturnType<It["prepare"]>>>["data"];
  };
};
