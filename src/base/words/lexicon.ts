// The words that this thread has met. Source repeats its words, so each is cut out, split and stemmed only once.
import { keyOf } from "./keys.js";
import { Spellings } from "./spellings.js";
import { isTelling, stemOf, WORD } from "./stems.js";
import { termsOfWord } from "./terms.js";

/** The words of a text share one for each spelling, so a reader can mark it in place of keeping a set. */
export interface Term {
  readonly text: string;
  readonly stem: string;
  /** Of its stem in a text, as a signed number, which needs no box. */
  readonly key: number;
  mark: number;
  /** Where the reader that marked it has put it. */
  place: number;
}

/** A run of letters, digits, underscores and all that is not ASCII. */
export interface Word {
  readonly terms: readonly Term[];
  /** The terms whose stems ranking counts. */
  readonly telling: readonly Term[];
}

export const LINE_END: Word = { terms: [], telling: [] };

const MOST_TERMS = 100_000;
const IS_ASCII = /^\w*$/;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(IS_ASCII.test(String.fromCharCode(code))));
/** Most words are one term as they stand. */
const IS_ONE_TERM = /^[a-z]{0,32}\d{0,32}$/;

const terms = new Map<string, Term>();
/** Made at its first use, which most commands never come to. */
let known: Spellings<Word> | undefined;
let marks = 0;

/** One that no term has yet. */
export const newMark = (): number => ++marks;

/** The words and line ends of a text, in order. */
export function wordsIn(text: string): Word[] {
  if (!known || known.isFull || terms.size > MOST_TERMS) {
    known = new Spellings(newWord);
    terms.clear();
  }
  const spellings = known;
  const codes = codesOf(text);
  const words: Word[] = [];
  let start = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = codes[at] as number;
    if (code > 127 || IN_WORD[code] === 1) continue;
    if (start < at) words.push(spellings.at(text, codes, start, at));
    if (code === 10) words.push(LINE_END);
    start = at + 1;
  }
  return words;
}

const scratch = new Uint16Array(4096);
const scratchBytes = Buffer.from(scratch.buffer);

/** A text and a zero after it. V8 has many forms of string, and asks which it is at each `charCodeAt`. */
function codesOf(text: string): Uint16Array {
  const codes = text.length < scratch.length ? scratch : new Uint16Array(text.length + 1);
  (codes === scratch ? scratchBytes : Buffer.from(codes.buffer)).write(text, "utf16le");
  codes[text.length] = 0;
  return codes;
}

/** What `distinctTerms` gives for the text that has these words. */
export function termsAmong(words: readonly Word[]): string[] {
  const mark = newMark();
  const texts: string[] = [];
  for (const word of words) {
    for (const term of word.terms) {
      if (term.mark !== mark) texts.push(term.text);
      term.mark = mark;
    }
  }
  return texts;
}

const isCounted = ({ text }: Term): boolean => isTelling(text);

function newWord(text: string): Word {
  const own = IS_ONE_TERM.test(text) ? [termOf(text)] : termsOfWord(text).map(termOf);
  // Beyond ASCII, ranking ends a word in more places than search does.
  const ranked = IS_ASCII.test(text) ? own : (text.match(WORD) ?? []).flatMap(termsOfWord).map(termOf);
  return { terms: own, telling: ranked.every(isCounted) ? ranked : ranked.filter(isCounted) };
}

function termOf(text: string): Term {
  let term = terms.get(text);
  if (!term) {
    const stem = stemOf(text);
    term = { text, stem, key: keyOf("text", stem) | 0, mark: 0, place: 0 };
    terms.set(text, term);
  }
  return term;
}
