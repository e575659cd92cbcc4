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
  /** Of the files, skipped ones too, of which the disk may have something else. */
  blobs: ReadonlyMap<string, string>;
}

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
  return {
    ...coverage,
    files,
    variants: () => new Variants({ ...origin, overlay, head, view }),
    dirty: overlay.dirty,
    // A file that is skipped has no blob to compare.
    unstaged: dirty.filter(
      (path) => !entries.has(path) || view.files.get(path)?.blob !== worktree.view.files.get(path)?.blob,
    ),
    blobs: new Map(
      dirty.flatMap((path) => {
        const entry = entries.has(path) ? entries.get(path) : tree.get(path);
        return entry?.kind === "file" ? [[path, entry.oid]] : [];
      }),
    ),
  };
}
