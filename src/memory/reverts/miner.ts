import { relative } from "node:path";
import { takingTurns } from "../../base/core/turns.js";
import type { Database } from "../../base/db/database.js";
import { FindingStore } from "../../base/db/finding-store.js";
import { type Commit, isAncestor, listCommits, listOids } from "../../base/git/history.js";
import type { Repository } from "../../base/git/repository.js";
import { gitOrNull, records } from "../../base/git/run.js";
import { depthStamp } from "../../base/git/shallow.js";
import { Reverts } from "./reverts.js";
import type { RevertFinding } from "./types.js";

/** Raise it when a scan would find something else, or leave other marks. History is then mined again. */
const VERSION = 3;
/** One scan holds its commits in memory, about 10 kB each. */
const MOST_COMMITS = 100_000;
const KEPT_TIPS = 50;
const SCANNED = "mined";

interface Scanned {
  stamp: string;
  /** All that these reach has been scanned. */
  tips: string[];
  /** A long scan that has not come to its end. */
  begun?: Begun;
}

/** The scan of what `head` reaches and `without` does not. */
interface Begun {
  head: string;
  without: string[];
  done: number;
  /** Those with a finding so far. */
  commits: string[];
}

/** The commits with a finding that one HEAD reaches. */
interface Reached {
  stamp: string;
  head: string;
  commits: string[];
}

/** Finds the reverts in a worktree's history. Each commit is scanned once, so a new HEAD costs what is new. */
export class Miner {
  readonly #repository: Repository;
  readonly #db: Database;
  readonly #findings: FindingStore<RevertFinding>;
  readonly #reachKey: string;
  #last: { key: string; reverts: Reverts } | undefined;
  readonly #inTurn = takingTurns();

  constructor(repository: Repository, db: Database) {
    this.#repository = repository;
    this.#db = db;
    this.#findings = new FindingStore(db);
    this.#reachKey = `mined:${relative(repository.commonDir, repository.gitDir)}`;
  }

  /** With more than `mostNew` commits to scan, none is, and the result says that it is behind. */
  at(head: string | null, mostNew = Number.POSITIVE_INFINITY): Promise<Reverts> {
    return this.#inTurn(() => this.#at(head, mostNew));
  }

  async #at(head: string | null, mostNew: number): Promise<Reverts> {
    const origin = { repository: this.#repository, store: this.#findings, head };
    if (head === null) return new Reverts(origin, [], false);
    const stamp = `${VERSION} ${depthStamp(this.#repository)}`;
    const key = `${stamp} ${head}`;
    if (this.#last?.key === key) return this.#last.reverts;
    if (!this.#last?.key.startsWith(`${stamp} `)) this.#findings.forget();

    const stored = this.#db.meta<Reached>(this.#reachKey);
    const known = stored?.stamp === stamp ? stored : undefined;
    const { isBehind, whole } = known?.head === head ? { isBehind: false } : await this.#scan(head, stamp, mostNew);
    const commits = known?.head === head ? known.commits : await this.#reach(head, known ?? whole);
    const findings = commits.flatMap((commit) => this.#findings.get(commit) ?? []);
    const reverts = new Reverts(origin, findings, isBehind);
    if (isBehind) return reverts;
    if (known?.head !== head) this.#db.writeIfFree(() => this.#db.setMeta(this.#reachKey, { stamp, head, commits }));
    this.#last = { key, reverts };
    return reverts;
  }

  /** `whole` is the scan of all of some history, if this took one up. It tells what that reaches with no walk. */
  async #scan(head: string, stamp: string, mostNew: number): Promise<{ isBehind: boolean; whole?: Begun | undefined }> {
    const { begun } = this.#scanned(stamp);
    let whole = begun?.without.length === 0 ? begun : undefined;
    if (begun && !Number.isFinite(mostNew) && (await isAncestor(this.#repository, begun.head, head))) {
      const ended = await this.#finish(begun, await this.#commitsOf(begun, MOST_COMMITS), stamp);
      whole &&= ended;
    }
    const next: Begun = { head, without: this.#scanned(stamp).tips, done: 0, commits: [] };
    const commits = await this.#commitsOf(next, Math.min(mostNew + 1, MOST_COMMITS));
    if (commits.length > mostNew) return { isBehind: true, whole };
    const ended = commits.length > 0 ? await this.#finish(next, commits, stamp) : undefined;
    // A scan that is only begun lacks some of what has now been found.
    return {
      isBehind: false,
      whole: [ended, whole === begun ? undefined : whole].find((it) => it?.without.length === 0),
    };
  }

  #scanned(stamp: string): Scanned {
    const scanned = this.#db.meta<Scanned>(SCANNED);
    return scanned?.stamp === stamp ? scanned : { stamp, tips: [] };
  }

  #commitsOf({ head, without }: Begun, most: number): Promise<Commit[]> {
    return listCommits(this.#repository, [head, ...without.map((tip) => `^${tip}`)], [`--max-count=${most}`]);
  }

  /** Stores each stretch as it comes, so the latest reverts are known first, and a scan that is ended can go on. */
  async #finish(from: Begun, commits: readonly Commit[], stamp: string): Promise<Begun> {
    let begun = from;
    const { stretchesOf } = await import("./scan.js");
    for await (const { findings, done, isLast } of stretchesOf(this.#repository, commits, from.done)) {
      begun = { ...begun, done, commits: [...begun.commits, ...findings.map(({ commit }) => commit)] };
      await this.#db.write(() => {
        if (this.#db.meta<Scanned>(SCANNED)?.stamp !== stamp) this.#findings.clear();
        this.#findings.add(findings);
        const { begun: other, ...scanned } = this.#scanned(stamp);
        const tips = [...new Set([...(isLast ? [from.head] : []), ...scanned.tips])];
        // The first tip stands for most of history, and outlasts the amended and pruned ones that follow it.
        if (tips.length > KEPT_TIPS) tips.splice(-2, 1);
        const open = isLast ? other : begun;
        this.#db.setMeta(SCANNED, { stamp, tips, ...(open && !tips.includes(open.head) && { begun: open }) });
      });
    }
    return begun;
  }

  async #reach(head: string, known: Pick<Reached, "head" | "commits"> | undefined): Promise<string[]> {
    const found = this.#findings.commits();
    if (found.length === 0) return [];
    const { root } = this.#repository;
    const step = known && (await gitOrNull(root, ["rev-list", "--left-right", `${known.head}...${head}`, "--"]));
    // The HEAD that was known may have been pruned.
    const reached = new Set(
      known && typeof step === "string" ? known.commits : await listOids(this.#repository, [head]),
    );
    for (const line of records(step ?? "", "\n")) reached[line[0] === "<" ? "delete" : "add"](line.slice(1));
    return found.filter((commit) => reached.has(commit));
  }
}
