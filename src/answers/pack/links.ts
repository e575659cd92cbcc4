import { posix } from "node:path";
import { firstOfEach, sortedBy } from "../../base/core/collections.js";
import type { Edge } from "../../base/core/edge.js";
import { isTestPath } from "../../base/core/paths.js";
import { clip, counted, firstFew, lines, oneLine, placeOf, showPath } from "../../base/core/text.js";
import type { ViewFile } from "../../base/core/view.js";
import type { Graph } from "../../index/graph/graph.js";
import { type CodeSymbol, isCode, symbolById } from "../../index/graph/symbols.js";
import { isSource } from "../../index/sync/file-language.js";
import type { PackRange } from "./items.js";

const MOST_SHOWN = 3;
/** Resolving a file costs by its size, for which that of its word counts stands in. */
const ALLOWANCE = 70_000;
const COST_OF_OPENING = 1000;

const foldersOf = (path: string): string[] => posix.dirname(path).split("/");

/** The name of the file that a file of tests is named after. */
const subjectOf = ({ path, language }: ViewFile): string | undefined =>
  isSource(language) && isTestPath(path)
    ? posix.parse(path).name.replace(/^test_|[._-](?:test|spec)$|Tests?$/, "")
    : undefined;

/** Words the callees, callers and tests of a pack's symbols, within one allowance of work for them all. */
export class Links {
  readonly #graph: Graph;
  readonly #read = new Set<string>();
  #allowance = ALLOWANCE;

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  of(item: PackRange): string {
    const { view, resolver } = this.#graph;
    const { symbol } = item;
    if (!symbol || !isCode(symbol) || isTestPath(symbol.path)) return "";
    const naming = view.posting(symbol.name).filter(({ language }) => isSource(language));
    const cost = naming.reduce(
      (sum, file) => sum + (this.#read.has(file.path) ? 0 : COST_OF_OPENING + view.wordCounts(file).length),
      0,
    );
    const isAffordable = cost <= this.#allowance;
    if (isAffordable) {
      this.#allowance -= cost;
      for (const { path } of naming) this.#read.add(path);
    }
    const edges = isAffordable ? resolver.edgesTo(symbol.path, symbol.qualifiedName).edges : [];
    const uses = edges.filter(({ kind, from }) => kind !== "imports" && from !== symbol.id);
    const callers = uses
      .filter(({ kind, path, from }) => kind === "calls" && !isTestPath(path) && !symbolById(view, from)?.isTest)
      .sort((a, b) => Number(a.certainty === "possible") - Number(b.certainty === "possible"))
      .map(({ from, path, line, certainty }) => {
        const name = from === path ? "" : ` ${oneLine(from.slice(path.length + 1))}`;
        return `${showPath(path)}:${line}${name}${certainty === "possible" ? " (possible)" : ""}`;
      });
    return lines(
      ...this.#callees(item, symbol).map(
        (it) => `  calls: ${placeOf({ path: it.path, line: it.line })}  ${clip(oneLine(it.signature), 100)}`,
      ),
      callers.length > 0 && `  callers: ${firstFew([...new Set(callers)], MOST_SHOWN)}`,
      !isAffordable &&
        naming.length > 1 &&
        `  callers: left out; ${counted(naming.length - 1, "other file")} may have some (use synap_symbol)`,
      this.#testsOf(symbol, uses),
    );
  }

  /** What the likeliest lines call, since a change there must know its parameters. */
  #callees({ line, endLine, focus }: PackRange, { id, path, qualifiedName }: CodeSymbol): CodeSymbol[] {
    const { view, resolver } = this.#graph;
    const calls = resolver
      .edgesIn(path, qualifiedName)
      .edges.filter((it) => it.kind === "calls" && it.certainty === "resolved" && it.to !== id)
      .filter((it) => line <= it.line && it.line <= endLine);
    const nearest = new Set(sortedBy(calls, (it) => [Math.abs(it.line - focus)]).map(({ to }) => to));
    const callees = [...nearest].flatMap((to) => symbolById(view, to) ?? []);
    const isInRange = (it: CodeSymbol) => it.path === path && line <= it.line && it.line <= endLine;
    return callees.filter((it) => it.signature.includes("(") && !isInRange(it)).slice(0, MOST_SHOWN);
  }

  /** The tests to extend: where each file of them first uses the symbol, with the file that is named after it first. */
  #testsOf({ path }: CodeSymbol, uses: readonly Edge[]): string | false {
    const { view } = this.#graph;
    const [namesake] = this.#testsNamedAfter(path);
    const testing = uses.filter((it) => isTestPath(it.path) || symbolById(view, it.from)?.isTest);
    // A use outside any test is only the import.
    const best = sortedBy(testing, (it) => [it.path !== namesake, it.from === it.path]);
    const firsts = firstOfEach(best, (it) => it.path);
    const tests = firsts.map(({ path, line, from }) => {
      const name = symbolById(view, from)?.name;
      return `${placeOf({ path, line })}${name ? ` ${clip(oneLine(name), 60)}` : ""}`;
    });
    if (namesake && !firsts.some((it) => it.path === namesake)) tests.push(showPath(namesake));
    return tests.length > 0 && `  tests: ${firstFew(tests, MOST_SHOWN - 1)}`;
  }

  /** `cart.test.ts`, `test_cart.py` or `CartTest.java`: the nearest of them. */
  #testsNamedAfter(path: string): string[] {
    const { name } = posix.parse(path);
    const folders = foldersOf(path);
    const nearness = (test: string) =>
      foldersOf(test).filter((it) => folders.includes(it)).length - test.split("/").length / 100;
    const tests = this.#graph.view.withKey(subjectOf, name).map((file) => file.path);
    const [nearest] = tests.sort((a, b) => nearness(b) - nearness(a));
    const isSure = nearest && (tests.length === 1 || foldersOf(nearest).includes(folders.at(-1) ?? ""));
    return isSure ? [nearest] : [];
  }
}
