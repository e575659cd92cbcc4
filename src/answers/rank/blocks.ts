import { groupBy, highest, increase } from "../../base/core/collections.js";
import type { View } from "../../base/core/view.js";
import { passagesOf } from "../../base/words/counts.js";
import { WORD } from "../../base/words/stems.js";
import { frequency, rarity } from "./bm25.js";
import type { Passage } from "./passages.js";
import { Phrases } from "./phrases.js";
import { kindsOf, type LineKind, type Span, spansIn } from "./spans.js";
import type { Vocabulary } from "./vocabulary.js";
import { type BlockSignal, chancesOf, type Signals } from "./weights.js";

/** A short stretch of a passage, as the task matches it. */
export interface Block extends Span {
  passage: Passage;
  /** The blocks of one unbroken stretch of their passage share this number. */
  run: number;
  /** Its own and those of its passage. */
  signals: Signals<BlockSignal>;
  /** The line with the most of the task's words, and what those are worth beside the best line of any block. */
  focus: number;
  focusWorth: number;
  /** How much of the task's phrasing it has. */
  phrase: number;
  /** How often its code and its comments have each of the task's stems. */
  inCode: Map<string, number>;
  inComments: Map<string, number>;
}

interface Read extends Block {
  pairs: Set<string>;
  quotes: Set<string>;
  /** The words of its code, in a leading passage. */
  names: Set<string>;
}

/** So that a table of data or a minified file costs no more than code does. */
const MOST_READ = { lines: 1200, characters: 300 };
const LEADING = 12;
const IMPORT = /^\s*(?:import|from|use|using|#include|package)\b|\brequire\(/;
const BRANCH = /\b(?:if|elif|case|match|switch|for|while|except|catch)\b/;

/** Reads some passages, which are best first, and gives their blocks with the signals that only the text has. */
export function blocksOf(view: View, passages: readonly Passage[], vocabulary: Vocabulary): Block[] {
  const [phrases, leading] = [new Phrases(vocabulary), passages.slice(0, LEADING)];
  const blocks = [...groupBy(passages, ({ ranked }) => ranked)].flatMap(([{ document }, own]) => {
    const lines = view.text(document.file).split("\n");
    const owners = passagesOf(lines, view.definitions(document.file));
    const kinds = kindsOf(lines.slice(0, 1 + highest(own, ({ index }) => owners.lastIndexOf(index))));
    const reading = { lines, kinds, vocabulary, phrases, leading };
    return own.flatMap((passage) => spansOf(passage, lines, owners, kinds).map((span) => read(span, passage, reading)));
  });
  weighShared(blocks, vocabulary, phrases);
  creditCalled(blocks, leading);
  return blocks;
}

function spansOf({ index, ranked }: Passage, lines: string[], owners: Uint32Array, kinds: LineKind[]) {
  const spans: (Span & { run: number })[] = [];
  for (let from = owners.indexOf(index); from >= 0; ) {
    let to = from;
    while (owners[to] === index) to++;
    for (const { line, endLine, size } of spansIn(lines, kinds, from, to))
      spans.push({ line, endLine, size, run: from });
    from = owners.indexOf(index, to);
  }
  let left = MOST_READ.lines;
  return spans.filter(({ line, endLine }) => {
    left -= endLine - line + 1;
    return left >= 0 || line === spans[0]?.line || ranked.lines.some((it) => line <= it.line && it.line <= endLine);
  });
}

interface Reading {
  lines: readonly string[];
  kinds: readonly LineKind[];
  vocabulary: Vocabulary;
  phrases: Phrases;
  leading: readonly Passage[];
}

/** It runs for some thousand lines of each question, where spreading objects and flattening arrays would be most of it. */
function read(span: Span & { run: number }, passage: Passage, reading: Reading): Read {
  const { lines, kinds, vocabulary, phrases } = reading;
  const pointed = passage.ranked.lines.find(({ line }) => span.line <= line && line <= span.endLine);
  const signals = Object.assign({}, passage.signals);
  signals.size = Math.log(span.size);
  signals.line = Number(pointed !== undefined);
  const block: Read = {
    line: span.line,
    endLine: span.endLine,
    size: span.size,
    run: span.run,
    passage,
    signals,
    focus: span.line,
    focusWorth: 0,
    phrase: 0,
    inCode: new Map(),
    inComments: new Map(),
    pairs: new Set(),
    quotes: new Set(),
    names: new Set(),
  };
  const isLeading = reading.leading.includes(passage);
  let [imports, branches] = [0, 0];
  for (let at = span.line - 1; at < Math.min(span.endLine, span.line + MOST_READ.lines); at++) {
    if (kinds[at] === "blank") continue;
    const line = (lines[at] as string).slice(0, MOST_READ.characters);
    const words = line.match(WORD) ?? [];
    const isCode = kinds[at] === "code";
    const isImport = isCode && IMPORT.test(line);
    const stems: string[] = [];
    for (const word of words) for (const stem of vocabulary.wordOf(word).terms) stems.push(stem);
    if (stems.length > 0) {
      let worth = 0;
      for (const [nth, stem] of stems.entries()) {
        increase(isCode ? block.inCode : block.inComments, stem);
        if (stems.indexOf(stem) === nth) worth += vocabulary.weightOf(stem) * vocabulary.rarityOf(stem);
      }
      const { pairs, quotes } = phrases.sharedWith(line, words);
      for (const pair of pairs) block.pairs.add(pair);
      if (isCode) for (const quote of quotes) block.quotes.add(quote);
      const telling = isCode && !isImport ? worth : worth / 3;
      if (telling > block.focusWorth) [block.focus, block.focusWorth] = [at + 1, telling];
    }
    if (!isCode) continue;
    if (isLeading) for (const word of words) block.names.add(word);
    imports += Number(isImport);
    branches += Number(BRANCH.test(line));
  }
  block.focus = pointed?.line ?? block.focus;
  signals.imports = imports / span.size;
  signals.branches = Math.log1p(branches);
  return block;
}

/** What many of the blocks have tells them little apart. */
function weighShared(blocks: readonly Read[], vocabulary: Vocabulary, phrases: Phrases): void {
  const having = (keysOf: (block: Read) => Iterable<string>) => {
    const counts = new Map<string, number>();
    for (const block of blocks) for (const key of keysOf(block)) increase(counts, key);
    return (key: string) => counts.get(key) ?? 0;
  };
  const [withStem, withPair] = [having(({ inCode }) => inCode.keys()), having(({ pairs }) => pairs)];
  const withQuote = having(({ quotes }) => quotes);
  const sum = <T>(items: Iterable<T>, worthOf: (item: T) => number) =>
    [...items].reduce((total, item) => total + worthOf(item), 0);
  const worthOf = ([stem, count]: [string, number]) =>
    vocabulary.weightOf(stem) *
    Math.sqrt(vocabulary.rarityOf(stem)) *
    rarity(blocks.length, withStem(stem)) *
    frequency(count, 1, 0);

  for (const block of blocks) {
    const { signals, inCode, inComments, pairs, quotes } = block;
    signals.words = sum(inCode, worthOf);
    signals.comments = sum(inComments, worthOf);
    block.phrase = Math.log1p(sum(pairs, (pair) => (phrases.pairs.get(pair) ?? 0) / Math.sqrt(withPair(pair))));
    signals.quote = Math.log1p(sum(quotes, (quote) => 1 / withQuote(quote)));
  }
  for (const signal of ["words", "comments"] as const) {
    const best = highest(blocks, ({ signals }) => signals[signal] ?? 0) || 1;
    for (const { signals } of blocks) signals[signal] = (signals[signal] ?? 0) / best;
  }
  const bestLine = highest(blocks, ({ focusWorth }) => focusWorth) || 1;
  for (const block of blocks) block.focusWorth /= bestLine;
}

/** A task names what the user called, and the fault is often one call further down. */
function creditCalled(blocks: readonly Read[], leading: readonly Passage[]): void {
  const byPassage = groupBy(blocks, ({ passage }) => passage);
  const chances = chancesOf(leading.map(({ score }) => score));
  for (const [{ definition }, own] of byPassage) {
    if (!definition || definition.name.length <= 3) continue;
    const calls = (other: Passage) =>
      other.definition?.name !== definition.name &&
      byPassage.get(other)?.some(({ names }) => names.has(definition.name));
    const chance = leading.reduce((sum, other, at) => sum + (calls(other) ? (chances[at] as number) : 0), 0);
    for (const { signals } of own) signals.called = Math.sqrt(chance);
  }
}
