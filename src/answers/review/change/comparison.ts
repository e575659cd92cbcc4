import { compareText } from "../../../base/core/collections.js";
import { SynapError } from "../../../base/core/errors.js";
import { clip, oneLine, shortCommit } from "../../../base/core/text.js";
import type { View } from "../../../base/core/view.js";
import { mergeBase } from "../../../base/git/history.js";
import type { Repository } from "../../../base/git/repository.js";
import { resolveCommit } from "../../../base/git/revision.js";
import { diffTrees } from "../../../base/git/tree.js";
import { statInWorktree } from "../../../base/git/worktree-file.js";
import type { Unindexed } from "../../../index/lang/world.js";
import { fileLanguage, NOTEBOOK } from "../../../index/sync/file-language.js";
import type { Synced } from "../../../index/sync/mirror.js";
import { unindexedOf } from "../../../index/sync/unindexed.js";
import { applyToView } from "./patch.js";

/** The two ends of a change. */
export interface Comparison {
  before: View;
  after: View;
  /** The paths at which the two may differ, in order. */
  paths: readonly string[];
  /** The files that are there on one side but not in its view, so that nothing is known of their change. */
  unread: ReadonlySet<string>;
  /** What is there beyond `after`, and may supply what new code asks for. Without it, nothing is called missing. */
  unindexed?: Unindexed;
}

export interface ReviewRange {
  base?: string | undefined;
  patch?: string | undefined;
  /** Where the user stands, from which the paths of a patch may start. */
  folder?: string;
  /** The commits that are being merged into HEAD, if the end is what that merge will commit. */
  merging?: readonly string[];
  /** Knows what is on the disk and is no part of the end. */
  isStray?: (path: string) => boolean;
}

/**
 * By default HEAD and the worktree. A base moves the start back, and a patch moves the end on. `commit` is the one that
 * the start is the view of, or that its dirty overlay lies on: null before the first.
 */
export async function compare(
  repository: Repository,
  worktree: Synced,
  { base, patch, folder, merging = [], isStray }: ReviewRange,
): Promise<Comparison & { commit: string | null }> {
  const { state, view } = requireComparable(worktree);
  const commit = base === undefined ? state.head : await forkPoint(repository, base, state.head, merging);
  if (commit && state.head && commit !== state.head && !(await diffTrees(repository, commit, state.head))) {
    throw new SynapError("not-found", `This partial clone lacks the files of ${shortCommit(commit)}.`, {
      hint: `\`git diff --stat ${shortCommit(commit)}\` fetches them.`,
    });
  }
  const variants = worktree.variants();
  const isUnread = (path: string) =>
    (!view.files.has(path) || fileLanguage(path) === NOTEBOOK) &&
    statInWorktree(repository, path)?.isDirectory() === false;
  const edits = patch === undefined ? undefined : applyToView(patch, view, isUnread, folder);
  const end = edits && (await variants.edited(edits.texts));
  const start = edits && base === undefined ? await variants.edited(new Map()) : await variants.at(commit);

  const paths = [...new Set([...start.paths, ...(end?.paths ?? []), ...(edits?.unread ?? [])])].sort(compareText);
  const skipped = new Set([
    ...worktree.skipped.map(({ path }) => path),
    ...start.skipped,
    ...(end?.skipped ?? []),
    ...(edits?.unread ?? []),
  ]);
  return {
    before: start.view,
    after: end?.view ?? view,
    commit,
    paths,
    unread: new Set(paths.filter((path) => skipped.has(path))),
    unindexed: unindexedOf({ view, skipped: [...skipped].map((path) => ({ path })) }, repository.root, isStray),
  };
}

export function requireComparable(worktree: Synced): Synced {
  const { state, incomplete } = worktree;
  if (state.pin !== null) {
    const message = `The view is pinned to ${shortCommit(state.pin)} by a rollback, so it has no changes to review.`;
    throw new SynapError("pinned", message, { hint: "Run `synap rollback --off` first." });
  }
  if (incomplete) {
    // Any file that is not in yet would look deleted.
    const message = `The index is incomplete (${incomplete.done} of ${incomplete.total} files).`;
    throw new SynapError("busy", message, { hint: "Ask again in a moment." });
  }
  return worktree;
}

const quoted = (revision: string): string => `\`${clip(oneLine(revision), 100)}\``;
const fail = (message: string, hint: string) => new SynapError("not-found", message, { hint });

export async function commitNamed(repository: Repository, revision: string): Promise<string> {
  const commit = await resolveCommit(repository, revision);
  if (commit) return commit;
  throw fail(`${quoted(revision)} names no commit.`, "Give a branch, a tag or a commit. In CI, fetch it first.");
}

/** Where HEAD's history left the base's. What the base has gained since is no part of this change. */
async function forkPoint(repository: Repository, base: string, head: string | null, merging: readonly string[]) {
  const name = quoted(base);
  if (head === null) throw fail(`This branch has no commit to compare with ${name}.`, "Review without a base.");
  const fork = await mergeBase(repository, await commitNamed(repository, base), head, ...merging);
  if (fork) return fork;
  throw fail(`HEAD shares no history with ${name}.`, "In a shallow clone, run `git fetch --unshallow` first.");
}
