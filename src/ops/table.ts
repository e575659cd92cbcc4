import { checkpointOperations } from "./checkpoint.js";
import { context } from "./context.js";
import { decisionOperations } from "./decisions.js";
import type { Operation } from "./define.js";
import { lessonOperations } from "./lessons.js";
import { memoryOperations } from "./memory.js";
import { overview } from "./overview.js";
import { recall } from "./recall.js";
import { remember } from "./remember.js";
import { reverts } from "./reverts.js";
import { review } from "./review.js";
import { search } from "./search.js";
import { status } from "./status.js";
import { symbol } from "./symbol.js";
import { trace } from "./trace.js";
import { usageOperations } from "./usage.js";
import { why } from "./why.js";
import { wikiList, wikiOff, wikiShow } from "./wiki.js";

/** Every operation. Each is a command, and those with `tool` set are MCP tools too. */
export const OPERATIONS: readonly Operation[] = [
  status,
  context,
  search,
  symbol,
  trace,
  review,
  overview,
  recall,
  why,
  reverts,
  remember,
  ...lessonOperations,
  ...checkpointOperations,
  ...decisionOperations,
  ...memoryOperations,
  wikiList,
  wikiShow,
  wikiOff,
  ...usageOperations,
];
