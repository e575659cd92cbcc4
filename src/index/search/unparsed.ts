import { memoized, sortedBy } from "../../base/core/collections.js";
import { decode, escapeRegex } from "../../base/core/text.js";
import { providedName, type View, type ViewFile } from "../../base/core/view.js";
import type { Repository } from "../../base/git/repository.js";
import { readInWorktree, statInWorktree } from "../../base/git/worktree-file.js";
import { termsOf } from "../../base/words/terms.js";
import { languageById } from "../lang/index.js";
import { UNRUN } from "../lang/notebook/magics.js";
import type { Coverage } from "../sync/coverage.js";
import { fileLanguage, isSource, NOT_UTF8, NOTEBOOK, PARTLY_PARSED, SCRIPT } from "../sync/file-language.js";
import type { TermIndex } from "./area.js";
import { isCodeByName, isTemplate } from "./unparsed-languages.js";

export interface Spot {
  path: string;
  line: number;
}

/** A view, with the ways to the text that it has no edges for. */
export interface Ground extends Pick<Coverage, "skipped" | "partial"> {
  view: View;
  terms: TermIndex;
  location: { repository: Repository };
  /** In a view of what is staged, the files that are to be read from here and not from the disk. */
  stagedBytes?: ReadonlyMap<string, Uint8Array> | undefined;
}

/** The skips that may hide a use of a symbol, as a generated parser does when it calls a helper. */
const MAY_HOLD_NAMES = /^(?:generated(?! \(lock)|too large|minified|UTF-16)/;
export const MOST_BYTES = 32 * 1024 * 1024;

/** Whether a file that the index left out is code, with a grammar or without. */
export const isCodePath = (path: string): boolean => isSource(fileLanguage(path)) || isCodeByName(path);

/** Whether all of a file is code that no grammar has read, such as a script for `perl`. */
export const isUnparsed = (view: View, file: ViewFile): boolean =>
  // Of MDX, only the Markdown is parsed.
  (!languageById(file.language) || file.language === "markdown") &&
  (isCodeByName(file.path) || (fileLanguage(file.path) === SCRIPT && view.text(file).startsWith("#!")));

const partlyParsed = memoized(
  (view: View) => new Set(view.posting(providedName(PARTLY_PARSED)).map(({ factsId }) => factsId)),
);

/** The code in a file that is not parsed, with its lines kept. */
export function unparsedText(view: View, file: ViewFile): string {
  if (isUnparsed(view, file)) return view.text(file);
  if (!isSource(file.language)) return "";
  // Postings tell that of nearly every file, without reading it.
  if (fileLanguage(file.path) !== NOTEBOOK && !partlyParsed(view).has(file.factsId)) return "";
  const text = view.text(file);
  const lines = new Set(view.facts(file).unparsedLines);
  const hasMagic = fileLanguage(file.path) === NOTEBOOK && text.includes(UNRUN);
  const kept = (line: string, at: number) => (lines.has(at + 1) || (hasMagic && line.includes(UNRUN)) ? line : "");
  return lines.size > 0 || hasMagic ? text.split("\n").map(kept).join("\n") : "";
}

/** A page is code only with an import, a script or a template's tags in it. */
const isPlainPage = (view: View, file: ViewFile): boolean =>
  /\.(?:x?html?|mdx)$/i.test(file.path) &&
  !/^import |\{[{%]|<%|\s(?:th:|\*ng|\(\w+\)=)|<script(?![^>]{0,300}\ssrc=)/m.test(view.text(file));

/** The paths with code that is not parsed, programs before templates. */
export function unparsedFiles(view: View): string[] {
  const whole = [...view.files.values()].filter((file) => isUnparsed(view, file) && !isPlainPage(view, file));
  const paths = [...whole, ...view.providing(PARTLY_PARSED)].map(({ path }) => path);
  return sortedBy(paths, (path) => [Number(isTemplate(path)), path]);
}

export const notUtf8 = (view: View): string[] => view.providing(NOT_UTF8).map(({ path }) => path);

/** A source map is left out, as it repeats the source. */
export const mayHoldNames = ({ path, reason }: Coverage["skipped"][number]): boolean =>
  MAY_HOLD_NAMES.test(reason) && !path.endsWith(".map");

/** Only to be searched, since nothing in it is masked. */
export function textOnDisk(repository: Repository, path: string, staged?: Uint8Array): string | undefined {
  const stats = statInWorktree(repository, path);
  const bytes = staged ?? (stats?.isFile() && stats.size <= MOST_BYTES ? readInWorktree(repository, path) : undefined);
  // Without its NULs, UTF-16 spells most names as UTF-8 does.
  return bytes && decode(bytes).replaceAll("\0", "");
}

/** An everyday word, such as `total`, counts only where it stands as code does. */
function usePattern(name: string, where: "as code" | "anywhere"): RegExp {
  const word = String.raw`(?<![\p{L}\d_$-])${escapeRegex(name)}(?![\p{L}\d_$-])`;
  const isEveryday = where === "as code" && termsOf(name).length < 2;
  return new RegExp(
    isEveryday ? String.raw`(?:[\w)]\.|::|\bimport\b.*|[{#$]\{\s*|^\s*[%\w.#-]*= |\|> )${word}|${word}\(` : word,
    "u",
  );
}

/**
 * The lines that spell each of some names in code that is not parsed: another language, a file that the index left out,
 * or the place of a syntax error. Whoever says that a name has no users must name these.
 */
export function unparsedSpots(
  ground: Ground,
  names: readonly string[],
  where: "as code" | "anywhere" = "as code",
): Map<string, Spot[]> {
  const { view, terms, skipped, partial, location } = ground;
  const patterns = new Map(names.map((name) => [name, usePattern(name, where)]));
  const spots = new Map(names.map((name): [string, Spot[]] => [name, []]));
  const search = (name: string, path: string, text: string, within?: readonly number[]) => {
    for (const [at, line] of text.includes(name) ? text.split("\n").entries() : [])
      if ((!within || within.includes(at + 1)) && patterns.get(name)?.test(line))
        spots.get(name)?.push({ path, line: at + 1 });
  };

  const errorLines = new Map(partial.map(({ path, lines }) => [path, lines]));
  for (const name of spots.keys()) {
    const wanted = termsOf(name);
    for (const file of wanted.length > 0 ? view.withFacts(terms.withTerms("text", wanted)) : []) {
      const lost = isSource(file.language) ? errorLines.get(file.path) : undefined;
      search(name, file.path, lost ? view.text(file) : unparsedText(view, file), lost);
    }
  }
  // A minified file is a build of other source, and spells every short name.
  const unread = skipped.filter((it) => mayHoldNames(it) && it.reason !== "minified");
  for (const { path } of names.length > 0 ? unread : []) {
    const text = isCodePath(path) ? textOnDisk(location.repository, path, ground.stagedBytes?.get(path)) : "";
    for (const name of spots.keys()) search(name, path, text ?? "");
  }
  return spots;
}
