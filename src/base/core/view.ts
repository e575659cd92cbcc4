import { compareText, groupBy, remember } from "./collections.js";
import type { Definition, Facts, WordCounts } from "./facts.js";
import { keysBetween, LayeredMap } from "./layered-map.js";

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
  /** Its files are those of two repositories, so a package that one takes from a registry may be the other. */
  readonly spansRepositories?: true;
}

/** A key that a file has by itself, if any. */
type KeyOf = (file: ViewFile) => string | undefined;
type Groupings = Map<KeyOf, Map<string | undefined, ViewFile[]>>;

/** What the views that are made from one another share. */
interface Base {
  files: ReadonlyMap<string, ViewFile>;
  groupings: Groupings;
  byFacts?: Map<number, ViewFile[]>;
  /** For each follower, its last value and the changes of the view that this was for. */
  followed?: Map<unknown, { value: unknown; changes: Changes }>;
}

type Changes = ReadonlyMap<string, ViewFile | null>;

/** Derives something from a view. It is given what it made of an earlier one, if any, and the paths that differ since. */
export type Follower<T> = (view: View, last?: { value: T; paths: readonly string[] }) => T;

/** With more changes than this, a view gets a base of its own. */
const MOST_CHANGES = 2000;

/** The files of one repository state. A view never changes, so anything derived from it can be kept with it. */
export class View {
  /** By path, in path order. */
  readonly files: ReadonlyMap<string, ViewFile>;
  readonly #reader: FactsReader;
  readonly #base: Base;
  readonly #changes: Changes;
  readonly #changed: { files: ViewFile[]; groupings: Groupings; byFacts: Map<number, ViewFile[]> };
  #fromPaths = new Map<unknown, unknown>();

  constructor(files: readonly ViewFile[] | { base: Base; changes: Changes }, reader: FactsReader) {
    const { base, changes } =
      "base" in files
        ? files
        : { base: { files: byPathOf(files.toSorted(byPath)), groupings: new Map() }, changes: new Map() as Changes };
    const changed = [...changes.values()].filter((file) => file !== null);
    this.files = changes.size > 0 ? new LayeredMap(base.files, changes) : base.files;
    this.#reader = reader;
    this.#base = base;
    this.#changes = changes;
    this.#changed = { files: changed, groupings: new Map(), byFacts: groupBy(changed, (file) => file.factsId) };
  }

  /** The view that has, of all at `paths`, only `files`. It costs what differs. */
  with(paths: Iterable<string>, files: readonly ViewFile[], reader = this.#reader): View {
    const changes = new Map(this.#changes);
    const given = byPathOf(files);
    let hasSamePaths = true;
    for (const path of paths) {
      const [file, original] = [given.get(path), this.#base.files.get(path)];
      hasSamePaths &&= this.files.has(path) === given.has(path);
      if (file?.factsId === original?.factsId) changes.delete(path);
      else changes.set(path, file ?? null);
    }
    const layered = new View({ base: this.#base, changes }, reader);
    const view = changes.size > MOST_CHANGES ? new View([...layered.files.values()], reader) : layered;
    if (hasSamePaths) view.#fromPaths = this.#fromPaths;
    return view;
  }

  /** The paths at which another view has another file, or has one alone. Of views that share a base, it costs their changes. */
  differences(other: View): string[] {
    const [mine, theirs] = other.#base === this.#base ? [this.#changes, other.#changes] : [this.files, other.files];
    return [...new Set([...mine.keys(), ...theirs.keys()])].filter(
      (path) => this.files.get(path) !== other.files.get(path),
    );
  }

  /** Runs `derive` once for all views with these paths, so that an edit does not repeat it. It must use nothing else. */
  fromPaths<T>(derive: (paths: Iterable<string>) => T): T {
    return remember(this.#fromPaths, derive, () => derive(this.files.keys())) as T;
  }

  /** The views that share a base keep one value between them, so `follower` may change the last one in place. */
  follow<T>(follower: Follower<T>): T {
    this.#base.followed ??= new Map();
    const { followed } = this.#base;
    const last = followed.get(follower);
    // A follower that throws may have left its value half changed.
    followed.delete(follower);
    const value = follower(this, last && { value: last.value as T, paths: keysBetween(last.changes, this.#changes) });
    followed.set(follower, { value, changes: this.#changes });
    return value;
  }

  get spansRepositories(): boolean {
    return this.#reader.spansRepositories === true;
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
    return this.withKey(moduleKeyOf, moduleKey);
  }

  /** In path order. The files of a base are grouped once for each `keyOf`, which must so be one lasting function. */
  withKey(keyOf: KeyOf, key: string): readonly ViewFile[] {
    const among = ({ files, groupings }: { files: { values(): Iterable<ViewFile> }; groupings: Groupings }) =>
      remember(groupings, keyOf, () => groupBy(files.values(), keyOf)).get(key) ?? [];
    return this.#changes.size === 0 ? among(this.#base) : this.#current(among(this.#base), among(this.#changed));
  }

  /** The files that may define or use `name`, in path order. */
  posting(name: string): ViewFile[] {
    return this.withFacts(this.#reader.postings(name));
  }

  /** The files whose facts list `key` in `provides`, in path order. */
  providing(key: string): ViewFile[] {
    return this.posting(providedName(key)).filter((file) => this.facts(file).provides?.includes(key));
  }

  /** What follows `prefix` in the keys that a file provides. */
  provided(file: ViewFile, prefix: string): string[] {
    return this.facts(file).provides?.flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : [])) ?? [];
  }

  /** The files of this view among candidates from all views, in path order. */
  withFacts(factsIds: Iterable<number>): ViewFile[] {
    this.#base.byFacts ??= groupBy(this.#base.files.values(), (file) => file.factsId);
    const ids = [...factsIds];
    const among = (byFacts: ReadonlyMap<number, ViewFile[]>) => ids.flatMap((id) => byFacts.get(id) ?? []);
    return this.#current(among(this.#base.byFacts), this.#changes.size > 0 ? among(this.#changed.byFacts) : []);
  }

  #current(ofBase: readonly ViewFile[], ofChanges: readonly ViewFile[]): ViewFile[] {
    return [...ofBase.filter(({ path }) => !this.#changes.has(path)), ...ofChanges].sort(byPath);
  }
}

/** Keeps a provided key apart from the names of symbols, among postings. */
export const providedName = (key: string): string => `provides ${key}`;

const moduleKeyOf: KeyOf = (file) => file.moduleKey;

const byPath = (a: ViewFile, b: ViewFile): number => compareText(a.path, b.path);

const byPathOf = (files: readonly ViewFile[]) => new Map(files.map((file) => [file.path, file]));
