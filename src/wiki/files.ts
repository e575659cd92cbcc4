import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { ensureFolder } from "../config/layout.js";
import { systemCode } from "../core/errors.js";
import { counted, decode, showPath } from "../core/text.js";
import { withLock } from "../db/lock.js";
import { changesIn, isSealed, NO_CHANGES, sealed, withChanges } from "./edits.js";
import type { Material } from "./pages/writer.js";
import { generate, materialOf } from "./render.js";
import { filePageName, type Page } from "./site.js";
import type { WikiSource } from "./source.js";
import { isOutdated, noteWritten, stampOf, wasTouched } from "./stamp.js";
import type { Edits } from "./store.js";
import { type Topic, topicMarkdown, topicsOf } from "./topics.js";

const TOPICS = "topics/";

const readPage = ({ location }: WikiSource, name: string): string | undefined => {
  const path = join(location.layout.wiki, name);
  try {
    return decode(readFileSync(path));
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"].includes(systemCode(error))) return undefined;
    throw error;
  }
};

/** A person's changes to a page. Its file has the last word, and is journaled; with no file, the journal has. */
async function editsOf(source: WikiSource, name: string, file: string | undefined, generated: string) {
  const { wiki } = source;
  const { added, removed } = wiki.find("page-edits", name) ?? NO_CHANGES;
  // A file that is empty was cut short by a crash.
  const changes = file?.trim() ? changesIn(file, () => generated) : { added, removed };
  if (!isDeepStrictEqual(changes, { added, removed })) {
    await wiki.append(() => [{ kind: "page-edits", id: name, ...changes }]);
    wiki.log.write("wiki", `kept the edits to ${showPath(name)}`);
  }
  return changes;
}

/** A page as it reads now, a person's edits included. */
export async function pageText(
  material: Material,
  page: Page,
): Promise<{ text: string; generated: string; file?: string }> {
  const generated = await generate(material, page);
  const file = readPage(material, page.name);
  const own = await editsOf(material, page.name, file, generated);
  const isEdited = own.added.length + own.removed.length > 0;
  const changes = isEdited || material.wiki.find("page-edits", page.name) ? own : (inherited(material, page) ?? own);
  return { text: withChanges(generated, changes), generated, file };
}

export async function topicText(
  source: WikiSource,
  topic: Topic,
): Promise<{ text: string; generated: string; file?: string }> {
  const [generated, file] = [topicMarkdown(source.wiki, topic), readPage(source, topic.name)];
  return { text: withChanges(generated, await editsOf(source, topic.name, file, generated)), generated, file };
}

/** For a deletion, whose words must leave the files at once, whichever worktree it is made in. */
export const writeTopics = (source: WikiSource): Promise<void> =>
  withLock(source.location.layout.pagesLock, () => replaceTopics(source));

async function replaceTopics(source: WikiSource): Promise<void> {
  const root = source.location.layout.wiki;
  const topics = [...topicsOf(source.wiki).values()];
  const kept = new Set(topics.map(({ name }) => name));
  for (const name of existsSync(join(root, TOPICS)) ? readdirSync(join(root, TOPICS)).map((it) => TOPICS + it) : []) {
    const file = kept.has(name) ? undefined : readPage(source, name);
    if (file === undefined || !isSealed(file)) continue;
    await editsOf(source, name, file, "");
    rmSync(join(root, name));
  }
  for (const topic of existsSync(root) ? topics : []) {
    const { text, generated, file } = await topicText(source, topic);
    if (file !== sealed(text, generated)) replace(root, topic.name, sealed(text, generated));
  }
}

/** The edits to the page of a file that has been moved here. */
function inherited({ wiki, reverts, site }: Material, page: Page): Edits | undefined {
  const wasHere = ({ id }: Edits) =>
    !site.pages.has(id) &&
    reverts.pathsOf(id.slice("files/".length, -".md".length)).map(filePageName).includes(page.name);
  return page.kind === "file" ? wiki.all("page-edits").findLast(wasHere) : undefined;
}

/** Brings the files of the wiki's folder up to date. Files that are not Synap's are left alone. */
export function writePages(source: WikiSource, signal?: AbortSignal): Promise<void> {
  const { location, wiki } = source;
  const root = location.layout.wiki;
  return withLock(location.layout.pagesLock, async () => {
    // The process that held the lock may have done it.
    if (!isOutdated(source) && !wasTouched(source)) return;
    const [started, stamp] = [Date.now(), stampOf(source)];
    const material = await materialOf(source);
    const { pages } = material.site;
    ensureFolder(root);

    // First, so that the edits to a file that has moved are in the journal when its new page is made.
    let removed = 0;
    for (const name of readdirSync(root, { recursive: true, encoding: "utf8" }).map((it) => it.replaceAll(sep, "/"))) {
      const file =
        name.endsWith(".md") && !pages.has(name) && !name.startsWith(TOPICS) ? readPage(source, name) : undefined;
      // A person's copy of a page has the seal too, but is not where its own front matter says.
      if (file === undefined || !isSealed(file) || !isInPlace(name, file)) continue;
      await editsOf(source, name, file, "");
      rmSync(join(root, name));
      for (
        let folder = dirname(join(root, name));
        folder !== root && readdirSync(folder).length === 0;
        folder = dirname(folder)
      )
        rmdirSync(folder);
      removed += 1;
    }

    await replaceTopics(source);
    let written = 0;
    for (const page of pages.values()) {
      // A signal only arrives between turns of the event loop.
      if (signal) await setImmediate(undefined, { signal });
      const { text, generated, file } = await pageText(material, page);
      // `git clean` may have taken the folder meanwhile, and it is for the next command to bring that back.
      if (!existsSync(root)) return;
      if (file !== sealed(text, generated) && replace(root, page.name, sealed(text, generated))) written += 1;
    }
    if (written + removed > 0) {
      wiki.log.write("wiki", `wrote ${counted(written, "page")}, removed ${removed} (${Date.now() - started} ms)`);
    }
    if (!material.reverts.isBehind) await noteWritten(source, stamp, Date.now() - started);
  });
}

function isInPlace(name: string, file: string): boolean {
  const of = /^of: (".*")$/m.exec(file)?.[1];
  return of === undefined || /^root-\w+\.md$/.test(name) || of === JSON.stringify(name.replace(/^\w+\/|\.md$/g, ""));
}

/** False if the file system has no room for the name, in which case `wiki show` still has the page. */
function replace(root: string, name: string, text: string): boolean {
  const [path, draft] = [join(root, name), join(root, ".new")];
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, text);
    renameSync(draft, path);
    return true;
  } catch (error) {
    if (statSync(draft, { throwIfNoEntry: false })) rmSync(draft);
    if (["ENAMETOOLONG", "ENOTDIR", "EISDIR", "EEXIST"].includes(systemCode(error))) return false;
    throw error;
  }
}
