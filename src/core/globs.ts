/** The `ignore` package makes a regex of a pattern, which backtracks over a path once more for each of these. */
export const MOST_GLOBSTARS = 4;

/** Whether a line in the syntax of `.gitignore` could take very long to match. */
export const backtracks = (pattern: string): boolean =>
  !pattern.startsWith("#") && (pattern.match(/(?:^!?|\/)(?:\*\*\/)*\*\*(?=\/)/g)?.length ?? 0) > MOST_GLOBSTARS;
