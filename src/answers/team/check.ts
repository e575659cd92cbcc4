import { firstOfEach, groupBy, memoized, sortedBy } from "../../base/core/collections.js";
import { shortDigest } from "../../base/core/digest.js";
import { counted, placeOf } from "../../base/core/text.js";
import { type Position, positionOf } from "../../base/git/upstream.js";
import { Board, hasCompany, worktreeKey } from "./board.js";
import { beyond, type Clash, clashesOf, KINDS } from "./collide.js";
import { adviceFor } from "./describe.js";
import { type Other, othersOn, shortName } from "./others.js";
import { pullsAgainst } from "./pull-works.js";
import { recordWork, summaryBetween, summarySince, type Trial, type Worktree } from "./record.js";
import { type Outcome, pairOf, Settlements } from "./settlements.js";
import { NOTHING, type Summary, type Work } from "./work.js";

export interface Collision extends Omit<Clash, "starts" | "breaks">, Outcome {
  /** The same on both sides, and until either changes the contract again. */
  key: string;
  /** A name for each thing that it breaks. An agreement or a rating covers those that there were at the time. */
  breaks: string[];
  with: string;
  source: Other["source"] | "upstream";
  branch: string | null;
  /** The other worktree's folder. */
  root?: string | undefined;
  /** It is upstream that only a teammate has seen. */
  isUnfetched?: boolean;
  advice: string;
}

/** A collision before its marks are looked up. */
type Found = Omit<Collision, keyof Outcome | "breaks"> & Pick<Clash, "breaks">;

export interface Checked {
  collisions: Collision[];
  /** Something was too large to compare at once, so the last known state stands in for it. */
  isBehind: boolean;
  caveats: string[];
  /** By key, the two summaries behind each divergent collision. */
  sides: Map<string, { mine: Summary; theirs: Summary }>;
}

/** Whether it is still to be pushed. */
export const isOpen = ({ rating, resolution }: Collision): boolean => rating !== "noise" && resolution === null;

// Each pair is compared once, since the board keeps an object for as long as its file is unchanged.
const clashes = memoized((mine: Summary) => memoized((theirs: Summary) => clashesOf(mine, theirs)));
const without = memoized((summary: Summary) =>
  memoized((shared: Summary) => (shared === NOTHING ? summary : beyond(summary, shared))),
);

/**
 * Compares a worktree as it is now with what has landed upstream, and with the last known work of everyone else. With a
 * trial it is compared as it would be, and nobody else hears of that.
 */
export async function checkCollisions(worktree: Worktree, mostFiles?: number, trial?: Trial): Promise<Checked> {
  const { memory } = worktree;
  const board = new Board(worktree.location.layout);
  const checked: Checked = { collisions: [], isBehind: false, caveats: [], sides: new Map() };
  const isAlone = !hasCompany(memory.repository, board);
  if (isAlone && (await positionOf(memory.repository, memory.branch, memory.head)).upstreams.length === 0) {
    board.remove("works", worktreeKey(memory.repository));
    return checked;
  }
  const { work: recorded, position, isBehind } = await recordWork(worktree, mostFiles);
  checked.isBehind = isBehind;
  if (!recorded) return checked;
  const work = trial ? { ...recorded, ...(await summarySince(worktree, recorded.base, trial)) } : recorded;

  const between = async (from: string | null, to: string | null, focus?: Summary) => {
    const summary =
      from && to ? await summaryBetween(worktree, [from, to], { mostFiles, ...(focus && { focus }) }) : NOTHING;
    checked.isBehind ||= !summary;
    return summary;
  };
  /** What this branch has added since a commit that the other side has too. */
  const mineSince = async (commit: string | undefined) => {
    const shared = commit && work.commits.includes(commit) ? await between(work.base, commit) : NOTHING;
    return shared && without(work)(shared);
  };
  /** The same for the other side. */
  const parted = async (theirs: Work) => {
    const fork = sharedCommit(theirs, position);
    const start = theirs.base !== null && position.recent.has(theirs.base) ? theirs.base : work.base;
    const shared = fork ? await between(start, fork) : NOTHING;
    return { fork, start, rest: shared && without(theirs)(shared) };
  };
  const marks = new Settlements(memory, board);
  const found: Found[] = [];
  /** The pairs that were compared, and the keys of all their clashes, told or not. */
  const [pairs, keys] = [new Set<string>(), new Set<string>()];
  const cut = new Set(work.isCut ? ["this worktree"] : []);
  const add = (
    other: Pick<Collision, "with" | "source" | "branch" | "root" | "isUnfetched">,
    { member, worktree: theirWorktree }: { member?: string | undefined; worktree?: string },
    mine?: Summary,
    theirs?: Summary,
  ) => {
    if (theirs?.isCut) cut.add(other.with);
    if (!mine || !theirs) return;
    const sides = [
      `${member && board.settings?.member} ${work.branch ?? work.worktree}`,
      `${member} ${other.branch ?? theirWorktree}`,
    ].sort();
    const pair = pairOf(sides);
    pairs.add(pair);
    for (const { starts = [], ...clash } of clashes(mine)(theirs)) {
      const signatures =
        clash.kind === "same-symbol" ? [...starts] : [clash.mine, clash.theirs].filter((it) => it !== undefined);
      const key = `X${shortDigest(JSON.stringify([clash.kind, clash.id, sides, signatures.sort()])).slice(0, 6)}`;
      keys.add(key);
      if (clash.kind === "divergent") checked.sides.set(key, { mine, theirs });
      // Once a change has landed, it is upstream that it collides with, and no longer the branch that it came from.
      const isWithUpstream = (it: Found) =>
        it.source === "upstream" &&
        it.with !== other.with &&
        subjectOf(it) === subjectOf(clash) &&
        it.theirs === clash.theirs &&
        isLanded(theirs, clash);
      if (found.some(isWithUpstream)) continue;
      const breaks = clash.breaks.map(({ digest, site }) => ({ digest: pair + digest, site }));
      found.push({ ...other, ...clash, key, breaks, advice: adviceFor({ ...other, ...clash }) });
    }
  };
  const landed: Summary[] = [];
  const isLanded = (theirs: Summary | undefined, { id, breaker, sites }: Clash) => {
    const at =
      breaker === "mine"
        ? theirs?.uses.find(({ path, line }) => path === sites[0]?.path && line === sites[0].line)?.from
        : id;
    const edit = theirs?.edits.find((it) => it.id === at);
    return landed.some(({ edits }) => edits.some((it) => it.id === at && it.after?.digest === edit?.after?.digest));
  };

  for (const { name, commit, fork } of work.files.length > 0 ? position.upstreams : []) {
    const theirs = await between(fork, commit, work);
    add({ with: shortName(name), source: "upstream", branch: name }, {}, await mineSince(fork), theirs);
    if (theirs) landed.push(theirs);
  }
  for (const theirs of work.files.length > 0 ? unfetchedOn(board, position) : []) {
    const [{ fork, rest }, name] = [await parted(theirs), shortName(theirs.branch ?? "")];
    add({ with: name, source: "upstream", branch: name, isUnfetched: true }, {}, await mineSince(fork), rest);
    if (rest) landed.push(rest);
  }
  const others = othersOn(board, worktreeKey(memory.repository));
  // A signature is text too, so an outsider's is not for a header or a hook. Those are the checks that have a limit.
  const pulls = pullsAgainst(board, work, position, others).filter((it) => it.isInsider || mostFiles === undefined);
  for (const { name, source, root, member, work: theirs } of [...others, ...pulls]) {
    const other = { with: name, source, root, branch: theirs.branch };
    const side = { member, worktree: theirs.worktree };
    if (theirs.files.length === 0) {
      add(other, side, NOTHING, theirs.isCut && work.files.length > 0 ? theirs : NOTHING);
      continue;
    }
    const { fork, start, rest } = await parted(theirs);
    add(other, side, await mineSince(fork), rest);
    // With no remote, what is committed on the trunk is both this worktree's work and the others' upstream.
    if (position.isTrunk && start !== work.base)
      add(other, side, await between(fork ?? start, work.head, theirs), rest);
  }

  const isSteady = !trial && !worktree.incomplete && worktree.state.pin === null && !worktree.state.unfinished;
  if (isSteady && !checked.isBehind && cut.size === 0) marks.endCleared(pairs, keys);
  checked.collisions = sortedBy(told(found, marks), (it) => [
    Boolean(it.doubt),
    KINDS.indexOf(it.kind),
    it.id,
    it.with,
  ]);
  if (cut.size > 0)
    checked.caveats.push(
      `Too large to compare in full for collisions, or not all in this clone: ${[...cut][0]}${cut.size > 1 ? ` and ${counted(cut.size - 1, "other")}` : ""}.`,
    );
  return checked;
}

const subjectOf = ({ kind, id, breaker }: Clash): string => `${kind} ${breaker} ${id}`;

/** One collision is told for a symbol and a side. One that is settled never stands in for one that is not. */
function told(found: readonly Found[], marks: Settlements): Collision[] {
  return [...groupBy(found, (it) => `${subjectOf(it)} ${it.with}`).values()].flatMap((alike) => {
    const collisions = [...groupBy(alike, ({ key }) => key)].map(([key, same]): Collision => {
      const ofEach = same.flatMap((it) => it.breaks);
      const all = firstOfEach(ofEach, ({ digest }) => digest);
      const breaks = all.map(({ digest }) => digest);
      const { covered, ...verdict } = marks.on(key, breaks);
      // Only a few sites are shown, so the new ones go first.
      const sites = sortedBy(all, ({ digest }) => [covered.has(digest)]);
      const places = new Map(sites.map(({ site }) => [placeOf(site), site]));
      return { ...(same[0] as Found), sites: [...places.values()], breaks, ...verdict };
    });
    return collisions.find(isOpen) ?? collisions.slice(0, 1);
  });
}

/**
 * The newest of their commits that this branch has, as when one was made from the other or has merged it. Where they
 * began may be this branch's own work, if that is the trunk and not yet pushed.
 */
const sharedCommit = ({ commits, base }: Work, { recent, commits: own }: Position): string | undefined =>
  commits.find((commit) => recent.has(commit)) ?? own.find((commit) => commit === base);

/** What teammates have seen land, and this clone has not. */
function unfetchedOn(board: Board, { recent, fetched }: Position): Work[] {
  const all = board.members().flatMap(({ message }) => message.landed ?? []);
  const isNew = ({ head }: Work) => head !== null && !recent.has(head) && !fetched.has(head);
  // One that leads on from nothing known here may as well be far behind.
  const isNext = ({ base, commits }: Work) => [base ?? "", ...commits].some((it) => recent.has(it) || fetched.has(it));
  return [...new Map(all.filter((it) => isNew(it) && isNext(it)).map((it) => [it.head, it])).values()];
}
