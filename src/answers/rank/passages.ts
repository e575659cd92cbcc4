import { highest } from "../../base/core/collections.js";
import type { Definition } from "../../base/core/facts.js";
import type { View } from "../../base/core/view.js";
import { isConstructor } from "../../index/graph/symbols.js";
import type { Document } from "./document.js";
import type { Ranked } from "./files.js";
import type { WordMatch } from "./match.js";
import type { Mention } from "./task.js";
import type { Vocabulary } from "./vocabulary.js";
import { type BlockSignal, type Signals, scoreOf, WEIGHTS } from "./weights.js";

/** A definition's own lines, or those of a file that lie outside any. */
export interface Passage {
  ranked: Ranked;
  /** 0 for the lines outside, and otherwise one more than the definition's index. */
  index: number;
  definition: Definition | undefined;
  /** The words of the task that name it, or something in it. */
  mentions: Mention[];
  signals: Signals<BlockSignal>;
  /** From what is known before it is read. */
  score: number;
}

const MOST = { files: 12, passages: 60 };
/** In stems. A longer passage has more blocks, each with a chance of its own. */
const USUAL_BLOCK = 100;

/** The passages of the best files that are most worth reading, best first. */
export function bestPassages(view: View, files: readonly Ranked[], words: WordMatch, vocabulary: Vocabulary) {
  const passages = files.slice(0, MOST.files).flatMap((ranked) => passagesIn(view, ranked, words, vocabulary));
  for (const passage of passages) {
    const { ranked, index, signals } = passage;
    const blocks = 1 + (ranked.document.lengths[index] as number) / USUAL_BLOCK;
    passage.score = scoreOf(signals, WEIGHTS.block) + ranked.score * WEIGHTS.block.file + 1.5 * Math.log(blocks);
  }
  // A line that the task points at is read whatever its words.
  const isPointedAt = ({ signals }: Passage) => Number(signals.stack === 1);
  return passages.sort((a, b) => isPointedAt(b) - isPointedAt(a) || b.score - a.score).slice(0, MOST.passages);
}

function passagesIn(view: View, ranked: Ranked, words: WordMatch, vocabulary: Vocabulary): Passage[] {
  const { document, symbols, lines } = ranked;
  const definitions = view.definitions(document.file);
  const scores = words.scoresIn(document);
  const best = highest(scores, (score) => score) || 1;
  const mentioned = new Map(symbols.map(({ mention }) => [mention.name, mention]));
  // A field or a local function has no passage of its own. Those have everyday names, so a plain word does not mean one.
  const inner = (mentioned.size > 0 ? definitions : []).flatMap(({ name, line }, at) => {
    const mention = mentioned.get(name);
    return mention?.isCode && !document.lengths[at + 1]
      ? { mention, index: passageAt(document, definitions, line) }
      : [];
  });
  const worthOf = ({ name, inTitle }: Mention) =>
    (inTitle ? 1 : 0.5) * Math.sqrt(vocabulary.rarityOf(vocabulary.stemsOf(name).at(-1) ?? ""));
  const holding = new Set(lines.map(({ line }) => passageAt(document, definitions, line)));

  return Array.from(document.lengths).flatMap((length, index): Passage | [] => {
    if (length === 0) return [];
    const definition = definitions[index - 1];
    const signals: Signals<BlockSignal> = {
      passage: (scores[index] ?? 0) / best,
      length: Math.log1p(length) / 2,
      stack: Number(holding.has(index)),
    };
    const mention = mentioned.get(definition?.name ?? "");
    const own = mention && (mention.isCode || definition?.kind !== "property") ? [mention] : [];
    const mentions = [...own, ...inner.flatMap((it) => (it.index === index ? it.mention : []))];
    signals.symbol = highest(mentions, worthOf);
    if (definition) {
      const { name, isTest, parent = -1 } = definition;
      const owner = definitions[parent];
      signals.name = vocabulary.spelling(name);
      signals.owner = owner ? vocabulary.spelling(owner.name) : 0;
      if (owner && vocabulary.task.pairs.has(`${owner.name}.${name}`)) signals.member = 1;
      else if (owner && mentioned.has(owner.name) && (own.length > 0 || isConstructor(definition)))
        signals.member = 0.5;
      signals.test = Number(isTest === true);
    }
    return { ranked, index, definition, mentions, signals, score: 0 };
  });
}

/** The innermost passage around a line. */
const passageAt = ({ lengths }: Document, definitions: readonly Definition[], line: number): number =>
  definitions.findLastIndex((it, at) => (it.startLine ?? it.line) <= line && line <= it.endLine && lengths[at + 1]) + 1;
