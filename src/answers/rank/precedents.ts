import { groupBy, highest, increase } from "../../base/core/collections.js";
import { linesSigned } from "../../base/core/hunks.js";
import type { View } from "../../base/core/view.js";
import { patchesAt } from "../../base/git/diffs.js";
import type { Repository } from "../../base/git/repository.js";
import type { Block } from "./blocks.js";
import type { Document } from "./document.js";
import type { Precedent } from "./past.js";

/** Git has to rebuild both versions of each file, which takes a few milliseconds for every 100,000 characters. */
const MOST = { files: 5, commits: 10, characters: 2_000_000 };
const LEAST_CLOSENESS = 0.3;
/** A shorter line, such as `return null;`, may have been written by any commit. */
const SHORTEST_LINE = 13;

/**
 * For each block of the best files, the closest precedent that wrote one of its lines. A line is known by its text, so
 * it is found wherever it has moved to in its file. In a clone that lacks old blobs there are none.
 */
export async function precedentsOf(
  { view, repository }: { view: View; repository: Repository },
  precedents: readonly Precedent[],
  blocks: readonly Block[],
): Promise<Map<Block, Precedent>> {
  const byDocument = [...groupBy(blocks, ({ passage }) => passage.ranked.document)].slice(0, MOST.files);
  const sizes = new Map(byDocument.map(([document]) => [document, view.text(document.file).length]));
  const chosen = affordable(precedents, sizes);
  const commits = chosen.map(({ commit }) => commit.commit);
  const patches = await patchesAt(
    repository,
    commits,
    [...sizes.keys()].map(({ file }) => file.path),
  );

  const found = new Map<Block, Precedent>();
  for (const [{ file }, own] of byDocument) {
    const writers = new Map<string, Precedent>();
    for (const precedent of chosen.toReversed()) {
      const hunks = patches.get(precedent.commit.commit)?.find(({ path }) => path === file.path)?.hunks ?? [];
      for (const line of hunks.flatMap((hunk) => linesSigned(hunk, "+"))) writers.set(line.trim(), precedent);
    }
    const lines = (writers.size > 0 ? view.text(file).split("\n") : []).map((line) => line.trim());
    const repeats = new Map<string, number>();
    for (const line of lines) if (writers.has(line) && line.length >= SHORTEST_LINE) increase(repeats, line);
    for (const block of own) {
      const unique = lines.slice(block.line - 1, block.endLine).filter((line) => repeats.get(line) === 1);
      const all = unique.flatMap((line) => writers.get(line) ?? []);
      const best = all.find(({ closeness }) => closeness === highest(all, (it) => it.closeness));
      if (best) found.set(block, best);
    }
  }
  return found;
}

function affordable(precedents: readonly Precedent[], sizes: ReadonlyMap<Document, number>): Precedent[] {
  let left = MOST.characters;
  const chosen = precedents.filter(({ documents, closeness }) => {
    const cost = documents.reduce((sum, document) => sum + (sizes.get(document) ?? 0), 0);
    if (cost === 0 || cost > left || closeness < LEAST_CLOSENESS) return false;
    left -= cost;
    return true;
  });
  return chosen.slice(0, MOST.commits);
}
