import * as z from "zod";
import { type Graph, type Neighbours, sources } from "../../../index/graph/graph.js";
import { keysNamed, type NamedKey } from "../../../index/graph/named-keys.js";
import { type CodeSymbol, symbolsIn } from "../../../index/graph/symbols.js";
import type { Hit } from "../../../index/search/area.js";
import { notUtf8, unparsedText } from "../../../index/search/unparsed.js";
import { notesOn } from "../../../memory/entries/notes.js";
import type { NoteRevision } from "../../../memory/entries/types.js";
import { stampOf } from "../../../memory/entries/upkeep/seen.js";
import { type Call, defineOperation, limitInput, queryInput } from "../define.js";
import { allInput, foundElsewhere } from "../input/elsewhere.js";
import { lookUp, nearMatches } from "../input/lookup.js";
import { readingsOf } from "../input/paths.js";
import { caveatsOf } from "../text/caveats.js";
import { budgetInput } from "../text/listing.js";
import { caveatsOfWords, encodingCaveats, spelledCaveats } from "../text/unread.js";
import { renderSymbolResult } from "./symbol-text.js";
import { type Unseen, unseenUses } from "./unseen.js";

export type LinkedSymbol = CodeSymbol & Neighbours;

/** An approved note about a symbol. `id` is the note's, and `stamp` is for `notes approve`. */
export type SymbolNote = Pick<NoteRevision, "id" | "revision" | "text" | "author" | "stale"> & { stamp: string };

export interface SymbolResult {
  symbols: LinkedSymbol[];
  /** For one symbol: its lines, from `startLine` if it has one, and what is defined directly inside it. */
  card?: { source: string[]; members: CodeSymbol[]; unseen: Unseen; notes: SymbolNote[] };
  /** For a file, whose symbols are then its outline. */
  file?: {
    path: string;
    language: string;
    lines: number;
    errorLines: number[];
    imports: string[];
    importers: string[];
  };
  /** For a name that only keys have, such as a route. */
  keys?: NamedKey[];
  files?: string[];
  skipped?: string;
  near?: Hit[];
  limit: number;
  budget: number;
  caveats: string[];
}

export const symbol = defineOperation({
  name: "symbol",
  description:
    "Show a symbol's source, callers, callees, implementations and tests, or a file's outline. " +
    "Use it before changing a function, and in place of reading a whole file.",
  input: z.object({
    name: queryInput.trim().min(1, "is empty").describe("A name, Class.method, path#name, path:line, or a file's path"),
    limit: limitInput(20).describe("The most entries to show in each list"),
    budget: budgetInput(2000),
    all: allInput,
  }),
  arguments: ["name"],
  commandOnly: ["all"],
  isLookUp: true,
  tool: { readOnly: true },
  async run(call, { name, limit, budget, all }): Promise<SymbolResult> {
    const answer = answerFor(call, name);
    const result = { ...answer, limit, budget, caveats: answer.skipped ? [] : caveatsFor(call, name, answer) };
    return all ? withUsersElsewhere(call, result) : result;
  },
  render: renderSymbolResult,
  paths: ({ symbols, file }) => (file ? [file.path] : symbols.map(({ path }) => path)),
});

type Answer = Omit<SymbolResult, "limit" | "budget" | "caveats">;

function caveatsFor(call: Call, name: string, { symbols, card, file, near }: Answer): string[] {
  if (near) return [...spelledCaveats(call, name), ...caveatsOf(call, false)];
  const path = file?.path ?? (card && symbols[0]?.path);
  const shown = call.view.files.get(path ?? "");
  const isMisread = shown !== undefined && notUtf8(call.view).includes(shown.path);
  return [
    ...(file && shown && unparsedText(call.view, shown) ? ["It has code that is not parsed."] : []),
    // A card has its own account of such places.
    ...(symbols.length > 1 && !file ? spelledCaveats(call, name) : []),
    ...caveatsOf(call, true),
    ...(isMisread ? encodingCaveats([shown.path]) : caveatsOfWords(call, name)),
  ];
}

function answerFor(call: Call, name: string): Answer {
  const { view, graph } = call;
  const byKey = () => {
    const keys = keysNamed(graph, name);
    return keys.length > 0 ? { symbols: [], keys } : undefined;
  };
  // A route looks like a path outside the worktree.
  const route = name.startsWith("/") && readingsOf(call, name).length === 0 && byKey();
  if (route) return route;
  const found = lookUp(call, name);
  if ("file" in found) {
    const { path, language } = found.file;
    const file = {
      path,
      language,
      lines: view.text(found.file).replace(/\n$/, "").split("\n").length,
      errorLines: call.partial.find((entry) => entry.path === path)?.lines ?? [],
      imports: graph.importsOf(path),
      importers: graph.resolver.importersOf(path),
    };
    return { symbols: symbolsIn(view, found.file).map((it) => linked(graph, it)), file };
  }
  if (!("symbols" in found)) return { symbols: [], ...found };

  const symbols = found.symbols.map((it) => linked(graph, it));
  const [first] = found.symbols;
  if (!first) return byKey() ?? { symbols, near: nearMatches(call, name) };
  const file = view.files.get(first.path);
  if (symbols.length > 1 || !file) return { symbols };
  const siblings = symbolsIn(view, file);
  const index = siblings.findIndex(({ id }) => id === first.id);
  const source = view
    .text(file)
    .split("\n", first.endLine)
    .slice((first.startLine ?? first.line) - 1);
  const members = siblings.filter(({ parent }) => parent === index);
  return { symbols, card: { source, members, unseen: unseenUses(call, first), notes: notesOf(call, first) } };
}

const notesOf = ({ memory }: Call, { path, qualifiedName }: CodeSymbol): SymbolNote[] =>
  notesOn(memory, { path, name: qualifiedName }).map(({ id, note, revision, text, author, stale }) => {
    const stamp = stampOf(memory.store.get("note", id));
    return { id: note, revision, text, author, stale, stamp };
  });

/** Adds the users that other repositories have of one symbol. */
async function withUsersElsewhere(call: Call, result: SymbolResult): Promise<SymbolResult> {
  const [symbol] = result.card ? result.symbols : [];
  if (!symbol)
    return { ...result, caveats: [...result.caveats, "Other repositories are searched only for one symbol."] };
  const { edgesFromElsewhere } = await import("../../../answers/review/elsewhere.js");
  const { found, caveats } = await foundElsewhere(call, (other) => {
    const edges = edgesFromElsewhere(call.view, other, symbol);
    return (["calls", "references", "inherits"] as const).flatMap((kind) =>
      sources(edges, kind).map((it) => ({ ...it, kind })),
    );
  });
  const links = (wanted: string) => found.flatMap(({ kind, ...link }) => (kind === wanted ? link : []));
  // They come first, since they are what was asked for.
  const users = {
    callers: [...links("calls"), ...symbol.callers],
    references: [...links("references"), ...symbol.references],
    subtypes: [...links("inherits"), ...symbol.subtypes],
    implementations: [...links("inherits"), ...symbol.implementations],
  };
  return { ...result, symbols: [{ ...symbol, ...users }], caveats: [...result.caveats, ...caveats] };
}

const LINKS = [
  "callers",
  "callees",
  "tests",
  "references",
  "bases",
  "subtypes",
  "implementations",
  "overrides",
  "keys",
  "unknown",
] as const;

/** Links are resolved when first read: JSON has them for every symbol, but an outline or a list of candidates shows none. */
function linked(graph: Graph, symbol: CodeSymbol): LinkedSymbol {
  let neighbours: Neighbours | undefined;
  const get = (key: keyof Neighbours) => {
    neighbours ??= graph.neighbours(symbol);
    return neighbours[key];
  };
  const getters = LINKS.map((key) => [key, { enumerable: true, get: () => get(key) }]);
  return Object.defineProperties({ ...symbol }, Object.fromEntries(getters)) as LinkedSymbol;
}
