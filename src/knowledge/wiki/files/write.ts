import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { sortedBy } from "../../../base/core/collections.js";
import { counted } from "../../../base/core/text.js";
import type { ViewFile } from "../../../base/core/view.js";
import { withLock } from "../../../base/db/lock.js";
import { ensureFolder } from "../../../base/disk/private.js";
import { keepCards } from "../cards/cards.js";
import { byCentrality } from "../centrality.js";
import { withChanges } from "../edits/changes.js";
import { homesOf, pagesIn } from "../edits/homes.js";
import { editsOn, keepEdits, recordRemoved, type SeenRecord, seenRecords } from "../edits/keep.js";
import { together } from "../edits/merge.js";
import { marksOf, sealed } from "../edits/seal.js";
import { type Page, pageSetOf } from "../page-set.js";
import { materialOf } from "../pages/render.js";
import type { Material } from "../pages/writer.js";
import type { WikiSource } from "../source.js";
import { isOutdated, lookAtFiles, pagesStamp, recordWritten, wasTouched } from "../stamp.js";
import { pageOf, pagesOf } from "../store.js";
import { type Topic, topicMarkdown, topicsOf } from "../topics.js";
import { usageAmong } from "../users.js";
import { folderOf, revertsOf, survey } from "./read.js";
import { PageStamps } from "./stamps.js";

/** An editor empties a file before it fills it, and has done so after this long. */
const SAVE_MS = 100;

/** A pass that is ended has to make this many pages again at most. */
const PAGES_PER_STEP = 100;

/** A pass over many pages. */
interface Pass {
  stamps: PageStamps;
  /** Of files that no person has written in. They can wait, and are saved many at a time. */
  records: SeenRecord[];
}

/** Gives the text that the file should have, and whether it wrote that. It starts again if a person saves it meanwhile. */
async function writePage(source: WikiSource, name: string, generated: string, pass?: Pass) {
  const [{ wiki }, folder, marks] = [source, folderOf(source), marksOf(generated)];
  for (;;) {
    let file = folder.read(name);
    if (file === "") file = await sleep(SAVE_MS).then(() => folder.read(name));
    const wanted = () => {
      const { text, shown } = withChanges(generated, together(editsOn(wiki, name)));
      return { next: sealed(text, marks), shown };
    };
    let { next, shown } = wanted();
    // To look for a person's lines takes longer than to make the page.
    if (file !== undefined && file !== next && !pass?.stamps.isAsWritten(name)) {
      await keepEdits(wiki, { name, file, generated });
      ({ next, shown } = wanted());
    }
    const outcome = file === next ? "same" : folder.replace(name, file, next);
    if (outcome === "saved") continue;
    const records = outcome === "no room" ? [] : seenRecords(wiki, name, next, marks, shown);
    if (pass && editsOn(wiki, name).length === 0) pass.records.push(...records);
    else await wiki.saveAllDerived(records);
    return { text: next, isWritten: outcome === "done" };
  }
}

async function removePage(source: WikiSource, name: string): Promise<void> {
  const folder = folderOf(source);
  for (let file = folder.read(name); ; file = folder.read(name)) {
    await keepEdits(source.wiki, { name, file, isGone: true });
    if (folder.remove(name, file)) return recordRemoved(source.wiki, name);
  }
}

/** Removes the files of pages that are gone, and takes each of a person's edits to its page. Gives how many it removed. */
async function follow(source: WikiSource, under = ""): Promise<number> {
  const { wiki } = source;
  const { gone, fresh } = await survey(source);
  for (const name of gone.keys()) if (name.startsWith(under)) await removePage(source, name);
  const homes = homesOf(source, await revertsOf(source), fresh);
  for (const [edits, home] of homes) {
    if (!pageOf(edits).startsWith(under)) continue;
    if (home === undefined && gone.has(pageOf(edits)))
      wiki.log.write("wiki", "a page that had edits is gone, and `synap wiki list` shows them");
    if (home === undefined || home === pageOf(edits)) continue;
    // If another file has taken the old name, its page still shows them.
    await removePage(source, pageOf(edits));
    await wiki.append(() => {
      const latest = wiki.find("page-edits", edits.id);
      return latest ? [{ ...latest, pages: [...pagesOf(latest).filter((it) => it !== home), home] }] : [];
    });
  }
  return gone.size;
}

/** What has just changed comes first. Then the project, its modules and the product's files, the most central first. */
function byUrgency({ pageSet, state }: Material, pages: readonly (Page | Topic)[], edited: readonly ViewFile[]) {
  const changed = new Set([...edited, ...state.dirty].map(({ path }) => path));
  const files = pages.flatMap((page) => (page.kind === "file" ? page.file : []));
  const places = new Map(byCentrality(pageSet.project, files).map(({ path }, at) => [path, at]));
  return sortedBy(pages, (page) =>
    page.kind === "file"
      ? [!changed.has(page.of), 1 + Number(page.module.isAside), places.get(page.of) ?? 0]
      : [true, 0, 0],
  );
}

/**
 * Brings the files of the wiki's folder up to date, and gives the pages that it made for that: those whose inputs have
 * changed, or whose file was touched. Files that are not Synap's are left alone.
 */
export function writePages(source: WikiSource, signal?: AbortSignal): Promise<string[]> {
  const { location, wiki, view } = source;
  return withLock(location.layout.pagesLock, async () => {
    // The process that held the lock may have done it.
    if (!isOutdated(source) && !wasTouched(source)) return [];
    const [started, stamp, folder] = [Date.now(), pagesStamp(source), folderOf(source)];
    const [rows, pageSet] = [await wiki.openRows(), pageSetOf(view)];
    ensureFolder(location.layout.wiki);
    const { files, edited } = await keepCards(source, rows, signal);
    const material = await materialOf(source, [...pageSet.pages.values()], usageAmong(pageSet.project, files));
    const removed = await follow(source);
    const [pages, stamps] = [pagesIn(source), new PageStamps(material, folder, rows)];
    const behind = byUrgency(material, stamps.behindAmong(pages.values()), edited);
    const records: SeenRecord[] = [];
    // A page whose stamp is saved is not looked at again, so its record goes first.
    const save = () => wiki.saveAllDerived(records.splice(0)).then(() => stamps.save());
    let written = 0;
    for (const [at, page] of behind.entries()) {
      // A signal only arrives between turns of the event loop.
      if (signal) await setImmediate(undefined, { signal });
      const generated = stamps.textOf(page);
      // The folder may have been deleted meanwhile, and it is for the next command to bring that back.
      if (!folder.exists()) return [];
      const { text, isWritten } = await writePage(source, page.name, generated, { stamps, records });
      stamps.note(page.name, text);
      if (isWritten) written += 1;
      if ((at + 1) % PAGES_PER_STEP === 0) await save();
    }
    await save();
    // What a person saved behind this pass is older than its end, and no later look would find it.
    const at = Date.now();
    for (const [name, isTouched] of lookAtFiles(source, started)) {
      if (isTouched && pages.has(name) && !stamps.isAsWritten(name))
        await keepEdits(wiki, { name, file: folder.read(name) });
    }
    if (written + removed > 0)
      wiki.log.write("wiki", `wrote ${counted(written, "page")}, removed ${removed} (${Date.now() - started} ms)`);
    if (!material.history.isBehind) await recordWritten(source, { stamp, at, ms: at - started });
    return behind.map(({ name }) => name);
  });
}

/** For a deletion, whose words must leave the files at once, whichever worktree it is made in. */
export const writeTopics = (source: WikiSource): Promise<void> =>
  withLock(source.location.layout.pagesLock, async () => {
    await follow(source, "topics/");
    for (const topic of folderOf(source).exists() ? topicsOf(source.wiki).values() : [])
      await writePage(source, topic.name, topicMarkdown(source.wiki, topic));
  });
