import type { View, ViewFile } from "../../base/core/view.js";
import { hashBlob } from "../../base/git/blobs.js";
import { diffTrees, type TreeChanges } from "../../base/git/tree.js";
import { EditedFacts } from "./edited-facts.js";
import { fileLanguage, fileMaker } from "./file-language.js";
import type { PathRules } from "./path-rules.js";
import { isRuleFile, ruleFilesAt } from "./rule-files.js";
import { ruleFilesIn } from "./rule-keeper.js";
import { skipBySize } from "./skips.js";
import type { Origin } from "./working-files.js";

/** A view that differs from the worktree's. */
interface Variant {
  view: View;
  /** Where it may differ, skipped files included. */
  paths: string[];
  /** Those of `paths` that it has, but left out. */
  skipped: string[];
  /** Those of its files whose blobs Git lacks, as in a partial clone. */
  absent?: { path: string; blob: string }[];
}

/** With the language that its facts are stored under. */
type Stored = Omit<ViewFile, "moduleKey">;

type ViewOrigin = Origin & { head: string | null; view: View };

/** Makes variants of one view. Each costs what differs, and shares the rest. */
export class Variants {
  readonly #origin: ViewOrigin;
  readonly #reader: EditedFacts;

  constructor(origin: ViewOrigin) {
    this.#origin = origin;
    this.#reader = new EditedFacts(origin.store);
  }

  /** The view of a commit; for null, the empty one that comes before the first. Its blobs are indexed like any. */
  async at(commit: string | null): Promise<Variant> {
    const { repository, store, indexer, head, tree, overlay, rules } = this.#origin;
    const entries: TreeChanges = new Map(overlay.dirty.map(({ path }) => [path, tree.get(path) ?? null]));
    const committed = head && commit && head !== commit ? await diffTrees(repository, head, commit) : undefined;
    for (const [path, entry] of committed ?? []) if (!rules.ignores(path)) entries.set(path, entry);

    const then = await this.#rulesAt(commit, [...entries.keys(), ...(committed?.keys() ?? [])]);
    const wanted = [...entries].flatMap(([path, entry]) =>
      entry?.kind === "file" && !then.ignores(path) && !then.skips(path) ? { ...fileAt(path), blob: entry.oid } : [],
    );
    await indexer.index(wanted);
    // The indexer still lists a blob that has arrived since it was missed.
    const absent = wanted.filter((file) => indexer.absent.has(file.blob) && !store.find(file));
    return { ...this.#variant(entries, this.#stored(wanted)), absent };
  }

  /** What a commit's own rules left out stays out. They are read only if they may differ from today's. */
  async #rulesAt(commit: string | null, changed: readonly string[]): Promise<PathRules> {
    const { repository, tree, rules } = this.#origin;
    const targets = rules.files.map((file) => ("target" in file ? file.target : undefined));
    if (commit === null || !changed.some((path) => isRuleFile(path) || targets.includes(path))) return rules;
    const paths = new Set([...ruleFilesIn(tree), ...changed.filter(isRuleFile)]);
    return rules.and(await ruleFilesAt(repository, commit, [...paths]));
  }

  /** The view with earlier blobs at some paths, and null for no file. HEAD's stands in for one that nobody has kept. */
  async restored(blobs: ReadonlyMap<string, string | null>): Promise<Variant> {
    const { store, indexer, tree, rules } = this.#origin;
    const given = [...blobs].flatMap(([path, blob]) =>
      blob === null || rules.ignores(path) || rules.skips(path) ? [] : { ...fileAt(path), blob },
    );
    await indexer.index(given.filter(({ blob }) => blob !== ""));
    const wanted = given.flatMap((file) => {
      const blob = store.find(file) ? file.blob : tree.get(file.path)?.oid;
      return blob ? { ...file, blob } : [];
    });
    await indexer.index(wanted);
    return this.#variant(blobs, this.#stored(wanted));
  }

  #stored(wanted: readonly Omit<Stored, "factsId">[]): Stored[] {
    return wanted.flatMap((file) => {
      const facts = this.#origin.store.find(file);
      return facts?.skipped === null ? { ...file, factsId: facts.id } : [];
    });
  }

  /** The view, or a variant of it, with new text at some paths, and null for no file. Nothing of it is stored. */
  async edited(texts: ReadonlyMap<string, string | null>, on?: View): Promise<Variant> {
    const { rules, repository } = this.#origin;
    const { analyse } = await import("./analyse.js");
    const files: Stored[] = [];
    for (const [path, text] of texts) {
      if (text === null || rules.ignores(path) || rules.skips(path)) continue;
      const place = fileAt(path);
      const bytes = Buffer.from(text);
      const packed = skipBySize(bytes.length, place.language) ? undefined : await analyse({ ...place, bytes });
      if (packed?.skipped !== null) continue;
      files.push({ ...place, blob: await hashBlob(repository, path, bytes), factsId: this.#reader.add(packed) });
    }
    return this.#variant(texts, files, on);
  }

  #variant(contents: ReadonlyMap<string, unknown>, files: readonly Stored[], on = this.#origin.view): Variant {
    const view = on.with(contents.keys(), files.map(fileMaker(this.#reader)), this.#reader);
    const paths = [...contents.keys()];
    return { view, paths, skipped: paths.filter((path) => contents.get(path) !== null && !view.files.has(path)) };
  }
}

const fileAt = (path: string) => ({ path, language: fileLanguage(path) });
