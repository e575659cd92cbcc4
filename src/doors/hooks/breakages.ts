import { type BrokenSite, brokenSites } from "../../answers/review/broken.js";
import { type Change, changeOf, hasNewErrors } from "../../answers/review/change/change.js";
import type { Problem } from "../../answers/review/problems.js";
import { firstOfEach } from "../../base/core/collections.js";
import { digest } from "../../base/core/digest.js";
import { showPath } from "../../base/core/text.js";
import type { Snapshot } from "../../engine/workspace/workspace.js";
import { unindexedOf } from "../../index/sync/unindexed.js";
import type { Breakage, Debt, Held } from "./conversation.js";
import { editsIn } from "./debts.js";
import { isJudged } from "./edited-file.js";
import type { LineCatch } from "./push.js";
import { heldAt } from "./sighting.js";
import type { Turn } from "./turn.js";

type Versions = Map<string, Held>;

/** Each is judged again after every edit. */
const MOST_OPEN = 12;

/** The change from these versions of some files to those on disk, or to those of another view. */
export async function changeFrom(snapshot: Snapshot, versions: Versions, after = snapshot.view): Promise<Change> {
  const { skipped, variants, location } = snapshot;
  return changeOf({
    before: (await variants().restored(versions)).view,
    after,
    paths: [...versions.keys()].sort(),
    unread: new Set(skipped.flatMap(({ path }) => (versions.has(path) ? path : []))),
    unindexed: unindexedOf(snapshot, location.repository.root),
  });
}

/** Judges the edits of some debts, as far as nobody has changed their files since. */
export async function judgeEdits(turn: Turn, debts: readonly Debt[]) {
  const { conversation, push } = turn;
  const [look, snapshot] = [await turn.look(), await turn.snapshot()];
  const versions = new Map<string, Held>();
  const latest = new Map<string, Held>();
  for (const [path, [before, after]] of editsIn(debts)) {
    const [sound, unparsed] = conversation.known.unparsed.get(path) ?? [before, before];
    if (!isJudged(path) || after !== heldAt(look, path)) continue;
    versions.set(path, unparsed === before ? sound : before);
    if (before !== after) latest.set(path, before);
  }
  const change = await changeFrom(snapshot, versions);
  for (const [path, before] of versions) {
    // Half way through a change a file may not parse, and what it then seems to lack is judged once it does.
    if (hasNewErrors(change, path))
      push.record.unparsed = { ...push.record.unparsed, [path]: [before, heldAt(look, path)] };
  }

  /** Records these of its sites, so that they are judged again until they are mended. */
  const keep = (sites: readonly BrokenSite[]) => {
    if (sites.length === 0) return;
    // A site whose file is half updated is broken only when compared with that file as it was.
    const users = sites.map(({ path }): [string, Held] => [path, heldAt(look, path)]);
    const before = Object.fromEntries([...users, ...versions]);
    const found = firstOfEach(sites, ({ id, path, from }) => `${id}\n${path}\n${from}`);
    push.record.broke = {
      id: digest(JSON.stringify(before)).slice(0, 12),
      before,
      found: found.map(({ id, path, from }) => ({ id, path, from })),
    };
  };
  return { change, latest, keep, ...(await brokenSites(change)) };
}

/**
 * What some earlier edits broke, as far as it is broken now. Each edit is
 * judged again from the versions before it, so it makes no difference what has been committed since. `latest` has the
 * files as they were before the conversation's latest edits, which may have mended some.
 */
export async function stillBroken(turn: Turn, breakages: readonly Breakage[], latest: Versions): Promise<BrokenSite[]> {
  const { push } = turn;
  const sites: BrokenSite[] = [];
  /** What is not seen to have ended, of each breakage that could be judged. */
  const left = new Map<Breakage, Breakage["found"]>();
  for (const breakage of breakages.slice(-MOST_OPEN)) {
    const change = await changeFrom(await turn.snapshot(), new Map(Object.entries(breakage.before)));
    const { broken, uncertain } = await brokenSites(change);
    sites.push(...broken.filter((site) => isOf(breakage.found, site)));
    const found = breakage.found.filter((it) => [...broken, ...uncertain].some((site) => isOf([it], site)));
    // A syntax error hides what else is wrong.
    if (change.files.some(({ path }) => hasNewErrors(change, path))) continue;
    // An edit that is stashed comes back.
    const isAway = change.files.length === 0;
    if (!isAway || isEditedIn(latest, breakage)) left.set(breakage, found);
    if (!isAway && found.length === 0) push.record.mended = [...(push.record.mended ?? []), breakage.id];
  }
  await endCatches(turn, left, latest);
  return distinctSites(sites);
}

export const isEditedIn = (latest: Versions, { before }: Breakage): boolean =>
  Object.keys(before).some((path) => latest.has(path));

/** A break is the agent's mending only if it was still there before the latest edit. */
async function endCatches(turn: Turn, left: ReadonlyMap<Breakage, Breakage["found"]>, latest: Versions): Promise<void> {
  const { breakages, catches } = turn.conversation.known;
  const breakOf = breaksIn(turn);
  const open = new Set(breakages.flatMap((it) => left.get(it) ?? it.found).map(breakOf));
  const mended = new Set<string>();
  for (const breakage of left.keys()) {
    const ended = breakage.found.filter((it) => catches.has(breakOf(it)) && !open.has(breakOf(it)));
    if (ended.length > 0 && isEditedIn(latest, breakage) && turn.hasTime()) {
      const versions = new Map(Object.entries(breakage.before));
      const snapshot = await turn.snapshot();
      const { view } = await snapshot.variants().restored(latest);
      const was = await brokenSites(await changeFrom(snapshot, versions, view));
      const sites = [...was.broken, ...was.uncertain];
      for (const it of ended) if (sites.some((site) => isOf([it], site))) mended.add(breakOf(it));
    }
    for (const of of ended.map(breakOf)) turn.push.end(of, mended.has(of) ? "mended" : "gone");
  }
}

/** What else is wrong in those files by now may be somebody else's doing. */
const isOf = (found: Breakage["found"], site: BrokenSite): boolean =>
  found.some(({ id, path, from }) => id === site.id || (path === site.path && from === site.from));

const nameIn = (id: string): string => id.slice(id.lastIndexOf("#") + 1);

/** It stays the same when a line moves, when the advice changes, and when a use loses the import that led to its symbol. */
export const findingOf = ({ id, path }: Pick<BrokenSite, "id" | "path">): string => `${nameIn(id)} in ${path}`;

/** Names the break that a site is of. One rename is one, even where a use has lost its import, and a namesake is another. */
function breaksIn({ conversation }: Turn): (site: Pick<BrokenSite, "id" | "path">) => string {
  const told = new Map(
    [...conversation.known.catches].flatMap(([of, { paths }]) =>
      of.startsWith("break ") ? paths.map((path) => [findingOf({ id: of, path }), of] as const) : [],
    ),
  );
  return (site) => told.get(findingOf(site)) ?? `break ${site.id}`;
}

export function catchOf(
  turn: Turn,
  { id, text }: Problem,
  sites: readonly BrokenSite[],
  stop?: LineCatch["stop"],
): LineCatch {
  const paths = [...new Set(sites.flatMap((it) => (it.id === id ? it.path : [])))];
  return {
    kind: "break",
    of: breaksIn(turn)({ id, path: paths[0] ?? "" }),
    what: `${showPath(id)}: ${text}`,
    paths,
    stop,
  };
}

export const distinctSites = (sites: readonly BrokenSite[]): BrokenSite[] =>
  firstOfEach(sites, (site) => `${site.line} ${findingOf(site)}`);
