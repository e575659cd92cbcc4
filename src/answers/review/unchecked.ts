import { firstOfEach, groupBy } from "../../base/core/collections.js";
import { endingIn } from "../../base/core/naming.js";
import { sitesOf } from "../../base/core/sites.js";
import { firstFew, showPath } from "../../base/core/text.js";
import { type CodeSymbol, ownerOf } from "../../index/graph/symbols.js";
import { languageById, languageOf } from "../../index/lang/index.js";
import { UNKNOWN } from "../../index/resolve/value.js";
import {
  type Ground,
  isCodePath,
  isUnparsed,
  type Spot,
  unparsedSpots,
  unparsedText,
} from "../../index/search/unparsed.js";
import { isTemplate } from "../../index/search/unparsed-languages.js";
import type { BrokenSite } from "./broken.js";
import type { Change } from "./change/change.js";
import { placesOf } from "./problems.js";
import { standInSpots } from "./stand-ins.js";

/** A line that spells the name of a symbol whose contract broke, and that could not be judged. */
export interface Unchecked extends Spot {
  /** The symbol, by its old id. */
  id: string;
  why: "unresolved" | "unparsed";
}

/** Each name costs a search. A change that breaks more contracts is told that the rest were not searched for. */
export const MOST_NAMES = 100;

export function brokenContractsOf({ symbols }: Change): CodeSymbol[] {
  const gone = new Set(symbols.flatMap(({ old, now }) => (old && old.id !== now?.id ? old.id : [])));
  // A member that goes with its type is asked for by nothing that does not break at the type first.
  const broken = symbols.flatMap(({ old, now, change }) => {
    const goesWithOwner = old && gone.has(ownerOf(old) ?? "") && (now ?? old).name === old.name;
    return old && change === "breaking" && !old.isLocal && !old.isTest && !goesWithOwner ? old : [];
  });
  return firstOfEach(broken, ({ name }) => name);
}

/** `judged` has the places that are already reported. */
export function uncheckedIn(change: Change, ground: Ground, judged: readonly BrokenSite[]): Unchecked[] {
  const symbols = brokenContractsOf(change).slice(0, MOST_NAMES);
  // What a schema keeps to itself, as Terraform does, no other code can spell.
  const isPrivate = ({ path, exported }: CodeSymbol) => !exported && languageById(languageOf(path) ?? "")?.isSchema;
  const names = symbols.flatMap((symbol) => (isPrivate(symbol) ? [] : symbol.name));
  const unparsed = unparsedSpots({ ...ground, view: change.after.view }, names);
  const keyOf = ({ path, line }: Spot) => `${line} ${path}`;
  const known = new Set(judged.map(keyOf));
  const ofSymbols = symbols.flatMap((symbol) => {
    const as = (why: Unchecked["why"], spots: readonly Spot[] = []) =>
      spots.map((it) => ({ ...it, id: symbol.id, why }));
    const all = [...as("unparsed", unparsed.get(symbol.name)), ...as("unresolved", unresolvedSpots(change, symbol))];
    return firstOfEach(all, keyOf).filter((it) => !known.has(keyOf(it)));
  });
  for (const spot of ofSymbols) known.add(keyOf(spot));
  const ofStandIns = standInSpots(change, ground, judged).filter((it) => !known.has(keyOf(it)));
  return [...ofSymbols, ...ofStandIns.map((it) => ({ ...it, why: "unresolved" as const }))];
}

/** The files in which code changed that Synap does not parse. A deleted template leaves no user behind. */
export function unparsedFilesOf({ before, after, files, unread }: Change): string[] {
  const edited = files.filter(({ old, now }) => {
    if (old && !now) return isUnparsed(before.view, old) && !isTemplate(old.path);
    const text = now ? unparsedText(after.view, now).trim() : "";
    return text !== "" && text !== (old && unparsedText(before.view, old).trim());
  });
  const skipped = [...unread].filter(isCodePath);
  return [...edited.map(({ path }) => path), ...skipped];
}

/** The uses of a member's name on something of unknown type. */
function unresolvedSpots({ before, after }: Change, symbol: CodeSymbol): Spot[] {
  const rulesOf = (language = "") => languageById(language)?.modules;
  const rules = rulesOf(before.view.files.get(symbol.path)?.language);
  // What is no member is reached only through its module, which a file must then import.
  const mayReach = (path: string) => ownerOf(symbol) !== undefined || after.graph.importsOf(path).includes(symbol.path);
  return after.view.posting(symbol.name).flatMap((file) => {
    if (rulesOf(file.language) !== rules) return [];
    const facts = after.view.facts(file);
    const open = endingIn(facts, symbol.name).filter((ref) => {
      const named = after.probe.named(file, ref);
      return named.includes(UNKNOWN) && !named.some(({ kind }) => kind === "target");
    });
    const sites = open.length > 0 && mayReach(file.path) ? open.flatMap((ref) => sitesOf(facts, ref)) : [];
    return sites.map(({ line }) => ({ path: file.path, line })).sort((a, b) => a.line - b.line);
  });
}

export const UNCHECKED_BECAUSE = {
  unresolved: "its name is used on something of unknown type",
  unparsed: "its name is used in code that Synap does not parse",
};

/** One for each symbol and reason. */
export const uncheckedTexts = (unchecked: readonly Unchecked[], mostPlaces: number): string[] =>
  [...groupBy(unchecked, ({ id, why }) => `${showPath(id)}: ${UNCHECKED_BECAUSE[why]}`)].map(
    ([text, spots]) => `${text}\n    at ${firstFew(placesOf(spots), mostPlaces)}`,
  );
