// A file's card holds all that other pages need of that file, so that they can be made without reading or resolving it.
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { highestScoreIn, usedByName } from "../../../answers/overview/central.js";
import { programOf } from "../../../answers/overview/entry-points.js";
import {
  allImportedBy,
  deferredImportsOf,
  importsOf,
  packagesOf,
  structuralImportsOf,
} from "../../../answers/overview/imports.js";
import { type PerFile, type Project, projectOf, symbolCountOf } from "../../../answers/overview/project.js";
import { digest } from "../../../base/core/digest.js";
import type { ViewFile } from "../../../base/core/view.js";
import type { CodeRows, RowChange } from "../../../base/db/code-rows.js";
import { languageById } from "../../../index/lang/index.js";
import { isSource } from "../../../index/sync/file-language.js";
import type { WikiSource } from "../source.js";
import { offeredBy, usesOf } from "../users.js";
import { pathsStamp, viewStamp } from "../view-stamp.js";
import { declaredBy, type Grounds, groundsHold } from "./grounds.js";
import { ReadTable } from "./reads.js";

/** Each must give plain data, and rest only on the file's path and blob and on what the graph records. */
const ON_A_CARD: readonly PerFile<unknown>[] = [
  symbolCountOf,
  highestScoreIn,
  offeredBy,
  packagesOf,
  importsOf,
  deferredImportsOf,
  structuralImportsOf,
  allImportedBy,
  usedByName,
  usesOf,
];

interface Card {
  blob: string;
  language: string;
  declared: string;
  reads: number[];
  values: unknown[];
  program?: ReturnType<typeof programOf>;
}

/** What all cards were last found to hold for. It is gone while they are being changed. */
interface Checked {
  view: string;
  /** The paths and the manifests, on which the programs rest. */
  layout: string;
  grounds?: Grounds | undefined;
}

const [CARD, CHECKED] = ["card", "checked"];
const CARDS_PER_STEP = 100;

/**
 * Makes the cards that this view lacks, and has its project go by them. Gives the files that have a card, and
 * those whose blob is new since their last.
 */
export async function keepCards({ view, graph }: WikiSource, rows: CodeRows, signal?: AbortSignal) {
  const project = projectOf(view);
  const files = [...view.files.values()].filter(({ language }) => isSource(language) || languageById(language));
  const [cards, last] = [rows.all<Card>(CARD), rows.all<Checked>(CHECKED).get("")];
  const now = { view: viewStamp(view), layout: digest(pathsStamp(view) + JSON.stringify(project.manifests)) };
  const isOf = (card: Card | undefined, file: ViewFile) => card?.blob === file.blob && card.language === file.language;
  const isFirst = cards.size === 0;
  const edited = files.filter((file) => !isFirst && !isOf(cards.get(file.path), file));
  const assume = (file: ViewFile, { values }: Card) => {
    for (const [at, kept] of ON_A_CARD.entries()) kept.assume(project, file, values[at]);
  };

  const declaresTheSame = (file: ViewFile) => cards.get(file.path)?.declared === declaredBy(view, file);
  const groundsIfSame = ({ layout, grounds }: Checked) =>
    layout === now.layout && grounds && edited.every(declaresTheSame) && groundsHold(view, grounds)
      ? grounds
      : undefined;
  const isCurrent = last?.view === now.view && last.layout === now.layout;
  const table = isCurrent ? undefined : new ReadTable(graph, rows, last && groundsIfSame(last));
  const outdated: RowChange[] = [];
  for (const [path, card] of cards) {
    const file = view.files.get(path);
    if (file && isOf(card, file) && (!table || card.reads.every((it) => table.holds(it)))) assume(file, card);
    else if (cards.delete(path)) outdated.push([CARD, path]);
  }
  if (table) {
    table.keepOnly(Array.from(cards.values(), ({ reads }) => reads));
    // A card goes before the numbers of its reads are given to others, and comes after its reads.
    await rows.change([[CHECKED, ""], ...outdated, ...table.takeChanges()]);
    const [lacking, product] = [files.filter(({ path }) => !cards.has(path)), new Set(project.sourceIn("."))];
    for (let at = 0; at < lacking.length; at += CARDS_PER_STEP) {
      const made = lacking.slice(at, at + CARDS_PER_STEP).map((file): RowChange => {
        const { value: values, reads } = graph.recorded(() => ON_A_CARD.map(({ anew }) => anew(project, file)));
        const card: Card = {
          blob: file.blob,
          language: file.language,
          declared: declaredBy(view, file),
          reads: reads.map((it) => table.numberOf(it)),
          values,
        };
        if (product.has(file)) card.program = programOf(project, file);
        cards.set(file.path, card);
        return [CARD, file.path, card];
      });
      await rows.change([...table.takeChanges(), ...made]);
      // A signal only arrives between turns of the event loop.
      if (signal) await setImmediate(undefined, { signal });
    }
  }
  const programs = keepPrograms(project, cards, last?.layout === now.layout);
  if (table) await rows.change([...programs, [CHECKED, "", { ...now, grounds: table.grounds() } satisfies Checked]]);
  return { files, edited };
}

/** Gives the cards on which it has changed the program. */
function keepPrograms(project: Project, cards: ReadonlyMap<string, Card>, isSameLayout: boolean): RowChange[] {
  return project.sourceIn(".").flatMap((file): RowChange[] => {
    const card = cards.get(file.path) as Card;
    if (isSameLayout && card.program !== undefined) programOf.assume(project, file, card.program);
    const program = programOf(project, file);
    return isDeepStrictEqual(program, card.program) ? [] : [[CARD, file.path, { ...card, program }]];
  });
}
