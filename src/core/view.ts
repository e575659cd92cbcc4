import { compareText, groupBy } from "./collections.js";
import type { Definition, Facts } from "./facts.js";
import type { WordCounts } from "./word-counts.js";

export interface ViewFile {
  readonly path: string;
  /** The Git OID of the content. */
  readonly blob: string;
  readonly language: string;
  /** Names the stored facts. Files with the same blob and language share it. */
  readonly factsId: number;
  /** What imports of this file come down to, as its language defines it. */
  readonly moduleKey: string;
}

/** Reads what was extracted from blobs. It knows nothing of paths. */
export interface FactsReader {
  /** The source: redacted, without a BOM, with `\n` line ends. */
  text(factsId: number): string;
  facts(factsId: number): Facts;
  /** Two parts of the facts that are much cheaper to read than the whole. */
  definitions(factsId: number): readonly Definition[];
  specifiers(factsId: number): readonly string[];
  wordCounts(factsId: number): WordCounts;
  /** The facts with a posting for this name, on any branch. It may hold a few more, never fewer. */
  postings(name: string): Iterable<number>;
}

/** The files of one repository state. A view never changes, so anything derived from it can be kept with it. */
export class View {
  /** By path, in path order. */
  readonly files: ReadonlyMap<string, ViewFile>;
  readonly #reader: FactsReader;
  #byModule: Map<string, ViewFile[]> | undefined;
  #byFacts: Map<number, ViewFile[]> | undefined;

  constructor(files: readonly ViewFile[], reader: FactsReader) {
    this.files = new Map(files.toSorted(byPath).map((file) => [file.path, file]));
    this.#reader = reader;
  }

  text(file: ViewFile): string {
    return this.#reader.text(file.factsId);
  }

  facts(file: ViewFile): Facts {
    return this.#reader.facts(file.factsId);
  }

  definitions(file: ViewFile): readonly Definition[] {
    return this.#reader.definitions(file.factsId);
  }

  specifiers(file: ViewFile): readonly string[] {
    return this.#reader.specifiers(file.factsId);
  }

  wordCounts(file: ViewFile): WordCounts {
    return this.#reader.wordCounts(file.factsId);
  }

  inModule(moduleKey: string): readonly ViewFile[] {
    this.#byModule ??= groupBy(this.files.values(), (file) => file.moduleKey);
    return this.#byModule.get(moduleKey) ?? [];
  }

  /** The files that may define or use `name`, in path order. */
  posting(name: string): ViewFile[] {
    return this.withFacts(this.#reader.postings(name));
  }

  /** The files whose facts list `key` in `provides`, in path order. */
  providing(key: string): ViewFile[] {
    return this.posting(providedName(key)).filter((file) => this.facts(file).provides?.includes(key));
  }

  /** The files of this view among candidates from all views, in path order. */
  withFacts(factsIds: Iterable<number>): ViewFile[] {
    this.#byFacts ??= groupBy(this.files.values(), (file) => file.factsId);
    const byFacts = this.#byFacts;
    return [...factsIds].flatMap((id) => byFacts.get(id) ?? []).sort(byPath);
  }
}

/** Keeps a provided key apart from the names of symbols, among postings. */
export const providedName = (key: string): string => `provides ${key}`;

const byPath = (a: ViewFile, b: ViewFile): number => compareText(a.path, b.path);
