import { posix } from "node:path";
import { groupBy } from "../../../base/core/collections.js";
import { folderOfPattern } from "../../../base/core/globs.js";
import { isPattern } from "../../../base/core/paths.js";
import type { Repository } from "../../../base/git/repository.js";
import { depthStamp } from "../../../base/git/shallow.js";
import type { WorkingFiles } from "../../../index/sync/working-files.js";
import type { Reverts } from "../../reverts/reverts.js";
import { lastResult, whileSame } from "../lines/cached.js";
import type { MemoryStore } from "../store.js";
import type { Lesson, Memory, Tie } from "../types.js";
import { likeness, pairsIn, sketchOf } from "./sketch.js";
import { isThere, placeOfBan } from "./ties.js";

/** As in Git, half of a file has to stay for it to count as moved. */
export const LEAST_LIKENESS = 0.5;
export const MOST_ADDED = 50;

/** For each path of memory that is missing, where it went, or null. */
interface Moves {
  places: [from: string, to: string | null][];
  isBehind: boolean;
}

/** For a caller that will not ask Git. It may be out of date. */
export const lastMoves = (store: MemoryStore, repository: Repository): Map<string, string | null> =>
  new Map(lastResult<Moves>({ store, repository }, "moved")?.places);

/** The new files that a missing one is compared with. */
const addedIn = (files: WorkingFiles): string[] => files.added().slice(0, MOST_ADDED);

/**
 * Where the files and folders of memory have moved to in this worktree. Memory keeps its old paths, because a file
 * that was renamed on one branch still has its name on the others.
 */
export async function movesOf(memory: Memory): Promise<Map<string, string>> {
  const { store, repository, head, files } = memory;
  const entries = [...store.all("lesson"), ...store.all("decision"), ...store.all("note"), ...store.all("comment")];
  const paths = new Set<string>();
  for (const entry of entries) {
    for (const path of entry.paths) paths.add(path);
    for (const { path } of entry.named ?? []) paths.add(path);
    if ("bans" in entry) for (const ban of entry.bans ?? []) if (placeOfBan(ban)) paths.add(placeOfBan(ban));
  }
  // A pattern takes a search of all files, which need not be made again until one comes or goes.
  const patterns = [...paths].filter(isPattern);
  const search = async () => patterns.filter((it) => !isThere(files, it));
  const listing = [head, files.added(), files.removed(), patterns];
  const unmatched = patterns.length > 0 ? await whileSame(memory, "unmatched", listing, search) : [];
  const missing = [...paths].filter((path) => (isPattern(path) ? unmatched.includes(path) : !files.has(path)));
  const blobOf = (path: string) => [path, files.read(path) ? files.blobAt(path) : null];
  const state = missing.length > 0 && [
    head,
    depthStamp(repository),
    missing,
    files.added(),
    addedIn(files).map(blobOf),
  ];
  const look = async (): Promise<Moves> => {
    if (missing.length === 0) return { places: [], isBehind: false };
    const reverts = await memory.reverts();
    if (files.added().length > 0) await files.load(removedVersions(missing, reverts, files));
    return { places: missing.map((path) => [path, movedTo(path, reverts, files) ?? null]), isBehind: reverts.isBehind };
  };
  const { places } = await whileSame(memory, "moved", state, look, (it) => !it.isBehind);
  return new Map(places.flatMap(([from, to]) => (to === null ? [] : [[from, to]])));
}

/** What HEAD has of some missing files. An index that was made after their move has never seen that. */
const removedVersions = (missing: readonly string[], reverts: Reverts, files: WorkingFiles) =>
  missing
    .flatMap((old) => reverts.pathsOf(old))
    .flatMap((path) => {
      const blob = files.committedAt(path);
      return blob === undefined ? [] : { path, blob };
    })
    .slice(0, MOST_ADDED);

/** The same for some lessons, among files that need not be the worktree's. So it stores nothing. */
export async function movesNow(memory: Memory, lessons: readonly Lesson[]): Promise<Map<string, string>> {
  const places = new Set(lessons.flatMap(({ paths, bans = [] }) => [...paths, ...bans.map(placeOfBan)]));
  const moved = new Map<string, string>();
  for (const path of [...places].filter((it) => it !== "" && !isThere(memory.files, it))) {
    const to = movedTo(path, await memory.reverts(), memory.files);
    if (to !== undefined) moved.set(path, to);
  }
  return moved;
}

/** By each path that a file has had and that is free now, where that file is. */
export function formerPaths({ files }: Memory, reverts: Reverts): Map<string, string> {
  const added = addedIn(files);
  const gone = [...reverts.moves().keys(), ...files.removed()].filter((path) => files.blobAt(path) === undefined);
  return new Map(
    gone.flatMap((old) => {
      const now = filePlaceOf(old, reverts, files, added);
      return now === undefined ? [] : [[old, now]];
    }),
  );
}

function filePlaceOf(old: string, reverts: Reverts, files: WorkingFiles, added: readonly string[]): string | undefined {
  const names = reverts.pathsOf(old);
  return names.find((it) => files.has(it)) ?? names.flatMap((it) => uncommittedPlaceOf(it, files, added) ?? [])[0];
}

/** Where a file, a folder or the folder of a pattern has gone, committed or not. */
export function movedTo(path: string, reverts: Reverts, files: WorkingFiles): string | undefined {
  if (isPattern(path)) {
    const folder = folderOfPattern(path).slice(0, -1);
    const now = folder && !files.has(folder) && movedTo(folder, reverts, files);
    return now ? now + path.slice(folder.length) : undefined;
  }
  const added = addedIn(files);
  const fileAt = (old: string) => filePlaceOf(old, reverts, files, added);
  // A folder is where most of its files went.
  const inside = [...reverts.moves().keys(), ...files.removed()].filter((it) => it.startsWith(`${path}/`));
  const folders = inside.flatMap((old) => {
    const [now, rest] = [fileAt(old), old.slice(path.length)];
    return now === undefined ? [] : now.endsWith(rest) ? now.slice(0, -rest.length) : posix.dirname(now);
  });
  const [likeliest] = [...groupBy(folders, (folder) => folder).values()].sort((a, b) => b.length - a.length);
  return fileAt(path) ?? likeliest?.find((folder) => folder !== ".");
}

/** The files that have a tie's blob, and the new ones that have most of its text. */
export function filesLike(files: WorkingFiles, { blob, sketch }: Tie): string[] {
  const isAlike = (path: string) =>
    sketch && sketch.count > 5 && likeness(sketch, pairsIn(files.read(path)?.text ?? "")) > LEAST_LIKENESS;
  return [...new Set([...files.paths().filter((it) => files.blobAt(it) === blob), ...addedIn(files).filter(isAlike)])];
}

function uncommittedPlaceOf(path: string, files: WorkingFiles, added: readonly string[]): string | undefined {
  const blob = files.committedAt(path);
  if (blob === undefined) return undefined;
  const same = files.added().find((it) => files.blobAt(it) === blob);
  const old = same === undefined && files.read(path, blob);
  if (!old) return same;
  const sketch = sketchOf(old.text);
  const scores = added.map((it) => ({ it, score: likeness(sketch, pairsIn(files.read(it)?.text ?? "")) }));
  return scores.filter(({ score }) => sketch.count > 5 && score > LEAST_LIKENESS).sort((a, b) => b.score - a.score)[0]
    ?.it;
}
