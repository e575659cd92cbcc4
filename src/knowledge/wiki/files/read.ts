import { masked, withChanges } from "../edits/changes.js";
import { homesOf, pagesIn } from "../edits/homes.js";
import { keepEdits, lastSeen } from "../edits/keep.js";
import { together } from "../edits/merge.js";
import { partsOf, sealIn } from "../edits/seal.js";
import { subjectOf } from "../lookup.js";
import type { Page } from "../page-set.js";
import { generate, materialOf } from "../pages/render.js";
import type { WikiSource } from "../source.js";
import type { Edits } from "../store.js";
import { type Topic, topicMarkdown, topicNamesOf } from "../topics.js";
import { isPageName, WikiFolder } from "./folder.js";

export const folderOf = ({ location }: WikiSource): WikiFolder => new WikiFolder(location.layout.wiki);

export const revertsOf = ({ memory, state }: WikiSource) => memory.reverts(state.pin ?? state.head);

const generated = async (source: WikiSource, page: Page | Topic): Promise<string> =>
  page.kind === "topic" ? topicMarkdown(source.wiki, page) : generate(await materialOf(source, [page]), page);

/** Whether Synap wrote a file. A person's copy of a page is not where its front matter says. */
export function wasPage({ wiki }: WikiSource, name: string, file: string): boolean {
  if (lastSeen(wiki, name)) return true;
  const of = /^of: (["']?)(.*)\1$/m.exec(partsOf(file).record)?.[2] ?? "";
  const isInPlace = name.startsWith("topics/")
    ? topicNamesOf(of).includes(name)
    : [subjectOf(name), JSON.stringify(subjectOf(name)).slice(1, -1)].includes(of);
  return isInPlace && sealIn(file) !== undefined;
}

/** False for a person's own file in the wiki's folder. */
export function isPageFile(source: WikiSource, name: string): boolean {
  const file = isPageName(name) ? folderOf(source).read(name) : undefined;
  return file !== undefined && wasPage(source, name, file);
}

/** Journals the edits in the files of pages that are gone. Gives those files, and the pages that have no file. */
export async function survey(source: WikiSource) {
  const [folder, pages] = [folderOf(source), pagesIn(source)];
  const names = new Set(folder.names());
  const gone = new Map<string, string>();
  for (const name of names) {
    const file = pages.has(name) ? undefined : folder.read(name);
    if (file === undefined || !wasPage(source, name, file)) continue;
    await keepEdits(source.wiki, { name, file, isGone: true });
    gone.set(name, file);
  }
  return { gone, fresh: [...pages.values()].filter(({ name }) => !names.has(name)) };
}

/** Where each of a person's edits belongs now, those that are only in the files of pages that are gone included. */
export const homesNow = async (source: WikiSource): Promise<Map<Edits, string | undefined>> =>
  homesOf(source, await revertsOf(source), (await survey(source)).fresh);

/** A page as it reads now, with a person's edits, masked. */
export async function pageText(source: WikiSource, page: Page | Topic): Promise<string> {
  const { name } = page;
  const [text, file] = [await generated(source, page), folderOf(source).read(name)];
  await keepEdits(source.wiki, { name, file, generated: text });
  // Only a page that is new is worth a look at the others.
  const homes = file === undefined ? await homesNow(source) : homesOf(source, await revertsOf(source), []);
  const { added, removed } = together([...homes].flatMap(([edits, home]) => (home === name ? edits : [])));
  return withChanges(text, { added: added.map(masked), removed }).text;
}

/** Journals every edit that is as yet only in a page's file. */
export async function keepAllEdits(source: WikiSource): Promise<void> {
  await survey(source);
  const folder = folderOf(source);
  for (const [name, page] of pagesIn(source)) {
    const file = folder.read(name);
    const isUnknown = file !== undefined && !sealIn(file) && !lastSeen(source.wiki, name);
    await keepEdits(source.wiki, { name, file, generated: isUnknown ? await generated(source, page) : undefined });
  }
}
