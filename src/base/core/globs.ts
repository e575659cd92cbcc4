import ignore from "ignore";
import { LRUCache } from "lru-cache";
import { isPattern } from "./paths.js";

/** The `ignore` package makes a regex of a pattern, which backtracks over a path once more for each of these. */
export const MOST_GLOBSTARS = 4;

/** Whether a line in the syntax of `.gitignore` could take very long to match. */
export const backtracks = (pattern: string): boolean =>
  !pattern.startsWith("#") && (pattern.match(/(?:^!?|\/)(?:\*\*\/)*\*\*(?=\/)/g)?.length ?? 0) > MOST_GLOBSTARS;

/** The folders before the first wildcard, with their last `/`. */
export const folderOfPattern = (pattern: string): string => pattern.replace(/[^/]*[*?].*$/s, "");

// Short-lived, since a matcher remembers every path that it was asked about.
const matchers = new LRUCache<string, ignore.Ignore>({
  max: 200,
  ttl: 60_000,
  // Brackets may be a class of letters or part of a folder's name.
  memoMethod: (pattern) =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add(
      backtracks(pattern) ? [] : [pattern, pattern.replace(/[[\]]/g, "\\$&")],
    ),
});

/** As a line of `.gitignore` does, in which a bare name stands for that name in any folder. */
export const matchesPattern = (pattern: string, path: string): boolean => matchers.memo(pattern).ignores(path);

/** Whether a path is this file, is in this folder, or matches this pattern as in `.gitignore`. */
export const covers = (place: string, path: string): boolean =>
  path === place ||
  path.startsWith(`${place}/`) ||
  (isPattern(place) && path !== "" && mayMatch(place, path) && matchesPattern(place, path));

/** A matcher is slow to make, and the plain folders that a pattern starts with rule out most paths. */
const mayMatch = (pattern: string, path: string): boolean =>
  path.startsWith(/^(?:[\w@.-]+\/(?=.))*/.exec(pattern)?.[0] ?? "");
