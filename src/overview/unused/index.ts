import { compareText } from "../../core/collections.js";
import type { CodeSymbol } from "../../graph/symbols.js";
import { type BriefSymbol, briefly, perProject } from "../project.js";
import { Declarations } from "./declaration.js";
import { Exposure } from "./exposure.js";
import { Mentions, wordsIn } from "./mentions.js";

export interface Unused {
  symbols: BriefSymbol[];
  /** How many more are named nowhere, but are left alone as public API, or as open to reflection or a framework. */
  spared: { api: number; dynamic: number };
}

const wordOf = ({ name }: CodeSymbol): string => wordsIn(name)[0] ?? "";

/**
 * The symbols that can be deleted, longest first. It goes by text, which is stricter than the graph: an edge of any
 * certainty, an unresolved call and an overridden method all spell the name somewhere, and so does a string.
 */
export const unusedIn = perProject((project): Unused => {
  const { view } = project;
  const candidates = project.sourceIn().flatMap((file) => {
    const facts = view.facts(file);
    if (facts.errorLines.length > 0 || /\.(?:d\.[cm]?ts|pyi|h|hpp)$/.test(file.path)) return [];
    const declarations = new Declarations(facts, view.text(file));
    return project.symbolsIn(file).map((symbol, index) => ({ file, symbol, index, declarations }));
  });
  const mentions = new Mentions(
    view,
    candidates.map(({ symbol }) => wordOf(symbol)),
  );
  const exposure = new Exposure(project);

  const unused: CodeSymbol[] = [];
  const spared = { api: 0, dynamic: 0 };
  for (const { file, symbol, index, declarations } of candidates) {
    const word = wordOf(symbol);
    const own = wordsIn(declarations.textOf(symbol)).filter((it) => it === word).length;
    if (own === 0 || mentions.count(word) > own || !declarations.needsName(symbol, index)) continue;
    if (exposure.isApi(file, symbol)) spared.api++;
    else if (mentions.mayBeBuilt(word) || exposure.isDynamic(file, symbol)) spared.dynamic++;
    else if (!unused.some(({ id }) => symbol.id.startsWith(`${id}.`))) unused.push(symbol);
  }
  unused.sort((a, b) => b.endLine - b.line - (a.endLine - a.line) || compareText(a.id, b.id));
  return { symbols: unused.map(briefly), spared };
});
