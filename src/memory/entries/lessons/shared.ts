import { existsSync, lstatSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SHARED_FOLDER } from "../../../base/config/layout.js";
import { digest, shortDigest } from "../../../base/core/digest.js";
import { messageOf, SynapError } from "../../../base/core/errors.js";
import { clip, decode, oneLine, showPath } from "../../../base/core/text.js";
import { ensureFolder } from "../../../base/disk/private.js";
import { smallBlobs } from "../../../base/git/blobs.js";
import type { Repository } from "../../../base/git/repository.js";
import { listTree } from "../../../base/git/tree.js";
import { readInWorktree, statInWorktree } from "../../../base/git/worktree-file.js";
import { located, symbolsNow } from "../ties/ties.js";
import type { Lesson, Memory } from "../types.js";
import { now } from "../wording.js";
import type { SharedLesson } from "./shared-file.js";

const MOST_BYTES = 64 * 1024;
const PROBLEMS = "unreadable shared lessons";

const versionOf = ({ text, paths, bans }: Pick<Lesson, "text" | "paths" | "bans">): string =>
  shortDigest([text, ...paths, ...banKeys(bans)].join("\n"));

const banKeys = (bans: Lesson["bans"] = []): string[] => bans.map(({ kind, pattern }) => `${kind}\0${pattern}`).sort();

/** Whether it has been in its file as it is now. */
export const isShared = (lesson: Lesson): boolean => lesson.shared?.versions.includes(versionOf(lesson)) ?? false;

/**
 * Writes lessons to their files in the worktree. Each has its own, under a name that no teammate's can take. A
 * file with words that Synap has not seen was edited by hand, and is kept.
 */
export async function shareLessons(memory: Memory, lessons: readonly Lesson[]) {
  const { store, repository } = memory;
  const { formatShared, parseShared } = await import("./shared-file.js");
  const folder = join(repository.root, SHARED_FOLDER);
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new SynapError("unsafe-state", `${SHARED_FOLDER} is not a folder, so nothing was shared.`, {
      hint: "Remove it, and share again.",
    });
  }
  const named = await store.write("shared", () =>
    lessons.map(({ id }) => {
      const lesson = store.get("lesson", id);
      const { name = fileNameOf(lesson), versions = [] } = lesson.shared ?? {};
      return { ...lesson, shared: { name, versions: [...new Set([...versions, versionOf(located(memory, lesson))])] } };
    }),
  );
  if (named.length > 0) ensureFolder(folder, 0o777);
  return named.map((saved) => {
    const lesson = located(memory, saved);
    const path = `${SHARED_FOLDER}/${saved.shared.name}`;
    const text = formatShared({ ...lesson, symbols: symbolsNow(memory, lesson) });
    const old = statInWorktree(repository, path)?.isFile() ? decode(readInWorktree(repository, path)) : undefined;
    const isKnown = (source: string) => {
      try {
        return saved.shared.versions.includes(versionOf(parseShared(source)));
      } catch {
        return false;
      }
    };
    const outcome = old === text ? "unchanged" : old === undefined || isKnown(old) ? "written" : "kept";
    if (outcome === "written") {
      // A rename replaces a symlink at that name, where a write, or `replaceFile`, would follow it.
      const draft = join(folder, `${process.pid}.new`);
      writeFileSync(draft, text, { flag: "wx" });
      renameSync(draft, join(repository.root, path));
    }
    return { id: lesson.id, path, outcome };
  });
}

function fileNameOf({ text, createdAt, id }: Lesson): string {
  const words =
    text
      .toLowerCase()
      .replace(/^tried and reverted|'/g, "")
      .match(/[a-z0-9]+/g) ?? [];
  return `${[...words.slice(0, 5).map((word) => word.slice(0, 12)), digest(`${createdAt} ${id} ${text}`).slice(0, 8)].join("-")}.toml`;
}

interface SharedFile {
  path: string;
  oid: string;
}

export async function sharedFilesAt(repository: Repository, commit: string): Promise<SharedFile[]> {
  const tree = await listTree(repository, commit, SHARED_FOLDER);
  return [...tree].flatMap(([path, { kind, oid }]) => (kind === "file" && path.endsWith(".toml") ? { path, oid } : []));
}

/** The lesson in each of some files, or what is wrong with it. */
export async function readShared(repository: Repository, files: readonly SharedFile[]) {
  const read: (SharedFile & { lesson: SharedLesson })[] = [];
  const problems: { path: string; problem: string }[] = [];
  if (files.length === 0) return { read, problems };
  const { parseShared } = await import("./shared-file.js");
  const blobs = files.map(({ oid }) => oid);
  const contents = await smallBlobs(repository, blobs, MOST_BYTES);
  for (const { path, oid } of files) {
    try {
      const bytes = contents.get(oid);
      if (!bytes) throw new Error(`it is missing or over ${MOST_BYTES / 1024} kB`);
      read.push({ path, oid, lesson: parseShared(decode(bytes)) });
    } catch (error) {
      problems.push({ path, problem: clip(oneLine(messageOf(error).split("\n", 1)[0] ?? ""), 160) });
    }
  }
  return { read, problems };
}

/** Takes in the shared lessons of HEAD's tree. Each version of a file arrives pending, as a lesson of its own. */
export async function receiveLessons(memory: Memory): Promise<void> {
  const { store, repository, head } = memory;
  const isThere = head !== null && existsSync(join(repository.root, SHARED_FOLDER));
  const files = isThere ? await sharedFilesAt(repository, head) : [];
  const seen = new Set(store.derived<string[]>("shared"));
  const fresh = files.filter(({ path, oid }) => !seen.has(oid + path));
  const { read, problems: unread } = await readShared(repository, fresh);
  const problems = unread.map(({ path, problem }) => `${showPath(path)}: ${problem}`);
  if (fresh.length > 0) {
    const arrivals = read.map(({ path, lesson }): [string, SharedLesson] => [
      path.slice(SHARED_FOLDER.length + 1),
      lesson,
    ]);
    for (const { path, oid } of read) seen.add(oid + path);
    await store.write("arrived from a teammate", () => arrived(memory, arrivals));
    store.keepDerived(
      "shared",
      files.map(({ path, oid }) => oid + path).filter((key) => seen.has(key)),
    );
  }
  const told = sharingProblems(memory);
  for (const problem of problems.filter((it) => !told.includes(it)))
    store.notify(`Passed over the shared lesson ${problem}`);
  if (problems.length + told.length > 0) store.keepDerived(PROBLEMS, problems);
}

export const sharingProblems = ({ store }: Memory): string[] => store.derived<string[]>(PROBLEMS) ?? [];

/** The approved lessons that came from other versions of this one's file. Approving it retires them. */
export const rivalsOf = ({ store }: Pick<Memory, "store">, { id, shared }: Lesson): Lesson[] =>
  store
    .all("lesson")
    .filter((it) => shared && it.shared?.name === shared.name && it.id !== id && it.status === "approved");

/** A file differs from branch to branch, and a lesson does not. So no version writes over what a person has seen to. */
function arrived({ store }: Memory, arrivals: readonly [string, SharedLesson][]): Lesson[] {
  const lessons = store.all("lesson");
  const pruned = new Set(store.all("pruned").flatMap(({ origins }) => origins));
  const taken = new Set<Lesson | undefined>();
  let fresh = 0;
  return arrivals.flatMap(([name, given]): Lesson[] => {
    const version = versionOf(given);
    const ofFile = lessons.filter((it) => it.shared?.name === name);
    // An older version comes by again whenever an older branch is checked out.
    if (pruned.has(version) || ofFile.some((it) => it.shared?.versions.includes(version))) return [];
    const isDraftOfIt = (it: Lesson) =>
      it.revert !== null && it.revert === given.revert && it.status === "pending" && !it.isReworded && !it.approval;
    const free = lessons.filter((it) => !taken.has(it));
    const same = free.find(
      (it) =>
        it.shared?.versions.includes(version) ||
        versionOf(it) === version ||
        (!it.shared && it.text === given.text && `${banKeys(it.bans)}` === `${banKeys(given.bans)}`),
    );
    const own = same ?? free.find((it) => !it.shared && isDraftOfIt(it));
    taken.add(own);
    const shared = { name, versions: [...new Set([...(own?.shared?.versions ?? []), version])] };
    if (same) return [{ ...same, shared }];
    const base = own ?? { kind: "lesson", id: store.nextId("lesson", fresh++), branch: null, createdAt: now() };
    return [{ ...base, ...given, source: "teammate", status: "pending", ties: undefined, pendingSince: now(), shared }];
  });
}
