import { tellingStems } from "../../base/words/stems.js";
import { frequency, rarity } from "./bm25.js";
import type { Corpus } from "./corpus.js";
import type { Document } from "./document.js";
import { add } from "./match.js";
import type { Task } from "./task.js";
import type { Vocabulary } from "./vocabulary.js";

const USUAL_PATH_STEMS = 5;

/** How well each path matches the task, and the area that its title opens with, as in `fix(cors): …`. */
export function matchPaths(corpus: Corpus, { terms, title }: Task) {
  const { documents, totals } = corpus;
  const [path, area] = [new Float64Array(documents.length), new Float64Array(documents.length)];
  const [, scoped, prefixed = ""] = /^\w+\(([^)]+)\)!?:|^([\w/.-]+):/.exec(title) ?? [];
  const ofArea = tellingStems(scoped ?? prefixed);
  for (const { stem, weight } of terms) {
    const having = corpus.withStem(stem);
    const worth = weight * rarity(totals.files, having.filter(({ isCounted }) => isCounted).length);
    for (const { at, stems } of having) {
      add(path, at, worth * frequency(1, stems.length / USUAL_PATH_STEMS, 0.5));
      if (ofArea.includes(stem)) add(area, at, 1 / ofArea.length);
    }
  }
  return { path, area };
}

/** How fully the task spells a file's own name, its folder's, and both together as a module is written. */
export function spellingOf({ parts }: Document, vocabulary: Vocabulary) {
  const [name = "", folder = ""] = parts.toReversed();
  return {
    filename: vocabulary.spelling(name),
    within: vocabulary.spelling(folder),
    module: Number(vocabulary.task.pairs.has(`${folder}.${name}`)),
  };
}
