import { groupBy } from "../../../base/core/collections.js";
import { isTestPath, pathAcross } from "../../../base/core/paths.js";
import { clip, counted, firstFew, lines, oneLine, placeOf, printable, showPath } from "../../../base/core/text.js";
import type { Link } from "../../../index/graph/graph.js";
import type { SymbolKey } from "../../../index/graph/keys.js";
import type { NamedKey } from "../../../index/graph/named-keys.js";
import { type CodeSymbol, isCode } from "../../../index/graph/symbols.js";
import { KEY_KINDS, keyName } from "../../../index/links/kinds.js";
import { staleRemark } from "../../../memory/entries/describe.js";
import { list, withinBudget } from "../text/listing.js";
import { candidatesText, linkLine, nearText } from "../text/place.js";
import type { LinkedSymbol, SymbolNote, SymbolResult } from "./symbol.js";
import { unseenText } from "./unseen.js";

/** Lines of source shown for each entry that a list may show. */
const SOURCE_FACTOR = 4;
const LINE_LENGTH = 240;
const NOTE_LENGTH = 600;
/** An outline is what was asked for, so it gets this many times the room of a list beside a card. */
const OUTLINE_FACTOR = 8;

export const renderSymbolResult = (result: SymbolResult): string =>
  withinBudget(result.budget, (room) => lines(renderAnswer(result, Math.min(room, result.limit)), ...result.caveats));

function renderAnswer({ symbols, card, file, files, keys, skipped, near }: SymbolResult, limit: number): string {
  if (skipped) return `That file is not indexed: ${skipped}.`;
  if (files) return list(`${counted(files.length, "file")} by that name or in that folder`, files, showPath, limit);
  if (file) return renderOutline(file, symbols, limit);
  if (keys) return keysText(keys, limit);
  if (near) return nearText("No symbol or file has that name.", near);
  return card && symbols[0] ? renderCard(symbols[0], card, limit) : candidatesText(symbols, limit);
}

function renderCard(
  symbol: LinkedSymbol,
  { source, members, unseen, notes }: NonNullable<SymbolResult["card"]>,
  limit: number,
) {
  const { callers, callees, tests, bases, implementations, overrides, unknown } = symbol;
  const links = (title: string, all: Link[]) => list(`${title} (${all.length})`, all, linkLine, limit);
  // A key of data provides only itself, and what a key has led to is among the callees.
  const provided = symbol.keys.filter(({ side }) => side === "provides" && isCode(symbol));
  const used = symbol.keys.filter(
    ({ side, providers, kind }) => side === "uses" && !(providers?.length && KEY_KINDS[kind].edge === "calls"),
  );
  const isCallable = ["function", "method", "class"].includes(symbol.kind);
  // A long class says more by its members than by its first lines.
  const asOutline =
    source.length > limit * SOURCE_FACTOR && members.length > 0 && !["function", "method"].includes(symbol.kind);
  return lines(
    `${symbol.kind} ${oneLine(symbol.qualifiedName)}  ${placeOf(symbol)}${symbol.exported ? "  exported" : ""}`,
    symbol.doc && `doc: ${oneLine(symbol.doc)}`,
    ...notes.slice(0, limit).map(noteLine),
    notes.length > limit && `+${counted(notes.length - limit, "more note")}`,
    asOutline ? renderOpening(symbol, source, limit) : renderSource(symbol, source, limit * SOURCE_FACTOR),
    asOutline && list(`members (${members.length})`, members, outlineLine, limit * OUTLINE_FACTOR),
    list("provides", provided, keyLine, limit),
    links("inherits", bases),
    links("overrides", overrides),
    links("implementations", implementations),
    links("callers", callers) || (isCallable && "callers: none resolved"),
    unseenText(unseen, limit),
    links("callees", callees) || (unknown.callees > 0 && "callees: none resolved"),
    unknown.callees > 0 && `  ${counted(unknown.callees, "more call")} in it could not be resolved`,
    list("uses", used, keyLine, limit),
    links("references", withoutImports(symbol)),
    testsText(tests, limit) || (isCallable && !isTestPath(symbol.path) && "tests: none found nearby"),
  );
}

function noteLine({ id, revision, text, author, stale }: SymbolNote): string {
  const remarks = [staleRemark(stale), `revision ${revision}`, author === "agent" && "by an agent"].filter(Boolean);
  const rest = text.length > NOTE_LENGTH ? ` (recall ${id} for all)` : "";
  return `note ${id} (${remarks.join(", ")}): ${clip(oneLine(text), NOTE_LENGTH)}${rest}`;
}

function keysText(keys: NamedKey[], limit: number): string {
  const links = (title: string, all: Link[]) =>
    list(`${title} (${all.length})`, all, linkLine, limit) || `${title}: none found`;
  const shown = keys
    .slice(0, limit)
    .flatMap((it) => [
      clip(oneLine(keyName(it)), LINE_LENGTH),
      links("provided by", it.providers),
      links("used by", it.users),
    ]);
  return lines(...shown, keys.length > limit && `+${counted(keys.length - limit, "more key")}`);
}

function keyLine(it: SymbolKey): string {
  const { guards, providers } = it;
  const source =
    providers && (providers.length > 0 ? `from ${firstFew(providers.map(placeOf), 3)}` : "no provider found");
  const parts = [placeOf(it), oneLine(keyName(it)), guards && `guards: ${oneLine(guards.join(", "))}`, source];
  return clip(parts.filter(Boolean).join("  "), LINE_LENGTH);
}

/** By file, as that is what gets run. */
function testsText(tests: Link[], limit: number): string {
  const files = [...groupBy(tests, ({ path }) => path).values()];
  const show = ([first, ...others]: Link[]) =>
    (first ? linkLine(first) : "") + (others.length > 0 ? `, +${others.length}` : "");
  return list(`tests that reach it (${counted(files.length, "file")})`, files, show, Math.ceil(limit / 2));
}

/** A file's first mention at its top level is its import, which says nothing when the file is listed for a use too. */
function withoutImports({ path: home, references, callers, subtypes }: LinkedSymbol): Link[] {
  const byFile = groupBy([...references, ...callers, ...subtypes], pathAcross);
  return references.filter((link) => {
    const [first, second] = byFile.get(pathAcross(link)) ?? [];
    return !(
      link === first &&
      second &&
      !link.isWrite &&
      link.id === link.path &&
      link.path !== home &&
      link.line < second.line
    );
  });
}

function renderSource({ path, endLine, ...symbol }: CodeSymbol, source: string[], room: number): string {
  const line = symbol.startLine ?? symbol.line;
  const shown = source.slice(0, room).map((text, at) => `${line + at}  ${clip(printable(text), LINE_LENGTH)}`);
  const rest = source.length - shown.length;
  return lines(
    ...shown.map((text) => text.trimEnd()),
    rest > 0 && `… ${counted(rest, "more line")} at ${placeOf({ path, line: line + shown.length, endLine })}`,
  );
}

/** Its decorators and its signature. */
function renderOpening(symbol: CodeSymbol, source: string[], room: number): string {
  const { line, startLine = line, signature } = symbol;
  const above = renderSource({ ...symbol, endLine: line - 1 }, source.slice(0, line - startLine), room);
  return lines(above, `${line}  ${oneLine(signature)}`);
}

function renderOutline(file: NonNullable<SymbolResult["file"]>, symbols: CodeSymbol[], limit: number): string {
  const depthOf = ({ parent }: CodeSymbol): number => {
    const owner = parent === undefined ? undefined : symbols[parent];
    return owner ? depthOf(owner) + 1 : 0;
  };
  const room = limit * OUTLINE_FACTOR;
  // When not all fit, the whole top level says more than the start of the file in detail.
  const shown = symbols.length > room ? symbols.filter(({ parent }) => parent === undefined) : symbols;
  const paths = (title: string, all: string[]) =>
    all.length > 0 && `${title} (${all.length}): ${firstFew(all.map(showPath), limit)}`;
  return lines(
    `${showPath(file.path)}  ${file.language}, ${counted(file.lines, "line")}, ${counted(symbols.length, "symbol")}`,
    file.errorLines.length > 0 &&
      `parsed in part: syntax not understood at line ${firstFew(file.errorLines.map(String), 5)}`,
    list("symbols", shown, (it) => "  ".repeat(depthOf(it)) + outlineLine(it), room),
    shown.length < symbols.length && `  ${counted(symbols.length - shown.length, "nested symbol")} left out`,
    paths("imports", file.imports),
    paths("imported by", file.importers),
  );
}

function outlineLine({ line, endLine, kind, name, signature }: CodeSymbol): string {
  const shown = kind !== "test" && signature.includes(name) ? signature : `${kind} ${name}`;
  return `${line}${endLine > line ? `-${endLine}` : ""}  ${clip(oneLine(shown), 140)}`;
}
