import * as z from "zod";
import { counted, lines, oneLine, showPath } from "../../../base/core/text.js";
import { defineOperation, limitInput } from "../define.js";

export const discards = defineOperation({
  name: "memory discards",
  description: "List the edits of agents that were thrown away. For 30 days, an agent that repeats one is told",
  input: z.object({ limit: limitInput(20).describe("The most undone edits to look for in Git, the latest first") }),
  async run({ memory, location, state }, { limit }) {
    const [{ discardedAttempts }, { AttemptStore }, reverts] = await Promise.all([
      import("../../../memory/discards/list.js"),
      import("../../../memory/discards/store.js"),
      memory.reverts(),
    ]);
    const { attempts, unjudged } = await discardedAttempts(
      location.repository,
      new AttemptStore(location.layout.attempts),
      {
        dirty: state.dirty.flatMap(({ path }) => (memory.files.isLeftOut(path) ? [] : path)),
        pathsOf: (path) => reverts.pathsOf(path),
        limit,
      },
    );
    const shown = attempts.filter(({ path }) => !memory.files.isIgnored(path));
    return {
      discards: shown.map(({ path, at, branch, isRepeated = false }) => ({
        path,
        writtenAt: new Date(at).toISOString(),
        branch,
        isRepeated,
        isHere: memory.files.has(path),
      })),
      unjudged,
    };
  },
  render: ({ discards, unjudged }) =>
    lines(
      discards.length + unjudged === 0 && "No edit of an agent is known to have been discarded in the last 30 days.",
      ...discards.map(
        ({ path, writtenAt, branch, isRepeated }) =>
          `${writtenAt.slice(0, 16)}  ${showPath(path)}  on ${oneLine(branch ?? "a detached HEAD")}${isRepeated ? ", made again since" : ""}`,
      ),
      unjudged > 0 && `Not looked for: ${counted(unjudged, "older undone edit")}. Raise the limit.`,
    ),
});
