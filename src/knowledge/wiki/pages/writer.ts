import { posix } from "node:path";
import { memoized } from "../../../base/core/collections.js";
import { code, prose } from "../../../base/core/markdown.js";
import { clip, shortCommit } from "../../../base/core/text.js";
import { CUT_HISTORY } from "../../../base/git/shallow.js";
import { decisionText, staleRemark } from "../../../memory/entries/describe.js";
import type { Decision, Lesson } from "../../../memory/entries/types.js";
import type { Page, PageSet } from "../page-set.js";
import type { WikiSource } from "../source.js";
import type { Usage } from "../users.js";
import type { History, Past } from "./history.js";

/** What every page of one snapshot draws on. */
export interface Material extends Omit<WikiSource, "history"> {
  pageSet: PageSet;
  usage: Usage;
  history: History;
  /** The lessons and decisions in force. */
  entries: readonly (Lesson | Decision)[];
}

/** The wiki's folder is this far below the worktree's root. */
const TO_ROOT = "../..";

const url = (path: string): string =>
  /^[\w./-]*$/.test(path)
    ? path
    : path
        .split("/")
        .map((part) => encodeURIComponent(part).replace(/[()]/g, (it) => (it === "(" ? "%28" : "%29")))
        .join("/");

export const folderLabel = (path: string): string => (path === "." ? "./" : `${path}/`);

export const firstSentence = (text: string, length = 160): string =>
  clip(
    text
      .replace(/:\w+:`~?/g, "`")
      .replaceAll("``", "`")
      .split(/(?<=[a-z)`]{2}\.)\s(?=[A-Z])/, 1)[0] ?? "",
    length,
  );

/** A doc comment, with reStructuredText's and JSDoc's links to names as plain code. */
export const docText = (doc: string): string =>
  prose(
    doc
      .replace(/:[\w:]+:`[~.]*/g, "`")
      .replaceAll("``", "`")
      .replace(/\{@link(?:code)? ([^\s|}]+)[^}]*\}/g, "`$1`"),
  );

/** Writes the Markdown of one page, with links from where that page is. */
export class Writer {
  readonly material: Material;
  readonly #folder: string;
  readonly #blocks: string[] = [];

  constructor(material: Material, page: Page) {
    this.material = material;
    this.#folder = posix.dirname(page.name);
  }

  add(...blocks: (string | false | undefined)[]): void {
    for (const block of blocks) if (block) this.#blocks.push(block);
  }

  /** Nothing, if it has no content. */
  section(title: string, ...blocks: (string | false | undefined)[]): void {
    if (blocks.some(Boolean)) this.add(`## ${title}`, ...blocks);
  }

  text(): string {
    return this.#blocks.join("\n\n");
  }

  toPage(page: Page, label = code(page.kind === "module" ? folderLabel(page.of) : page.of)): string {
    return `[${label}](${url(posix.relative(`/${this.#folder}`, `/${page.name}`))})`;
  }

  toCode(label: string, path: string, line?: number): string {
    const up = this.#folder === "." ? "" : "../".repeat(this.#folder.split("/").length);
    return `[${label}](${up}${TO_ROOT}/${url(path)}${line ? `#L${line}` : ""})`;
  }

  /** To a file's page, or to the file if it has none. Its path is given from `folder` where it is in that. */
  toFile(path: string, folder = "."): string {
    const label = code(path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path);
    const page = this.material.pageSet.pageOf(path);
    return page ? this.toPage(page, label) : this.toCode(label, path);
  }

  entries(lines: readonly string[]): void {
    this.section("Lessons and decisions", bullets(lines, 20));
  }

  history({ undone, latest, isCut }: Past, more?: string | false): void {
    const line = ([commit, words]: Past["latest"][number]) => `${code(shortCommit(commit))} ${prose(words)}`;
    this.section("Tried and reverted", bullets(undone.map(line)));
    this.section("Latest commits", bullets(latest.map(line)), more, isCut && CUT_HISTORY);
  }
}

const entryLine = memoized((entry: Lesson | Decision) => {
  const remarks = [entry.kind === "decision" && entry.author === "agent" && "by an agent", staleRemark(entry.stale)];
  const remark = remarks.some(Boolean) ? ` (${prose(remarks.filter(Boolean).join(", "))})` : "";
  return `**${entry.kind === "lesson" ? "Lesson" : "Decision"} ${entry.id}**${remark}: ${prose(entry.kind === "lesson" ? entry.text : decisionText(entry))}`;
});

export const entryLines = ({ entries }: Material, isAbout: (entry: Lesson | Decision) => boolean): string[] =>
  entries.filter(isAbout).map(entryLine);

/** What a link to a file, and its place in a list, go by: whether it has a page, and whether that is of the product. */
export const standingOf = ({ pageSet }: Material, path: string): boolean | null =>
  pageSet.pageOf(path)?.module.isAside ?? null;

export const bullets = (items: readonly string[], most = items.length): string =>
  [...items.slice(0, most), ...(items.length > most ? [`and ${items.length - most} more`] : [])]
    .map((it) => `- ${it}`)
    .join("\n");

export const inline = (items: readonly string[], most: number): string =>
  items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
