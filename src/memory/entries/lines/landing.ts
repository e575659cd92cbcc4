import { digest } from "../../../base/core/digest.js";
import { descentOf } from "../../../base/git/descent.js";
import { containedIn } from "../../../base/git/history.js";
import type { Line, Lines } from "../../../base/git/lines.js";
import type { Comment, Decision, Memory } from "../types.js";
import { carried } from "./anchors.js";
import { type CarriedChange, type Carriers, findArrivals } from "./arrival.js";
import { whileGitRests } from "./cached.js";
import { commitsSince, currentLine, isHere, lineOf, linesOf } from "./place.js";
import { kinship, savedAt, travelsWithHead } from "./reach.js";

/** An amend may have replaced the anchor with something quite different, so some later commits count too. */
const MOST_LATER = 10;
const MOST_HEIRS = 20;

type Entry = Decision | Comment;

interface Search {
  reached: string[];
  /** A digest of what was looked for, and the commit whose history has no copy of that. */
  missed?: { wanted: string; head: string };
}

/**
 * Those of some decisions or comments that are of this line, of the one that it was made from, or of the work that it has
 * taken in. `name` is what the answer is kept under.
 */
export async function reachedHere<It extends Entry>(memory: Memory, name: string, all: readonly It[]): Promise<It[]> {
  const { head } = memory;
  const isOwn = (it: Entry) =>
    isHere(memory, it) || (it.kind === "decision" && memory.branch !== null && it.resolves?.branch === memory.branch);
  const foreign = all.filter((it) => !isOwn(it));
  if (foreign.length === 0 || head === null) return all.filter(isOwn);
  const state = foreign.map((it) => [it.id, it.branch, it.line, it.endedAt, it.anchor?.commit, it.landed]);
  const found = await whileGitRests<Search>(memory, name, state, (last) => search(memory, head, foreign, last));
  const reached = new Set(found.reached);
  return all.filter((it) => isOwn(it) || reached.has(it.id));
}

async function search(memory: Memory, head: string, entries: Entry[], last: Search | undefined): Promise<Search> {
  const { repository } = memory;
  const known = ({ anchor, landed }: Entry) => [anchor?.commit ?? [], landed].flat();
  const asked = entries.flatMap((it) => [...known(it), it.head ?? []].flat());
  const contained = await containedIn(repository, head, [...new Set(asked)]);
  const reached = new Set(entries.filter((it) => known(it).some((oid) => contained.has(oid))).map(({ id }) => id));
  if (reached.size === entries.length) return { reached: [...reached] };

  const lines = await linesOf(memory);
  const here = currentLine(memory, lines);
  const wanted: Carriers[] = [];
  for (const entry of entries.filter(({ id }) => !reached.has(id))) {
    const home = lineOf(lines, entry);
    const kin = kinship(lines, here, home, entry);
    const byHead = kin !== "alongside" && travelsWithHead(entry);
    const hasHead = contained.has(entry.head ?? "");
    if (kin === "heir" || (byHead && hasHead)) reached.add(entry.id);
    // An heir's commits are looked for too, so that it keeps the decision when its reflog has expired.
    if (!(byHead && hasHead)) wanted.push(carriersOf(lines, home, entry, byHead));
  }

  const missed = { wanted: digest(JSON.stringify(wanted)), head };
  const searched = last?.missed?.wanted === missed.wanted ? [last.missed.head] : [];
  const arrivals = await findArrivals(repository, head, wanted, searched);
  if (arrivals.size === 0) return { reached: [...reached], missed };
  await markLanded(memory, arrivals);
  return { reached: [...new Set([...reached, ...arrivals.keys()])] };
}

/** Takes commits by the ids of entries. Journaled, because the branch that proves a squash may soon be deleted and pruned. */
export const markLanded = (memory: Memory, arrivals: ReadonlyMap<string, string>): Promise<unknown> =>
  memory.store.write("landed", () =>
    carried(memory).flatMap((it) => {
      const commit = arrivals.get(it.id);
      return commit && !it.landed.includes(commit) ? { ...it, landed: [...it.landed, commit] } : [];
    }),
  );

function carriersOf(lines: Lines, home: Line | undefined, entry: Entry, byHead: boolean): Carriers {
  const { id, anchor, head, clock } = entry;
  const later = commitsSince(home, entry);
  const commits = later.slice(0, MOST_LATER).map(({ oid }) => oid);
  const originals: CarriedChange[] = anchor ? [anchor] : [];
  // In a squash, later commits may have rewritten the anchor's lines.
  const tip = home?.isLive ? home.tip : later.at(-1)?.oid;
  if (anchor && tip) originals.push({ commit: tip, isWhole: true });
  if (later.length > MOST_LATER) commits.push(later.at(-1)?.oid ?? "");
  // Once the line has gone on, picking its earlier work takes nothing along that was decided after that.
  const until = later[0]?.at;
  if (byHead && head) originals.push({ commit: head, until }, { commit: head, until, isWhole: true });

  for (const { own, tip } of home ? earlyHeirs(lines, home, entry, until) : []) {
    const made = own.map(({ oid }) => oid);
    commits.push(...made.slice(0, MOST_LATER), ...made.slice(-1));
    originals.push({ commit: made[0] ?? tip }, { commit: tip, isWhole: true });
  }
  return { id, commits: commits.filter((oid) => oid !== anchor?.commit), originals, since: clock };
}

/** The heirs that have commits, and were made before the anchor. Later ones have the anchor to carry the decision. */
function earlyHeirs(lines: Lines, home: Line, entry: Entry, until = Number.POSITIVE_INFINITY): Line[] {
  const isEarly = (line: Line) => {
    const descent = descentOf(lines, line);
    const birth = descent[descent.indexOf(home) - 1]?.birth;
    return birth !== undefined && birth.at <= until && kinship(lines, line, home, entry) === "heir";
  };
  const later = lines.all.filter(({ own, birth }) => own.length > 0 && (birth?.at ?? 0) >= savedAt(entry));
  return later.filter(isEarly).slice(0, MOST_HEIRS);
}
