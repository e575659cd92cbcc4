import { increase } from "../../base/core/collections.js";
import type { Follower, View } from "../../base/core/view.js";
import { hitsOf, lengthsOf } from "../../base/words/counts.js";
import { type Document, type Place, placesOf, type Role } from "./document.js";
import { Postings, type Visitor } from "./postings.js";

/** Visits the documents that have one key, in no set order. */
export type Found = (visit: Visitor) => void;

/** Each change leaves a gap, and a document that postings lack. After this many, a corpus is made anew. */
const MOST_CHANGES = { least: 200, share: 0.1 };

/** The first passage of a document that is gone. It is past all that are ever posted. */
const GONE = 2 ** 30 - 1;

const DECLARATIONS = /\.(?:h|hpp|d\.[cm]?ts|pyi)$/;

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The files of a view as ranking sees them. It is changed in place for the next view, so use it before any `await`. */
export class Corpus {
  /** By position. An edited file keeps its position, and a deleted one leaves a gap. */
  readonly documents: (Document | undefined)[] = [];
  readonly byPath = new Map<string, Document>();
  /** Over the counted documents. */
  readonly totals = { files: 0, length: 0, passages: 0, definitions: 0 };
  /** The same object for as long as each position has the same path and role. */
  layout = {};
  /** Those that only declare what others define, as headers do. */
  readonly declarations = new Set<Document>();

  // A common word finds most documents, and it is several times quicker to read these by position than their objects.
  readonly roles: Role[] = [];
  readonly counted: boolean[] = [];
  /** The passages of all documents are numbered in one row. Each document has `spans` of them from `firsts` on. */
  readonly firsts: number[] = [];
  readonly spans: number[] = [];
  /** In stems: of each document, and of each passage by its number. */
  readonly sizes: number[] = [];
  readonly lengths: number[] = [];

  readonly #hasSource: boolean;
  #sources = 0;
  #changes = 0;
  /** Positions, with those that are gaps by now. */
  readonly #byName = new Map<string, number[]>();
  readonly #byStem = new Map<string, number[]>();
  readonly #crowds = new Map<string, number>();
  /** They hold for the documents whose passages are numbered below `end`. The others are searched one by one. */
  #posted: { postings: Postings; end: number } | undefined;
  readonly #unposted = new Set<Document>();

  constructor(view: View) {
    const places = placesOf(view.files.values());
    this.#hasSource = places.some(({ role }) => role === "source");
    for (const place of places) this.#put(view, place, this.#newPosition(place));
  }

  /** Makes it that of a view which differs at `paths`. If that is not worth it, it says so, and is of no further use. */
  update(view: View, paths: readonly string[]): boolean {
    this.#changes += paths.length;
    if (this.#changes > Math.max(MOST_CHANGES.least, MOST_CHANGES.share * view.files.size)) return false;
    const places = new Map(placesOf(paths.flatMap((it) => view.files.get(it) ?? [])).map((it) => [it.file.path, it]));
    for (const path of paths) {
      const [old, place] = [this.byPath.get(path), places.get(path)];
      if (old?.role !== place?.role) this.layout = {};
      if (old) this.#remove(old);
      if (place) this.#put(view, place, old?.at ?? this.#newPosition(place));
    }
    return this.#hasSource === this.#sources > 0;
  }

  /** Postings cost several questions to make, and then spare each one the search of every document. */
  post(): void {
    if (this.#posted) return;
    this.#posted = { postings: new Postings(this.#unposted), end: this.lengths.length };
    this.#unposted.clear();
  }

  /** For each key, the documents that have it. One that is not counted is found only by the first `forAll` of them. */
  findKeys(keys: readonly number[], forAll = keys.length): Found[] {
    const searched = keys.map((): { position: number; hits: Uint32Array }[] => []);
    // Each document is searched for all keys at once, while it is in the processor's cache.
    for (const document of this.#unposted) {
      const wanted = document.isCounted ? keys.length : Math.min(forAll, keys.length);
      for (let at = 0; at < wanted; at++) {
        const hits = hitsOf(document.counts, keys[at] as number);
        if (hits.length > 0) searched[at]?.push({ position: document.at, hits });
      }
    }
    const { firsts, counted } = this;
    const posted = this.#posted;
    return keys.map((key, at) => (visit) => {
      for (const { position, hits } of searched[at] ?? []) visit(position, hits, 0, hits.length);
      posted?.postings.each(key, (position, hits, from, to) => {
        const isCurrent = (firsts[position] as number) < posted.end;
        if (isCurrent && (at < forAll || counted[position])) visit(position, hits, from, to);
      });
    });
  }

  /** The documents with this file name. */
  named(name: string): Document[] {
    return this.#at(this.#byName.get(name));
  }

  /** The documents whose paths have this stem. */
  withStem(stem: string): Document[] {
    return this.#at(this.#byStem.get(stem));
  }

  /** How many counted documents are right in a folder, as `folderOf` spells it. */
  crowdIn(folder: string): number {
    return this.#crowds.get(folder) ?? 0;
  }

  #at(positions: readonly number[] = []): Document[] {
    return positions.map((at) => this.documents[at]).filter((document) => document !== undefined);
  }

  #newPosition({ file, stems }: Place): number {
    const at = this.documents.push(undefined) - 1;
    list(this.#byName, nameOf(file.path), at);
    for (const stem of stems) list(this.#byStem, stem, at);
    return at;
  }

  #put(view: View, { file, role, parts, stems }: Place, at: number): void {
    const counts = view.wordCounts(file);
    const lengths = lengthsOf(counts);
    const isCounted = !this.#hasSource || role === "source" || role === "aside";
    const document = { at, file, role, parts, stems, counts, lengths, isCounted };
    this.documents[at] = document;
    this.roles[at] = role;
    this.counted[at] = isCounted;
    this.firsts[at] = this.lengths.length;
    this.spans[at] = lengths.length;
    let size = 0;
    for (let passage = 0; passage < lengths.length; passage++) {
      this.lengths.push(lengths[passage] as number);
      size += lengths[passage] as number;
    }
    this.sizes[at] = size;
    this.byPath.set(file.path, document);
    this.#unposted.add(document);
    if (DECLARATIONS.test(file.path)) this.declarations.add(document);
    this.#count(document, 1);
  }

  #remove(document: Document): void {
    this.documents[document.at] = undefined;
    this.firsts[document.at] = GONE;
    this.byPath.delete(document.file.path);
    this.#unposted.delete(document);
    this.declarations.delete(document);
    this.#count(document, -1);
  }

  #count({ at, file, role, isCounted, lengths }: Document, sign: 1 | -1): void {
    if (role === "source") this.#sources += sign;
    if (!isCounted) return;
    const { totals } = this;
    totals.files += sign;
    totals.length += sign * (this.sizes[at] as number);
    totals.definitions += sign * lengths.length;
    for (let passage = 0; passage < lengths.length; passage++) if (lengths[passage]) totals.passages += sign;
    increase(this.#crowds, folderOf(file.path), sign);
  }
}

/** Once, though a path may have a stem twice. */
function list(lists: Map<string, number[]>, key: string, at: number): void {
  const positions = lists.get(key);
  if (!positions) lists.set(key, [at]);
  else if (positions.at(-1) !== at) positions.push(at);
}

/** A process that asks a second question is likely to ask many. */
const follower: Follower<Corpus> = (view, last) => {
  if (!last?.value.update(view, last.paths)) return new Corpus(view);
  last.value.post();
  return last.value;
};

/** For one question. */
export const corpusOf = (view: View): Corpus => view.follow(follower);
