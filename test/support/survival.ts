import fc from "fast-check";
import { expect } from "vitest";
import type { View } from "../../src/base/core/view.js";
import { Graph } from "../../src/index/graph/graph.js";
import { anew, viewOf } from "./memory-view.js";

const { SYNAP_TEST_SEED = "20", SYNAP_TEST_RUNS = "1" } = process.env;
const STEPS = 4;
const WORD = /[A-Za-z_]\w*/g;

/** All that the resolver says of a view. */
export function answersIn(view: View) {
  const { resolver } = new Graph(view);
  return [...view.files.values()].map((file) => ({
    from: resolver.edgesFrom(file.path),
    importers: resolver.importersOf(file.path),
    symbols: view
      .definitions(file)
      .map(({ qualifiedName: name }) => [
        resolver.edgesTo(file.path, name),
        resolver.implementationsOf(file.path, name),
      ]),
  }));
}

/** An edit that knows no language: a word becomes another, a line goes, or the file goes or comes back as it was. */
function edited(text: string | null, original: string, words: string[], [kind, place, choice]: number[]) {
  if (text === null || kind === 0) return text === original ? null : original;
  const lines = text.split("\n");
  if (kind < 4) return lines.toSpliced(place % lines.length, 1).join("\n");
  const found = [...text.matchAll(WORD)];
  const word = found[place % found.length];
  if (!word) return original;
  return text.slice(0, word.index) + words[choice % words.length] + text.slice(word.index + word[0].length);
}

/** After each of some seeded edits, a view that follows the earlier ones must answer as one that has no past. */
export async function checkSurvival(sources: Record<string, string>, first: View): Promise<void> {
  const paths = Object.keys(sources);
  const code = Object.values(sources).join("\n");
  const words = [...new Set(code.match(WORD))];
  const any = fc.noBias(fc.nat(100_000));
  const steps = fc.sample(fc.tuple(any, fc.noBias(fc.nat(9)), any, any), {
    seed: Number(SYNAP_TEST_SEED) + code.length,
    numRuns: STEPS * Number(SYNAP_TEST_RUNS),
  });
  const before = answersIn(first);
  let [view, texts] = [first, { ...sources } as Record<string, string | null>];
  for (const [at, [file, ...edit]] of steps.entries()) {
    // After many edits nothing resolves any more, and there would be nothing to go stale.
    if (at % STEPS === 0) [view, texts] = [first, { ...sources }];
    const path = paths[file % paths.length];
    texts[path] = edited(texts[path], sources[path], words, edit);
    view = await viewOf({ [path]: texts[path] }, view);
    expect(answersIn(view), `after step ${at}, in which ${path} became:\n${texts[path]}`).toEqual(
      answersIn(anew(view)),
    );
    // A check goes back to the view from before its change.
    if (at % STEPS === STEPS - 1) expect(answersIn(first)).toEqual(before);
  }
}
