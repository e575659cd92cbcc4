import { memoized } from "../../base/core/collections.js";
import type { BlobChange } from "../../base/git/diffs.js";
import { type Commit, findCommit } from "../../base/git/history.js";
import type { Repository } from "../../base/git/repository.js";
import { type Claim, isPlainRevert, type Mention } from "./claim.js";
import type { Lineage, Touch } from "./lineage.js";

/**
 * A commit that may be a revert, and the commits whose lines it has to be compared with. Messages and blob OIDs pick the
 * suspects, and only their lines are read: to read every patch of a history like sympy's would take over a minute.
 */
export interface Suspect {
  commit: Commit;
  claim: Claim | undefined;
  /** What its message names. A commit that this clone lacks is known by its OID alone. */
  named: { mention: Mention; commits: Commit[]; isAncestor: boolean }[];
  /** Undone for certain, since it has the tree that came before them. */
  restored: Commit[];
  /** Earlier changes of its files. */
  nearby: Commit[];
  /** The reverts that its files have just had, whose change it may be making again. */
  reverts: Commit[];
}

/** How many earlier versions of a file are compared by blob, and how many earlier changes of it by line. */
const VERSIONS = 12;
const TOUCHES = { declared: 5, recent: 4, reland: 3 };
/** Past this many files a commit is a sweep, and only its message can make it a suspect. */
const MOST_FILES = 40;
const MOST_NEARBY = 10;
const MOST_MENTIONS = 30;

/** One file's change in a commit, and its last changes before that. */
interface Past {
  change: BlobChange;
  earlier: readonly Touch[];
}

const takesOut = memoized(isPlainRevert);

/** Where `isRecent`, a commit is a suspect with no sign in its message or its blobs. */
export async function suspectOf(
  repository: Repository,
  lineage: Lineage,
  commit: Commit,
  { claim, isRecent }: { claim: Claim | undefined; isRecent: boolean },
): Promise<Suspect | undefined> {
  const named: Suspect["named"] = [];
  for (const mention of claim?.mentions.slice(0, MOST_MENTIONS) ?? []) {
    const commits = lineage.named(commit, mention);
    if (commits.length > 0) named.push({ mention, commits, isAncestor: true });
    else if (mention.kind === "trailer" && mention.isFirm) {
      const elsewhere = await findCommit(repository, mention.value);
      named.push({ mention, commits: elsewhere ? [elsewhere] : [], isAncestor: false });
    }
  }
  const restored = lineage.sinceSameTree(commit);
  const isSettled = restored.length > 0 || named.some(({ mention, isAncestor }) => mention.isFirm && isAncestor);
  const changes = lineage.tellingOf(commit);
  const touches = claim?.declares || named.length > 0 ? TOUCHES.declared : isRecent ? TOUCHES.recent : 0;

  const searched = isSettled || changes.length > MOST_FILES ? [] : changes;
  const pasts = searched.map((change) => ({ change, earlier: lineage.touchesBefore(commit, change.path, VERSIONS) }));
  const latest = (most: number) => pasts.flatMap(({ earlier }) => earlier.slice(0, most).map((it) => it.commit));
  const touched = latest(touches).sort((a, b) => lineage.distance(a, b));
  const nearby = [...new Set([...undoneByBlob(lineage, pasts), ...undoneBySize(lineage, pasts), ...touched])]
    .filter(
      (it) =>
        lineage.changesOf(it).length <= (claim?.declares === "opens" ? 3 : 1) * MOST_FILES &&
        lineage.isAncestor(it, commit),
    )
    .slice(0, MOST_NEARBY);
  const reverts = [...new Set(latest(TOUCHES.reland))].filter((it) => takesOut(it) && lineage.isAncestor(it, commit));
  const isSuspect = claim?.declares || named.length + restored.length + nearby.length + reverts.length > 0;
  return isSuspect ? { commit, claim, named, restored, nearby, reverts } : undefined;
}

/** The commits that grew each of a commit's files by just as much as it shrinks them, whatever came in between. */
function undoneBySize(lineage: Lineage, pasts: readonly Past[]): Commit[] {
  const [first = [], ...others] = pasts.map(({ change, earlier }) => {
    const shrinkage = -lineage.growthOf(change);
    return earlier.filter((it) => it.growth === shrinkage || it.change.before === change.after).map((it) => it.commit);
  });
  const isAsWide = (it: Commit) => lineage.tellingOf(it).length === pasts.length;
  return first.filter((it) => others.every((commits) => commits.includes(it)) && isAsWide(it));
}

/** The commits since the versions that all of a commit's files return to, or else those that it turns back whole. */
function undoneByBlob(lineage: Lineage, pasts: readonly Past[]): Commit[] {
  const byFile = pasts.map(({ change: { before, after }, earlier }) => {
    const back = earlier.findIndex((touch) => touch.change.before === after);
    // Deleting a file that has had a life since it was added undoes nothing.
    return after !== null || earlier[back]?.change.after === before
      ? earlier.slice(0, back + 1).map((it) => it.commit)
      : [];
  });
  const all = byFile.flat();
  if (byFile.every((commits) => commits.length > 0)) return all;
  const isWhole = (it: Commit) => all.filter((other) => other === it).length >= lineage.tellingOf(it).length;
  return all.filter(isWhole);
}
