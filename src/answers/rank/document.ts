import { remember } from "../../base/core/collections.js";
import type { WordCounts } from "../../base/core/facts.js";
import { isAside, isTestPath } from "../../base/core/paths.js";
import type { ViewFile } from "../../base/core/view.js";
import { stemsOf } from "../../base/words/stems.js";
import { isSource } from "../../index/sync/file-language.js";

/** The product's source; examples and tooling; tests; documents and data. */
export type Role = "source" | "aside" | "test" | "text";

/** What a file's path and language say of it. */
export interface Place {
  file: ViewFile;
  role: Role;
  /** Its folders and its name, and their stems. */
  parts: string[];
  stems: string[];
}

/** A file as ranking sees it. */
export interface Document extends Place {
  /** Its position in the corpus, and in each array of scores. It tells what a process has seen, so it settles no tie. */
  at: number;
  counts: WordCounts;
  /** In stems, by passage. */
  lengths: Uint32Array;
  /** Whether it counts towards how rare a word is. Tests and documents would make the product's own words look common. */
  isCounted: boolean;
}

export function placesOf(files: Iterable<ViewFile>): Place[] {
  const stemsByPart = new Map<string, string[]>();
  return Array.from(files, (file) => {
    const { path, language } = file;
    const parts = partsOf(path);
    const role = isTestPath(path) ? "test" : !isSource(language) ? "text" : isAside(".", path) ? "aside" : "source";
    const stems = parts.flatMap((part) => remember(stemsByPart, part, () => stemsOf(part)));
    return { file, role, parts, stems };
  });
}

/** Its folders and its name, without the extension. An index file goes by its folder. */
function partsOf(path: string): string[] {
  const parts = path.replace(/(?<=[^/])\.\w+$/, "").split("/");
  return parts.length > 1 && /^(?:index|__init__|mod|lib|main)$/.test(parts.at(-1) ?? "") ? parts.slice(0, -1) : parts;
}
