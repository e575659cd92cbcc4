// Memory leaves traces outside the journal: in the record of what agents were sent, in pages, and with the team.
import { rmSync } from "node:fs";
import { Board } from "../../answers/team/board.js";
import type { Entry } from "../../base/core/entry.js";
import { firstFew, showPath } from "../../base/core/text.js";
import { withLock } from "../../base/db/lock.js";
import { forgetDeliveries } from "../../base/usage/activity.js";
import { foldTraffic } from "../../base/usage/traffic.js";
import { entryIn } from "../../knowledge/wiki/edits/changes.js";
import { dropEntriesFromPages } from "../../knowledge/wiki/files/erase.js";
import { pageOf } from "../../knowledge/wiki/store.js";
import type { Comment } from "../../memory/entries/types.js";
import type { Snapshot } from "./workspace.js";

const ERASED = "[erased]";

/** An answer may cut memory short, and always keeps at least this much of its start. */
const OPENING_LENGTH = 24;

/** Letters and digits, whatever quoting, escaping or line ends stood between them. */
const wordsOf = (text: string): string =>
  ` ${text
    .replace(/\\+[nrt]/g, " ")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()} `;

const wordingsOf = (versions: readonly Entry[]): string[] =>
  versions.flatMap((it) => {
    // A review's words are Synap's own, and every other review opens with the same.
    if (it.kind === "review") return [];
    const { text, reason, next, resolution } = it as Partial<
      Record<"text" | "reason" | "next", string | null> & Pick<Comment, "resolution">
    >;
    return [text, reason, next, resolution?.text].flatMap((wording) => wording || []);
  });

/** Whether a text has any of these wordings. */
function quoting(wordings: readonly string[]): (text: string) => boolean {
  const openings = [...new Set(wordings.map((it) => wordsOf(it).trimEnd().slice(0, OPENING_LENGTH)))].filter(Boolean);
  return (text) => {
    const words = wordsOf(text);
    return openings.some((it) => words.includes(it.length < OPENING_LENGTH ? `${it} ` : it));
  };
}

/** Takes deleted memory out of every other file. `versions` are all that it has had. */
export async function eraseTraces(snapshot: Snapshot, versions: readonly Entry[]): Promise<void> {
  const { location, ledger } = snapshot;
  const ids = [...new Set(versions.map(({ id }) => id))];
  const [quotes, naming] = [quoting(wordingsOf(versions)), new RegExp(`(?:\\b|(?<=\\\\n))(?:${ids.join("|")})\\b`)];
  // An excerpt from the middle, or a wording that the journal no longer has, stands beside the id.
  const tellsOf = (text: string) => naming.test(text) || quotes(text);

  await foldTraffic(ledger, location.layout.traffic);
  forgetDeliveries(location.layout, tellsOf);
  location.log.rewrite(({ text, detail, ...line }) => ({
    ...line,
    text: quotes(text) ? ERASED : text,
    detail: detail && (tellsOf(detail) ? ERASED : detail),
  }));
  await eraseFromPages(snapshot, versions, ids);
  if (versions.some(({ kind }) => kind === "decision" || kind === "checkpoint")) await eraseFromTeam(snapshot, quotes);
}

const LABEL = /^\S+ \S+ \S+?(?:\*\*|__)(?: \(.*?\))?:?/;

/** What a person has added to the line of a lesson or decision stays. If they have reworded it, it is one more version. */
function withoutMemory(lines: readonly string[], versions: readonly Entry[]): string[] {
  let dropped: string[] = [];
  return lines.flatMap((line) => {
    const id = entryIn(line);
    const wordings = wordingsOf(versions.filter((it) => it.id === id)).sort((a, b) => b.length - a.length);
    // An editor may have wrapped the line.
    if (!id && line.trim() !== "" && dropped.some((it) => wordsOf(it).includes(wordsOf(line)))) return [];
    dropped = [];
    if (wordings.length === 0) return line;
    const shown = line.replace(LABEL, "");
    const rest = wordings.reduce((text, it) => text.replaceAll(it, ERASED), shown);
    const isWhole = versions.some((it) => it.id === id && shown.includes(wordingsOf([it])[0] ?? "\n"));
    if (isWhole && !quoting(wordings)(rest)) return `-${rest}`;
    dropped = versions.flatMap((it) => (it.id === id ? wordingsOf([it]).join(" because ") : []));
    return [];
  });
}

async function eraseFromPages(snapshot: Snapshot, versions: readonly Entry[], ids: readonly string[]): Promise<void> {
  const { wiki, memory } = snapshot;
  const named = (pages: readonly string[]) => firstFew([...new Set(pages)].map(showPath), 5);
  const changed = await dropEntriesFromPages(snapshot, ids, (lines) => withoutMemory(lines, versions));
  if (changed.length > 0) memory.store.notify(`You had edited its line in ${named(changed)}. It is erased there too.`);

  const quotes = quoting(wordingsOf(versions));
  const quoted = wiki.all("page-edits").filter(({ added }) => added.some(({ lines }) => quotes(lines.join("\n"))));
  if (quoted.length > 0)
    memory.store.notify(
      `Your own lines in ${named(quoted.map(pageOf))} have the same words, and stay. \`synap wiki forget <page>\` deletes them.`,
    );
}

async function eraseFromTeam({ location, memory }: Snapshot, quotes: (text: string) => boolean): Promise<void> {
  const board = new Board(location.layout);
  for (const key of board.keys("works")) {
    const known = board.get("works", key);
    if (known?.work.checkpoint && quotes(known.work.checkpoint.text))
      board.put("works", key, { ...known, stamp: "", work: { ...known.work, checkpoint: null } });
  }
  if (!board.settings) return;
  const contact = await (await import("../../answers/team/exchange.js")).syncOnce(location, memory);
  if (contact?.problem)
    memory.store.notify("The team could not be reached. What it was sent of this goes at the next exchange.");
  // It has every message that was ever sent, and only copies.
  await withLock(location.layout.exchangeLock, async () =>
    rmSync(location.layout.exchange, { recursive: true, force: true }),
  );
}
