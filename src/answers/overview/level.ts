import { posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { groupBy, highest, sortedBy } from "../../base/core/collections.js";
import { type Certainty, partsOfId } from "../../base/core/edge.js";
import type { ViewFile } from "../../base/core/view.js";
import type { CommitChange } from "../../base/git/changes.js";
import { type Graph, graphOf } from "../../index/graph/graph.js";
import { type CodeSymbol, isCode } from "../../index/graph/symbols.js";
import { usedByName } from "./central.js";
import { hotspotsOf } from "./hotspots.js";
import { importsOf } from "./imports.js";
import { partsOf, tally } from "./modules.js";
import { isWithin, stepTowards } from "./product.js";
import type { Project } from "./project.js";

export interface LevelNode {
  /** A path, or a symbol's id. */
  id: string;
  kind: "folder" | "file" | "symbol";
  label: string;
  files: number;
  /** How many symbols it holds; for a symbol, how many lines. */
  size: number;
  /** The highest hotspot score of its files; for a symbol, its complexity. */
  heat: number;
  /** The reverts that changed its files. */
  reverts: number;
}

/** One step of the map: the parts of a folder or of a file, and which uses which. */
export interface Level {
  nodes: LevelNode[];
  /** `weight` counts pairs of files, or within a file the sites. An edge that only a key may make is `possible`. `keys` are those that make it, such as `route GET /orders`. */
  edges: { from: string; to: string; weight: number; certainty: Certainty; keys: string[] }[];
  /** The smallest parts, which are past the limit. */
  omitted: number;
}

export interface Past {
  changes: readonly CommitChange[];
  /** The files of each revert. */
  reverted: readonly (readonly string[])[];
}

type Use = [from: string, to: string, certainty: Certainty, keys: readonly string[]];

const SLICE_MS = 20;

export async function folderLevel(project: Project, folder: string, past: Past, limit: number): Promise<Level> {
  const heat = new Map(hotspotsOf(project, folder, past.changes).map(({ path, score }) => [path, score]));
  const parts = partsAt(project, folder);
  const nodes = parts.map(([id, files]): LevelNode => {
    const paths = new Set(files.map(({ path }) => path));
    return {
      id,
      kind: paths.has(id) ? "file" : "folder",
      label: folder === "." ? id : id.slice(folder.length + 1),
      files: files.length,
      size: files.reduce((sum, file) => sum + project.view.definitions(file).length, 0),
      heat: highest(files, ({ path }) => heat.get(path) ?? 0),
      reverts: past.reverted.filter((own) => own.some((path) => paths.has(path))).length,
    };
  });

  const homes = new Map(parts.flatMap(([id, files]) => files.map(({ path }) => [path, id])));
  const uses: Use[] = [];
  let rested = performance.now();
  for (const [id, files] of parts) {
    for (const file of files) {
      for (const [path, ...how] of filesUsedBy(project, file)) uses.push([id, homes.get(path) ?? id, ...how]);
      // A whole repository takes seconds, and the same process has agents to answer.
      if (performance.now() - rested > SLICE_MS) rested = await setImmediate().then(() => performance.now());
    }
  }
  return levelOf(nodes, uses, limit);
}

function filesUsedBy(project: Project, file: ViewFile): [path: string, certainty: Certainty, keys: string[]][] {
  const byKey = groupBy(graphOf(project.view).links.edgesFrom(file), ({ to }) => partsOfId(to).path);
  const byName = new Set([
    ...usedByName(project, file).map(([path]) => path),
    ...importsOf(project, file).map((it) => it.path),
  ]);
  return [...new Set([...byKey.keys(), ...byName])].map((path) => {
    const links = byKey.get(path) ?? [];
    const isSure = byName.has(path) || links.some(({ certainty }) => certainty === "resolved");
    return [path, isSure ? "resolved" : "possible", links.flatMap(({ via }) => via ?? [])];
  });
}

/** The top has the modules that `overview` and the wiki name. Below it, a folder has its files and its subfolders. */
function partsAt(project: Project, folder: string): [string, readonly ViewFile[]][] {
  const source = project.sourceIn(folder);
  const parts = folder === "." ? partsOf(project, folder) : [...groupBy(source, (it) => stepTowards(folder, it.path))];
  return parts.flatMap(([path, files]): [string, readonly ViewFile[]][] =>
    path === folder || (parts.length === 1 && files.every((it) => posix.dirname(it.path) === path))
      ? files.map((file) => [file.path, [file]])
      : [[deepestHolding(path, files), files]],
  );
}

/** Spares a click for each folder of `src/main/java/com/example`. */
function deepestHolding(folder: string, files: readonly ViewFile[]): string {
  const next = stepTowards(folder, files[0]?.path ?? "");
  return next !== folder && files.every(({ path }) => isWithin(next, path)) ? deepestHolding(next, files) : folder;
}

export function fileLevel(project: Project, graph: Graph, file: ViewFile, limit: number): Level {
  const symbols = project.symbolsIn(file);
  const isTop = ({ parent = -1 }: CodeSymbol) => (symbols[parent]?.kind ?? "namespace") === "namespace";
  const isMethod = ({ kind }: CodeSymbol) => kind === "method";
  const own = symbols.filter((it) => isCode(it) && it.kind !== "namespace" && (isTop(it) || isMethod(it)));
  // Methods stand by themselves while there is room, and else within their classes.
  const shown = new Set(own.length <= limit ? own : own.filter(isTop));
  const homeOf = (symbol: CodeSymbol | undefined): string | undefined =>
    symbol && (shown.has(symbol) ? symbol.id : homeOf(symbols[symbol.parent ?? -1]));
  const homes = new Map(symbols.map((it) => [it.id, homeOf(it)]));

  const nodes = [...groupBy(symbols, homeOf)].flatMap(([id, inside]): LevelNode | [] => {
    const symbol = inside.find((it) => it.id === id);
    if (!symbol) return [];
    const heat = highest(inside, ({ complexity = 1 }) => complexity);
    const size = symbol.endLine - symbol.line + 1;
    return { id: symbol.id, kind: "symbol", label: symbol.qualifiedName, files: 0, size, heat, reverts: 0 };
  });
  const uses = graph.edgesFrom(file.path).flatMap(({ from, to, certainty, via }): Use[] => {
    const [user, used] = [homes.get(from), homes.get(to)];
    return user && used && (via || certainty === "resolved") ? [[user, used, certainty, via ? [via] : []]] : [];
  });
  return levelOf(nodes, uses, limit);
}

function levelOf(all: readonly LevelNode[], uses: readonly Use[], limit: number): Level {
  const nodes = sortedBy(all, ({ size, id }) => [-size, id]).slice(0, limit);
  const ids = new Set(nodes.map(({ id }) => id));
  const between = uses.filter(([from, to]) => from !== to && ids.has(from) && ids.has(to));
  // No id has a NUL, so equal weights go by where they come from, and then by where they lead.
  const pairOf = ([from, to]: Use) => `${from}\0${to}`;
  const certain = new Set(between.filter(([, , certainty]) => certainty === "resolved").map(pairOf));
  const keyed = groupBy(
    between.filter(([, , , keys]) => keys.length > 0),
    pairOf,
  );
  const edges = tally(between.map(pairOf)).map(([key, weight]): Level["edges"][number] => {
    const [from = "", to = ""] = key.split("\0");
    const keys = [...new Set(keyed.get(key)?.flatMap(([, , , own]) => own))].sort();
    return { from, to, weight, certainty: certain.has(key) ? "resolved" : "possible", keys };
  });
  return { nodes, edges, omitted: all.length - nodes.length };
}
