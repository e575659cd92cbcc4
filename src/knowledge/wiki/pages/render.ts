import { code, prose as plain } from "../../../base/core/markdown.js";
import { counted, lines, shortCommit } from "../../../base/core/text.js";
import { decisionsInForce } from "../../../memory/entries/decisions/decisions.js";
import { lessonsInForce } from "../../../memory/entries/lessons/lessons.js";
import { withStale } from "../../../memory/entries/ties/ties.js";
import { type FilePage, type ModulePage, type Page, pageSetOf } from "../page-set.js";
import { proseOn, type ShownProse } from "../prose/prose.js";
import type { WikiSource } from "../source.js";
import { type Usage, usageByAsking } from "../users.js";
import { fileBody, fileHead, fileInputs } from "./file.js";
import { historyOf } from "./history.js";
import { aboutModule, moduleBody, moduleHead, moduleInputs } from "./module.js";
import { architectureBody, architectureHead, overviewBody, overviewHead } from "./project.js";
import { type Material, Writer } from "./writer.js";

/** For some pages. */
export async function materialOf(source: WikiSource, pages: readonly Page[], usage?: Usage): Promise<Material> {
  const { memory, view } = source;
  const pageSet = pageSetOf(view);
  const subjects = pages.flatMap((page) =>
    page.kind === "file" || (page.kind === "module" && !page.isAside)
      ? [pageSet.filesOf(page).map(({ path }) => path)]
      : [],
  );
  const [history, decisions] = await Promise.all([historyOf(source, subjects), decisionsInForce(memory)]);
  const entries = [...lessonsInForce(memory).reverse(), ...decisions].map((it) => withStale(memory, it));
  return { ...source, pageSet, usage: usage ?? usageByAsking(pageSet.project), history, entries };
}

/**
 * All that goes into the page of a file or a module, but for its prose. It reads no more than cards and one file of a
 * module. Whatever `generate` shows must follow from this, or the page's file would not be written when that changes.
 */
export function inputsOf(material: Material, page: FilePage | ModulePage): unknown {
  if (page.kind === "file") {
    const { file, module } = page;
    return [file.blob, file.language, module.name, fileInputs(material, page)];
  }
  const { files } = page;
  const shown = files.map(({ path, blob }) => (files.length > MOST_BLOBS ? path : path + blob));
  return [shown, aboutModule(material.pageSet.project, page), moduleInputs(material, page)];
}

/** A page's Markdown as Synap makes it, without anyone's edits. Equal code, history and memory give equal bytes. */
export function generate(material: Material, page: Page): string {
  const writer = new Writer(material, page);
  const shown = proseOn(material, page);
  writer.add(frontMatter(material, page, shown));
  if (page.kind === "file") fileHead(writer, page);
  else if (page.kind === "module") moduleHead(writer, page);
  else (page.kind === "overview" ? overviewHead : architectureHead)(writer);

  if (shown)
    writer.section(
      "Why it is so",
      label(shown),
      ...shown.paragraphs.map((it) => plain(it.join(" ")).replace(/^[#+=|-]|(?<=^\d+)[.)]/, "\\$&")),
    );
  if (page.kind === "file") fileBody(writer, page);
  else if (page.kind === "module") moduleBody(writer, page);
  else (page.kind === "overview" ? overviewBody : architectureBody)(writer);
  return writer.text();
}

function label({ prose, isStale, dropped }: ShownProse): string {
  const remarks = [
    `Written by a model (${code(prose.model)}), which can be wrong.`,
    prose.isAbridged && "It saw only a part of the code.",
    dropped > 0 &&
      `${counted(dropped, "sentence")} naming what does not exist ${dropped === 1 ? "was" : "were"} left out.`,
    isStale && "**Stale: the code has changed since.**",
  ];
  return `> ${remarks.filter(Boolean).join(" ")}`;
}

/** Past this many, a list of blobs would bury the page. The journal has them all. */
const MOST_BLOBS = 100;

/** JSON is YAML too, and leaves no name a way out of its value. */
function frontMatter({ pageSet }: Material, page: Page, shown: ShownProse | undefined): string {
  const blobs = (all: readonly string[]) =>
    all.length > MOST_BLOBS
      ? JSON.stringify(counted(all.length, "blob"))
      : JSON.stringify(all.length === 1 ? all : all.map(shortCommit));
  return lines(
    "---",
    `of: ${JSON.stringify(page.of)}`,
    `blobs: ${blobs(pageSet.filesOf(page).map(({ blob }) => blob))}`,
    shown && `model: ${JSON.stringify(shown.prose.model)}`,
    shown && `prompt-version: ${shown.prose.promptVersion}`,
    shown && `prose-blobs: ${blobs(shown.prose.blobs)}`,
    shown && `stale: ${shown.isStale}`,
    "---",
  );
}
