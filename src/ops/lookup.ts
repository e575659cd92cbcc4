import type { ViewFile } from "../core/view.js";
import { type CodeSymbol, splitId, symbolAt, symbolsNamed } from "../graph/symbols.js";
import { misspelt } from "../search/near.js";
import type { Hit } from "../search/scope.js";
import { search } from "../search/search.js";
import type { Call } from "./define.js";
import { requireWorktreePath, worktreePath } from "./path-input.js";

export type Lookup =
  | { file: ViewFile }
  | { symbols: CodeSymbol[] }
  /** Several files end in what was given. */
  | { files: string[] }
  | { skipped: string };

/** What a user means by a name, an id, a path or `path:line`. */
export function lookUp(call: Call, name: string): Lookup {
  const { view } = call;
  const fileAt = (given: string) => view.files.get(given) ?? view.files.get(worktreePath(call, given) ?? "");

  const file = fileAt(name);
  // A script called `build` must not hide the function of that name.
  if (file && /[./]/.test(name)) return { file };

  const [, before = "", line] = /^(.+):(\d+)(?:-\d+)?$/s.exec(name) ?? [];
  const withLine = line && fileAt(before);
  if (withLine) {
    const symbol = symbolAt(view, withLine, Number(line));
    return symbol ? { symbols: [symbol] } : { file: withLine };
  }

  const id = splitId(name, fileAt);
  if (id) {
    const symbols = symbolsNamed(view, id.qualifiedName, [id.file]);
    const exact = symbols.filter(({ qualifiedName }) => qualifiedName === id.qualifiedName);
    return { symbols: exact.length > 0 ? exact : symbols };
  }

  const symbols = symbolsNamed(view, name);
  if (symbols.length > 0) return { symbols };
  if (file) return { file };

  const path = requireWorktreePath(call, name);
  const skipped = call.skipped.find((entry) => path === entry.path || path.startsWith(`${entry.path}/`));
  if (skipped) return { skipped: skipped.reason };
  const files = [...view.files.keys()].filter((it) => it.endsWith(`/${path}`) || it.startsWith(`${path}/`));
  const only = files.length === 1 ? view.files.get(files[0] ?? "") : undefined;
  if (only?.path.endsWith(`/${path}`)) return { file: only };
  return files.length > 0 ? { files } : { symbols: [] };
}

const NEAR_MATCHES = 5;

/** For a name that nothing has: the symbols that have its parts, and those that it may be a misspelling of. */
export function nearMatches({ view, terms }: Call, name: string): Hit[] {
  const scope = { view, terms, includes: () => true };
  const words = name.slice(name.lastIndexOf("#") + 1);
  const last = words.slice(words.lastIndexOf(".") + 1);
  const hits = [...search(scope, words, "symbol", NEAR_MATCHES).results, ...misspelt(scope, last)];
  return [...new Map(hits.map((hit) => [hit.id, hit])).values()].slice(0, NEAR_MATCHES);
}
