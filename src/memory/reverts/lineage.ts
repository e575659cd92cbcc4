import { highest, remember } from "../../base/core/collections.js";
import { blobSizes } from "../../base/git/blobs.js";
import { type BlobChange, blobChanges } from "../../base/git/diffs.js";
import { type Commit, isAncestor, listCommits } from "../../base/git/history.js";
import type { Repository } from "../../base/git/repository.js";
import { type Claim, type Mention, pullOf, titleKey, titlesOf } from "./claim.js";
import { isTelling } from "./noise.js";

/** How many commits back one is looked for that the revert does not name. */
const WINDOW = 500;
/** And one that it names by a title or a number, beyond those that are scanned. An OID is followed however far it leads. */
const NAMED_WINDOW = 5000;

const MOST_NAMESAKES = 3;

type Claims = ReadonlyMap<Commit, Claim>;

interface Node {
  commit: Commit;
  parents: Node[];
  /** The length of the longest line of parents. An ancestor's is always lower. */
  generation: number;
  /** The last walk that came by. */
  walk: number;
}

export interface Touch {
  change: BlobChange;
  commit: Commit;
  generation: number;
  /** By how many bytes it changed its file. Not a number for a file that came or went, or was not weighed. */
  growth: number;
}

/** Some commits and those before them, with what each changed. */
export class Lineage {
  readonly changes: ReadonlyMap<string, BlobChange[]>;
  readonly #nodes = new Map<string, Node>();
  /** By path, the latest first. */
  readonly #touches = new Map<string, Touch[]>();
  readonly #indexes = new Map<string, Map<string, Commit[]>>();
  readonly #telling = new Map<Commit, BlobChange[]>();
  readonly #isTelling = new Map<string, boolean>();
  #sizes: ReadonlyMap<string, number> = new Map();
  #walks = 0;

  private constructor(commits: readonly Commit[], changes: ReadonlyMap<string, BlobChange[]>) {
    this.changes = changes;
    for (const commit of commits) this.#nodes.set(commit.oid, { commit, parents: [], generation: 0, walk: 0 });
    const nodes = [...this.#nodes.values()];
    for (const node of nodes) node.parents = node.commit.parents.flatMap((oid) => this.#nodes.get(oid) ?? []);
    // Git lists a parent after its children unless clocks disagree, so the stack is nearly always one deep.
    for (const stack = [...nodes]; stack.length > 0; ) {
      const { parents } = stack.at(-1) as Node;
      const waiting = parents.filter(({ generation }) => generation === 0);
      if (waiting.length > 0) stack.push(...waiting);
      else (stack.pop() as Node).generation = highest(parents, ({ generation }) => generation) + 1;
    }
    for (const { commit, generation } of nodes.sort(latestFirst)) {
      for (const change of this.changesOf(commit)) {
        remember(this.#touches, change.path, () => []).push({ change, commit, generation, growth: Number.NaN });
      }
    }
  }

  /** It reaches back as far as the commits' `claims` need, so that one new revert does not cost the whole history. */
  static async of(repository: Repository, commits: readonly Commit[], claims: Claims): Promise<Lineage> {
    const own = new Set(commits.map(({ oid }) => oid));
    const edge = commits.flatMap(({ parents }) => parents.filter((oid) => !own.has(oid)));
    let changes: Map<string, BlobChange[]> | undefined;
    for (let most = WINDOW; ; most *= NAMED_WINDOW / WINDOW) {
      const earlier = edge.length > 0 ? await listCommits(repository, edge, [`--max-count=${most}`]) : [];
      const all = [...commits, ...earlier.filter(({ oid }) => !own.has(oid))];
      const near = all.slice(0, commits.length + WINDOW).filter(({ parents }) => parents.length === 1);
      changes ??= await blobChanges(repository, near);
      const lineage = new Lineage(all, changes);
      if (earlier.length < most || !(await lineage.#lacksNamed(repository, claims, most))) return lineage;
    }
  }

  async #lacksNamed(repository: Repository, claims: Claims, most: number): Promise<boolean> {
    for (const [commit, { mentions }] of claims) {
      const lacking = mentions.filter((it) => this.named(commit, it).length === 0);
      const isTrailer = ({ kind }: Mention) => kind === "trailer";
      // Git's own line says all, and the words around it only repeat that.
      if (lacking.length === 0 || (mentions.some(isTrailer) && !lacking.some(isTrailer))) continue;
      if (most < NAMED_WINDOW) return true;
      for (const { kind, value } of lacking) {
        const isUnread = (kind === "trailer" || kind === "commit") && !this.#withOid(value)?.length;
        if (isUnread && (await isAncestor(repository, value, commit.oid))) return true;
      }
    }
    return false;
  }

  /** Reads the size of every blob that was changed, for `growthOf`. */
  async weigh(repository: Repository): Promise<void> {
    const touches = [...this.#touches.values()].flat();
    const blobs = new Set<string>();
    for (const { change } of touches) if (change.before && change.after) blobs.add(change.before).add(change.after);
    this.#sizes = await blobSizes(repository, [...blobs]);
    for (const touch of touches) touch.growth = this.growthOf(touch.change);
  }

  growthOf({ before, after }: BlobChange): number {
    return (this.#sizes.get(after ?? "") ?? Number.NaN) - (this.#sizes.get(before ?? "") ?? Number.NaN);
  }

  changesOf({ oid }: Commit): readonly BlobChange[] {
    return this.changes.get(oid) ?? [];
  }

  /** Those of its changes that can tell of a revert. */
  tellingOf(commit: Commit): readonly BlobChange[] {
    return remember(this.#telling, commit, () =>
      this.changesOf(commit).filter(({ path }) => remember(this.#isTelling, path, () => isTelling(path))),
    );
  }

  distance(earlier: Commit, later: Commit): number {
    return this.#nodeOf(later).generation - this.#nodeOf(earlier).generation;
  }

  isAncestor(earlier: Commit, later: Commit): boolean {
    const [wanted, walk] = [this.#nodeOf(earlier), ++this.#walks];
    const reached = [this.#nodeOf(later)];
    for (const { parents } of reached) {
      for (const parent of parents) {
        if (parent === wanted) return true;
        if (parent.generation > wanted.generation && parent.walk !== walk) reached.push(parent);
        parent.walk = walk;
      }
    }
    return false;
  }

  /** The last few changes of a path in the window before a commit, the latest first. Some may be of other branches. */
  touchesBefore(commit: Commit, path: string, most: number): Touch[] {
    const [touches, { generation }] = [this.#touches.get(path) ?? [], this.#nodeOf(commit)];
    let [low, high] = [0, touches.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((touches[middle] as Touch).generation < generation) high = middle;
      else low = middle + 1;
    }
    return touches.slice(low, low + most).filter((touch) => generation - touch.generation <= WINDOW);
  }

  /** The commits between one and its nearest first-parent ancestor with the same tree. An empty commit has none. */
  sinceSameTree(commit: Commit): Commit[] {
    const alike = this.#index("tree", ({ tree }) => [tree]).get(commit.tree) ?? [];
    if (!alike.some((it) => this.distance(it, commit) > 0)) return [];
    const parentOf = ({ parents: [first = ""] }: Commit) => this.#nodes.get(first)?.commit;
    const between: Commit[] = [];
    for (let it = parentOf(commit); it && between.length < WINDOW; it = parentOf(it)) {
      if (it.tree === commit.tree) return between;
      between.push(it);
    }
    return [];
  }

  /** The latest ancestors that a mention may stand for. A merge and the commit that it merges often share a title. */
  named(commit: Commit, { kind, value }: Mention): Commit[] {
    const found =
      kind === "title"
        ? this.#index(kind, (it) => titlesOf(it).map(titleKey)).get(titleKey(value))
        : kind === "pull-request"
          ? this.#index(kind, (it) => [pullOf(it) ?? []].flat()).get(value)
          : this.#withOid(value);
    return (found ?? [])
      .filter((it) => this.distance(it, commit) > 0)
      .sort((a, b) => latestFirst(this.#nodeOf(a), this.#nodeOf(b)))
      .slice(0, MOST_NAMESAKES)
      .filter((it) => this.isAncestor(it, commit));
  }

  #index(name: string, keysOf: (commit: Commit) => string[]) {
    return remember(this.#indexes, name, () => {
      const index = new Map<string, Commit[]>();
      for (const { commit } of this.#nodes.values()) {
        for (const key of keysOf(commit)) if (key) remember(index, key, () => []).push(commit);
      }
      return index;
    });
  }

  #withOid(start: string): Commit[] | undefined {
    return this.#index("oid", ({ oid }) => [oid.slice(0, 7)])
      .get(start.slice(0, 7))
      ?.filter(({ oid }) => oid.startsWith(start));
  }

  #nodeOf({ oid }: Commit): Node {
    return this.#nodes.get(oid) as Node;
  }
}

const latestFirst = (a: Node, b: Node): number => b.generation - a.generation || (a.commit.oid < b.commit.oid ? -1 : 1);
