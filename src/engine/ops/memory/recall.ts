import * as z from "zod";
import { isItemId } from "../../../base/core/item.js";
import { lines } from "../../../base/core/text.js";
import { symbolsNamed } from "../../../index/graph/symbols.js";
import { recalledTopics } from "../../../knowledge/wiki/topics.js";
import { STILL_MINING } from "../../../memory/entries/lessons/describe-reverts.js";
import { notesHere } from "../../../memory/entries/notes.js";
import { fromRevision, type Recalled } from "../../../memory/entries/recall/recalled.js";
import type { Code } from "../../../memory/entries/recall/why.js";
import { marked } from "../../../memory/entries/ties/ties.js";
import { type Call, defineOperation, limitInput, queryInput } from "../define.js";
import { readingsOf } from "../input/paths.js";
import { historyCaveats } from "../text/caveats.js";
import {
  EVERYTHING,
  type Filter,
  filterInput,
  filterOf,
  hiddenCaveat,
  kindInput,
  undatedCaveat,
  undatedOf,
} from "./recall-filter.js";
import { guidesBehind, guidesMatching, withGuides } from "./recall-guides.js";
import { itemsMatching, itemsNaming, openItem, STILL_INDEXING } from "./recall-imports.js";
import { codeNamed, recalledLine } from "./why.js";

/** How many of the matches that the filters hide are summed up. */
const SAMPLED = 30;
/** How far back a filter looks among the commits of some code. */
const FILTERED_COMMITS = 1000;

const isHistory = ({ kind }: Recalled): boolean => kind === "commit" || kind === "revert";

export const recall = defineOperation({
  name: "recall",
  description: "Search memory and history for what was tried or settled, before choosing an approach.",
  input: z.object({
    query: queryInput.optional().describe("Words, a path, a symbol or an id. Leave it out for the latest"),
    kind: kindInput
      .optional()
      .describe("Only a lesson, decision, note, checkpoint, revert, commit, import, topic, guide or work of others"),
    since: filterInput.describe("Only from this date or age, such as 2026-03-01 or 7d, or after this commit or tag"),
    source: filterInput.describe("Only from user, agent, teammate, a commit's author, a chat's app or a guide's file"),
    limit: limitInput(10).describe("The most results to give"),
    page: z.int().min(1).max(100_000).default(1).describe("Of an import that is opened by its id"),
    semantic: z.boolean().optional().describe("By meaning too, after `synap embed`"),
  }),
  arguments: ["query"],
  freeText: true,
  tool: {
    readOnly: true,
    brief: {
      query: "Words, path, symbol or id. Omit for latest",
      kind: "lesson decision note checkpoint revert commit import guide work",
      since: "Date, 7d or tag",
      source: "user, agent or a name",
      limit: undefined,
      page: "Of an import",
      semantic: "By meaning too",
    },
  },
  async run(call, { query: given = "", limit, page, semantic = false, ...wishes }) {
    const { memory } = call;
    const query = given.trim();
    const [note] = marked(
      memory,
      notesHere(memory).filter((it) => it.note === query.toUpperCase()),
    );
    if (note || isItemId(query)) {
      return {
        results: [note ? fromRevision(note, true) : await openItem(call, query, page)],
        omitted: 0,
        caveats: [],
      };
    }
    const filter = await filterOf(call, wishes);
    const found = await find(call, { query, limit, semantic }, filter);
    if (!filter) return found;
    const sampleOf = async (it: Filter) => (await find(call, { query, limit: SAMPLED, semantic: false }, it)).results;
    const hidden = found.results.length === 0 ? await sampleOf(EVERYTHING) : [];
    const undated = wishes.since ? await sampleOf(undatedOf(filter)) : [];
    const caveats = [hidden.length > 0 ? hiddenCaveat(hidden) : [], undated.length > 0 ? undatedCaveat(undated) : []];
    return { ...found, caveats: [...caveats.flat(), ...found.caveats] };
  },
  render: ({ results, omitted, caveats }) =>
    lines(
      results.length === 0 && "Nothing in memory matches.",
      ...results.map(recalledLine),
      omitted > 0 && `+${omitted} more. Narrow the query, or raise the limit.`,
      ...caveats,
    ),
  // Imported text has no say in the header, not even in the order of its lessons.
  paths: ({ results }) => results.flatMap(({ kind, paths }) => (kind === "import" ? [] : paths)),
});

/** Each source applies the filter before it cuts. Without one, no words give only the latest memory. */
async function find(
  call: Call,
  { query, limit, semantic }: { query: string; limit: number; semantic: boolean },
  filter: Filter | undefined,
) {
  const { memory, state, vault } = call;
  const isBroad = query !== "" || filter !== undefined;
  const [{ recall: search, SEARCHED_COMMITS }, { recalledWork }] = await Promise.all([
    import("../../../memory/entries/recall/recall.js"),
    import("../../../answers/team/news.js"),
  ]);
  const code = await codeAsked(call, query);
  const [found, ofCode] = await Promise.all([
    search(
      memory,
      state.pin ?? state.head,
      query,
      limit,
      [...recalledWork(call), ...(isBroad ? recalledTopics(call.wiki) : [])],
      filter,
    ),
    code ? behindCode(call, code, limit, filter) : [],
  ]);
  const imported = isBroad ? await itemsMatching(call, query, limit + 1, filter) : [];
  const distinct = (all: Recalled[]) => all.filter((it, at) => all.findIndex(({ id }) => id === it.id) === at);
  let all = distinct([...ofCode, ...found.results]);
  if (ofCode.length > 0)
    all.sort(
      (a, b) =>
        Number(isHistory(a)) - Number(isHistory(b)) || Number(a.kind === "commit") - Number(b.kind === "commit"),
    );
  // Imports go between memory and history, and leave that a third of the room if it has as much to say.
  if (imported.length > 0) {
    const [history, kept] = [all.filter(isHistory), all.filter((it) => !isHistory(it))];
    const room = Math.max(1, limit - kept.length - Math.min(history.length, Math.floor(limit / 3)));
    all = distinct([...kept, ...imported.slice(0, room), ...history, ...imported.slice(room)]);
  }
  const caveats = [found.isBehind && STILL_MINING, vault.isBehind && STILL_INDEXING].filter(
    (it) => typeof it === "string",
  );
  const guides = isBroad
    ? await (code ? guidesBehind(call, code, limit, filter) : guidesMatching(call, query, limit, filter))
    : undefined;
  all = withGuides(all, guides?.results ?? [], limit);
  if (isBroad) caveats.push(...(await historyCaveats(call)), ...(guides?.caveats ?? []));
  if (found.hasOlder && all.length === 0) caveats.push(`Of the commits, the last ${SEARCHED_COMMITS} were searched.`);
  if (semantic && query) {
    const { fused, memoryLike } = await import("../knowledge/semantic.js");
    const like = await memoryLike(call, query, limit, filter?.keeps);
    all = fused(({ id }) => id, all, like.results);
    caveats.push(...like.caveats);
  }
  if (!isBroad && !vault.isEmpty) caveats.push("There are imports too. Give some words to search them.");
  const omitted = found.omitted + (guides?.omitted ?? 0) + Math.max(0, all.length - limit);
  return { results: all.slice(0, limit), omitted, caveats };
}

/** The code that a query asks about, if it is a path or is spelled as only a symbol is. */
async function codeAsked(call: Call, query: string): Promise<Code | undefined> {
  const [path = null, symbol] = /\s|^$/.test(query)
    ? []
    : [readingsOf(call, query.replace(/#.*|:\d[\d:-]*$/, ""))[0], symbolsNamed(call.view, query)[0]];
  const isCode = (path !== null && path !== "" && call.files.has(path)) || (symbol && /.[A-Z_.]/.test(query));
  const code = isCode ? await codeNamed(call, query) : [];
  return Array.isArray(code) ? undefined : code;
}

/** What `why` gives of memory and history. */
async function behindCode(call: Call, code: Code, limit: number, filter: Filter | undefined): Promise<Recalled[]> {
  const { behind } = await import("../../../memory/entries/recall/why.js");
  const most = filter?.wants("commit") && filter !== EVERYTHING ? FILTERED_COMMITS : limit;
  const { results } = await behind(call.memory, call.state.pin ?? call.state.head, code, most);
  const commits = results.filter(({ kind }) => kind === "commit");
  const latest = results.slice(0, results.length - commits.length + limit);
  const items = await itemsNaming(call, code, latest, filter ? limit : Math.ceil(limit / 2), filter);
  return [...results.filter((it) => filter?.keeps(it) ?? true), ...items];
}
