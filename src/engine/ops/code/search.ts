import * as z from "zod";
import { usageError } from "../../../base/core/errors.js";
import { clip, counted, lines, oneLine, placeOf, showPath } from "../../../base/core/text.js";
import type { Hit } from "../../../index/search/area.js";
import { search as find, pathFilter, SEARCH_MODES } from "../../../index/search/search.js";
import { defineOperation, limitInput, queryInput, semanticInput } from "../define.js";
import { requireWorktreePath } from "../input/paths.js";
import { caveatsOf, secretCaveats } from "../text/caveats.js";
import { caveatsOfWords, spelledCaveats } from "../text/unread.js";

export const search = defineOperation({
  name: "search",
  description: 'Find symbols and lines by a name or parts of one: "parse header" finds parseHttpHeader.',
  input: z.object({
    query: queryInput.trim().min(1, "is empty").describe("Words, an identifier, or /regex/"),
    mode: z.enum(SEARCH_MODES).default("auto").describe("auto gives symbols, then text"),
    path: queryInput.optional().describe("Only this file, folder or glob"),
    limit: limitInput(20).describe("The most results to give"),
    semantic: semanticInput,
    all: z.boolean().optional().describe("In every registered repository, with the limit for each"),
  }),
  arguments: ["query"],
  freeText: true,
  shorthand: "mode",
  isLookUp: true,
  tool: { readOnly: true, brief: { limit: undefined, all: "In other repositories too" } },
  async run(call, { query, mode, path, limit, semantic, all }) {
    // `execute` has served a caller that may search others.
    if (all) throw usageError("Only one repository can be searched from here.", "Leave `all` out.");
    const includes = pathFilter(path && requireWorktreePath(call, path));
    const found = find({ view: call.view, terms: call.terms, includes }, query, mode, limit);
    // A function's name is in no secret file, and a setting's may be.
    const isOfCode =
      /\p{Ll}/u.test(query) &&
      found.results.some(({ kind }) => kind === "function" || kind === "method" || kind === "class");
    const secrets = isOfCode || mode === "symbol" ? [] : secretCaveats(call, includes);
    const isFound = found.results.length > 0;
    const caveats = [
      // The other modes show those lines themselves.
      ...(mode === "symbol" ? spelledCaveats(call, query) : []),
      ...caveatsOf(call, isFound),
      ...(isFound ? caveatsOfWords(call, query) : []),
      ...secrets,
    ];
    if (path && ![...call.view.files.keys()].some(includes)) caveats.unshift("No indexed file is at that path.");
    if (!semantic) return { ...found, caveats };
    const { codeLike, fused } = await import("../knowledge/semantic.js");
    const like = await codeLike(call, query, includes, limit);
    const results = fused<Hit>((it) => it.id ?? `${it.line}:${it.path}`, like.results, found.results);
    return {
      results: results.slice(0, limit),
      more: found.more,
      partial: false,
      caveats: [...caveatsOf(call, results.length > 0), ...secrets, ...like.caveats],
    };
  },
  render: searchText,
  paths: ({ results }) => results.map(({ path }) => path),
});

export function searchText({
  results,
  more,
  partial,
  caveats,
}: {
  results: Hit[];
  more: boolean;
  partial: boolean;
  caveats: string[];
}): string {
  return lines(
    results.length === 0 && "No matches.",
    partial && "Nothing has all of those words. These symbols have some:",
    ...results.map(renderHit),
    more && "More matches were left out. Narrow the query or the path, or raise the limit.",
    ...caveats,
  );
}

function renderHit({ path, line, endLine, id, kind, text, alsoIn }: Hit): string {
  if (id === undefined) return `${showPath(path)}:${line}  ${text}`;
  const others = alsoIn ? `  (and in ${counted(alsoIn.length, "more file")})` : "";
  return `${placeOf({ path, line, endLine })}  ${kind} ${oneLine(id.slice(path.length + 1))}  ${clip(oneLine(text), 140)}${others}`;
}
