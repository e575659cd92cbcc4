import { covers } from "../../../base/core/globs.js";
import { isPattern } from "../../../base/core/paths.js";
import { commitsOfLines, commitsOfPath } from "../../../base/git/behind.js";
import { listCommits } from "../../../base/git/history.js";
import { cutsIn } from "../../../base/git/shallow.js";
import { tellingStems } from "../../../base/words/stems.js";
import { decisionsInForce } from "../decisions/decisions.js";
import { lessonsInForce } from "../lessons/lessons.js";
import { notesHere } from "../notes.js";
import { marked, symbolsNow } from "../ties/ties.js";
import type { AppliesTo, Memory } from "../types.js";
import { fromCommit, fromEntry, fromRevert, type Recalled } from "./recalled.js";

/** A file or a folder, or a symbol with the lines that it has in the commit asked about. */
export interface Code {
  path: string;
  isFile: boolean;
  symbol?: { name: string; lines: { line: number; endLine: number } | undefined };
  /** The only lines whose history is wanted, where they are in that commit. */
  lines?: { line: number; endLine: number };
}

/** Reverts are picked from among this many commits of a symbol, however few are shown. */
const SEARCHED = 100;

/** What lies behind some code: lessons, decisions, reverts and then commits, each the latest first. */
export async function behind(memory: Memory, head: string | null, code: Code, mostCommits: number) {
  const { repository } = memory;
  const { path, isFile, symbol } = code;
  const entries = [...lessonsInForce(memory).reverse(), ...(await decisionsInForce(memory))];
  const isExact = ({ paths }: AppliesTo) => Number(paths.includes(path));
  const about = entries.filter((it) => isBehind(memory, it, code)).sort((a, b) => isExact(b) - isExact(a));
  const notes = notesHere(memory).filter((it) => isBehind(memory, it, code));
  const saved = [...marked(memory, about), ...marked(memory, notes)].map((it) => fromEntry(it));
  const lines = code.lines ?? symbol?.lines;
  if (head === null || (symbol && !lines)) return { results: saved, isBehind: false };

  const most = Math.max(SEARCHED, mostCommits);
  const [reverts, ofLines] = await Promise.all([
    memory.reverts(head),
    lines && commitsOfLines(repository, head, { path, ...lines }, most),
  ]);
  const oids = ofLines ?? (await commitsOfPath(repository, head, path, mostCommits, isFile));
  // A revert that restored the file whole may be passed over by Git's log, and an old one is past its end.
  const found = ofLines ? oids.flatMap((oid) => reverts.get(oid) ?? []) : reverts.about(path);
  const undone = found.filter((revert) => reverts.isTelling(revert));
  const relanded = await reverts.relanded(undone);
  const cuts = await cutsIn(repository, head);
  const plain = oids
    .filter((oid) => !cuts.includes(oid) && !undone.some(({ commit }) => commit === oid))
    .slice(0, mostCommits);
  const wanted = [...plain, ...undone.map(({ commit }) => commit)];
  const listed = wanted.length > 0 ? await listCommits(repository, wanted, ["--no-walk=unsorted"]) : [];
  const commits = new Map(listed.map((it) => [it.oid, it]));
  const results: Recalled[] = [
    ...saved,
    ...undone.map((it) => fromRevert(it, relanded.has(it), commits.get(it.commit))),
    ...plain.flatMap((oid) => commits.get(oid) ?? []).map(fromCommit),
  ];
  return { results, isBehind: reverts.isBehind };
}

function isBehind(memory: Memory, entry: AppliesTo & { text: string }, { path, isFile, symbol }: Code): boolean {
  const isWithin = (inner: string, outer: string, separator: string) =>
    inner === outer || inner.startsWith(outer + separator);
  const matchesInside = (own: string) =>
    !isFile && isPattern(own) && memory.files.paths().some((it) => covers(path, it) && covers(own, it));
  const isOnPath = entry.paths.some((own) => covers(own, path) || covers(path, own) || matchesInside(own));
  if (!symbol) return isOnPath || entry.text.includes(path);
  const last = symbol.name.slice(symbol.name.lastIndexOf(".") + 1);
  // A name that is also a plain word has to stand in an entry about that file.
  const isNamed = entry.text.split(/[^\w$]+/).includes(last) && (isOnPath || tellingStems(last).length > 1);
  const own = isOnPath ? symbolsNow(memory, entry).filter((it) => it.path === path) : [];
  const isTied = own.some(({ name }) => isWithin(name, symbol.name, ".") || isWithin(symbol.name, name, "."));
  return isNamed || (isOnPath && (own.length === 0 || isTied));
}
