import { CONTEXT_LINES, type FilePatch, type Hunk } from "../core/hunks.js";
import { blobSizes } from "./blobs.js";
import type { Commit } from "./history.js";
import type { Repository } from "./repository.js";
import { asInput, gitOrNull, literal, records } from "./run.js";
import { movesAmong, parseRawDiff, type TreeEntry } from "./tree.js";

/** A path's blob on each side of a commit, or null where there is no file. */
export interface BlobChange {
  path: string;
  before: string | null;
  after: string | null;
}

/** A larger commit is an import or a sweep, and its lines are not read. */
const MOST_FILES = 400;
const COMMITS_PER_CALL = 20_000;
/** Commits that are near one another need few delta bases, and to fill the usual 96 MB takes a third of their diff's time. */
const SMALL_CACHE = ["-c", "core.deltaBaseCacheLimit=32m"];
const FIND_MOVES = ["-M", `-l${MOST_FILES}`];

/** Each commit is compared with its first parent. One that has none, as at the end of a shallow clone, gives nothing. */
async function diffEach({ root }: Repository, commits: readonly Commit[], options: readonly string[]): Promise<string> {
  const input = commits.map(({ oid, parents: [parent] }) => (parent ? `${oid} ${parent}\n` : "")).join("");
  // A partial clone may lack what is needed, and fetching it is not Synap's to do.
  return (input && (await gitOrNull(root, [...SMALL_CACHE, "diff-tree", "--stdin", "-r", ...options], input))) || "";
}

/** By commit. It reads no blob. */
export async function blobChanges(repository: Repository, commits: readonly Commit[]) {
  const changes = new Map<string, BlobChange[]>();
  const blobOf = (entry: TreeEntry | null) => (entry?.kind === "file" ? entry.oid : null);
  for (let at = 0; at < commits.length; at += COMMITS_PER_CALL) {
    const output = await diffEach(repository, commits.slice(at, at + COMMITS_PER_CALL), ["-z", "--no-renames"]);
    for (const [commit, raw] of parseRawDiff(output)) {
      const own = raw.map(({ path, before, after }) => ({ path, before: blobOf(before), after: blobOf(after) }));
      changes.set(commit, own);
    }
  }
  return changes;
}

/** What `blobChanges` has given already, of any commits. */
type Known = ReadonlyMap<string, readonly BlobChange[]>;

/** The commits that can be diffed by line. One missing blob would end a diff of them all. */
async function readable(repository: Repository, commits: readonly Commit[], known?: Known): Promise<Commit[]> {
  const unknown = commits.filter(({ oid }) => !known?.has(oid));
  const read = await blobChanges(repository, unknown);
  const changesOf = ({ oid }: Commit) => known?.get(oid) ?? read.get(oid) ?? [];
  const blobsOf = (commit: Commit) =>
    changesOf(commit).flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const small = commits.filter((commit) => changesOf(commit).length <= MOST_FILES);
  const present = await blobSizes(repository, [...new Set(small.flatMap(blobsOf))]);
  return small.filter((commit) => blobsOf(commit).every((blob) => present.has(blob)));
}

/** By commit, the files that it moved, edited or not, each as its old path and its new. */
export async function movesIn(repository: Repository, commits: readonly Commit[], known?: Known) {
  const alike = new Set(await readable(repository, commits, known));
  const others = commits.filter((commit) => !alike.has(commit));
  const outputs = await Promise.all([
    diffEach(repository, [...alike], ["-z", "--diff-filter=R", ...FIND_MOVES]),
    diffEach(repository, others, ["-z", "--diff-filter=R", "-M100%"]),
  ]);
  return new Map(Array.from(parseRawDiff(outputs.join("")), ([commit, raw]) => [commit, movesAmong(raw)]));
}

/** Git need not diff what nobody will read, and these are most of the lines of many a history. */
const UNREAD = ["*.lock", "*-lock.json", "*-lock.yaml", "*.min.js", "*.map", "*.svg", "*.po", "*.pot"];

/** A file's patch, with what it takes to find its lines in the two versions. */
export interface PlacedPatch extends FilePatch {
  /** For each hunk, the number of its first line before and after. */
  starts: [before: number, after: number][];
}

const PATCH = ["-p", `-U${CONTEXT_LINES}`, ...FIND_MOVES, "--", ...UNREAD.map((it) => `:(exclude)${it}`)];

/** By commit. One that is too large, or whose blobs this clone lacks, is left out. */
export async function patchesOf(repository: Repository, commits: readonly Commit[], known?: Known) {
  return parsePatches(await diffEach(repository, await readable(repository, commits, known), PATCH));
}

/** The same from one process, for a few commits that are known to be small. One lacking blob leaves them all out. */
export async function patchesAt({ root }: Repository, commits: readonly string[], paths: readonly string[]) {
  if (commits.length === 0 || paths.length === 0) return parsePatches("");
  const args = ["diff-tree", "--stdin", "-r", ...PATCH, ...paths.map(literal)];
  return parsePatches((await gitOrNull(root, args, asInput(commits))) ?? "");
}

/** By commit, what is at each path before and after. A commit without a parent is left out, and so is a cut. */
export async function entriesAt({ root }: Repository, commits: readonly string[]) {
  const args = ["diff-tree", "--stdin", "-r", "-z", "--no-renames"];
  return parseRawDiff(commits.length > 0 ? await gitOrNull(root, args, asInput(commits)) : null);
}

function parsePatches(output: string) {
  const patches = new Map<string, PlacedPatch[]>();
  let files: (PlacedPatch & { hunks: Hunk[] })[] = [];
  let hunk: string[] | undefined;
  for (const line of records(output.replaceAll("\r\n", "\n"), "\n")) {
    const file = files.at(-1);
    // `diff.suppressBlankEmpty` takes the space from a blank line of context.
    if (hunk && " +-".includes(line[0] ?? " ")) hunk.push(line.replaceAll("\ufeff", "") || " ");
    else if (line.startsWith("@@")) {
      hunk = [];
      file?.hunks.push(hunk);
      const [, before, after] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      file?.starts.push([Number(before), Number(after)]);
    } else if (line.startsWith("diff --git ")) {
      // Unless the file moved, which later lines say, the second half names it as the first does.
      const names = line.slice("diff --git ".length);
      files.push({ path: unquoted(names.slice((names.length + 1) / 2)).slice("b/".length), hunks: [], starts: [] });
      hunk = undefined;
    } else if (file && line.startsWith("rename from ")) file.was = unquoted(line.slice("rename from ".length));
    else if (file && line.startsWith("rename to ")) file.path = unquoted(line.slice("rename to ".length));
    else if (/^[0-9a-f]+$/.test(line)) {
      files = [];
      patches.set(line, files);
      hunk = undefined;
    }
  }
  return patches;
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

function unquoted(name: string): string {
  const unescaped = (_: string, it: string) =>
    it.length > 1 ? String.fromCharCode(Number.parseInt(it, 8)) : (ESCAPES[it] ?? it);
  return name.startsWith('"') ? name.slice(1, -1).replace(/\\(\d{3}|.)/g, unescaped) : name;
}
