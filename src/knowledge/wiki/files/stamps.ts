import { hash } from "node:crypto";
import type { CodeRows, RowChange } from "../../../base/db/code-rows.js";
import { editsOn } from "../edits/keep.js";
import type { FilePage, ModulePage, Page } from "../page-set.js";
import { generate, inputsOf } from "../pages/render.js";
import type { Material } from "../pages/writer.js";
import { proseOn } from "../prose/prose.js";
import { pageOf } from "../store.js";
import { type Topic, topicMarkdown } from "../topics.js";
import { pathsStamp } from "../view-stamp.js";
import type { WikiFolder } from "./folder.js";

/** What a page's file was last written from, and how that left it. */
interface Written {
  inputs: string;
  edits: string;
  file: string;
  /** How its prose is shown, while the first stamp stays. To check prose takes reading the code. */
  prose?: [basis: string, shown: string] | undefined;
}

const KIND = "page";

const stampOf = (value: unknown): string => hash("sha1", JSON.stringify(value), "base64url").slice(0, 16);

/** Tells which pages' files are behind in one pass, and keeps what has been written since. */
export class PageStamps {
  readonly #material: Material;
  readonly #folder: WikiFolder;
  readonly #rows: CodeRows;
  /** By the stamp of the page's name, since a topic's may hold words that are later deleted. */
  readonly #stored: Map<string, Written>;
  readonly #pages = new Map<string, Omit<Written, "edits" | "file"> & { key: string; file?: string | undefined }>();
  readonly #texts = new Map<string, string>();
  readonly #proseCount: number;
  readonly #changes: RowChange[] = [];

  constructor(material: Material, folder: WikiFolder, rows: CodeRows) {
    this.#material = material;
    this.#folder = folder;
    this.#rows = rows;
    this.#stored = rows.all(KIND);
    this.#proseCount = material.wiki.count("prose");
  }

  /** Of all the pages that there are. Any other is forgotten. */
  behindAmong(pages: Iterable<Page | Topic>): (Page | Topic)[] {
    const edited = new Set(this.#material.wiki.all("page-edits").map(pageOf));
    const behind = [...pages].filter((page) => {
      const [{ name }, key] = [page, stampOf(page.name)];
      const last = this.#stored.get(key);
      this.#stored.delete(key);
      const now = this.#inputsOf(page, last);
      this.#pages.set(name, { ...now, key, file: last?.file });
      if (last?.inputs !== now.inputs || last.edits !== (edited.has(name) ? this.#editsOn(name) : "")) return true;
      if (!this.isAsWritten(name)) return true;
      if (last.prose?.[0] !== now.prose?.[0]) this.#changes.push([KIND, key, { ...last, ...now }]);
      return false;
    });
    for (const key of this.#stored.keys()) this.#changes.push([KIND, key]);
    return behind;
  }

  textOf(page: Page | Topic): string {
    const material = this.#material;
    return (
      this.#texts.get(page.name) ??
      (page.kind === "topic" ? topicMarkdown(material.wiki, page) : generate(material, page))
    );
  }

  /** Whether nobody has touched a page's file since it was written. */
  isAsWritten(name: string): boolean {
    const file = this.#pages.get(name)?.file;
    return file !== undefined && file === this.#folder.stampOf(name);
  }

  /** Once a page's file should read as `text`. */
  note(name: string, text: string): void {
    const page = this.#pages.get(name);
    if (!page) return;
    // In this order, so that a save in between cannot pass for Synap's.
    const [file, isWhole] = [this.#folder.stampOf(name), this.#folder.read(name) === text];
    page.file = isWhole ? file : undefined;
    const { key, inputs, prose } = page;
    this.#changes.push([
      KIND,
      key,
      page.file && ({ inputs, prose, edits: this.#editsOn(name), file: page.file } satisfies Written),
    ]);
  }

  save(): Promise<void> {
    return this.#rows.change(this.#changes.splice(0));
  }

  #inputsOf(page: Page | Topic, last: Written | undefined): Pick<Written, "inputs" | "prose"> {
    if (page.kind !== "file" && page.kind !== "module") {
      // These draw on everything, and it costs no more to make them than to list that.
      this.#texts.set(page.name, this.textOf(page));
      return { inputs: stampOf(this.textOf(page)) };
    }
    const { shown, prose } = this.#proseCount > 0 ? this.#proseOn(page, last) : { shown: "", prose: undefined };
    return { inputs: stampOf([inputsOf(this.#material, page), shown]), prose };
  }

  #proseOn(page: FilePage | ModulePage, last: Written | undefined): { shown: string; prose: Written["prose"] } {
    const { pageSet, view } = this.#material;
    const versions = pageSet.filesOf(page).map(({ blob, language }) => blob + language);
    const basis = stampOf([
      this.#proseCount,
      pathsStamp(view),
      pageSet.filesOf(page).map(({ path }) => path),
      versions,
    ]);
    if (last?.prose?.[0] === basis) return { shown: last.prose[1], prose: last.prose };
    const found = proseOn(this.#material, page);
    const shown = found ? stampOf([found.prose, found.isStale, found.paragraphs, found.dropped]) : "";
    return { shown, prose: found?.isLocal === false ? undefined : [basis, shown] };
  }

  #editsOn(name: string): string {
    const edits = editsOn(this.#material.wiki, name);
    return edits.length > 0 ? stampOf(edits) : "";
  }
}
