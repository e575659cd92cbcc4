import { createHash } from "node:crypto";
import { diffArrays } from "diff";
import { redact } from "../core/redact.js";
import { printable } from "../core/text.js";
import type { Edits } from "./store.js";

type Changes = Pick<Edits, "added" | "removed">;

export const NO_CHANGES: Changes = { added: [], removed: [] };

/**
 * Each file ends with a hash of every line that Synap generated for it. That is all it takes to tell a person's lines
 * from Synap's, with no second copy that a crash or an editor's old buffer could leave out of step.
 */
const SEAL = /^\s*<!--\s+synap:\s[^>]*?\s([\w-]{5,})\s+-->[^\S\n]*$/m;
const HASH_LENGTH = 5;
const START = "start";
const OUTRUN = "> A person's edit of an earlier version of this page:";

/** A formatter's spaces, escapes and choice of bullet are no edit, and a symbol that has moved keeps its line. */
const hashOf = (line: string): string =>
  createHash("sha1")
    .update(line.replace(/#L\d+|[\s\\*_-]/g, ""))
    .digest("base64url")
    .slice(0, HASH_LENGTH);

const BLANK = hashOf("");

/** What the front matter records is Synap's alone, in whatever layout an editor has saved it. */
const RECORD = /^(?:of|blobs|model|prompt-version|prose-blobs|stale):.*\n(?:(?: +|- ).*\n)*/gm;
const FRONT_MATTER = /^---[^\S\n]*\n[\s\S]*?^---/m;

const linesOf = (page: string): string[] => page.replace(FRONT_MATTER, (it) => it.replace(RECORD, "")).split("\n");

export const isSealed = (text: string): boolean => SEAL.test(text);

export const sealed = (text: string, generated: string): string =>
  `${text}\n\n<!-- synap: your edits to this page are kept, as long as this line is. ${linesOf(generated).map(hashOf).join("")} -->\n`;

/** What a person has made of a page's file. `generated` stands in for the seal, if they have deleted that. */
export function changesIn(file: string, generated: () => string): Changes {
  const seal = SEAL.exec(file)?.[1];
  const base =
    seal === undefined ? linesOf(generated()).map(hashOf) : (seal.match(new RegExp(`.{${HASH_LENGTH}}`, "g")) ?? []);
  const lines = linesOf(file.replace(SEAL, "").trimEnd());
  const hashes = lines.map(hashOf);
  const changes: Changes = { added: [], removed: [] };
  let [at, heading, previous] = [0, START, START];
  for (const { added, removed, value } of diffArrays(base, hashes)) {
    if (removed) {
      // Without the seal, a line that is missing may just be newer than the file.
      if (seal !== undefined) changes.removed.push(...value.filter((hash) => hash !== BLANK));
      previous = value.findLast((hash) => hash !== BLANK && seal !== undefined) ?? previous;
      continue;
    }
    const own = lines.slice(at, at + value.length);
    if (!added) {
      const title = own.findLast((line) => line.startsWith("#"));
      heading = title === undefined ? heading : hashOf(title);
      previous = value.findLast((hash) => hash !== BLANK) ?? previous;
    } else if (value.some((hash) => hash !== BLANK)) {
      const isApart = (at === 0 || hashes[at - 1] === BLANK) && value[0] !== BLANK;
      const text = redact([...(isApart ? [""] : []), ...own].join("\n"), "prose").trimEnd();
      changes.added.push({ anchors: [previous, heading], lines: text.split("\n").map(printable) });
    }
    at += value.length;
  }
  return changes;
}

/** A generated page with a person's changes. What has lost its place goes at the end, and is never dropped. */
export function withChanges(generated: string, { added, removed }: Changes): string {
  const lines = linesOf(generated);
  const record = FRONT_MATTER.exec(generated)?.[0].match(RECORD)?.join("") ?? "";
  const hashes = lines.map(hashOf);
  const placeOf = ([previous = "", heading = ""]: readonly string[]) => {
    if (previous === START) return lines.indexOf("---", 1);
    const section = hashes.indexOf(heading);
    const line = hashes.indexOf(previous, Math.max(0, section));
    if (line >= 0) return line;
    const next = section < 0 ? -1 : lines.findIndex((it, at) => at > section && it.startsWith("#"));
    return next < 0 ? lines.length - 1 : next - 2;
  };
  // A rewritten line whose original has since changed would else pass for Synap's, and for current.
  const isOutrun = ([previous = ""]: readonly string[]) => removed.includes(previous) && !hashes.includes(previous);
  const placed = added.map(({ anchors, lines }) => ({
    at: placeOf(anchors),
    lines: isOutrun(anchors) ? ["", OUTRUN, "", ...lines.slice(Number(lines[0] === ""))] : lines,
  }));
  const after = (at: number) => placed.flatMap((it) => (it.at === at ? it.lines : []));
  return lines
    .flatMap((line, at) => [
      ...(removed.includes(hashes[at] ?? "") ? [] : [line]),
      ...(at === 0 ? [record.trimEnd()] : []),
      ...after(at),
    ])
    .join("\n");
}
