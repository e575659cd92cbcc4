import { remember } from "../../base/core/collections.js";
import type { FilePatch } from "../../base/core/hunks.js";
import { movesIn, patchesOf } from "../../base/git/diffs.js";
import { type Commit, shownSubject } from "../../base/git/history.js";
import type { Repository } from "../../base/git/repository.js";
import { attemptsOf } from "./attempts.js";
import { type Claim, claimOf, isPlainRevert } from "./claim.js";
import { Lineage } from "./lineage.js";
import { repeatsIn } from "./match.js";
import { agentOf, statementOf } from "./message.js";
import { isProduct, noiseIn, sizeOf } from "./noise.js";
import { type LineChanges, lineChangesOf, overlapOf } from "./overlap.js";
import { type Suspect, suspectOf } from "./suspects.js";
import { TextStep } from "./text-step.js";
import type { Revert, RevertFinding } from "./types.js";
import { verdictOn } from "./verdict.js";

/** Reading lines costs about a second for a thousand commits, so of one scan only the latest are read with no cause. */
const RECENT = 200;
/** Keeps the patches in memory to some megabytes, and a scan that is ended loses about a second of work. */
const SUSPECTS_PER_READ = 300;
const MOST_PATHS = 50;
const MOST_COMPARED = 30;

/** What one more stretch of a scan has found, and how far that has come. */
export interface Stretch {
  findings: RevertFinding[];
  done: number;
  isLast: boolean;
}

/** The reverts and the moves among some commits, which are given newest first. */
export async function scan(repository: Repository, commits: readonly Commit[]): Promise<RevertFinding[]> {
  const all: RevertFinding[][] = [];
  for await (const { findings } of stretchesOf(repository, commits, 0)) all.push(findings);
  return all.flat();
}

/** The same bit by bit, in that order. With the `done` of a stretch, a scan of the same commits goes on from there. */
export async function* stretchesOf(
  repository: Repository,
  commits: readonly Commit[],
  done: number,
): AsyncGenerator<Stretch> {
  // A merge repeats what the commits of its branch did, and those are scanned themselves.
  const own = commits.filter(({ parents }) => parents.length <= 1);
  if (own.length <= done) return yield { findings: [], done, isLast: true };
  const claims = new Map<Commit, Claim>();
  for (const commit of own) {
    const claim = claimOf(commit);
    if (claim) claims.set(commit, claim);
  }
  const lineage = await Lineage.of(repository, commits, claims);
  if (own.length > RECENT) await lineage.weigh(repository);
  const mayMove = (commit: Commit) =>
    (["before", "after"] as const).every((side) => lineage.changesOf(commit).some((change) => change[side] === null));
  const moved = await movesIn(repository, own.slice(done).filter(mayMove), lineage.changes);

  for (let at = done; at < own.length; ) {
    const from = at;
    const suspects: Suspect[] = [];
    for (; at < own.length && suspects.length < SUSPECTS_PER_READ; at++) {
      const commit = own[at] as Commit;
      const suspect = await suspectOf(repository, lineage, commit, {
        claim: claims.get(commit),
        isRecent: at < RECENT,
      });
      if (suspect) suspects.push(suspect);
    }
    const judged = await judge(repository, lineage, suspects);
    const findings = own.slice(from, at).flatMap((commit) => {
      const found = { ...judged.get(commit), moves: moved.get(commit.oid) };
      return Object.values(found).some(Boolean) ? { commit: commit.oid, at: commit.committedAt, ...found } : [];
    });
    yield { findings, done: at, isLast: at === own.length };
  }
}

/** Reads the lines of some suspects. */
async function judge(repository: Repository, lineage: Lineage, suspects: readonly Suspect[]) {
  const patches = await patchesOf(repository, [...new Set(suspects.flatMap(commitsToRead))], lineage.changes);
  const lines = new Map<string, LineChanges>();
  const reader: Reader = {
    pathsOf: (commit) => lineage.changesOf(commit).map(({ path }) => path),
    patchOf: ({ oid }) => patches.get(oid) ?? [],
    linesOf: (commit) => remember(lines, commit.oid, () => lineChangesOf(reader.patchOf(commit))),
  };
  return new Map(
    suspects.map((suspect) => {
      const relands = suspect.reverts.filter((it) => isRepeatedBy(it, suspect.commit, reader)).map(({ oid }) => oid);
      return [suspect.commit, { revert: revertOf(suspect, reader), ...(relands.length > 0 && { relands }) }];
    }),
  );
}

const commitsToRead = ({ commit, named, restored, nearby, reverts }: Suspect): Commit[] => [
  commit,
  ...named.flatMap(({ commits }) => commits),
  ...restored.slice(0, MOST_COMPARED),
  ...nearby,
  ...reverts,
];

interface Reader {
  pathsOf(commit: Commit): string[];
  patchOf(commit: Commit): FilePatch[];
  linesOf(commit: Commit): LineChanges;
}

/** Found now, this stays known after the lines have been rewritten, when HEAD's files no longer show it. */
function isRepeatedBy(revert: Commit, later: Commit, { patchOf, linesOf }: Reader): boolean {
  // Half is what any other rewrite of the same lines has.
  if (overlapOf(linesOf(later), linesOf(revert)).share <= 0.5) return false;
  const [whole] = attemptsOf(patchOf(revert), new Map(), true);
  const edits = patchOf(later).map((file) => new TextStep(file));
  return whole !== undefined && repeatsIn(whole, edits, (path) => [path]).isWhole;
}

function revertOf(suspect: Suspect, { pathsOf, patchOf, linesOf }: Reader) {
  const verdict = verdictOn(suspect, linesOf);
  if (!verdict) return undefined;
  const { commit, claim } = suspect;
  const { evidence, isPartial, originals } = verdict;
  const known = originals.filter((it) => typeof it !== "string");
  const [paths, patch] = [pathsOf(commit), patchOf(commit)];
  const theirs = new Set(known.flatMap((it) => patchOf(it).map(({ path }) => path)));
  // A commit may do other work beside its revert.
  const undone = paths.some((path) => theirs.has(path)) ? paths.filter((path) => theirs.has(path)) : paths;
  const noise = noiseIn(paths, patch, known.map(shownSubject));
  const isDeclared = Boolean(claim?.declares) || !["tree", "inverse", "partial"].includes(evidence);
  // A subject alone may speak of something that the program does, or of a small part of the commit.
  const isNamed =
    claim?.mentions.some(({ kind, isFirm }) => isFirm && kind !== "title") || /".+"/.test(shownSubject(commit));
  const isGuarded = !noise && (originals.length > 0 || (claim?.declares === "opens" && isNamed));
  return {
    commit: commit.oid,
    at: commit.committedAt,
    subject: shownSubject(commit),
    ...statementOf(commit, known),
    evidence,
    isDeclared,
    originals: originals.map((it) =>
      typeof it === "string"
        ? { commit: it, subject: null, agent: null, isRevert: false }
        : { commit: it.oid, subject: shownSubject(it), agent: agentOf(it), isRevert: isPlainRevert(it) },
    ),
    isPartial,
    paths: undone.toSorted((a, b) => Number(isProduct(b)) - Number(isProduct(a))).slice(0, MOST_PATHS),
    size: sizeOf(patch),
    noise,
    attempts: isGuarded ? attemptsOf(patch, new Map(known.map((it) => [it.oid, linesOf(it)])), isDeclared) : [],
  } satisfies Revert;
}
