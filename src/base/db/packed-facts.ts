import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Definition, Facts, WordCounts } from "../core/facts.js";
import { countWords } from "../words/counts.js";
import { termsAmong, wordsIn } from "../words/lexicon.js";

/** What the database holds for one blob, ready to insert. Packing is costly, so workers do it. */
export type PackedFacts = { skipped: string } | PackedContents;

export interface PackedContents {
  skipped: null;
  symbols: number;
  errorLines: number[];
  specifiers: string;
  definitions: Uint8Array;
  uses: Uint8Array;
  text: Uint8Array;
  wordCounts: WordCounts;
  terms: { names: string; definitions: string; text: string };
}

// Higher levels take twice the time to save a tenth of the space.
export const deflate = (text: string): Uint8Array => new Uint8Array(deflateRawSync(text, { level: 3 }));

export const inflate = (bytes: Uint8Array): string => inflateRawSync(bytes, { chunkSize: 64 * 1024 }).toString();

/** A name as one full-text token. Two names may share a token, which only adds a candidate. */
export const nameToken = (name: string): string => name.replace(/[^\w\u0080-\uffff]/g, "_") || "_";

export function packFacts(text: string, facts: Facts, postings: readonly string[]): PackedContents {
  const { definitions, specifiers, errorLines, ...uses } = facts;
  const words = wordsIn(text);
  return {
    skipped: null,
    symbols: definitions.length,
    errorLines,
    specifiers: JSON.stringify(specifiers),
    definitions: deflate(JSON.stringify(definitions)),
    uses: deflate(JSON.stringify(uses)),
    text: deflate(text),
    wordCounts: countWords(text, definitions, words),
    terms: termColumns(text, definitions, postings, words),
  };
}

export function termColumns(
  text: string,
  definitions: readonly Definition[],
  postings: readonly string[],
  words = wordsIn(text),
): PackedContents["terms"] {
  const defined = definitions.filter(({ kind }) => kind !== "test").map(({ qualifiedName }) => qualifiedName);
  return {
    names: postings.map(nameToken).join(" "),
    definitions: termsAmong(wordsIn(defined.join(" "))).join(" "),
    text: termsAmong(words).join(" "),
  };
}
