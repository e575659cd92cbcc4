import { posix } from "node:path";
import { firstOfEach, groupBy, sortedBy } from "../../base/core/collections.js";
import { folderOfPattern } from "../../base/core/globs.js";
import { isPattern } from "../../base/core/paths.js";
import { oneLine } from "../../base/core/text.js";
import { isCode } from "../../index/graph/symbols.js";
import type { Recalled } from "../entries/recall/recalled.js";
import type { Code } from "../entries/recall/why.js";
import { formerPaths } from "../entries/ties/moves.js";
import { isWithin } from "./formats.js";
import { type Guide, saidOnce } from "./guide.js";
import { guidesIn, type Source } from "./guides.js";
import { Places, readingsOf, symbolMeant } from "./meant.js";
import { ownershipsOf } from "./owners.js";
import type { Paragraph } from "./paragraphs.js";
import { matcherOf } from "./patterns.js";
import { pointerTo, quotationOf } from "./quotation.js";
import { namesSpelledIn, pathsSpelledIn, type Spelling } from "./spellings.js";

/** How near what a paragraph names is to the code. Each folder further up adds one to the last. */
const DISTANCE = { itself: 0, part: 1, owner: 2, folder: 3 };
/** Nearly all code is in such a folder, so what is said of it is not about any one file. */
const BROAD = /^(?:src|source|lib|app|apps|packages|pkg|internal|crates)$/;
const MOST_OF_FOLDERS = 2;
const MOST_OWNERSHIPS = 3;
/** Enough of a folder's files to tell who owns most of it. */
const MOST_FILES = 500;

interface Mention {
  guide: Guide;
  paragraph: Paragraph;
  spelled: string;
  distance: number;
}

/** What guides say of some code: the paragraphs that name it, the nearest first, and then who governs and owns it. */
export async function guidesAbout(
  source: Source,
  code: Code,
  among: readonly Guide[] = guidesIn(source),
): Promise<{ named: Recalled[]; governing: Recalled[] }> {
  const guides = among.filter(({ path }) => path !== code.path);
  if (guides.length === 0) return { named: [], governing: [] };
  const { view, skipped, memory } = source;
  const paths = [...view.files.keys(), ...skipped.map(({ path }) => path)];
  const former = formerPaths(memory, await memory.reverts());
  const mentionIn = mentionFinder(source, code, paths, former);
  const all = guides.flatMap((guide) =>
    guide.format === "owners" ? [] : guide.paragraphs.flatMap((it) => mentionIn(guide, it) ?? []),
  );
  const ordered = sortedBy(all, ({ guide, paragraph, distance }) => [
    guide.status !== undefined && guide.status.force !== "held",
    paragraph.kind !== "prose",
    distance,
  ]);
  const distinct = firstOfEach(ordered, ({ paragraph }) => oneLine(paragraph.text));
  const ofFolders = distinct.filter(({ distance }) => distance >= DISTANCE.folder);
  const mentions = distinct.filter((it) => ofFolders.indexOf(it) < MOST_OF_FOLDERS);

  const files = paths.filter((it) => isWithin(code.path, it));
  const holding = guides.filter((it) => isWithin(it.folder, code.path) && files.some(it.governs));
  return {
    named: mentions.map(({ guide, paragraph, spelled }) => quotationOf(guide, paragraph, spelled)),
    governing: [...saidOnce(holding).map(pointerTo), ...guides.flatMap((it) => ownersAmong(it, files))],
  };
}

function mentionFinder({ view }: Source, code: Code, paths: readonly string[], former: ReadonlyMap<string, string>) {
  const { path, symbol } = code;
  // A path that is asked about need not exist any more.
  const [places, earlier] = [new Places([...paths, path]), new Places(former.keys())];
  const file = view.files.get(path);
  const names = new Set(file ? view.definitions(file).flatMap((it) => (isCode(it) ? it.name : [])) : []);
  const pathMeant = (guide: Guide, spelling: Spelling) =>
    places.exactly(guide, spelling) ??
    former.get(earlier.exactly(guide, spelling) ?? "") ??
    places.meant(guide, spelling);

  function distanceOfPath(guide: Guide, spelling: Spelling, meant: string | undefined): number | undefined {
    const pattern = isPattern(spelling.text) && readingsOf(guide, spelling).find((it) => matcherOf(`/${it}`)(path));
    const named = pattern ? folderOfPattern(pattern).slice(0, -1) : meant;
    if (!named) return undefined;
    if (named === path) return symbol ? DISTANCE.owner : DISTANCE.itself;
    if (isWithin(path, named)) return DISTANCE.part;
    if (!isWithin(named, path) || BROAD.test(named) || named === guide.folder) return undefined;
    return DISTANCE.folder + posix.relative(named, path).split("/").length - 1;
  }

  function distanceOfName(guide: Guide, { text }: Spelling, beside: readonly string[]): number | undefined {
    const meant = names.has(text.slice(text.lastIndexOf(".") + 1)) && symbolMeant(view, guide, text, beside);
    if (!meant || meant.path !== path) return undefined;
    if (meant.qualifiedName === symbol?.name) return DISTANCE.itself;
    if (!symbol || meant.qualifiedName.startsWith(`${symbol.name}.`)) return DISTANCE.part;
    return symbol.name.startsWith(`${meant.qualifiedName}.`) ? DISTANCE.owner : undefined;
  }

  return (guide: Guide, paragraph: Paragraph): Mention | undefined => {
    if (path === "") return undefined;
    const spelledPaths = pathsSpelledIn(paragraph).map((it) => ({ it, meant: pathMeant(guide, it) }));
    const beside = spelledPaths.flatMap(({ meant }) => meant ?? []);
    const found = [
      ...spelledPaths.map(({ it, meant }) => [it.text, distanceOfPath(guide, it, meant)] as const),
      ...(names.size > 0 ? namesSpelledIn(paragraph) : []).map(
        (it) => [it.text, distanceOfName(guide, it, beside)] as const,
      ),
    ].flatMap(([spelled, distance]) =>
      // A command that is run on a folder says nothing of a file in it.
      distance === undefined || (paragraph.kind !== "prose" && distance >= DISTANCE.folder)
        ? []
        : { guide, paragraph, spelled, distance },
    );
    return sortedBy(found, ({ distance }) => [distance])[0];
  };
}

/** The lines of CODEOWNERS that decide for most of some files. */
function ownersAmong(guide: Guide, files: readonly string[]): Recalled[] {
  const { ownerships } = guide;
  if (!ownerships) return [];
  const stride = Math.ceil(files.length / MOST_FILES);
  const deciding = files.flatMap((file, at) => (at % stride === 0 ? ownershipsOf(ownerships, file) : []));
  return sortedBy(
    groupBy(deciding, (it) => it),
    ([, { length }]) => [-length],
  )
    .slice(0, files.length > 1 ? MOST_OWNERSHIPS : undefined)
    .map(([{ line, pattern, owners, section }]) => {
      const text = [pattern, ...owners].join(" ");
      const quotation = quotationOf(guide, { text, line, kind: "code", heading: section });
      return owners.length > 0
        ? quotation
        : { ...quotation, text: `${quotation.text}, which leaves it without an owner` };
    });
}
