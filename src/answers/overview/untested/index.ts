import { sortedBy } from "../../../base/core/collections.js";
import { isTestPath } from "../../../base/core/paths.js";
import { graphOf } from "../../../index/graph/graph.js";
import { securityTags } from "../../../index/graph/security.js";
import { type CodeSymbol, hasModifier } from "../../../index/graph/symbols.js";
import type { Code } from "../../../index/lang/ecosystem/ecosystem.js";
import { useOf } from "../../review/impact.js";
import { type Risk, riskOf } from "../../review/risk.js";
import { suiteOf } from "../../review/tests/suite.js";
import { type BriefSymbol, briefly, type Project } from "../project.js";
import { isRoutine } from "./may-run.js";
import { runByTests } from "./starts.js";
import { servesRoute } from "./unnamed.js";

export interface UntestedSymbol extends BriefSymbol, Risk {
  /** How many symbols lead to it, directly or through others. */
  users: number;
}

export interface Untested {
  /** The most central first. */
  symbols: UntestedSymbol[];
  /** How many functions are public or risky, and how many files hold tests. Null when nothing was judged. */
  judged: { functions: number; testFiles: number } | null;
  /** How many more have no test in sight, but were not searched to the end. */
  unsure: number;
}

export const NOT_JUDGED: Untested = { symbols: [], judged: null, unsure: 0 };

/** Counted in work and not in time, so that the answer is repeatable. */
const ALLOWANCE = { searches: 400, files: 6000 };
/** Above this, complexity adds to a symbol's risk. */
const PLAIN_COMPLEXITY = 5;

/**
 * A function is listed when two searches agree. One goes forwards from the tests, and errs towards reaching it. The other
 * is `review`'s, which goes backwards from the function, and follows keys too.
 */
export function untestedIn(project: Project, folder: string): Untested {
  const { view } = project;
  const testFiles = suiteOf(view).paths.length;
  const functions = functionsIn(project, folder);
  const mayRun = runByTests(project);
  const suspects = functions.flatMap((it) => (mayRun.has(it.symbol) ? [] : it));

  const found: { symbol: CodeSymbol; untested?: UntestedSymbol }[] = [];
  let { searches, files } = ALLOWANCE;
  for (const { symbol, isPublic } of likeliestFirst(project, suspects)) {
    if (mayRun.has(symbol)) continue;
    const tags = securityTags(view, symbol);
    const complexity = symbol.complexity ?? 1;
    if (!isPublic && complexity <= PLAIN_COMPLEXITY && tags.length === 0) continue;
    files -= view.posting(symbol.name).length;
    const use = searches-- > 0 && files > 0 ? useOf(graphOf(view), symbol) : undefined;
    if (use?.signs.length) mayRun.add([symbol]);
    else if (!use || use.isCut) found.push({ symbol });
    else {
      const indirect = use.code.filter(({ depth }) => depth > 1).length;
      const exposure = { callers: use.callers, indirect, isExported: symbol.exported, complexity, tags };
      const risk = riskOf({ ...exposure, untested: "no test reaches it" });
      found.push({ symbol, untested: { ...briefly(symbol), users: use.code.length, ...risk } });
    }
  }
  const left = found.filter(({ symbol }) => !mayRun.has(symbol));
  const symbols = left.flatMap(({ untested }) => untested ?? []);
  return {
    symbols: sortedBy(symbols, ({ users, risk, line, endLine, id }) => [-users, -risk, line - endLine, id]),
    judged: { functions: functions.length, testFiles },
    unsure: left.length - symbols.length,
  };
}

interface Candidate {
  symbol: CodeSymbol;
  isPublic: boolean;
}

/** The functions that have a body, and are not inside another. */
function functionsIn(project: Project, folder: string): Candidate[] {
  const source = project
    .sourceIn(folder)
    .filter(
      ({ path }) =>
        !isTestPath(path) && !/\.d\.[cm]?ts$|\.pyi$/.test(path) && !(folder === "." && /^docs?\//.test(path)),
    );
  return source.flatMap((file) => {
    const [symbols, code] = [project.symbolsIn(file), project.open(file)];
    const isOpen = (symbol: CodeSymbol): boolean => {
      const owner = symbols[symbol.parent ?? -1];
      return !symbol.isTest && (!owner || (!isRoutine(owner) && owner.kind !== "interface" && isOpen(owner)));
    };
    return symbols
      .filter((it) => isRoutine(it) && !it.isPrototype && !hasModifier(it, "abstract") && isOpen(it))
      .filter((it) => !isStub(code, it))
      .map((symbol) => ({ symbol, isPublic: symbol.exported || servesRoute(project, symbol) }));
  });
}

/** Python declares in a body what other languages mark as abstract. */
const isStub = (code: Code, { complexity, endLine, parent = -1 }: CodeSymbol): boolean =>
  code.file.language === "python" &&
  complexity === undefined &&
  (/\bProtocol\b/.test(code.definitions[parent]?.signature ?? "") ||
    /(?:^|:)\s*(?:\.\.\.\s*$|raise NotImplementedError\b)/.test(code.lineAt(endLine)));

/** Where the allowance will not do for all, it goes to the names that most files use, short of those that all do. */
function likeliestFirst({ view }: Project, suspects: readonly Candidate[]): Candidate[] {
  return sortedBy(suspects, ({ symbol }) => {
    const spellers = view.posting(symbol.name).length;
    return [spellers > 30, -spellers, -(symbol.complexity ?? 1), symbol.id];
  });
}
