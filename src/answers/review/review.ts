import { posix } from "node:path";
import { highest } from "../../base/core/collections.js";
import { counted, firstFew, showPath } from "../../base/core/text.js";
import { type CommitChange, recentChanges } from "../../base/git/changes.js";
import type { Exists } from "../../index/lang/ecosystem/runner.js";
import type { Ground } from "../../index/search/unparsed.js";
import type { Synced } from "../../index/sync/mirror.js";
import { IGNORE_FILE } from "../../index/sync/rule-files.js";
import { skipByName } from "../../index/sync/skips.js";
import type { Discard } from "../../memory/discards/guard.js";
import { STILL_MINING } from "../../memory/entries/lessons/describe-reverts.js";
import { isAbout, lessonsInForce } from "../../memory/entries/lessons/lessons.js";
import { marked } from "../../memory/entries/ties/ties.js";
import type { Lesson, Memory } from "../../memory/entries/types.js";
import { type Annotation, annotationsOf } from "./annotations.js";
import { sharedLessonsAt } from "./bans/shared-lessons.js";
import { unmaskedIn } from "./bans/unmasked.js";
import { type Violation, violationsIn } from "./bans/violations.js";
import { type BrokenSite, brokenSites } from "./broken.js";
import { type Change, changeOf, hasNewErrors } from "./change/change.js";
import { type Comparison, compare, type ReviewRange } from "./change/comparison.js";
import { type Unguarded, unguardedIn } from "./change/decorators.js";
import { type FileStatus, statusOf } from "./change/files.js";
import { type Check, checksOf } from "./checks.js";
import { type Companion, companionsOf, RECENT_COMMITS } from "./companions.js";
import { diffsOf, type FileDiff } from "./diffs.js";
import { type Duplicate, duplicatesIn } from "./duplicates.js";
import { type Generated, generatedAt, isRegenerated } from "./generated.js";
import { type ChangedSymbol, impactOf } from "./impact.js";
import { type ChangedKey, changedKeysOf, type DroppedEffect, droppedEffectsOf } from "./keys.js";
import { discardedIn, type PlacedWarning, revertedIn } from "./repeats.js";
import { levelOf, type RiskLevel } from "./risk.js";
import { writtenByMerge } from "./staged.js";
import { commandsFor, existsIn, type TestCommand } from "./tests/commands.js";
import type { RankedTest } from "./tests/rank.js";
import { brokenContractsOf, MOST_NAMES, type Unchecked, uncheckedIn, unparsedFilesOf } from "./unchecked.js";

export interface Review {
  /** The commit that the change starts from, or that a patch's worktree is at. */
  commit: string | null;
  /** That of the riskiest symbol. */
  risk: number;
  level: RiskLevel;
  /** A file that is not indexed is `unread`. */
  files: { path: string; status: FileStatus | "unread"; was?: string }[];
  changed: ChangedSymbol[];
  /** The routes, columns and the like that it adds, removes or renames. */
  changedKeys: ChangedKey[];
  broken: BrokenSite[];
  uncertain: BrokenSite[];
  checks: Check[];
  unchecked: Unchecked[];
  /** The changed files of code that Synap does not parse, so that nothing in them was checked. */
  unparsed: string[];
  /** Those that were edited while their source was not. */
  generated: Generated[];
  duplicates: Duplicate[];
  unguarded: Unguarded[];
  droppedEffects: DroppedEffect[];
  /** Best first. */
  tests: string[];
  testRanking: RankedTest[];
  testCommands: TestCommand[];
  untested: string[];
  companions: Companion[];
  lessons: string[];
  lessonTexts: Pick<Lesson, "id" | "text" | "paths" | "revert" | "stale">[];
  /** The new lines that lessons forbid, and the lessons that could not be checked. */
  violations: Violation[];
  uncheckedLessons: string[];
  /** The reverted changes that it makes again. */
  reverted: PlacedWarning[];
  discarded: Discard[];
  diffs?: FileDiff[];
  /** By path, the blob of each changed file that was judged. */
  blobs?: Record<string, string>;
  annotations?: Annotation[];
  caveats: string[];
}

/** The part of a review that needs no memory. */
export async function reviewOfChange(
  change: Change,
  ground: Ground,
  history: readonly CommitChange[] = [],
  exists: Exists = (path) => change.after.view.files.has(path),
) {
  const { unread } = change;
  const sites = await brokenSites(change);
  const { changed, ranked, untested, unsearched, cut } = impactOf(change, history);
  const unchecked = uncheckedIn(change, ground, [...sites.broken, ...sites.uncertain]);
  const unsought = brokenContractsOf(change).length - MOST_NAMES;
  const faulty = change.files.flatMap(({ path }) => (hasNewErrors(change, path) ? showPath(path) : []));
  const unparsed = unparsedFilesOf(change);
  const reasons = new Map(ground.skipped.map(({ path, reason }) => [path, reason]));
  const withReason = (path: string) => showPath(path) + (reasons.has(path) ? ` (${reasons.get(path)})` : "");
  const risk = highest(changed, (symbol) => symbol.risk);
  const ignoring = change.files.flatMap(({ path, now }) =>
    now && posix.basename(path) === IGNORE_FILE ? showPath(path) : [],
  );
  const caveats = [
    ignoring.length > 0 &&
      `It changes ${firstFew(ignoring, 3)}. Uses in the files that are now left out were not checked.`,
    faulty.length > 0 && `Parsed only in part, so symbols may be missing: ${firstFew(faulty, 3)}.`,
    unread.size > 0 && `Not indexed, so not reviewed: ${firstFew([...unread].map(withReason), 3)}.`,
    unsought > 0 &&
      `The change is large: uses that cannot be resolved were not sought for ${counted(unsought, "name")}.`,
    cut > 0 && `The search for users was cut short for ${counted(cut, "symbol")}, so more tests may apply.`,
    unsearched > 0 &&
      `The change is large: the risk of ${counted(unsearched, "symbol")} leaves out callers and tests. All were checked for broken sites.`,
  ].filter((caveat) => typeof caveat === "string");
  const duplicates = duplicatesIn(change, ground.terms);
  return {
    risk,
    level: levelOf(risk),
    files: filesOf(change),
    changed,
    changedKeys: changedKeysOf(change),
    ...sites,
    checks: await checksOf(change),
    unchecked,
    unparsed,
    duplicates,
    unguarded: unguardedIn(change.symbols),
    droppedEffects: droppedEffectsOf(change),
    tests: ranked.map(({ path }) => path),
    testRanking: ranked,
    testCommands: commandsFor(change.after.view, ranked, exists),
    untested,
    caveats,
  };
}

const filesOf = ({ files, unread }: Change): Review["files"] => [
  ...files.map((file) => {
    const status = statusOf(file);
    return { path: file.path, status, ...(status === "moved" && file.old && { was: file.old.path }) };
  }),
  ...[...unread].map((path) => ({ path, status: "unread" as const })),
];

interface ReviewOptions {
  withDiffs?: boolean;
  withBlobs?: boolean;
  withAnnotations?: boolean;
  /** The commit whose shared lessons judge the change, in place of those that are approved here. */
  lessonsFrom?: string | undefined;
  /** Finds what the change does to other repositories. */
  elsewhere?: ((comparison: Comparison) => Promise<{ found: BrokenSite[]; caveats: string[] }>) | undefined;
}

export async function reviewOf(
  worktree: Synced & Ground & { memory: Memory },
  range: ReviewRange,
  { withDiffs = false, withBlobs = false, withAnnotations = false, lessonsFrom, elsewhere }: ReviewOptions = {},
): Promise<Review> {
  const { memory, stagedBytes } = worktree;
  const { commit, ...comparison } = await compare(memory.repository, worktree, range);
  const change = await changeOf(comparison);
  const paths = filesOf(change).flatMap(({ path, was }) => (was === undefined ? path : [path, was]));
  const history = paths.length === 0 ? [] : await recentChanges(memory.repository, commit, RECENT_COMMITS);
  const { lessons: inForce, ...unenforced } =
    lessonsFrom === undefined
      ? { lessons: lessonsInForce(memory), unchecked: [], caveats: [] }
      : await sharedLessonsAt(worktree, lessonsFrom, { commit, ...comparison });
  const [{ caveats, ...review }, { reverted, isBehind }] = await Promise.all([
    reviewOfChange(change, worktree, history, existsIn(memory.repository)),
    revertedIn(memory, change, commit, inForce),
  ]);
  const skipped = new Map(worktree.skipped.map(({ path, reason }) => [path, reason]));
  // A package manager rewrites its lock file all the time.
  const generated = [...change.unread]
    .flatMap(
      (path) =>
        (!skipByName(path) && generatedAt(memory.repository, path, skipped.get(path), stagedBytes?.get(path))) || [],
    )
    .filter((it) => !isRegenerated(it, paths));
  const unmasked = unmaskedIn(memory.repository, worktree.view, stagedBytes);
  const bans = violationsIn({ ...comparison, files: change.files, unmasked }, inForce);
  // With a base, the change is all that the branch will have gained.
  const merging = (range.base === undefined && bans.violations.length + reverted.length > 0 && range.merging) || [];
  const isOwn = await writtenByMerge(worktree, merging);
  const violations = bans.violations.filter(isOwn);
  const lessons = inForce.filter(
    (lesson) => paths.some((path) => isAbout(lesson, path)) || violations.some((it) => it.lesson === lesson.id),
  );
  const others = (paths.length > 0 && (await elsewhere?.(comparison))) || { found: [], caveats: [] };
  const found: Review = {
    commit,
    ...review,
    broken: [...review.broken, ...others.found.filter(({ doubt }) => !doubt)],
    uncertain: [...review.uncertain, ...others.found.filter(({ doubt }) => doubt)],
    generated,
    unparsed: review.unparsed.filter((path) => !generated.some((it) => it.path === path)),
    companions: companionsOf(history, paths, (path) => comparison.after.files.has(path) || skipped.has(path)),
    lessons: lessons.map(({ id }) => id),
    lessonTexts: marked(memory, lessons).map(({ id, text, paths, revert, stale }) => ({
      id,
      text,
      paths,
      revert,
      stale,
    })),
    violations,
    uncheckedLessons: [...new Set([...bans.unchecked, ...unenforced.unchecked])],
    reverted: reverted.filter(isOwn),
    discarded: await discardedIn(memory, change, range.patch !== undefined),
    ...(withDiffs && { diffs: diffsOf(change) }),
    ...(withBlobs && {
      blobs: Object.fromEntries(change.files.flatMap(({ path, now }) => (now ? [[path, now.blob]] : []))),
    }),
    caveats: [
      ...(isBehind ? [STILL_MINING] : []),
      ...unenforced.caveats,
      ...bans.caveats,
      ...caveats,
      ...others.caveats,
    ],
  };
  return withAnnotations ? { ...found, annotations: annotationsOf(found, comparison.after) } : found;
}
