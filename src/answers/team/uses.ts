import { groupBy, increase, remember } from "../../base/core/collections.js";
import { partsOfId, symbolId } from "../../base/core/edge.js";
import type { Site } from "../../base/core/facts.js";
import { operandsOf } from "../../base/core/naming.js";
import { unpackSites } from "../../base/core/sites.js";
import { escapeRegex, placeOf } from "../../base/core/text.js";
import { type CodeSymbol, symbolById } from "../../index/graph/symbols.js";
import { isSource } from "../../index/sync/file-language.js";
import type { Change } from "../review/change/change.js";
import type { Side } from "../review/change/side.js";
import { callsAt, fromOf, type Source } from "../review/finders/invocations.js";
import { bareOverload, signatureOf } from "../review/judge/version.js";
import { contractDigest } from "./breaks.js";
import type { SummaryUse } from "./work.js";

/** The sites on new lines, and all those in a symbol that was edited, which lead to something of the repository. */
export async function usesIn(change: Change): Promise<SummaryUse[]> {
  const { before, after } = change;
  const edited = new Set(change.symbols.flatMap(({ old, now }) => (now && now.text !== old?.text ? now.id : [])));
  const uses = new Map<string, SummaryUse>();
  for (const { old, now: file } of change.files) {
    if (!file || !isSource(file.language)) continue;
    const facts = after.view.facts(file);
    const source = { file, facts, sites: unpackSites(facts.sites) };
    const isOldLine = oldLines(old ? before.linesOf(old) : [], after.linesOf(file));
    const isExact = facts.specifiers.some((it) => /^\..*\.[cm]?[jt]sx?$/.test(it));
    for (const site of source.sites) {
      const from = fromOf(source, site);
      const isOld = isOldLine[site.line - 1] === true;
      if (isOld && !edited.has(from)) continue;
      for (const found of await usesAt(change, source, site)) {
        const place = { path: file.path, line: site.line, from };
        const use = { ...found, ...place, ...(isOld && { isOld }), ...(isExact && { isExact }) };
        remember(uses, JSON.stringify({ ...use, line: 0 }), () => use);
      }
    }
  }
  return [...uses.values()];
}

/** Every call of some symbols in one view, changed or not, and how many more may be to them. */
export async function callsOf(side: Side, ids: readonly string[]): Promise<{ uses: SummaryUse[]; unfollowed: number }> {
  const incoming = ids
    .map(partsOfId)
    .map(({ path, qualifiedName = "" }) => side.graph.resolver.edgesTo(path, qualifiedName));
  const edges = incoming.flatMap((it) => it.edges).filter(({ kind }) => kind === "calls");
  const uses: SummaryUse[] = [];
  for (const [path, inFile] of groupBy(edges, (it) => it.path)) {
    const file = side.view.files.get(path);
    if (!file) continue;
    const facts = side.view.facts(file);
    const source = { file, facts, sites: unpackSites(facts.sites) };
    for (const site of source.sites.filter(({ line }) => inFile.some((it) => it.line === line))) {
      const found = await usesAt({ before: side, after: side }, source, site);
      const calls = found.filter(({ id, call }) => call && ids.includes(id));
      uses.push(...calls.map((it) => ({ ...it, path, line: site.line, from: fromOf(source, site) })));
    }
  }
  const followed = new Set(uses.map(placeOf));
  const places = new Set([...edges, ...incoming.flatMap((it) => it.unknown)].map(placeOf));
  return { uses, unfollowed: [...places].filter((it) => !followed.has(it)).length };
}

/** Counted, so that a second copy of a line is new. */
function oldLines(olds: readonly string[], nows: readonly string[]): boolean[] {
  const left = new Map<string, number>();
  for (const line of olds) increase(left, line.trim());
  const counts = new Map(left);
  for (const line of nows) increase(counts, line.trim(), -1);
  return nows.map((line) => left.has(line.trim()) && (counts.get(line.trim()) ?? 0) >= 0);
}

type Found = Pick<SummaryUse, "id" | "against" | "kind" | "door" | "runs" | "call">;

async function usesAt(
  { before, after }: Pick<Change, "before" | "after">,
  source: Source,
  site: Site,
): Promise<Found[]> {
  const { file } = source;
  if (site.kind === "imports") {
    const files = after.probe.moduleFiles(file, site.expression) ?? [];
    // A package outlives any one of its files.
    return files.length === 1 ? files.map(({ path }) => ({ id: path, against: "", kind: "imports" })) : [];
  }
  const { ids, aliased, isOpen } = after.probe.naming(file, site.expression);
  if (ids.length !== 1 || isOpen) return [];
  const door = doorOf(after, source, site.expression);
  const line = after.linesOf(file)[site.line - 1] ?? "";
  const found: Found[] = [];
  for (const id of new Set([...ids, ...aliased.slice(-1)])) {
    const target = symbolById(after.view, id);
    // Nobody else can change what only this side has.
    if (!target || !symbolById(before.view, id)) continue;
    const callable = site.kind === "calls" ? await after.callable(id) : undefined;
    const runs = callable && callable.id !== id ? symbolById(after.view, callable.id) : undefined;
    const against = contractDigest(signatureOf(target), (await after.signaturesOf(runs ?? target)).map(bareOverload));
    const kind = isBuilt(after, source, site, target) ? "builds" : site.kind;
    const use: Found = { id, against, door, runs: runs?.id, kind };
    const { calls } = await callsAt(after, source, site);
    if (calls.length === 0) found.push(use);
    else found.push(...literalsAt(after, runs ?? target, line), ...calls.map((call) => ({ ...use, call })));
  }
  return found;
}

/** The file that a name is asked of, which need not be the one that declares it. */
function doorOf(side: Side, source: Source, ref: number): string | undefined {
  const expression = source.facts.expressions[ref];
  if (expression?.[0] === "first" || expression?.[0] === "union") {
    return operandsOf(expression)
      .map((operand) => doorOf(side, source, operand))
      .find(Boolean);
  }
  if (expression?.[0] !== "member") return undefined;
  const [module, ...others] = side.probe.moduleFiles(source.file, expression[2]) ?? [];
  return module && others.length === 0 ? symbolId(module.path, expression[1]) : undefined;
}

/** An object literal of an interface's type has to have all that the interface asks for. */
function isBuilt(side: Side, { file, facts }: Source, { line, owner }: Site, { name, kind }: CodeSymbol): boolean {
  if (kind !== "interface" && kind !== "type") return false;
  const lines = side.linesOf(file);
  const [text, type] = [lines[line - 1] ?? "", escapeRegex(name)];
  const body = lines.slice(line - 1, facts.definitions[owner]?.endLine ?? line).join("\n");
  return (
    new RegExp(String.raw`:\s*${type}\s*(?:=\s*\{|=>\s*\(\{)|\bsatisfies ${type}\b`).test(text) ||
    (new RegExp(String.raw`\):\s*(?:Promise<)?${type}>?\s*\{`).test(text) && /\breturn \{(?!\s*\.\.\.)/.test(body))
  );
}

/** A call that gives an object or a string as a literal counts on the types of its parameters, which it never names. */
function literalsAt({ view, graph }: Side, { id, path, signature }: CodeSymbol, line: string): Found[] {
  const [hasObject, hasString] = [/[(,]\s*\{(?!\s*\.\.\.)/.test(line), /[(,]\s*["']/.test(line)];
  if (!hasObject && !hasString) return [];
  const parameters = signature.slice(0, signature.lastIndexOf(")") + 1);
  return graph.resolver.edgesFrom(path).flatMap(({ from, to, kind }): Found[] => {
    const type = from === id && kind === "references" ? symbolById(view, to) : undefined;
    if (!type || !new RegExp(String.raw`:\s*${escapeRegex(type.name)}\s*[,)=]`).test(parameters)) return [];
    const isUnion = type.kind === "type" && /=\s*\|?\s*["']/.test(type.signature);
    const isGiven = isUnion ? hasString : hasObject && (type.kind === "interface" || type.kind === "type");
    return isGiven
      ? [{ id: to, against: contractDigest(signatureOf(type)), kind: isUnion ? "references" : "builds" }]
      : [];
  });
}
