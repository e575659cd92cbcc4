import * as z from "zod";
import { lines } from "../core/text.js";
import { recall as recallMemory } from "../memory/recall.js";
import { defineOperation, limitInput, queryInput } from "./define.js";

export const recall = defineOperation({
  name: "recall",
  description:
    "Search this repository's memory: lessons that the user approved, decisions and checkpoints. " +
    "Use it before choosing an approach, to learn what was already tried or settled.",
  input: z.object({
    query: queryInput.default("").describe("Words, a path or an id. Leave it out for the latest"),
    limit: limitInput(10).describe("The most results to give"),
  }),
  arguments: ["query"],
  freeText: true,
  tool: { readOnly: true },
  async run({ memory }, { query, limit }) {
    const all = await recallMemory(memory, query);
    return { results: all.slice(0, limit), omitted: Math.max(0, all.length - limit) };
  },
  render: ({ results, omitted }) =>
    lines(
      results.length === 0 && "Nothing in memory matches.",
      ...results.map(({ source, text }) => `- ${source}: ${text}`),
      omitted > 0 && `+${omitted} more. Narrow the query, or raise the limit.`,
    ),
  paths: ({ results }) => results.flatMap(({ paths }) => paths),
});
