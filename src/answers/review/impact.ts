import { sortedBy } from "../../base/core/collections.js";
import { isTestPath } from "../../base/core/paths.js";
import type { CommitChange } from "../../base/git/changes.js";
import type { Graph } from "../../index/graph/graph.js";
import { type Reach, reachOf } from "../../index/graph/reach.js";
import { securityTags } from "../../index/graph/security.js";
import { type CodeSymbol, isConstructor, ownerIn, userAt } from "../../index/graph/symbols.js";
import type { Change } from "./change/change.js";
import type { FileStatus } from "./change/files.js";
import { type ContractClass, SEVERITY } from "./judge/contract-class.js";
import { testsOfLostKeys } from "./keys.js";
import { type Risk, riskOf } from "./risk.js";
import { type RankedTest, type Reached, rankTests } from "./tests/rank.js";
import { signsOfSymbol } from "./tests/reached.js";
import type { Sign } from "./tests/signals.js";
import { suiteOf } from "./tests/suite.js";

export interface ChangedSymbol extends Risk, Pick<CodeSymbol, "id" | "path" | "kind" | "line" | "endLine"> {
  change: ContractClass;
  status: FileStatus;
  /** Its id before it was renamed or moved. */
  was?: string;
  detail?: string;
}

interface Impact {
  /** Riskiest first. */
  changed: ChangedSymbol[];
  ranked: RankedTest[];
  untested: string[];
  /** How many changed symbols had no search for their users, and how many had one that stopped at a limit. */
  unsearched: number;
  cut: number;
}

/** All changed symbols share one allowance, counted in work and not in time, so a huge change is quick and repeatable. */
const ALLOWANCE = { searches: 300, files: 6000, firstStepFiles: 12_000 };
const PER_SYMBOL = { depth: 8, symbols: 200, mostFiles: 600 };

const isTest = (symbol: CodeSymbol): boolean => symbol.isTest === true || isTestPath(symbol.path);

export function impactOf(change: Change, history: readonly CommitChange[] = []): Impact {
  const { before, after } = change;
  const own = change.symbols.flatMap((it) => {
    const symbol = it.now ?? it.old;
    // The edit of a local function is that of the function around it.
    const isOwn = symbol && (!symbol.isLocal || (it.status === "modified" && it.change !== "identical"));
    return isOwn ? { ...it, symbol } : [];
  });
  const listed = sortedBy(own, ({ symbol, change, old }) => [isTest(symbol), -SEVERITY.indexOf(change), !old]);
  const searched = Math.min(ALLOWANCE.searches, listed.filter(({ symbol }) => !isTest(symbol)).length);
  const files = Math.min(PER_SYMBOL.mostFiles, ALLOWANCE.files / Math.max(1, searched));
  const impact: Impact = { changed: [], ranked: [], untested: [], unsearched: 0, cut: 0 };
  const reached: Reached[] = [];
  let firstStepFiles = ALLOWANCE.firstStepFiles;

  for (const [at, { symbol, old, now, status, change: contract, detail }] of listed.entries()) {
    const isSearched = at < ALLOWANCE.searches && firstStepFiles > 0;
    if (isSearched) firstStepFiles -= after.view.posting(symbol.name).length;
    else impact.unsearched++;
    // Under a new id it has only the users that were updated, and under the old one all that it had.
    const ends = [
      now && { graph: after.graph, symbol: now },
      old && old.id !== now?.id && { graph: before.graph, symbol: old },
    ];
    const uses = ends.flatMap((end) => (end && isSearched ? useOf(end.graph, end.symbol, files) : []));
    const most = (count: (use: Use) => number) => Math.max(0, ...uses.map(count));
    const signs = uses.flatMap((use) => use.signs).filter(({ path }) => suiteOf(after.view).has(path));
    reached.push({ path: symbol.path, signs });
    const isCut = uses.some((use) => use.isCut);
    const isUntested = isSearched && signs.length === 0 && !isTest(symbol);
    if (isCut) impact.cut++;
    if (isUntested && now) impact.untested.push(now.id);

    const risk = riskOf({
      callers: most(({ callers }) => callers),
      indirect: most(({ code }) => code.filter(({ depth }) => depth > 1).length),
      isExported: symbol.exported || old?.exported === true,
      complexity: symbol.complexity ?? 1,
      tags: securityTags((now ? after : before).view, symbol),
      untested: isUntested ? (isCut ? "no test found before the search was cut" : "no test reaches it") : undefined,
    });
    const was = old && now && old.id !== now.id && { was: old.id };
    const { id, path, kind, line, endLine } = symbol;
    const place = { path, kind, line, endLine };
    impact.changed.push({ id, change: contract, ...risk, status, ...was, ...(detail && { detail }), ...place });
  }

  const askers = testsOfLostKeys(change).filter(({ signs }) =>
    signs.every(({ path }) => suiteOf(after.view).has(path)),
  );
  impact.ranked = rankTests(change, [...reached, ...askers], history);
  impact.changed = sortedBy(impact.changed, ({ risk, path, line }) => [-risk, path, line]);
  const ranks = new Map(impact.changed.map(({ id }, at) => [id, at]));
  impact.untested = sortedBy(impact.untested, (id) => [ranks.get(id) ?? 0]);
  return impact;
}

type Use = Reach & { callers: number; signs: Sign[] };

/** What leads to a symbol, and the signs of the tests that run it. */
export function useOf(graph: Graph, symbol: CodeSymbol, files = PER_SYMBOL.mostFiles): Use {
  const reach = reachOf(graph, symbol.id, { ...PER_SYMBOL, files });
  return { ...reach, callers: callersOf(graph, symbol), signs: signsOfSymbol(graph, symbol, reach) };
}

/** How many symbols, or top levels of files, call it. */
function callersOf(graph: Graph, symbol: CodeSymbol): number {
  const owner = isConstructor(symbol) ? ownerIn(graph.view, symbol) : undefined;
  const edges = [symbol, ...(owner ? [owner] : [])].flatMap((it) => graph.edgesTo(it.path, it.qualifiedName).edges);
  return new Set(
    edges.flatMap(({ kind, from }) => (kind === "calls" && from !== symbol.id ? userAt(graph.view, from) : [])),
  ).size;
}
