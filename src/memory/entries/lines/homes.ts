import { isDeepStrictEqual } from "node:util";
import { parentOf } from "../../../base/git/descent.js";
import { containedIn } from "../../../base/git/history.js";
import type { Line, Lines } from "../../../base/git/lines.js";
import { worktreeId } from "../../../base/git/stays.js";
import { followMerges } from "../lessons/merged.js";
import type { Checkpoint, Comment, Decision, Detached, Lesson, Memory } from "../types.js";
import { giveAnchors } from "./anchors.js";
import { whileGitRests } from "./cached.js";
import { clockOf, currentLine, homeOn, lineOf, linesOf, liveBranchOf } from "./place.js";

type Housed = Checkpoint | Decision | Comment | Lesson;

/** What one worktree saw when it last looked. */
interface Look {
  detached?: Detached;
  tips: Record<string, string>;
}

const housed = ({ store }: Memory): Housed[] => [
  ...store.all("checkpoint"),
  ...store.all("decision"),
  ...store.all("comment"),
  ...store.all("lesson").filter(({ branch }) => branch !== null),
];

/** Keeps memory with its line of history: through a rename, and away from whatever takes a gone line's name. */
export async function followLines(memory: Memory): Promise<void> {
  // Taken before Git is read. Whatever is saved after that may be of a branch that this look has not seen.
  const entries = housed(memory);
  if (entries.length === 0 && memory.branch !== null) return;
  const homes = entries.map((it) => `${it.kind} ${it.branch} ${it.line} ${it.line ? "" : (it.branch ?? it.head)}`);
  const look = await whileGitRests<Look>(memory, "lines", [...new Set(homes)], async (before) => {
    const lines = await linesOf(memory);
    await giveAnchors(memory, lines);
    await rehome(memory, lines, entries, before);
    await followMerges(memory, lines);
    const detached = memory.branch === null && { detached: await detachedHere(memory, lines) };
    return { ...detached, tips: Object.fromEntries(memory.tips) };
  });
  memory.detached = look.detached;
}

/** Where the reflog cannot tell, what a worktree saved on a detached HEAD stays with the commits that follow it. */
async function detachedHere(memory: Memory, lines: Lines): Promise<Detached> {
  const { repository, head } = memory;
  const known = new Set(lines.all.flatMap(({ ids }) => ids));
  const unknown = housed(memory).filter((it) => it.branch === null && !known.has(it.line ?? ""));
  const heads = unknown.flatMap((it) => it.head ?? []);
  const contained = head === null ? new Set() : await containedIn(repository, head, heads);
  return {
    worktree: worktreeId(repository),
    line: currentLine(memory, lines)?.ids[0] ?? null,
    follows: [...new Set(unknown.filter((it) => contained.has(it.head)).map((it) => `${it.line} ${it.head}`))],
  };
}

async function rehome(memory: Memory, lines: Lines, entries: readonly Housed[], before: Look | undefined) {
  const { store } = memory;
  const seen = new Map(entries.map((it) => [it.id, it]));
  const moved = () =>
    housed(memory).flatMap((entry) => {
      const then = seen.get(entry.id);
      if (then?.branch !== entry.branch || then.line !== entry.line) return [];
      const now = withOtherHomes(lines, rehomed(memory, lines, entry, before));
      return isDeepStrictEqual(now, entry) ? [] : now;
    });
  await store.writeIfAny("follows its line of history", moved);
}

function rehomed(memory: Memory, lines: Lines, entry: Housed, before: Look | undefined): Housed {
  const line =
    (entry.branch === null ? adopterOf(lines, entry) : (liveBranchOf(lines, entry) ?? resumerOf(lines, entry))) ??
    (before && unloggedSuccessor(memory, lines, entry, before));
  if (line) {
    const { endedAt, worktree, ...rest } = entry;
    return { ...rest, ...homeOn(line) };
  }
  if (entry.endedAt !== undefined) return entry;
  const namesake = lines.all.find((it) => it.isLive && it.branch !== null && it.branch === entry.branch);
  // A branch has no ref until its first commit.
  const isUnborn = entry.head === null && !namesake && !lineOf(lines, entry);
  if (isUnborn && entry.clock === 0) return { ...entry, branch: firstBranch(memory, lines) ?? entry.branch };
  const isGone = entry.branch === null ? entry.worktree && !lines.worktrees.includes(entry.worktree) : !isUnborn;
  return isGone ? { ...entry, endedAt: namesake?.birth?.at ?? clockOf(lines) } : entry;
}

/** Before a repository's first commit there is no reflog, so Git keeps no record that its one branch was renamed. */
function firstBranch({ branch, tips }: Memory, { all, worktrees }: Lines): string | null | undefined {
  if (tips.size === 0) return worktrees.length > 1 ? undefined : branch;
  const roots = all.filter(({ isLive, birth }) => isLive && birth?.why.startsWith("commit (initial)"));
  return roots.length === 1 && worktrees.length <= 1 ? roots[0]?.branch : undefined;
}

/** The branch that a detached HEAD was given, once the worktree has left that. */
function adopterOf(lines: Lines, entry: Housed): Line | undefined {
  const own = lineOf(lines, entry);
  if (!own || own.isLive) return undefined;
  const since = own.stays.at(-1)?.moves[0].at ?? 0;
  const isAdopter = (it: Line) =>
    it.isLive && it.branch !== null && it.birth?.oid === own.tip && it.birth.at >= since && parentOf(lines, it) === own;
  return lines.all.filter(isAdopter).sort((a, b) => (a.birth?.at ?? 0) - (b.birth?.at ?? 0))[0];
}

/** A deleted branch is brought back from its remote, or at one of its own commits and not by way of another branch. */
function resumerOf(lines: Lines, entry: Housed): Line | undefined {
  const namesake = lines.all.find((it) => it.isLive && it.branch === entry.branch);
  if (!namesake?.birth) return undefined;
  if (namesake.ids.length === 0) return namesake;
  const { clock = 0, endedAt = namesake.birth.at } = entry;
  const made = lines.all.flatMap((it) => (!it.isLive && it.branch === entry.branch ? it.own : []));
  const later = made.filter(({ at }) => at >= clock && at <= endedAt).map(({ oid }) => oid);
  const isAtWork = [entry.after, "anchor" in entry && entry.anchor?.commit, ...later].includes(namesake.birth.oid);
  return isAtWork && (parentOf(lines, namesake)?.branch ?? entry.branch) === entry.branch ? namesake : undefined;
}

/** With reflogs off, a new branch takes over from a gone one that alone was at its commit, or from this detached HEAD. */
function unloggedSuccessor(memory: Memory, { all }: Lines, entry: Housed, { tips, detached }: Look): Line | undefined {
  if (entry.line !== null || entry.endedAt !== undefined) return undefined;
  const fresh = all.filter((it) => it.isLive && !it.birth && it.branch !== null && !Object.hasOwn(tips, it.branch));
  if (entry.branch === null) {
    const wasHere = entry.worktree === detached?.worktree && detached?.follows.includes(`null ${entry.head}`);
    const isAtIt = entry.worktree === worktreeId(memory.repository) && entry.head === memory.head;
    return wasHere || (detached && isAtIt) ? fresh.find(({ branch }) => branch === memory.branch) : undefined;
  }
  const last = tips[entry.branch];
  return Object.values(tips).filter((tip) => tip === last).length === 1
    ? fresh.find(({ tip }) => tip === last)
    : undefined;
}

/** A lesson also holds where it was merged, and a decision on the other side of the collision that it settles. */
function withOtherHomes(lines: Lines, entry: Housed): Housed {
  if (entry.kind === "lesson" && entry.mergedInto) {
    const { mergedInto, mergedLines = [] } = entry;
    const homes = mergedInto
      .flatMap((branch, at) => liveBranchOf(lines, { branch, line: mergedLines[at] }) ?? [])
      .map(homeOn);
    return {
      ...entry,
      mergedInto: homes.flatMap(({ branch }) => branch ?? []),
      mergedLines: homes.map(({ line }) => line ?? null),
    };
  }
  if (entry.kind !== "decision" || !entry.resolves?.branch) return entry;
  const other = liveBranchOf(lines, entry.resolves);
  return { ...entry, resolves: { ...entry.resolves, ...(other ? homeOn(other) : { branch: null }) } };
}
