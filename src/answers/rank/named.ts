import { groupBy, preferring } from "../../base/core/collections.js";
import type { View } from "../../base/core/view.js";
import { keyOf } from "../../base/words/counts.js";
import { stemsOfWord } from "../../base/words/stems.js";
import { parseFrames } from "../trace/frames.js";
import { placeFrames } from "../trace/stack.js";
import { type Corpus, nameOf } from "./corpus.js";
import type { Document } from "./document.js";
import type { Task } from "./task.js";

/** A place that a task points at outright. `strength` is at most 1, and is shared where it could mean several. */
export interface Pointer {
  document: Document;
  strength: number;
  /** If it is more exact than a file. */
  line?: number | undefined;
}

/** Those that count as the product, if any does: a test may well define a namesake. */
const preferCounted = <T extends { document: Document }>(found: T[]): T[] =>
  preferring(found, ({ document }) => document.isCounted);

export function namedSymbols(corpus: Corpus, { mentions }: Task, rarities: ReadonlyMap<string, number>) {
  const defining = corpus.findKeys(mentions.map(({ name }) => keyOf("exact", name)));
  return mentions.flatMap((mention, at) => {
    const all: { document: Document }[] = [];
    defining[at]?.((position) => all.push({ document: corpus.documents[position] as Document }));
    const found = mention.isCode ? preferCounted(all) : all.filter(({ document }) => document.isCounted);
    // A name that every file uses is more likely the setting of the task than its subject.
    const rarity = rarities.get(stemsOfWord(mention.name).at(-1) ?? "") ?? 0;
    const telling = Math.max(Math.sqrt(rarity), mention.isCode ? 0.35 : 0);
    return found.map((place) => ({ ...place, mention, strength: telling / found.length }));
  });
}

const MOST_FRAMES = 200;

/** The innermost frame of the repository's own is the strongest. */
export function stackFrames(view: View, { byPath }: Corpus, { whole }: Task): Pointer[] {
  const frames = whole.includes("\n") || /:\d/.test(whole) ? parseFrames(whole) : [];
  // Python alone prints the innermost frame last.
  const innermostFirst = frames[0]?.file.endsWith(".py") ? frames.toReversed() : frames;
  const placed = frames.length > 0 ? placeFrames(view, innermostFirst.slice(0, MOST_FRAMES)) : [];
  const byFile = groupBy(placed, (frame) => byPath.get(frame?.path ?? ""));
  return [...byFile]
    .flatMap(([document, [frame]]) => (document ? { document, line: frame?.line } : []))
    .map((place, at) => ({ ...place, strength: 1 / (at + 1) }));
}

const PATH = /(?<![\w./\\@$+-])([\w./\\@$+\u0080-\uffff-]{1,300}\.[A-Za-z]\w{0,9})\b(?:(?::|#L)(\d+))?/g;
const MOST_PATHS = 200;

/** Files that are named by the end of their path, or by the whole of it amid a longer one, as in a link. */
export function namedPaths(corpus: Corpus, { text, title }: Task, inStack: readonly Pointer[]) {
  const written = [...text.matchAll(PATH)].slice(0, MOST_PATHS);
  const named = new Map<Document, Pointer & { inTitle: boolean }>();
  let count = 0;
  for (const [, spelled = "", line] of written) {
    const path = spelled.replaceAll("\\", "/").replace(/^@|^(?:\.{1,2}\/)+/, "");
    const fits = corpus.named(nameOf(path)).flatMap((document) => {
      const fit = sharedEnd(path.split("/"), document.file.path.split("/"));
      return fit > 0 ? { document, fit } : [];
    });
    const best = preferCounted(fits.filter(({ fit }) => fits.every((other) => other.fit <= fit)));
    const fresh = best.filter(
      ({ document }) => !named.has(document) && !inStack.some((it) => it.document === document),
    );
    if (fresh.length > 0) count++;
    const place = { line: line === undefined ? line : Number(line), inTitle: title.includes(spelled) };
    for (const { document } of fresh) named.set(document, { document, strength: 1 / best.length, ...place });
  }
  return [...named.values()].map((pointer) => ({ ...pointer, strength: pointer.strength / Math.sqrt(count) }));
}

/** How many parts two paths end alike in, or 0 if only a name is shared by two paths that go on differently. */
function sharedEnd(a: readonly string[], b: readonly string[]): number {
  let shared = 0;
  while (shared < Math.min(a.length, b.length) && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  if (shared === a.length && shared === b.length) return shared + 1;
  return shared >= 2 || shared === a.length || shared === b.length ? shared : 0;
}
