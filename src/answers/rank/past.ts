import { firstOf, memoized, remember } from "../../base/core/collections.js";
import type { PastCommit } from "../../index/sync/history.js";
import { frequency, rarity } from "./bm25.js";
import { type Corpus, nameOf } from "./corpus.js";
import type { Document } from "./document.js";
import { add } from "./match.js";
import type { Task } from "./task.js";

/** A past commit with the files of the view that it changed. */
interface Change {
  commit: PastCommit;
  /** Their positions, which outlast an edit. */
  positions: number[];
  /** What each of them gets of it. */
  share: number;
  /** How many commits ago. */
  age: number;
}

/** A past commit that is like the task. The closest has 1. */
export interface Precedent {
  commit: PastCommit;
  documents: readonly Document[];
  closeness: number;
}

const MOST_SIMILAR = 20;
const MOST_PRECEDENTS = 100;
/** The ages at which a commit counts half: as a like task, as work in progress, and as the last. */
const HALF_AGE = { similar: 1000, recent: 100, last: 20 };

/** What HEAD's history says of the files of a view. */
export class Past {
  /** Of counted files: above 0 for one that changes more than it used to, and below for one whose busy days are over. */
  readonly activity: Float64Array;
  /** Of counted files: 1 for one of the last commit, and less the longer ago it changed. */
  readonly recency: Float64Array;
  readonly #corpus: Corpus;
  readonly #changes: Change[] = [];
  readonly #byStem = new Map<string, Change[]>();
  /** The number of stems in each subject. */
  readonly #sizes: number[] = [];
  /** How many commits changed each file. */
  readonly #churn: Float64Array;

  constructor(corpus: Corpus, history: readonly PastCommit[]) {
    const { documents, byPath } = corpus;
    const gone = new Map<string, Document | undefined>();
    // A file that was edited as it moved is still known by its name, if no other has that.
    const successorOf = (path: string) => {
      const namesakes = corpus.named(nameOf(path));
      return namesakes.length === 1 ? namesakes[0] : undefined;
    };
    this.#corpus = corpus;
    const scores = () => new Float64Array(documents.length);
    [this.#churn, this.activity, this.recency] = [scores(), scores(), scores()];
    const lately = scores();
    for (const commit of history) {
      const positions: number[] = [];
      let counted = 0;
      for (const path of commit.paths) {
        const document = byPath.get(path) ?? remember(gone, path, () => successorOf(path));
        if (document) positions.push(document.at);
        if (document?.isCounted) counted++;
      }
      if (counted === 0) continue;
      const [share, age] = [1 / counted, this.#changes.length];
      const change = { commit, positions, share, age };
      this.#changes.push(change);
      const stems = commit.stems.split(" ");
      this.#sizes.push(stems.length);
      for (const stem of stems) remember(this.#byStem, stem, () => []).push(change);
      for (const at of positions) {
        add(this.#churn, at, share);
        add(lately, at, share * 0.5 ** (age / HALF_AGE.recent));
        if (corpus.counted[at]) this.recency[at] ||= 1 / (1 + age / HALF_AGE.last);
      }
    }
    this.#churn.forEach((churn, at) => {
      if (churn && corpus.counted[at])
        this.activity[at] = Math.log1p(lately[at] as number) / 2 - 0.3 * Math.log1p(churn);
    });
  }

  /** 1 for a stem that says what a task is about, and less for one with which many here are worded, such as "support". */
  novelty(stem: string): number {
    return Math.min(1, rarity(this.#sizes.length + 150, this.#byStem.get(stem)?.length ?? 0) / 5);
  }

  /** `similar` has the votes of the commits most like the task, and `subjects` matches it with all those of each file. */
  match({ terms }: Task, reverted: ReadonlySet<string>) {
    const { documents, totals, counted } = this.#corpus;
    const scores = () => new Float64Array(documents.length);
    const [similar, subjects, uses] = [scores(), scores(), scores()];
    const sizes = this.#sizes;
    const usualSize = sizes.reduce((sum, size) => sum + size, 0) / sizes.length;

    const [likeness, alike] = [new Float64Array(sizes.length), [] as number[]];
    for (const { stem, weight } of terms) {
      const changes = (this.#byStem.get(stem) ?? []).filter(({ commit }) => !reverted.has(commit.commit));
      const worth = weight * rarity(sizes.length, changes.length);
      const used: number[] = [];
      for (const change of changes) {
        const size = (sizes[change.age] as number) / usualSize;
        if (likeness[change.age] === 0) alike.push(change.age);
        add(likeness, change.age, worth * frequency(1, size, 0.75));
        for (const at of change.positions) {
          if (uses[at] === 0) used.push(at);
          add(uses, at, change.share);
        }
      }
      const inFiles = weight * rarity(totals.files, used.filter((at) => counted[at]).length);
      for (const at of used) {
        const size = ((this.#churn[at] as number) * totals.files) / sizes.length;
        add(subjects, at, inFiles * frequency(uses[at] as number, size, 0.3));
        uses[at] = 0;
      }
    }

    const scoreOf = (age: number) => likeness[age] as number;
    const best = firstOf(alike, MOST_PRECEDENTS, (a, b) => scoreOf(b) - scoreOf(a) || a - b);
    const closest = best.map((age) => ({
      ...(this.#changes[age] as Change),
      closeness: scoreOf(age) / scoreOf(best[0] as number),
    }));
    for (const { positions, share, age, closeness } of closest.slice(0, MOST_SIMILAR)) {
      for (const at of positions) add(similar, at, (closeness ** 3 * share) / (1 + age / HALF_AGE.similar));
    }
    for (const at of new Set(closest.slice(0, MOST_SIMILAR).flatMap(({ positions }) => positions))) {
      similar[at] = Math.sqrt(similar[at] as number);
    }
    const precedents = closest.map(
      ({ commit, positions, closeness }): Precedent => ({
        commit,
        documents: positions.map((at) => documents[at] as Document),
        closeness,
      }),
    );
    return { similar, subjects, precedents };
  }
}

const pastsOf = memoized((_layout: object) => new WeakMap<readonly PastCommit[], Past>());

export const pastOf = (corpus: Corpus, history: readonly PastCommit[]): Past =>
  remember(pastsOf(corpus.layout), history, () => new Past(corpus, history));
