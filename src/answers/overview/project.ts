import { posix } from "node:path";
import { groupBy, memoized, preferring, remember } from "../../base/core/collections.js";
import type { Ref } from "../../base/core/expression.js";
import type { Facts, Site } from "../../base/core/facts.js";
import { isAside, isTestPath } from "../../base/core/paths.js";
import { unpackSites } from "../../base/core/sites.js";
import type { View, ViewFile } from "../../base/core/view.js";
import { graphOf } from "../../index/graph/graph.js";
import { type CodeSymbol, symbolsIn } from "../../index/graph/symbols.js";
import { Code, type Ecosystem } from "../../index/lang/ecosystem/ecosystem.js";
import { ecosystemOf, readManifests } from "../../index/lang/ecosystem/index.js";
import type { Manifest } from "../../index/lang/ecosystem/manifest.js";
import { foldersAbove } from "../../index/lang/folders.js";
import type { Modules } from "../../index/resolve/modules.js";
import { isSource } from "../../index/sync/file-language.js";
import { withoutTooling } from "./product.js";

export const projectOf = memoized((view: View) => new Project(view));

export interface PerFile<T> {
  (project: Project, file: ViewFile): T;
  /** Works it out whether or not it is known, so that what it reads can be recorded. */
  anew(project: Project, file: ViewFile): T;
  /** For a value that was kept, and is known to hold in this view. */
  assume(project: Project, file: ViewFile, value: T): void;
}

/** Makes `compute` run once for a file of a project, and so once for a view. */
export function perFile<T>(compute: (project: Project, file: ViewFile) => T): PerFile<T> {
  const known = memoized((_: Project) => new Map<ViewFile, T>());
  const get = (project: Project, file: ViewFile) => remember(known(project), file, () => compute(project, file));
  const assume = (project: Project, file: ViewFile, value: T) => void known(project).set(file, value);
  const anew = (project: Project, file: ViewFile) => {
    known(project).delete(file);
    return get(project, file);
  };
  return Object.assign(get, { anew, assume });
}

export const symbolCountOf = perFile(({ view }, file) => view.definitions(file).length);

/** A view as a body of code: what every topic starts from. */
export class Project {
  readonly view: View;
  readonly modules: Modules;
  /** Without documents and data. */
  readonly code: readonly ViewFile[];
  readonly manifests: readonly Manifest[];
  readonly #manifestsIn: ReadonlyMap<string, { manifest: Manifest; ecosystem: Ecosystem }[]>;
  readonly #manifestsAbove = new Map<string, { manifest: Manifest; ecosystem: Ecosystem }[]>();
  readonly #symbols = new Map<ViewFile, CodeSymbol[]>();
  readonly #source = new Map<string, ViewFile[]>();

  constructor(view: View) {
    this.view = view;
    this.modules = graphOf(view).modules;
    this.code = [...view.files.values()].filter(({ language }) => isSource(language));
    const manifests = readManifests(view, this.modules);
    this.manifests = manifests.map(({ manifest }) => manifest);
    this.#manifestsIn = groupBy(manifests, ({ manifest }) => posix.dirname(manifest.path));
  }

  /** The code of the product itself. Asked about a folder of examples, say, it is those. */
  sourceIn(folder: string): readonly ViewFile[] {
    return remember(this.#source, folder, () => {
      const code = this.#codeIn(folder);
      const source = code.filter(({ path }) => !isAside(folder, path));
      if (source.length > 0) return withoutTooling(source, (file) => this.manifestOf(file));
      return preferring(code, ({ path }) => !isTestPath(path));
    });
  }

  /** The code is in path order, so a folder's is one stretch of it. */
  #codeIn(folder: string): ViewFile[] {
    if (folder === ".") return [...this.code];
    const firstFrom = (start: string) => {
      let [low, high] = [0, this.code.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((this.code[middle] as ViewFile).path < start) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    // The zero follows the slash.
    return this.code.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
  }

  /** The nearest manifest of a file's ecosystem. */
  manifestOf(file: ViewFile): Manifest | undefined {
    const own = posix.dirname(file.path);
    const above = remember(this.#manifestsAbove, own, () =>
      foldersAbove(own).flatMap((folder) => this.#manifestsIn.get(folder) ?? []),
    );
    return above.find(({ ecosystem }) => ecosystem === ecosystemOf(file))?.manifest;
  }

  open(file: ViewFile): Code {
    return new Code(this.view, file, this.manifestOf(file));
  }

  symbolsIn(file: ViewFile): readonly CodeSymbol[] {
    return remember(this.#symbols, file, () => symbolsIn(this.view, file));
  }

  /** The symbols that one of a file's expressions names. */
  named(file: ViewFile, ref: Ref): CodeSymbol[] {
    const named = graphOf(this.view).probe.named(file, ref);
    return named.flatMap((it) =>
      it.kind === "target" && it.unit.file ? (this.symbolsIn(it.unit.file)[it.index] ?? []) : [],
    );
  }
}

/** The sites of a blob that are not in a test which it holds beside its code. */
export function sitesOutsideTests({ definitions, sites }: Facts, wanted?: (expression: Ref) => boolean): Site[] {
  const inTest: boolean[] = [];
  for (const { isTest, parent = -1 } of definitions) inTest.push(isTest ?? inTest[parent] ?? false);
  return unpackSites(sites, wanted).filter(({ owner }) => !inTest[owner]);
}

/** The fields by which an answer names a symbol. */
export const briefly = ({ id, path, qualifiedName, kind, line, endLine }: CodeSymbol) => ({
  id,
  path,
  name: qualifiedName,
  kind,
  line,
  endLine,
});

export type BriefSymbol = ReturnType<typeof briefly>;
