import { clip, firstFew, shortCommit } from "../core/text.js";
import { allTips, type Commit, isAncestor, isOnBranch, listCommits, subjectOf } from "../git/history.js";
import { changedPaths, changeMarks, digest } from "../git/patch.js";
import { revertsMadeHere } from "../git/reflog.js";
import type { Repository } from "../git/repository.js";
import { findReverts, type Revert } from "./reverts.js";
import type { Baseline, Fingerprint, Lesson, Memory } from "./types.js";
import { asMemoryText, now } from "./wording.js";

/** Tips alone would not do: amend one and prune, and all of history would look new. */
const BASELINE_DEPTH = 100;
const MAX_PATHS = 50;

export async function takeBaseline(repository: Repository): Promise<Baseline> {
  const tips = [...(await allTips(repository)), ...(await revertsMadeHere(repository))];
  const recent = await listCommits(repository, tips, [`--max-count=${BASELINE_DEPTH}`]);
  const commits = [...new Set([...tips, ...recent.map(({ oid }) => oid)])];
  return { kind: "baseline", id: "init", commits, createdAt: now() };
}

/** Proposes a lesson for each revert that `tips` reach and that neither `scanned` nor the baseline does. */
export async function learnFromReverts(memory: Memory, tips: string[], scanned: string[]): Promise<void> {
  const { store, repository } = memory;
  const baseline = store.all("baseline").flatMap(({ commits }) => commits);
  const range = [...tips, ...[...baseline, ...scanned].map((oid) => `^${oid}`)];
  const commits = await listCommits(repository, range, ["--topo-order", "--reverse"]);
  for (const revert of await findReverts(repository, commits)) await learn(memory, revert, baseline);
}

async function learn(memory: Memory, revert: Revert, baseline: string[]): Promise<void> {
  const { store, repository } = memory;
  const { commit } = revert;
  const hasLesson = () => store.all("lesson").some((lesson) => lesson.revert === commit.oid);
  if (hasLesson() || (await isOldNews(memory, commit))) return;
  const fingerprint = await fingerprintOf(repository, commit);
  const commits = { revert: commit.oid, reverted: revert.reverted.map((it) => (typeof it === "string" ? it : it.oid)) };

  for (const lesson of store.all("lesson")) {
    if (!lesson.revert || !lesson.fingerprint) continue;
    if (!(await isCopy(repository, commit, fingerprint, lesson.revert, lesson.fingerprint))) continue;
    // After a rebase the lesson should cite commits that the user can still find. A cherry-pick leaves both.
    if (await isOnBranch(repository, lesson.revert, "heads")) return;
    await store.write("follows its rewritten revert", () => {
      const current = store.get("lesson", lesson.id);
      // An amend is how a reason gets added to `git revert --no-edit`.
      return [{ ...current, ...commits, text: current.status === "pending" ? draftText(revert) : current.text }];
    });
    return;
  }
  if (await wasInBaseline(repository, commit, fingerprint, baseline)) return;

  const paths = (await changedPaths(repository, commit.oid)).slice(0, MAX_PATHS);
  await store.write(`proposed from revert ${shortCommit(commit.oid)}`, (): Lesson[] => {
    // The daemon and a command may meet the same revert at once.
    if (hasLesson()) return [];
    return [
      {
        kind: "lesson",
        id: store.nextId("lesson"),
        status: "pending",
        text: draftText(revert),
        paths,
        source: "revert",
        branch: null,
        ...commits,
        evidence: revert.evidence,
        fingerprint,
        createdAt: now(),
      },
    ];
  });
}

/** A pull can bring in years of other people's reverts, which are history just as the baseline's are. */
async function isOldNews({ store, repository }: Memory, { oid, committedAt }: Commit): Promise<boolean> {
  const predatesInit = store.all("baseline").some(({ createdAt }) => committedAt + 1 < Date.parse(createdAt) / 1000);
  return predatesInit && isOnBranch(repository, oid, "remotes");
}

async function fingerprintOf(repository: Repository, commit: Commit): Promise<Fingerprint> {
  const [marks, paths] = await Promise.all([changeMarks(repository, commit.oid), changedPaths(repository, commit.oid)]);
  const short = (...parts: unknown[]) => digest(JSON.stringify(parts)).slice(0, 20);
  return {
    // All empty commits make the same change, so the message has to tell those apart.
    change: short(marks.length > 0 ? marks : commit.message),
    authorship: short(commit.author, commit.authoredAt, commit.message, paths),
  };
}

/** A like change on top of the original is no copy: the change came back and was reverted a second time. */
async function isCopy(repository: Repository, commit: Commit, own: Fingerprint, original: string, other: Fingerprint) {
  const alike = own.change === other.change || own.authorship === other.authorship;
  return alike && !(await isAncestor(repository, original, commit.oid));
}

/** Whether this is an old revert that only has a new OID, from a rebase after `init`. */
async function wasInBaseline(repository: Repository, commit: Commit, own: Fingerprint, baseline: string[]) {
  const older = await listCommits(repository, baseline, ["--no-merges", `--max-age=${commit.authoredAt}`]);
  for (const twin of older) {
    if (twin.authoredAt !== commit.authoredAt || subjectOf(twin) !== subjectOf(commit)) continue;
    if (await isCopy(repository, commit, own, twin.oid, await fingerprintOf(repository, twin))) return true;
  }
  return false;
}

const BOILERPLATE = /^(?:This reverts commit |changes made to [0-9a-f]+|[\w-]+-(?:by|id): |\(cherry picked from |#)/i;

/** Says what was tried, and quotes the revert's own words if it has any. It never supplies a reason. */
function draftText({ commit, reverted }: Revert): string {
  const tried = reverted.map((it) =>
    typeof it === "string" ? `commit ${shortCommit(it)} (not in this clone)` : `"${quoted(subjectOf(it), 120)}"`,
  );
  const [subject = "", ...body] = commit.message.split("\n");
  // Git's own subject only repeats the original's, which is worth having when the original is missing.
  const isStock = /^(?:Revert|Reapply) ".*"$/.test(subject) && reverted.some((it) => typeof it !== "string");
  const words = quoted([isStock ? "" : subject, ...body.filter((line) => !BOILERPLATE.test(line))].join("\n"), 400);
  return `Tried and reverted: ${firstFew(tried, 3)}.${words && ` The revert says: ${words}`}`;
}

const quoted = (text: string, length: number): string => clip(asMemoryText(text), length);
