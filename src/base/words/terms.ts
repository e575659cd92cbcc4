// A part is an acronym, a word with the digits that follow it, or a number. Scripts written without
// spaces have no word boundary to find, so each of their characters is a part.
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const LOWER = String.raw`(?:(?![${UNSPACED}])[\p{Ll}\p{Lo}\p{Lm}\p{M}])`;
const PART = new RegExp(String.raw`[${UNSPACED}]|(?:\p{Lu}?${LOWER}+|\p{Lu}+(?!${LOWER}))\p{N}*|\p{N}+`, "gu");
// The same for ASCII, which is nearly all source and several times faster to match.
const ASCII_PART = /(?:[A-Z]?[a-z]+|[A-Z]+(?![a-z]))\d*|\d+/g;
const NOT_ASCII = /[\u0080-\uffff]/;

const MAX_TERM_LENGTH = 64;
const MIN_PREFIX_LENGTH = 3;

/** The search terms of a text, in order: `parseHTTPHeader` and `parse_http_header` give the same three. */
export function termsOf(text: string): string[] {
  const parts = NOT_ASCII.test(text) ? text.normalize("NFC").match(PART) : text.match(ASCII_PART);
  return (parts ?? []).map((part) => part.slice(0, MAX_TERM_LENGTH).toLowerCase());
}

/** The parts of a word, and for a compound also the whole, so that a name typed without its capitals is found too. */
export function termsOfWord(word: string): string[] {
  const parts = termsOf(word);
  return parts.length > 1 ? [...parts, joinTerms(parts)] : parts;
}

/** The distinct terms of some words, in the order of their first use. */
export const distinctTerms = (text: string): string[] => [
  ...new Set((text.match(/[\w\u0080-\uffff]+/g) ?? []).flatMap(termsOfWord)),
];

export const joinTerms = (terms: readonly string[]): string => terms.join("").slice(0, MAX_TERM_LENGTH);

/** Whether a query's term also matches longer terms. Very short ones would match nearly everything. */
export const isPrefix = (term: string): boolean => term.length >= MIN_PREFIX_LENGTH;

export const matchesTerm = (wanted: string, term: string): boolean =>
  isPrefix(wanted) ? term.startsWith(wanted) : term === wanted;

export const hasTerm = (terms: readonly string[], wanted: string): boolean =>
  terms.some((it) => matchesTerm(wanted, it));
