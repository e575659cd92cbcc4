import { groupBy, highest } from "../../base/core/collections.js";
import type { View } from "../../base/core/view.js";
import type { Repository } from "../../base/git/repository.js";
import type { PastCommit } from "../../index/sync/history.js";
import { type Block, blocksOf } from "./blocks.js";
import { corpusOf } from "./corpus.js";
import { type ActivePaths, bestFiles, bestFirst, credit, type Ranked } from "./files.js";
import { WordMatch } from "./match.js";
import { bestPassages } from "./passages.js";
import { type Precedent, pastOf } from "./past.js";
import { precedentsOf } from "./precedents.js";
import type { Task } from "./task.js";
import { Vocabulary } from "./vocabulary.js";
import { chancesOf, scoreOf, WEIGHTS } from "./weights.js";

export interface Ranking {
  vocabulary: Vocabulary;
  /** How many files of the product there are. */
  fileCount: number;
  /** Best first. Only files that the task's words or places lead to. */
  files: Ranked[];
  /** Those of the passages that were read, with the best passage's file first. */
  blocks: Block[];
  /** The closest first. */
  precedents: Precedent[];
  /** For a block, the precedent that wrote some of it. */
  writers: ReadonlyMap<Block, Precedent>;
}

/** What is known of the past, and of the work under way. */
export interface Background extends ActivePaths {
  history: readonly PastCommit[];
  reverted: ReadonlySet<string>;
}

/** Ranks files by their word counts, reads the best passages of the best, and ranks the files again by what it read. */
export function rank(view: View, task: Task, { history, reverted, ...work }: Background): Ranking {
  const corpus = corpusOf(view);
  const past = pastOf(corpus, history);
  const words = new WordMatch(corpus, task, (stem) => past.novelty(stem));
  const vocabulary = new Vocabulary(task, words.rarities);
  const { precedents, ...votes } = past.match(task, reverted);
  const files = bestFiles({ view, corpus, vocabulary, words, past, votes, work });
  const blocks = blocksOf(view, bestPassages(view, files, words, vocabulary), vocabulary);
  for (const [ranked, own] of groupBy(blocks, ({ passage }) => passage.ranked)) {
    credit(ranked, {
      quote: highest(own, ({ signals }) => signals.quote ?? 0),
      phrase: highest(own, ({ phrase }) => phrase),
      line: highest(own, ({ focusWorth }) => focusWorth),
      definition: highest(own, ({ signals }) => (signals.name ?? 0) + (signals.member ?? 0)),
    });
  }
  return {
    vocabulary,
    fileCount: corpus.totals.files,
    files: bestFirst(files),
    blocks,
    precedents,
    writers: new Map(),
  };
}

/** Adds what the precedents wrote. It is a step of its own since it runs Git, which a prompt that gets no code is spared. */
export async function followPrecedents(source: { view: View; repository: Repository }, ranking: Ranking) {
  const writers = await precedentsOf(source, ranking.precedents, ranking.blocks);
  const worthOf = (block: Block) => (writers.get(block)?.closeness ?? 0) ** 2;
  for (const block of writers.keys()) block.signals.precedent = worthOf(block);
  for (const [ranked, own] of groupBy(ranking.blocks, ({ passage }) => passage.ranked)) {
    credit(ranked, { precedent: highest(own, worthOf) });
  }
  ranking.writers = writers;
  bestFirst(ranking.files);
}

/** A block's signals, with its file's score as one of them. */
export const signalsOf = ({ signals, passage }: Block): Block["signals"] => ({
  ...signals,
  file: passage.ranked.score,
});

/** For each block, the chance that it is the one to change. */
export function blockChances({ blocks }: Ranking): Map<Block, number> {
  const chances = chancesOf(blocks.map((block) => scoreOf(signalsOf(block), WEIGHTS.block)));
  return new Map(blocks.map((block, at) => [block, chances[at] as number]));
}
