import { existsSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { remember } from "../../../base/core/collections.js";
import { partsOfId, symbolId } from "../../../base/core/edge.js";
import type { Definition } from "../../../base/core/facts.js";
import { covers, folderOfPattern } from "../../../base/core/globs.js";
import { isPattern } from "../../../base/core/paths.js";
import { clip, oneLine, showPath } from "../../../base/core/text.js";
import type { FileText, WorkingFiles } from "../../../index/sync/working-files.js";
import { isOvertaken } from "../lessons/relands.js";
import type { AppliesTo, Ban, Lesson, Memory, SymbolName, Tie } from "../types.js";
import { namedIn, wordsOf } from "./named.js";
import { bodyOf, likeness, pairsIn, sketchOf, versionOf } from "./sketch.js";

/** With less than this share of its text left, code is much changed. */
const MUCH_CHANGED = 0.5;
/** With this share, a symbol of another name is the same one. A few words are too little to go by. */
const SAME = 0.7;
const LEAST_PAIRS = 5;

/** What became of the code that an entry is about. */
export interface Drift {
  path: string;
  symbol?: string;
  /** Only a note's symbol is `edited`, by any change at all. */
  state: "gone" | "changed" | "edited";
  /** Where a file went that the entry's words still call by its old name. */
  movedTo?: string;
}

/** The file that last matched each pattern, which spares nearly every header a search. */
const matched = new LRUCache<string, string>({ max: 1000 });

/** Whether a file, a folder, or a file that a pattern matches is there. */
export function isThere(files: WorkingFiles, place: string): boolean {
  if (files.has(place)) return true;
  if (!isPattern(place)) return false;
  const [last, folder] = [matched.get(place), folderOfPattern(place).replace(/\[.*/s, "")];
  if (last !== undefined && files.has(last)) return true;
  const found = files.paths().find((path) => path.startsWith(folder) && covers(place, path) && files.has(path));
  matched.set(place, found);
  return found !== undefined;
}

const pathNow = ({ moved }: Memory, path: string): string => moved.get(path) ?? path;

/** The file or folder of the repository that a ban names, or "" if it names none. */
export function placeOfBan({ kind, pattern }: Ban): string {
  if (kind !== "use") return "";
  const { path, qualifiedName } = partsOfId(pattern);
  return qualifiedName !== "" ? path : path.startsWith("./") ? path.slice(2) : "";
}

/** An entry with the paths that its files have here. */
export function located<Entry extends AppliesTo & Pick<Lesson, "bans">>(memory: Memory, entry: Entry): Entry {
  if (memory.moved.size === 0) return entry;
  if (![...entry.paths, ...(entry.bans ?? []).map(placeOfBan)].some((path) => memory.moved.has(path))) return entry;
  const bans = entry.bans?.map((it) => ({
    ...it,
    pattern: it.pattern.replace(placeOfBan(it), (place) => pathNow(memory, place)),
  }));
  const moved = <T extends { path: string }>(it: T): T => ({ ...it, path: pathNow(memory, it.path) });
  const paths = [...new Set(entry.paths.map((path) => pathNow(memory, path)))];
  return { ...entry, ...(bans && { bans }), paths, symbols: entry.symbols?.map(moved), ties: entry.ties?.map(moved) };
}

/** The symbols of a located entry that are still there, under today's names. */
export function symbolsNow({ files }: Memory, { symbols = [], ties = [] }: AppliesTo): SymbolName[] {
  return symbols.flatMap((symbol) => {
    const file = files.read(symbol.path);
    const tie = ties.find(({ path, symbol: name }) => path === symbol.path && name === symbol.name);
    const name = file ? find(file, symbol.name, tie)?.qualifiedName : files.has(symbol.path) && symbol.name;
    return name ? { path: symbol.path, name } : [];
  });
}

export const idOf = ({ path, name }: SymbolName): string => symbolId(path, name);

/**
 * Ties a located entry to its code as that is now. A file with a symbol in the entry is tied by the symbol alone. With
 * `isExact`, the entry is about this very version of each symbol.
 */
export function tied<Entry extends AppliesTo & { text: string }>(memory: Memory, entry: Entry, isExact = false): Entry {
  const { files } = memory;
  const symbols = symbolsNow(memory, entry);
  const ties = entry.paths.flatMap((path): Tie[] => {
    if (!isThere(files, path)) return [];
    const [file, blob] = [files.read(path), files.blobAt(path)];
    if (!file) return [{ path }];
    const own = symbols.flatMap((it) => (it.path === path && find(file, it.name)) || []);
    const lines = file.text.split("\n");
    const tieOf = (symbol: Definition): Tie => {
      const tie = {
        path,
        blob,
        symbol: symbol.qualifiedName,
        sketch: sketchOf(bodyOf(lines, symbol)),
        ...(isExact && { versions: [versionOf(path, lines, symbol)] }),
      };
      const alike = resembling(file, tie).flatMap((it) => (it === symbol ? [] : it.qualifiedName));
      return alike.length > 0 ? { ...tie, alike } : tie;
    };
    return own.length > 0 ? own.map(tieOf) : [{ path, blob, sketch: sketchOf(file.text) }];
  });
  return { ...entry, symbols, ties, named: namedIn(files, wordsOf(entry)) };
}

function find(file: FileText, name: string, tie?: Tie): Definition | undefined {
  const named = file.definitions.find(({ qualifiedName }) => qualifiedName === name);
  return named ?? (tie && resembling(file, tie).find((it) => !tie.alike?.includes(it.qualifiedName)));
}

/** The symbols that read as a tie's did, the likeliest first. */
function resembling({ text, definitions }: FileText, { path, sketch, versions }: Tie): Definition[] {
  const lines = text.split("\n");
  const same = definitions.filter((it) => versions?.includes(versionOf(path, lines, it)));
  if (!sketch || sketch.count < LEAST_PAIRS) return same;
  const alike = definitions.filter((it) => likeness(sketch, pairsIn(bodyOf(lines, it))) >= SAME);
  return [...new Set([...same, ...alike.sort((a, b) => a.endLine - a.line - (b.endLine - b.line))])];
}

const judged = new LRUCache<string, Drift["state"] | "same">({ max: 5000 });

/** What has become of a located entry's code, and of the files that its words name. */
export function driftOf(
  memory: Memory,
  entry: AppliesTo & Pick<Lesson, "text"> & Partial<Pick<Lesson, "revert" | "reason" | "bans">>,
): Drift[] {
  const { files, repository } = memory;
  const { paths, ties = [], named = [] } = entry;
  // A file that its own revert deleted is meant to be missing. Any other may have been mistyped, unless Git ignores it.
  const untied = (entry.revert ? [] : paths).filter(
    (path) => !ties.some((it) => it.path === path) && !existsSync(join(repository.root, path)),
  );
  const ofWords = named.flatMap(({ spelled, ...tie }): Drift[] => {
    const path = pathNow(memory, tie.path);
    if (!wordsOf(entry).includes(spelled)) return [];
    if (!`/${path}`.endsWith(`/${spelled}`) && path !== tie.path)
      return [{ path: tie.path, state: "gone", movedTo: path }];
    return paths.includes(path) ? [] : driftOfTies(files, [{ ...tie, path }]);
  });
  const ofBans = (entry.bans ?? []).flatMap((ban) => driftOfBan(files, ban));
  return [...driftOfTies(files, [...ties, ...untied.map((path) => ({ path }))]), ...ofWords, ...ofBans];
}

/** A ban on what is gone, or was renamed, checks nothing. */
function driftOfBan(files: WorkingFiles, ban: Ban): Drift[] {
  const [path, { qualifiedName: symbol }] = [placeOfBan(ban), partsOfId(ban.pattern)];
  if (path === "") return [];
  if (!isThere(files, path)) return [{ path, state: "gone" }];
  const file = symbol === "" ? undefined : files.read(path);
  return file && !find(file, symbol) ? [{ path, symbol, state: "gone" }] : [];
}

function driftOfTies(files: WorkingFiles, ties: readonly Tie[]): Drift[] {
  return ties.flatMap((tie): Drift[] => {
    const { path, symbol, sketch, versions } = tie;
    if (!isThere(files, path)) return [{ path, state: "gone" }];
    const blob = files.blobAt(path);
    const file = sketch && blob !== tie.blob && files.read(path);
    if (!file) return [];
    const state = remember<string, Drift["state"] | "same">(judged, `${blob} ${tie.blob} ${symbol} ${versions}`, () => {
      const found = symbol === undefined ? undefined : find(file, symbol, tie);
      if (symbol !== undefined && !found) return "gone";
      if (found && versions)
        return versions.includes(versionOf(path, file.text.split("\n"), found)) ? "same" : "edited";
      const text = found ? bodyOf(file.text.split("\n"), found) : file.text;
      return likeness(sketch, pairsIn(text)) < MUCH_CHANGED ? "changed" : "same";
    });
    return state === "same" ? [] : [{ path, symbol, state }];
  });
}

export function driftText({ path, symbol, state, movedTo }: Drift): string {
  const what = clip(symbol === undefined ? showPath(path) : oneLine(symbol), 60);
  if (movedTo !== undefined) return `${what} is now ${clip(showPath(movedTo), 60)}`;
  if (state === "gone") return `${what} ${isPattern(path) ? "matches no file" : "is gone"}`;
  return `${what} has changed ${state === "changed" ? "much" : "since"}`;
}

export const RELANDED = "the reverted change has landed again";

/** More than a header or a push has room for. Each costs a look at its files. */
const MOST_MARKED = 20;

/** A located entry, which says why if it is stale. */
export function withStale<Entry extends AppliesTo & { text: string }>(
  memory: Memory,
  entry: Entry,
  looksAtCode = true,
): Entry {
  const [drift] = looksAtCode ? driftOf(memory, entry) : [];
  const stale = isOvertaken(memory, entry) ? RELANDED : drift && driftText(drift);
  return stale ? { ...entry, stale } : entry;
}

/** Located entries, of which the first that are stale say why. */
export const marked = <Entry extends AppliesTo & { text: string }>(
  memory: Memory,
  entries: readonly Entry[],
): Entry[] => entries.map((entry, at) => withStale(memory, entry, at < MOST_MARKED));
