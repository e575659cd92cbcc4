import { groupBy } from "../../base/core/collections.js";
import { pathAcross } from "../../base/core/paths.js";
import { clip, firstFew, oneLine, showPath } from "../../base/core/text.js";
import type { BrokenSite } from "./broken.js";

export interface Problem {
  id: string;
  text: string;
  /** One for each file: `src/cart.ts:4,18`. */
  places: string[];
}

const MOST_LINES = 12;

export const placesOf = (sites: readonly Pick<BrokenSite, "repo" | "path" | "line">[]): string[] =>
  [...groupBy(sites, pathAcross)].map(([path, inFile]) => {
    const numbers = [...new Set(inFile.map(({ line }) => line))];
    const rest = numbers.length - MOST_LINES;
    return `${showPath(path)}:${numbers.slice(0, MOST_LINES).join(",")}${rest > 0 ? ` +${rest} more` : ""}`;
  });

export const harmText = ({ detail, doubt }: BrokenSite): string =>
  clip(oneLine(doubt ? `${detail}, but ${doubt}` : detail), 300);

/** One rename can break a hundred sites, so each problem is told once, with its places. */
export function problemsOf(sites: readonly BrokenSite[]): Problem[] {
  return [...groupBy(sites, ({ id }) => id)].flatMap(([id, ofSymbol]) =>
    [...groupBy(ofSymbol, harmText)].map(([text, same]) => ({ id, text, places: placesOf(same) })),
  );
}

export const problemLine = ({ id, text, places }: Problem, mostPlaces: number): string =>
  `${showPath(id)}: ${text}\n    at ${firstFew(places, mostPlaces)}`;
