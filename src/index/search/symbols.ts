import { symbolId } from "../../base/core/edge.js";
import type { Definition } from "../../base/core/facts.js";
import { isTestPath } from "../../base/core/paths.js";
import type { ViewFile } from "../../base/core/view.js";
import { distinctTerms, hasTerm, joinTerms, termsOf } from "../../base/words/terms.js";
import { candidates, type Hit, type SearchArea } from "./area.js";

export interface ScoredHit extends Hit {
  id: string;
  score: number;
}

/** The symbols whose name has every part of the query, best first. The name of an owner may supply some parts. */
export function searchSymbols(scope: SearchArea, query: string): ScoredHit[] {
  const wanted = termsOf(query);
  if (wanted.length === 0) return [];
  const hits: ScoredHit[] = [];
  for (const file of candidates(scope, "definitions", wanted)) {
    const inTest = isTestPath(file.path);
    const definitions = scope.view.definitions(file);
    let isCandidate: boolean | undefined;
    for (const definition of definitions) {
      // A title is found as text.
      const fit = definition.kind === "test" ? 0 : nameFit(definition, query, wanted);
      if (fit === 0) continue;
      isCandidate ??= haveTerms([definition], wanted) || haveTerms(definitions, wanted);
      if (!isCandidate) break;
      const { kind, exported, parent } = definition;
      const parts = {
        fit,
        exported: exported ? 4 : 0,
        topLevel: parent === undefined ? 3 : 0,
        data: kind === "variable" || kind === "property" ? -3 : 0,
        notCode: kind === "section" || kind === "key" ? -45 : 0,
        test: inTest ? -15 : 0,
      };
      hits.push({ ...symbolHit(file, definition), score: Object.values(parts).reduce((sum, part) => sum + part) });
    }
  }
  // Candidates come in path order and the sort is stable, which settles ties.
  return hits.sort((a, b) => b.score - a.score);
}

/** As the index would say of them. A name can fit without that, as `getid` does "get id". */
function haveTerms(definitions: readonly Definition[], wanted: readonly string[]): boolean {
  const terms = distinctTerms(definitions.map((it) => (it.kind === "test" ? "" : it.qualifiedName)).join(" "));
  return wanted.every((term) => hasTerm(terms, term));
}

export function symbolHit({ path }: ViewFile, { qualifiedName, kind, line, endLine, signature }: Definition) {
  return { path, line, endLine, id: symbolId(path, qualifiedName), kind, text: signature };
}

/** From 100 for the very name down to 0 for no match. */
function nameFit({ name, qualifiedName }: Definition, query: string, wanted: string[]): number {
  if (name === query || qualifiedName === query) return 100;
  // Most definitions of a candidate file do not match, and this rules them out without splitting their names.
  const folded = qualifiedName.normalize("NFC").toLowerCase().replaceAll("_", "");
  if (!wanted.every((term) => folded.includes(term))) return 0;

  const own = termsOf(name);
  if (joinTerms(own) === joinTerms(wanted)) return 80;
  const inName = wanted.filter((term) => hasTerm([...own, joinTerms(own)], term));
  const owners = termsOf(qualifiedName.slice(0, -name.length));
  if (inName.length === 0 || !wanted.every((term) => inName.includes(term) || hasTerm(owners, term))) return 0;

  const whole = own.filter((term) => wanted.includes(term)).length;
  return 20 + (15 * inName.length) / wanted.length + (30 * whole) / own.length;
}
