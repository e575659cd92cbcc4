import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { folderOfPattern } from "../../../base/core/globs.js";
import { isPattern } from "../../../base/core/paths.js";
import { filesRemoved, ignoredByGit } from "../../../base/git/removals.js";
import { movedTo } from "../../entries/ties/moves.js";
import { isWithin } from "../formats.js";
import type { Guide } from "../guide.js";
import type { Source } from "../guides.js";
import { Places, readingsOf } from "../meant.js";
import { type Matcher, matcherOf } from "../patterns.js";
import { isLikePath, pathsSpelledIn } from "../spellings.js";
import type { Findings, Gone, Spelled } from "./gone.js";

/** One with `matches` is a pattern, which has to match some file. */
type Claim = Spelled & { matches?: Matcher };

/** Enough of a folder's files to tell where most of them went. */
const SAMPLED = 30;

/** A pattern for a kind of file, such as `*.js`, is also for those to come. */
const isPlaced = (pattern: string): boolean => /^[^*!]*\w[^*]*(?:\/|$)|^\/\w/.test(pattern);

/** A file's bare name is then one of many that could be, even if some file once had it. */
const SAMPLE = /\b(?:e\.g|like|such as|examples?|naming|named)\b/i;

function claimsOf(guide: Guide): Claim[] {
  const { folder, globs, ownerships, paragraphs } = guide;
  const ofPattern = (text: string, line: number, matches: Matcher): Claim[] =>
    isPlaced(text)
      ? [{ guide, paragraph: { text, line, kind: "code", heading: "" }, text, at: 0, setting: "code", matches }]
      : [];
  if (ownerships) return ownerships.flatMap(({ pattern, line, matches }) => ofPattern(pattern, line, matches));
  const anywhere = (text: string): Matcher => {
    const matches = matcherOf(text);
    return (path) =>
      matches(path) || (folder !== "" && isWithin(folder, path) && matches(path.slice(folder.length + 1)));
  };
  return [
    ...globs.flatMap(({ text, line }) => ofPattern(text, line, anywhere(text))),
    ...paragraphs.flatMap((paragraph) =>
      pathsSpelledIn(paragraph).flatMap((it): Claim | [] => {
        // A string in a code block is an example's input.
        const isInput = paragraph.kind === "code" && /["'`]/.test(paragraph.text[it.at - 1] ?? "");
        if (isInput || /[<>$%~]|\.{3}/.test(it.text) || (it.setting !== "link" && !isLikePath(it.text))) return [];
        if (!/[*{]/.test(it.text)) return { ...it, guide, paragraph };
        const matches = matcherOf(`**/${it.text.replace(/^[.@]*\//, "")}`);
        return it.text.includes("/") && isPlaced(it.text) ? { ...it, guide, paragraph, matches } : [];
      }),
    ),
  ];
}

/** The paths and patterns in some guides that once led to a file, and now lead to none. */
export async function gonePaths({ memory, skipped }: Source, guides: readonly Guide[]): Promise<Findings> {
  const { repository, files, head } = memory;
  const removed = new Set(files.removed());
  const paths = files.paths().filter((it) => !removed.has(it));
  const places = new Places(paths);
  // What is skipped and has paths below it is a link or a submodule.
  const isUnseen = (path: string) =>
    files.isIgnored(path) || existsSync(join(repository.root, path)) || skipped.some((it) => isWithin(it.path, path));
  const isThere = (it: Claim) =>
    it.matches
      ? paths.some(it.matches)
      : places.exactly(it.guide, it) ||
        (it.setting !== "link" && places.endingIn(it.guide, it).length > 0) ||
        readingsOf(it.guide, it).some(isUnseen);
  const missing = guides.flatMap(claimsOf).filter((it) => !isThere(it));
  if (missing.length === 0 || head === null) return { gone: [], isPartial: false };

  const [{ found, isPartial }, reverts] = await Promise.all([filesRemoved(repository, head), memory.reverts()]);
  const ends = [...[...removed].map((path) => ({ path, commit: null })), ...found].filter(
    ({ path }) => !files.isIgnored(path) && !files.has(path),
  );
  const former = new Places(ends.map(({ path }) => path));
  const gone = missing.flatMap((spelled): (Gone & { path: string }) | [] => {
    const { guide, text, setting, matches } = spelled;
    const exact = matches ? undefined : former.exactly(guide, spelled);
    const isSample = !text.includes("/") && SAMPLE.test(spelled.paragraph.text);
    const olds = exact ? [exact] : matches || isSample ? [] : former.endingIn(guide, spelled);
    const end = ends.find(({ path }) => (matches ? matches(path) : olds.some((it) => isWithin(it, path))));
    const [own = text] = readingsOf(guide, spelled);
    if (!end) {
      // A link to a document is no placeholder, unless it leads out of the repository or into a built site.
      const isBroken = setting === "link" && /\.mdc?$/.test(text) && /^(?:\.\.?\/|[^/]+$)/.test(text);
      const isInside = !posix.join(posix.dirname(guide.path), text).startsWith("../");
      return isBroken && isInside
        ? { spelled, kind: "path", path: own, commit: undefined, movedTo: undefined, isDistinct: true }
        : [];
    }
    const old = olds.find((it) => isWithin(it, end.path)) ?? (isPattern(own) && !folderOfPattern(own) ? end.path : own);
    const isDistinct = matches
      ? !!guide.ownerships || text.includes("/")
      : !!exact && (setting === "link" || /[^.]\/./.test(text));
    const place = movedTo(old, reverts, files) ?? (matches && movedTo(end.path, reverts, files));
    // One file that was saved from a deleted folder is no move of that folder.
    const inside = ends
      .filter(({ path, commit }) => commit === end.commit && path.startsWith(`${old}/`))
      .slice(0, SAMPLED);
    const moved = place ? inside.filter(({ path }) => isWithin(place, movedTo(path, reverts, files) ?? "")) : [];
    const now = moved.length * 2 >= inside.length ? place : undefined;
    return { spelled, kind: "path", path: matches ? end.path : old, commit: end.commit, movedTo: now, isDistinct };
  });
  // Build output may once have been committed.
  const built = await ignoredByGit(
    repository,
    gone.flatMap(({ path }) => (isUnseen(path) ? [] : [path, `${path}/`])),
  );
  return { gone: gone.filter(({ path }) => !isUnseen(path) && !built.has(path) && !built.has(`${path}/`)), isPartial };
}
