import { blobChanges } from "../../../base/git/diffs.js";
import { listCommits } from "../../../base/git/history.js";
import type { Lines } from "../../../base/git/lines.js";
import { marksOfEach } from "../../../base/git/patch.js";
import type { Comment, Decision, Memory } from "../types.js";
import { commitsSince, hasVisited, lineOf } from "./place.js";

/** Marks are sorted hashes, so the first few are a fair sample of a change of any size. */
const SAMPLED_MARKS = 64;
const SAMPLED_PATHS = 20;
const MOST_WALKED = 2000;

export const carried = ({ store }: Memory): (Decision | Comment)[] => [
  ...store.all("decision"),
  ...store.all("comment"),
];

/** Gives each decision and comment its _anchor_, the first commit of its line after it, once there is one. */
export async function giveAnchors(memory: Memory, lines: Lines): Promise<void> {
  const { store, repository } = memory;
  const next = new Map<string, string>();
  const unlogged: (Decision | Comment)[] = [];
  for (const entry of carried(memory).filter(({ anchor }) => !anchor)) {
    // The reflog tells a commit made on the line from one that catching up with another brought in. Anchored to one of
    // those, a decision would show on the branch that it came from.
    const line = lineOf(lines, entry);
    const [commit] = commitsSince(line, entry);
    if (commit) next.set(entry.id, commit.oid);
    else if (line?.isLive && line.tip !== entry.head && !(line.moves.length > 0 && hasVisited(line, entry.head)))
      unlogged.push(entry);
  }
  for (const [id, commit] of await nextWithoutReflog(memory, unlogged)) next.set(id, commit);
  if (next.size === 0) return;

  const commits = await listCommits(repository, [...next.values()], ["--no-walk"]);
  const [changes, marks] = await Promise.all([
    blobChanges(repository, commits),
    marksOfEach(
      repository,
      commits.map(({ oid }) => oid),
    ),
  ]);
  const anchorAt = (commit: string) => ({
    commit,
    paths: (changes.get(commit) ?? []).slice(0, SAMPLED_PATHS).map(({ path }) => path),
    marks: (marks.get(commit) ?? []).slice(0, SAMPLED_MARKS),
  });
  await store.write("anchored", () =>
    carried(memory).flatMap((it) => {
      const commit = next.get(it.id);
      return commit && !it.anchor ? { ...it, anchor: anchorAt(commit) } : [];
    }),
  );
}

/** The next best is a child of the entry's commit that lies on no other branch's chain of first parents. */
async function nextWithoutReflog({ repository, tips }: Memory, entries: readonly (Decision | Comment)[]) {
  if (entries.length === 0) return [];
  const commits = await listCommits(repository, [...tips.values()], ["--first-parent", `--max-count=${MOST_WALKED}`]);
  const parents = new Map(commits.map(({ oid, parents: [first] }) => [oid, first ?? null]));
  const owners = new Map<string, string | undefined>();
  for (const [branch, tip] of tips) {
    for (let oid: string | null | undefined = tip; oid; oid = parents.get(oid)) {
      const isShared = owners.has(oid);
      if (isShared && owners.get(oid) === undefined) break;
      owners.set(oid, isShared ? undefined : branch);
    }
  }
  return entries.flatMap(({ id, branch, head }) => {
    const child = commits.find(({ oid }) => owners.get(oid) === branch && parents.get(oid) === head);
    return child ? [[id, child.oid] as const] : [];
  });
}
