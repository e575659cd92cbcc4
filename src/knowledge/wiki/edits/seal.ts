import { hash as hashBy } from "node:crypto";
import { NO_LINT } from "../../../base/core/markdown.js";

/**
 * A hash of every line that Synap generated for a page. Its file ends with them, which is all it takes to tell a
 * person's lines from Synap's, with no second copy that a crash or an editor's old buffer could leave out of step.
 */
export interface Seal {
  lines: { hash: string; isHeading: boolean }[];
  /** It is of the first kind, which has looser hashes and does not mark headings. */
  isLoose: boolean;
}

const OPENING = "<!-- synap: your edits to this page are kept";
const SEAL = /<!--\s+synap:\s+your\s+edits\s+to\s+this\s+page\s+are\s+kept(,)?\s[^>]*?([\w.-]{5,})\s+-->/g;

const short = (text: string): string => hashBy("sha1", text, "base64url").slice(0, 5);

/** A formatter's spaces, escapes and choice of marks are no edit, and a symbol that has moved keeps its line. */
export const hashOf = (line: string): string =>
  short(
    line
      .replace(/#L\d+(?=\))|\\/g, "")
      .replace(/^\s*[*+]\s/, "- ")
      .replaceAll("_", "*")
      .replace(/\|\s*(:?)-+(:?)\s*(?=\|)/g, "|$1-$2")
      .replace(/\s+/g, " ")
      .replace(/ ?\| ?/g, "|")
      .trim(),
  );

export const looseHashOf = (line: string): string => short(line.replace(/#L\d+|[\s\\*_-]/g, ""));

export const isHeading = (line: string): boolean => /^#{1,6} /.test(line);

export const isBlank = (line: string): boolean => line.trim() === "";

/** What the front matter records is Synap's alone, in whatever layout an editor has saved it. */
const RECORD = /^(?:of|blobs|model|prompt-version|prose-blobs|stale|source(?=: llm)|trust):.*\n(?:(?: +|- ).*\n)*/gm;
const FRONT_MATTER = /^---[^\S\n]*\n((?:(?!---).*\n)*?(?:of|blobs): [\s\S]*?)^---[^\S\n]*$\n?/m;

/** A page without its seal: what its front matter records, the other lines of that, and the lines around it. */
export function partsOf(page: string): { record: string; front: string[]; body: string[] } {
  const text = page.replace(SEAL, "").replaceAll(NO_LINT, "").trimEnd();
  const matter = FRONT_MATTER.exec(text)?.[1] ?? "";
  return {
    record: matter.match(RECORD)?.join("") ?? "",
    front: matter.replace(RECORD, "").split("\n").slice(0, -1),
    body: text.replace(FRONT_MATTER, "").split("\n"),
  };
}

/** The blobs behind a page, as far as its front matter names them. */
export const blobsIn = (page: string): string[] =>
  /^blobs:.*\n(?:(?: +|- ).*\n)*/m.exec(partsOf(page).record)?.[0].match(/\b[\da-f]{7,}\b/g) ?? [];

/** A seal as it is written down. */
export const marksOf = (generated: string): string =>
  partsOf(generated)
    .body.flatMap((line) => (isBlank(line) ? [] : (isHeading(line) ? "." : "") + hashOf(line)))
    .join("");

/** A loose seal also covers blank lines and a topic's front matter. */
const NOT_IN_BODY = new Set(["", "source: llm", "trust: untrusted"].map(looseHashOf));

export const sealOf = (marks: string, isLoose = false): Seal => ({
  isLoose,
  lines: (marks.match(/\.?[\w-]{5}/g) ?? [])
    .map((mark) => ({ hash: mark.slice(-5), isHeading: mark.startsWith(".") }))
    .filter(({ hash }) => !(isLoose && NOT_IN_BODY.has(hash))),
});

export function sealIn(file: string): Seal | undefined {
  const [, comma, marks] = [...file.matchAll(SEAL)].at(-1) ?? [];
  return marks === undefined ? undefined : sealOf(marks, comma !== undefined);
}

export const sealed = (text: string, marks: string): string =>
  `${text}\n\n${OPENING} apart from these lines: ${marks} --> ${NO_LINT}\n`;

/** A file as if some of its lines had never been generated. */
export function withoutLines(file: string, isGone: (line: string) => boolean): string {
  const seal = sealIn(file);
  const hash = seal?.isLoose ? looseHashOf : hashOf;
  const isGenerated = (line: string) => seal?.lines.some((it) => it.hash === hash(line)) ?? true;
  const gone = new Set(file.split("\n").filter((line) => isGone(line) && isGenerated(line)));
  const hashes = new Set([...gone].map(hash));
  const without = (marks: string) => marks.replace(/\.?([\w-]{5})/g, (mark, it) => (hashes.has(it) ? "" : mark));
  return file
    .split("\n")
    .filter((line) => !gone.has(line))
    .join("\n")
    .replace(SEAL, (whole, _, marks: string) => whole.replace(marks, without(marks)));
}
