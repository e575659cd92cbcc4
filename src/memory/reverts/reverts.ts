import { compareText, groupBy, groupByEach } from "../../base/core/collections.js";
import { covers } from "../../base/core/globs.js";
import { shortCommit } from "../../base/core/text.js";
import type { FindingStore } from "../../base/db/finding-store.js";
import { listOids } from "../../base/git/history.js";
import type { Repository } from "../../base/git/repository.js";
import type { Revert, RevertFinding } from "./types.js";

export interface Origin {
  repository: Repository;
  store: FindingStore<RevertFinding>;
  head: string | null;
}

/** The reverts and the moves in the history of one commit. */
export class Reverts {
  /** Newest first, noise included. */
  readonly all: readonly Revert[];
  /** Whether some commits have yet to be scanned. */
  readonly isBehind: boolean;
  readonly #origin: Origin;
  readonly #findings: readonly RevertFinding[];
  readonly #byCommit: ReadonlyMap<string, Revert>;
  readonly #undone: ReadonlySet<string>;
  #byOriginal: Map<string, Revert[]> | undefined;
  #moves: Map<string, [string, string][]> | undefined;

  constructor(origin: Origin, findings: readonly RevertFinding[], isBehind: boolean) {
    this.#origin = origin;
    this.#findings = findings.toSorted((a, b) => b.at - a.at || compareText(a.commit, b.commit));
    this.isBehind = isBehind;
    this.all = this.#findings.flatMap(({ revert }) => revert ?? []);
    this.#byCommit = new Map(this.all.map((revert) => [revert.commit, revert]));
    this.#undone = new Set([
      ...this.all.flatMap((it) => (it.isPartial ? [] : it.originals.map(({ commit }) => commit))),
      ...findings.flatMap(({ relands = [] }) => relands),
    ]);
  }

  get(commit: string): Revert | undefined {
    return this.#byCommit.get(commit);
  }

  /** The commits that stay undone, in whole or in part. */
  get reverted(): ReadonlySet<string> {
    const standing = this.all.filter((it) => !this.#undone.has(it.commit));
    return new Set(standing.flatMap(({ originals }) => originals.map(({ commit }) => commit)));
  }

  /** What follows a commit wherever it is cited, so that nobody takes a change that was undone for the state of things. */
  fateOf(commit: string): string {
    this.#byOriginal ??= groupByEach(this.all, ({ originals }) => originals.map((it) => it.commit));
    const [revert] = this.#byOriginal.get(commit) ?? [];
    if (!revert || this.#undone.has(revert.commit)) return "";
    return ` (${revert.isPartial ? "partly " : ""}reverted in ${shortCommit(revert.commit)})`;
  }

  /** As they stood at an ancestor. */
  async at(commit: string | null): Promise<Reverts> {
    const { repository, head } = this.#origin;
    if (commit === head || head === null) return this;
    const later = new Set(await listOids(repository, commit === null ? [head] : [head, `^${commit}`]));
    const earlier = this.#findings.filter((finding) => !later.has(finding.commit));
    return new Reverts({ ...this.#origin, head: commit }, earlier, this.isBehind);
  }

  /** Whether it only undoes another revert, and so puts a change back. */
  reapplies(revert: Revert): boolean {
    return revert.originals.some(({ commit, isRevert }) => {
      const earlier = this.get(commit);
      // To remove something looks like a revert of what added it, and someone who undoes that does mean a revert.
      return earlier ? (earlier.isDeclared || !revert.isDeclared) && !this.reapplies(earlier) : isRevert;
    });
  }

  /** Whether it took out a change that someone could make again. */
  isTelling(revert: Revert): boolean {
    return !revert.noise && !this.reapplies(revert);
  }

  /** Those of some reverts whose change has landed again. One that is not in this history has not. */
  async relanded(reverts: readonly Revert[]): Promise<Set<Revert>> {
    const own = reverts.filter(({ commit }) => this.#byCommit.has(commit));
    const open = own.filter(({ commit, attempts }) => !this.#undone.has(commit) && attempts.length > 0);
    const pathsOf = (path: string) => this.pathsOf(path);
    const back = open.length > 0 ? await (await import("./landed.js")).landedAgain(this.#origin, open, pathsOf) : [];
    return new Set([...own.filter(({ commit }) => this.#undone.has(commit)), ...back]);
  }

  /** Those of some reverts that still teach something. */
  async standing(reverts: readonly Revert[] = this.all): Promise<Revert[]> {
    const telling = reverts.filter((revert) => this.isTelling(revert));
    const relanded = await this.relanded(telling);
    return telling.filter((revert) => !relanded.has(revert));
  }

  /** A file's path, and then those that it was moved to, the latest move first. */
  pathsOf(path: string): string[] {
    const paths = new Set([path]);
    for (const from of paths) for (const [, to] of this.moves().get(from) ?? []) paths.add(to);
    return [...paths];
  }

  /** By the old path. */
  moves(): ReadonlyMap<string, readonly [from: string, to: string][]> {
    this.#moves ??= groupBy(
      this.#findings.flatMap(({ moves = [] }) => moves),
      ([from]) => from,
    );
    return this.#moves;
  }

  /** The reverts that changed a file, or a file of a folder or a pattern, under any name that it has had. */
  about(path: string): Revert[] {
    const isIt = (other: string) => covers(path, other);
    return this.all.filter(({ paths }) => paths.some((own) => this.pathsOf(own).some(isIt)));
  }
}
