import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "./repository.js";
import { gitOrNull, records } from "./run.js";
import { settledStamp } from "./worktree-file.js";

export interface Refs {
  head: string | null;
  /** The commit at the tip of each local branch. */
  tips: ReadonlyMap<string, string>;
}

const lastRead = new WeakMap<Repository, { stamp: string; refs: Refs }>();

/** Starting a process is half of what an idle answer costs, so Git is asked only when its ref files have changed. */
export async function readRefs(repository: Repository): Promise<Refs> {
  const stamp = refsStamp(repository);
  const last = lastRead.get(repository);
  if (last?.stamp === stamp) return last.refs;

  // With no refs at all, this fails.
  const output = (await gitOrNull(repository.root, ["show-ref", "--head", "--heads"])) ?? "";
  const all = records(output, "\n").map((line) => line.split(" "));
  const branches = all.filter(([, name]) => name !== "HEAD");
  const refs = {
    head: all.find(([, name]) => name === "HEAD")?.[0] ?? null,
    tips: new Map(branches.map(([oid = "", name = ""]) => [name.slice("refs/heads/".length), oid])),
  };
  if (stamp !== null) lastRead.set(repository, { stamp, refs });
  return refs;
}

/** Git moves a ref by renaming a file into place, which changes the folder that holds it. Null if too new to trust. */
export function refsStamp({ gitDir, commonDir }: Repository, withRemotes = false): string | null {
  try {
    const [heads, remotes] = [join(commonDir, "refs", "heads"), join(commonDir, "refs", "remotes")];
    const folders = withRemotes && existsSync(remotes) ? [heads, remotes] : [heads];
    for (const folder of folders) {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (entry.isDirectory()) folders.push(join(folder, entry.name));
      }
    }
    const stamps = [join(gitDir, "HEAD"), join(commonDir, "packed-refs"), ...folders].map((path) => {
      const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
      return stats ? settledStamp(stats) : "absent";
    });
    return stamps.includes(null) ? null : stamps.join();
  } catch {
    // A folder has just gone, or the refs are in a reftable, where `refs/heads` is a file.
    return null;
  }
}
