import { compareText, firstOf, groupBy, highest } from "../../base/core/collections.js";
import type { View } from "../../base/core/view.js";
import { type Corpus, folderOf } from "./corpus.js";
import type { Document, Role } from "./document.js";
import { linkedPlaces } from "./linked.js";
import { add, type WordMatch } from "./match.js";
import { namedPaths, namedSymbols, type Pointer, stackFrames } from "./named.js";
import type { Past } from "./past.js";
import { matchPaths, spellingOf } from "./paths.js";
import type { Mention } from "./task.js";
import type { Vocabulary } from "./vocabulary.js";
import { chancesOf, type FileSignal, type Signals, scoreOf, WEIGHTS } from "./weights.js";

/** A file that the first line names is what the task is about. One further down is often only where it showed. */
const FILE_IN_TITLE = 3;

type Standing = { words: number; prior: number };

/** What the words of a file that is not the product's are worth, and what it starts from. */
const ROLES: Record<Role, Standing> = {
  source: { words: 1, prior: 0 },
  aside: { words: 1, prior: -1 },
  test: { words: 0.5, prior: -2.5 },
  text: { words: 0.5, prior: -2.5 },
};

/** A task that is about tests or documents is answered by them. */
const ASKS_FOR: Partial<Record<Role, RegExp>> = {
  test: /\b(?:add|write|fix|update|the)\b(?: \S+){0,2} tests?\b|\b(?:flaky|failing)\b|^tests?\b[(:]/i,
  text: /\b(?:the docs|documentation|readme|changelog|workflows?|ci)\b|^docs?\b[(:]/i,
};

const ASKED_FOR: Standing = { words: 1, prior: -0.5 };

/** The signals that are costly, or that depend on the best files, are worked out for this many. */
const SHORTLIST = { spelled: 150, all: 60, leading: 5 };

export interface Ranked {
  document: Document;
  signals: Signals<FileSignal>;
  score: number;
  /** What its words count for: less than 1 in a test or a document that the task does not ask for. */
  standing: number;
  symbols: (Pointer & { mention: Mention })[];
  named: Pointer | undefined;
  /** The lines that the task leads to, and how. */
  lines: { line: number; why: string }[];
}

/** The paths that work is under way in. */
export interface ActivePaths {
  dirty: readonly string[];
  checkpoint: readonly string[];
}

interface Evidence {
  view: View;
  corpus: Corpus;
  vocabulary: Vocabulary;
  words: WordMatch;
  past: Past;
  votes: { similar: Float64Array; subjects: Float64Array };
  work: ActivePaths;
}

/** A signal with its values, by position or by document. With `only`, it is 0 for all other documents. */
type Column = [
  signal: FileSignal,
  values: Float64Array | ((document: Document) => number),
  only?: { keys(): Iterable<Document> },
];

/** The files that the task's words or places lead to, best first, by what is known without reading them. */
export function bestFiles({ view, corpus, vocabulary, words, past, votes, work }: Evidence): Ranked[] {
  const { task } = vocabulary;
  const byDocument = <T extends Pointer>(pointers: T[]) => groupBy(pointers, ({ document }) => document);
  const stack = stackFrames(view, corpus, task);
  const [frames, paths] = [byDocument(stack), byDocument(namedPaths(corpus, task, stack))];
  const [symbols, links] = [
    byDocument(namedSymbols(corpus, task, words.rarities)),
    byDocument(linkedPlaces(view, corpus, task)),
  ];
  const { path, area } = matchPaths(corpus, task);

  const inWork = (paths: readonly string[]) => new Set(paths.flatMap((it) => corpus.byPath.get(it) ?? []));
  const [dirty, checkpoint] = [inWork(work.dirty), inWork(work.checkpoint)];
  const placed = new Set([...paths.keys(), ...frames.keys(), ...links.keys()]);
  const isMatched = (at: number) => words.passages[at] || path[at] || votes.similar[at];
  const found = corpus.documents.filter((it, at): it is Document => !!isMatched(at) && it !== undefined);
  found.push(...[...placed].filter(({ at }) => !isMatched(at)));

  const askedFor = (Object.keys(ROLES) as Role[]).filter((role) => ASKS_FOR[role]?.test(task.title));
  const standingOf = ({ role }: Document) => (askedFor.includes(role) ? ASKED_FOR : ROLES[role]);
  const relative = (scores: Float64Array) => relativeTo(scores, corpus, standingOf);
  const strongest = (document: Document, inTitle: boolean) =>
    highest(symbols.get(document) ?? [], (it) => (it.mention.inTitle === inTitle ? it.strength : 0));
  const isMeant = (it: Document) => paths.has(it) || (!it.isCounted && strongest(it, true) > 0.5);
  const namedBy = (named?: { strength: number; inTitle: boolean }) =>
    named ? named.strength * (named.inTitle ? FILE_IN_TITLE : 1) : 0;
  const columns: Column[] = [
    ["passages", relative(words.passages)],
    ["title", relative(words.title)],
    ["names", relative(words.names)],
    ["path", relative(path)],
    ["area", area],
    ["symbol", (it) => strongest(it, true) + 0.8 * strongest(it, false), symbols],
    ["file", (it) => namedBy(paths.get(it)?.[0]), paths],
    ["stack", (it) => frames.get(it)?.[0]?.strength ?? 0, frames],
    ["link", (it) => highest(links.get(it) ?? [], ({ strength }) => strength), links],
    ["similar", relative(votes.similar)],
    ["subjects", relative(votes.subjects)],
    ["activity", (it) => (it.isCounted ? past.activity(it) : 0)],
    ["recent", (it) => (it.isCounted ? past.recency(it) : 0)],
    ["declarations", (it) => Number(it.isDeclarations)],
    ["dirty", (it) => Number(dirty.has(it)), dirty],
    ["checkpoint", (it) => Number(checkpoint.has(it)), checkpoint],
    ["role", (it) => (standingOf(it).prior === 0 || isMeant(it) ? 0 : standingOf(it).prior)],
  ];

  const spelled = bestBy(columns, found, corpus).map((document): Ranked => {
    const [named, frame, linked = []] = [paths.get(document)?.[0], frames.get(document)?.[0], links.get(document)];
    const signals = Object.fromEntries(columns.map(([signal, values]) => [signal, valueIn(values, document)]));
    const lines = [
      ...(frame?.line ? [{ line: frame.line, why: `line ${frame.line} is in the stack trace` }] : []),
      ...(named?.line ? [{ line: named.line, why: `line ${named.line} is named in the task` }] : []),
      ...linked.flatMap(({ line, why }) => (line ? { line, why } : [])),
    ];
    const [score, standing] = [scoreOf(signals, WEIGHTS.file), standingOf(document).words];
    return { document, signals, score, standing, symbols: symbols.get(document) ?? [], named, lines };
  });
  for (const ranked of spelled) credit(ranked, spellingOf(ranked.document, vocabulary));
  const shortlist = bestFirst(spelled).slice(0, SHORTLIST.all);
  creditNeighbours(shortlist, corpus);
  return bestFirst(shortlist);
}

/** Scores as shares of the best, each by what its document's words count for. */
function relativeTo(scores: Float64Array, { documents }: Corpus, standingOf: (document: Document) => Standing) {
  const shares = new Float64Array(scores.length);
  let best = 0;
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] === 0) continue;
    const document = documents[at] as Document;
    const worth = (scores[at] as number) * standingOf(document).words;
    shares[at] = worth;
    // A changelog has every word of every task, and must not set the scale for the source.
    best = Math.max(best, document.isCounted ? worth : worth / 2);
  }
  for (let at = 0; at < shares.length; at++) if (shares[at]) shares[at] = Math.min(1, (shares[at] as number) / best);
  return shares;
}

const valueIn = (values: Column[1], document: Document): number =>
  typeof values === "function" ? values(document) : (values[document.at] as number);

/** A common word finds most files, so they are scored a signal at a time, with no object made for any. */
function bestBy(columns: readonly Column[], found: readonly Document[], { documents }: Corpus): Document[] {
  const scores = new Float64Array(documents.length);
  for (const [signal, values, only] of columns) {
    const weight = WEIGHTS.file[signal];
    for (const document of only ? [...only.keys()] : found)
      add(scores, document.at, valueIn(values, document) * weight);
  }
  const compare = (a: Document, b: Document) =>
    (scores[b.at] as number) - (scores[a.at] as number) || compareText(a.file.path, b.file.path);
  return firstOf(found, SHORTLIST.spelled, compare);
}

/** The sort is stable, so ties stay as they were, which at first is in path order. */
export const bestFirst = (files: Ranked[]): Ranked[] => files.sort((a, b) => b.score - a.score);

export function credit(ranked: Ranked, matches: Signals<FileSignal>): void {
  for (const signal of Object.keys(matches) as FileSignal[]) {
    ranked.signals[signal] = (ranked.signals[signal] ?? 0) + (matches[signal] ?? 0) * ranked.standing;
  }
  ranked.score = scoreOf(ranked.signals, WEIGHTS.file);
}

/** A change that needs several files tends to take those that stand beside the best ones. */
function creditNeighbours(files: readonly Ranked[], corpus: Corpus): void {
  const chances = chancesOf(files.map(({ score }) => score));
  for (const [at, { document: leader }] of files.slice(0, SHORTLIST.leading).entries()) {
    const chance = chances[at] as number;
    const folder = folderOf(leader.file.path);
    const crowd = corpus.crowdIn(folder);
    for (const ranked of files) {
      const { document } = ranked;
      const isBeside = document !== leader && document.isCounted && folderOf(document.file.path) === folder;
      if (isBeside) credit(ranked, { folder: chance / Math.sqrt(crowd) });
    }
  }
}
