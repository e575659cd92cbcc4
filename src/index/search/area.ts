import { sortedBy } from "../../base/core/collections.js";
import type { SymbolKind } from "../../base/core/facts.js";
import { isTestPath } from "../../base/core/paths.js";
import type { View, ViewFile } from "../../base/core/view.js";
import { isSource } from "../sync/file-language.js";

export interface Hit {
  path: string;
  line: number;
  /** The signature of a symbol, or the line of a text match. */
  text: string;
  /** Only for a symbol. */
  id?: string;
  kind?: SymbolKind;
  endLine?: number;
  /** For a key that many data files have, the others. */
  alsoIn?: string[];
}

/** What is searched: the files of a view that pass a filter. */
export interface SearchArea {
  view: View;
  terms: TermIndex;
  includes(path: string): boolean;
}

export interface TermIndex {
  withTerms(column: "definitions" | "text", terms: readonly string[]): number[];
  countWith(column: "definitions" | "text", term: string, most: number): number;
}

/** Terms that more blobs have than this are not told apart. */
const COMMON = 1000;
/** Reading one file costs about as much as looking up a term that this many have, with all the terms that it starts. */
const BLOBS_PER_READ = 200;

/** It goes by all branches, so it may only decide how a search is made, and never what that finds. */
export function rarestFirst({ terms }: SearchArea, column: "definitions" | "text", wanted: readonly string[]) {
  const distinct = [...new Set(wanted)];
  if (distinct.length < 2) return distinct;
  return sortedBy(distinct, (term) => [terms.countWith(column, term, COMMON), -term.length]);
}

/**
 * The files in scope that have all of these terms, which are best given rarest first. With no terms, every file in scope.
 * A few more may be among them, depending on other branches, so the caller has to check each.
 */
export function candidates({ view, terms, includes }: SearchArea, column: "definitions" | "text", wanted: string[]) {
  let ids: number[] | undefined;
  for (const term of wanted) {
    const tooMany = ids && ids.length * BLOBS_PER_READ;
    if (tooMany !== undefined && terms.countWith(column, term, tooMany) === tooMany) continue;
    const [earlier, having] = [ids && new Set(ids), terms.withTerms(column, [term])];
    ids = earlier ? having.filter((id) => earlier.has(id)) : having;
  }
  return (ids ? view.withFacts(ids) : [...view.files.values()]).filter(({ path }) => includes(path));
}

/** Source first, then its tests, then other text; each in path order. */
export function inReadingOrder(files: readonly ViewFile[]): ViewFile[] {
  const rank = ({ path, language }: ViewFile) => (isSource(language) ? 0 : 2) + (isTestPath(path) ? 1 : 0);
  return files
    .map((file) => ({ file, rank: rank(file) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ file }) => file);
}
