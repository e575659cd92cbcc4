import { isAncestor } from "../git/history.js";
import { formerNames, ownCommits } from "../git/reflog.js";
import type { Memory, MemoryEntry, Place } from "./types.js";

/** Where something that is saved now belongs. */
export async function currentPlace({ repository, branch, head }: Memory): Promise<Place> {
  return { branch, head, after: (branch && (await ownCommits(repository, branch)).at(-1)) || null };
}

/** The branch's own commits since something was saved on it, oldest first. */
export async function commitsSince({ repository }: Memory, { branch, after }: Place): Promise<string[]> {
  const commits = branch === null ? [] : await ownCommits(repository, branch);
  // When that commit has expired from the reflog, all that remain are later.
  return commits.slice(commits.lastIndexOf(after ?? "") + 1);
}

/** Detached HEADs have no name to tell them apart, so what was saved on one stays with the commits that follow it. */
export async function isHere({ repository, branch, head }: Memory, place: Place): Promise<boolean> {
  if (place.branch !== branch) return false;
  if (branch !== null || place.head === head) return true;
  return place.head !== null && head !== null && isAncestor(repository, place.head, head);
}

/** Moves the memory of branches that are gone to those of `fresh` that had their names. */
export async function followRenames({ store, repository, tips }: Memory, fresh: readonly string[]): Promise<void> {
  const entries = () => [...store.all("checkpoint"), ...store.all("decision"), ...store.all("lesson")];
  const mergesOf = (entry: MemoryEntry) => (entry.kind === "lesson" && entry.mergedInto) || [];
  const named = entries().flatMap((entry) => [entry.branch ?? [], mergesOf(entry)].flat());
  const gone = new Set(named.filter((branch) => !tips.has(branch)));
  for (const branch of gone.size > 0 ? fresh : []) {
    const former = (await formerNames(repository, branch)).filter((name) => gone.has(name));
    if (former.length === 0) continue;
    await store.write("follows its renamed branch", () =>
      entries().flatMap((entry) => {
        if (former.includes(entry.branch ?? "")) return { ...entry, branch };
        const merged = mergesOf(entry);
        return merged.some((name) => former.includes(name)) ? { ...entry, mergedInto: [...merged, branch] } : [];
      }),
    );
  }
}
