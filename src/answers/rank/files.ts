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

/** A signal's value for each position, or for the few documents that have any. */
type Column = Float64Array | ReadonlyMap<Document, number>;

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

  const askedFor = (Object.keys(ROLES) as Role[]).filter((role) => ASKS_FOR[role]?.test(task.title));
  const standings = { ...ROLES, ...Object.fromEntries(askedFor.map((role) => [role, ASKED_FOR])) };
  const [worths, priors] = [new Float64Array(path.length), new Float64Array(path.length)];
  const found: number[] = [];
  const isMatched = (at: number) => words.passages[at] !== 0 || path[at] !== 0 || votes.similar[at] !== 0;
  for (let at = 0; at < path.length; at++) {
    const standing = standings[corpus.roles[at] as Role];
    worths[at] = standing.words;
    priors[at] = standing.prior;
    if (isMatched(at)) found.push(at);
  }
  for (const { at } of new Set([...paths.keys(), ...frames.keys(), ...links.keys()]))
    if (!isMatched(at)) found.push(at);

  const strongest = (own: Ranked["symbols"], inTitle: boolean) =>
    highest(own, (it) => (it.mention.inTitle === inTitle ? it.strength : 0));
  for (const { at } of paths.keys()) priors[at] = 0;
  for (const [{ at, isCounted }, own] of symbols) if (!isCounted && strongest(own, true) > 0.5) priors[at] = 0;

  const relative = (scores: Float64Array) => relativeTo(scores, worths, corpus);
  const each = <T>(groups: Map<Document, T[]>, value: (own: T[], first: T) => number) =>
    new Map(Array.from(groups, ([document, own]) => [document, value(own, own[0] as T)]));
  const marking = (documents: Iterable<Document>) => new Map(Array.from(documents, (it) => [it, 1]));
  const atPaths = (some: readonly string[]) => some.flatMap((it) => corpus.byPath.get(it) ?? []);
  const columns = Object.entries({
    passages: relative(words.passages),
    title: relative(words.title),
    names: relative(words.names),
    path: relative(path),
    area,
    symbol: each(symbols, (own) => strongest(own, true) + 0.8 * strongest(own, false)),
    file: each(paths, (_, { strength, inTitle }) => strength * (inTitle ? FILE_IN_TITLE : 1)),
    stack: each(frames, (_, { strength }) => strength),
    link: each(links, (own) => highest(own, ({ strength }) => strength)),
    similar: relative(votes.similar),
    subjects: relative(votes.subjects),
    activity: past.activity,
    recent: past.recency,
    declarations: marking(corpus.declarations),
    dirty: marking(atPaths(work.dirty)),
    checkpoint: marking(atPaths(work.checkpoint)),
    role: priors,
  } satisfies Partial<Record<FileSignal, Column>>) as [FileSignal, Column][];

  const spelled = bestBy(columns, found, corpus).map((document): Ranked => {
    const [named, frame, linked = []] = [paths.get(document)?.[0], frames.get(document)?.[0], links.get(document)];
    const signals: Signals<FileSignal> = {};
    for (const [signal, values] of columns) {
      signals[signal] = (values instanceof Float64Array ? values[document.at] : values.get(document)) ?? 0;
    }
    const lines = [
      ...(frame?.line ? [{ line: frame.line, why: `line ${frame.line} is in the stack trace` }] : []),
      ...(named?.line ? [{ line: named.line, why: `line ${named.line} is named in the task` }] : []),
      ...linked.flatMap(({ line, why }) => (line ? { line, why } : [])),
    ];
    const [score, standing] = [scoreOf(signals, WEIGHTS.file), standings[document.role].words];
    return { document, signals, score, standing, symbols: symbols.get(document) ?? [], named, lines };
  });
  for (const ranked of spelled) credit(ranked, spellingOf(ranked.document, vocabulary));
  const shortlist = bestFirst(spelled).slice(0, SHORTLIST.all);
  creditNeighbours(shortlist, corpus);
  return bestFirst(shortlist);
}

/** Scores as shares of the best, each by what its document's words count for. */
function relativeTo(scores: Float64Array, worths: Float64Array, { counted }: Corpus): Float64Array {
  const shares = new Float64Array(scores.length);
  let best = 0;
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] === 0) continue;
    const worth = (scores[at] as number) * (worths[at] as number);
    shares[at] = worth;
    // A changelog has every word of every task, and must not set the scale for the source.
    best = Math.max(best, counted[at] ? worth : worth / 2);
  }
  for (let at = 0; at < shares.length; at++) if (shares[at]) shares[at] = Math.min(1, (shares[at] as number) / best);
  return shares;
}

/** A common word finds most files, so they are scored a signal at a time, and only the best get an object. */
function bestBy(columns: readonly [FileSignal, Column][], found: readonly number[], { documents }: Corpus): Document[] {
  const scores = new Float64Array(documents.length);
  for (const [signal, values] of columns) {
    const weight = WEIGHTS.file[signal];
    if (values instanceof Float64Array) addAll(scores, values, weight);
    else for (const [{ at }, value] of values) add(scores, at, value * weight);
  }
  const documentAt = (at: number) => documents[at] as Document;
  const compare = (a: number, b: number) =>
    (scores[b] as number) - (scores[a] as number) || compareText(documentAt(a).file.path, documentAt(b).file.path);
  return firstOf(found, SHORTLIST.spelled, compare).map(documentAt);
}

function addAll(scores: Float64Array, values: Float64Array, weight: number): void {
  for (let at = 0; at < scores.length; at++) add(scores, at, (values[at] as number) * weight);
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
