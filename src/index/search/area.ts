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

/** Reading one file costs about as much as looking up a term that this many have, with all the terms that it starts. */
const BLOBS_PER_READ = 200;
/** Among fewer files no term costs more than a few milliseconds, and counting would cost more than it saves. */
const MANY_FILES = 4000;
const COMMON = 1000;

/**
 * The files in scope that have all of these terms. With no terms, every file in scope. A few more may be among them,
 * depending on other branches, so the caller has to check each.
 */
export function candidates(area: SearchArea, column: "definitions" | "text", wanted: string[]) {
  const { view, includes } = area;
  const files = wanted.length > 0 ? view.withFacts(factsWith(area, column, wanted)) : [...view.files.values()];
  return files.filter(({ path }) => includes(path));
}

/** A common term is not looked up if the rare ones leave so few files that reading them costs less. */
function factsWith({ view, terms }: SearchArea, column: "definitions" | "text", wanted: string[]): number[] {
  const reaches = (term: string, count: number) => terms.countWith(column, term, count) === count;
  const common = view.files.size < MANY_FILES || wanted.length < 2 ? [] : wanted.filter((it) => reaches(it, COMMON));
  const rare = wanted.filter((term) => !common.includes(term));
  if (common.length === 0 || rare.length === 0) return terms.withTerms(column, wanted);
  const ids = terms.withTerms(column, rare);
  const telling = common.filter((term) => !reaches(term, ids.length * BLOBS_PER_READ));
  return telling.length > 0 ? terms.withTerms(column, [...rare, ...telling]) : ids;
}

/** Source first, then its tests, then other text; each in path order. */
export function inReadingOrder(files: readonly ViewFile[]): ViewFile[] {
  const rank = ({ path, language }: ViewFile) => (isSource(language) ? 0 : 2) + (isTestPath(path) ? 1 : 0);
  return files
    .map((file) => ({ file, rank: rank(file) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ file }) => file);
}
