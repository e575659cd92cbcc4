import { MASK } from "../../base/core/redact.js";
import { smallBlobs } from "../../base/git/blobs.js";
import { stagedChanges } from "../../base/git/staged.js";
import type { DirtyFile } from "../../base/git/status.js";
import { type Coverage, committed, cover, planView } from "./coverage.js";
import { OUTSIDE_CHECKOUT, type Overlay } from "./overlay.js";
import { Variants } from "./variants.js";
import { type Origin, WorkingFiles } from "./working-files.js";

/** What a worktree would be with Git's index checked out in it, and nothing else. */
export interface Staged extends Coverage {
  files: WorkingFiles;
  variants(): Variants;
  /** Where it differs from HEAD. */
  dirty: DirtyFile[];
  /** Where it differs from the worktree. */
  unstaged: string[];
  /** What is staged of the files that the index has masked or left out, where the disk may have something else. */
  stagedBytes: ReadonlyMap<string, Uint8Array>;
}

const MOST_BYTES = 32 * 1024 * 1024;

/** Lays Git's index over HEAD's tree, in place of the worktree's files. It costs what is dirty in either. */
export async function stagedOver(origin: Origin, head: string | null, worktree: Coverage): Promise<Staged> {
  const { repository, tree, rules, store, indexer, overlay: onDisk } = origin;
  const changes = (await stagedChanges(repository, head)).filter(({ path }) => !rules.ignores(path));
  const overlay: Overlay = {
    contents: new Map([
      // A sparse checkout is there to spare the reading of all the rest.
      ...[...onDisk.contents].filter(([, it]) => it && "skipped" in it && it.skipped === OUTSIDE_CHECKOUT),
      ...changes.map(({ path, after }) => [path, committed(path, after ?? undefined, rules) ?? null] as const),
    ]),
    dirty: changes.map(({ path, before, after }) => ({ path, change: !after ? "D" : before ? "M" : "A" })),
  };
  const plan = planView(new Set([...onDisk.contents.keys(), ...overlay.contents.keys()]), tree, overlay, rules);
  await indexer.index(plan.files);
  const coverage = cover(plan, store, indexer.absent, worktree);
  const { view } = coverage;
  const files = new WorkingFiles({ ...origin, overlay });

  const entries = new Map(changes.map(({ path, after }) => [path, after]));
  const dirty = [...new Set([...onDisk.dirty, ...overlay.dirty].map(({ path }) => path))].sort();
  const skipped = new Set(coverage.skipped.flatMap(({ path, reason }) => (reason === "secret file" ? [] : path)));
  const unseen = dirty.flatMap((path) => {
    const [file, entry] = [view.files.get(path), entries.has(path) ? entries.get(path) : tree.get(path)];
    const isUnseen = file ? view.text(file).includes(MASK) : skipped.has(path);
    return isUnseen && entry?.kind === "file" ? { path, blob: entry.oid } : [];
  });
  const blobs = await smallBlobs(
    repository,
    unseen.map(({ blob }) => blob),
    MOST_BYTES,
  );
  return {
    ...coverage,
    files,
    variants: () => new Variants({ ...origin, overlay, head, view }),
    dirty: overlay.dirty,
    // A file that is skipped has no blob to compare.
    unstaged: dirty.filter(
      (path) => !entries.has(path) || view.files.get(path)?.blob !== worktree.view.files.get(path)?.blob,
    ),
    stagedBytes: new Map(unseen.map(({ path, blob }) => [path, blobs.get(blob) ?? new Uint8Array()])),
  };
}
