import * as z from "zod";
import { lines } from "../core/text.js";
import { symbolsNamed } from "../graph/symbols.js";
import { STILL_MINING } from "../memory/describe-reverts.js";
import type { Recalled } from "../memory/recalled.js";
import { type Call, defineOperation, limitInput, queryInput } from "./define.js";
import { worktreePath } from "./path-input.js";
import { codeNamed, recalledLine } from "./why.js";

export const recall = defineOperation({
  name: "recall",
  description:
    "Search this repository's memory: approved lessons, decisions, checkpoints, reverts, commits and others' work. " +
    "Use it before choosing an approach, to learn what was already tried or settled.",
  input: z.object({
    query: queryInput.default("").describe("Words, a path, a symbol or an id. Leave it out for the latest"),
    limit: limitInput(10).describe("The most results to give"),
  }),
  arguments: ["query"],
  freeText: true,
  tool: { readOnly: true },
  async run(call, { query, limit }) {
    const { memory, state } = call;
    const { recall: search } = await import("../memory/recall.js");
    const [found, ofCode] = await Promise.all([
      search(memory, state.pin ?? state.head, query, limit, (await import("../team/news.js")).recalledWork(call)),
      behindCode(call, query.trim(), limit),
    ]);
    const order = ({ kind }: Recalled) => (kind === "commit" ? 2 : Number(kind === "revert"));
    const all = [...new Map([...ofCode, ...found.results].map((it) => [it.id, it])).values()];
    if (ofCode.length > 0) all.sort((a, b) => order(a) - order(b));
    return {
      results: all.slice(0, limit),
      omitted: found.omitted + Math.max(0, all.length - limit),
      caveats: found.isBehind ? [STILL_MINING] : [],
    };
  },
  render: ({ results, omitted, caveats }) =>
    lines(
      results.length === 0 && "Nothing in memory matches.",
      ...results.map(recalledLine),
      omitted > 0 && `+${omitted} more. Narrow the query, or raise the limit.`,
      ...caveats,
    ),
  paths: ({ results }) => results.flatMap(({ paths }) => paths),
});

/** What `why` gives, if the query is a path or is spelled as only a symbol is. */
async function behindCode(call: Call, query: string, limit: number): Promise<Recalled[]> {
  const [path = null, symbol] = /\s|^$/.test(query)
    ? []
    : [worktreePath(call, query.replace(/#.*/, "")), symbolsNamed(call.view, query)[0]];
  const isCode = (path !== null && path !== "" && call.files.has(path)) || (symbol && /.[A-Z_.]/.test(query));
  const code = isCode ? await codeNamed(call, query) : [];
  if (Array.isArray(code)) return [];
  const { behind } = await import("../memory/why.js");
  return (await behind(call.memory, call.state.pin ?? call.state.head, code, limit)).results;
}
