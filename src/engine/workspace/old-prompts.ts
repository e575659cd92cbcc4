import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Board } from "../../answers/team/board.js";
import type { Layout } from "../../base/config/layout.js";
import { parseObject } from "../../base/core/json.js";
import { clip, showPath } from "../../base/core/text.js";
import { linesAt, namesIn } from "../../base/disk/files.js";
import { forgetDeliveries, inputWithoutTask, withoutTask } from "../../base/usage/activity.js";
import type { UsageStore } from "../../base/usage/store.js";
import { foldTraffic } from "../../base/usage/traffic.js";
import type { MemoryStore } from "../../memory/entries/store.js";
import type { Checkpoint } from "../../memory/entries/types.js";

// The first release kept prompts. Its automatic checkpoints read `asked "<prompt>"; edited <files>`.
const OPENING = 'asked "';
const FILES = /^asked ".*"; ((?:edited|uncommitted changes in) (.+))$/;
/** Such a checkpoint in a header, or in an answer of `recall`. */
const SHOWN = /((?:checkpoint|working: ).*?)asked ".*/g;

/** Absent from a database that has not been looked through, and false while the erasing is under way. */
const IS_CLEAN = "without prompts";

/** The words of a checkpoint about its files. A prompt could imitate them, but not the paths that are stored beside. */
function filesPart({ text, dirty: [first] }: Checkpoint): string | undefined {
  const [, part, files] = FILES.exec(text) ?? [];
  return first !== undefined && files?.startsWith(clip(showPath(first), 100)) ? part : undefined;
}

/** The automatic checkpoints that quote a prompt, and the copies that `checkpoint restore` made of them. */
function quotingPrompts(store: MemoryStore): Checkpoint[] {
  const alike = store.all("checkpoint").filter(({ text, author }) => author === "agent" && text.startsWith(OPENING));
  const isCopy = (it: Checkpoint) =>
    it.next === null && (filesPart(it) || alike.some(({ automatic, text }) => automatic && text === it.text));
  return alike.filter((it) => it.automatic || isCopy(it));
}

function unquoted(checkpoint: Checkpoint): Checkpoint {
  if (checkpoint.dirty.length === 0) return { ...checkpoint, text: "edited no files", done: true };
  return { ...checkpoint, text: filesPart(checkpoint) ?? "edited some files" };
}

/** The stores whose erasing could not be finished, and is left to the next process. */
const deferred = new WeakSet<MemoryStore>();

/**
 * Erases the prompts that the first release stored, from every file. It looks once, and again if a backup brings some.
 * It fails only where an answer would otherwise quote one.
 */
export async function eraseOldPrompts(layout: Layout, store: MemoryStore, ledger: UsageStore): Promise<void> {
  if (quotingPrompts(store).length === 0 && (store.derived(IS_CLEAN) || deferred.has(store))) return;
  try {
    await erase(layout, store, ledger);
  } catch (error) {
    if (quotingPrompts(store).length > 0) throw error;
    deferred.add(store);
    store.log.failure(error);
  }
}

async function erase(layout: Layout, store: MemoryStore, ledger: UsageStore): Promise<void> {
  const board = new Board(layout);
  const works = board.keys("works").filter((key) => board.get("works", key)?.work.checkpoint?.text.startsWith(OPENING));
  const conversations = filesIn(layout.conversations).filter((path) => linesAt(path).some(isPromptNote));
  // Those that a crash left half written. The others have been saved by now.
  const drafts = filesIn(layout.spool).filter((path) => !path.endsWith(".json") && linesAt(path).some(isQuotingEntry));
  const records = [layout.log, layout.activity].flatMap((path) => [path, `${path}.1`]);
  const isFound =
    quotingPrompts(store).length > 0 ||
    store.derived(IS_CLEAN) === false ||
    works.length + conversations.length + drafts.length > 0 ||
    linesAt(layout.journal).some(isQuotingEntry) ||
    [...records, layout.traffic].some((path) => linesAt(path).some(isPromptRecord));
  if (!isFound) return store.keepDerived(IS_CLEAN, true);

  for (const key of works) board.remove("works", key);
  await store.saveDerived(IS_CLEAN, false);
  for (const path of drafts) rmSync(path, { force: true });
  for (const path of conversations) {
    const kept = linesAt(path).filter((line) => !isPromptNote(line));
    writeFileSync(path, kept.map((line) => `${line}\n`).join(""));
  }
  store.log.rewrite(({ detail, ...line }) => ({ ...line, detail: detail && withoutPrompts(detail) }));
  forgetDeliveries(layout, isPromptRecord);
  await foldTraffic(ledger, layout.traffic);
  await store.erase([], () => quotingPrompts(store).map(unquoted));
  await store.saveDerived(IS_CLEAN, true);
  store.log.write("memory", "erased the prompts that an earlier version had stored");
}

const isPromptNote = (line: string): boolean => /^\{"(?:task|unanswered)":"/.test(line);

const isQuotingEntry = (line: string): boolean =>
  line.includes('"text":"asked \\"') && line.includes('"automatic":true');

const withoutPrompts = (answer: string): string => withoutTask(answer).replace(SHOWN, "$1[erased]");

/** A line of the log, of the activity or of the traffic. */
function isPromptRecord(line: string): boolean {
  const { via, name, input = "", text = "", detail = "" } = (parseObject(line) ?? {}) as Record<string, string>;
  const shown = `${text}\n${detail}`;
  const isPrompt = via === "hook" ? input !== "" && !/tool/i.test(name ?? "") : inputWithoutTask(input) !== input;
  return isPrompt || withoutPrompts(shown) !== shown;
}

const filesIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
