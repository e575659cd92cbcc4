import { stemmer } from "stemmer";
import { termsOfWord } from "./terms.js";

/** The one stemmer: Porter's, which the vault's index has too. */
export const stemOf = (term: string): string => stemmer(term);

/** From Thai on, scripts put no space before a name in Latin letters, so a word ends where they do. */
export const WORD = /[\w\u00c0-\u0dff\u1e00-\u1fff]+|[\u0e00-\u1dff\u3040-\ufeff]+/g;

/** A term of one letter says nothing, unless its script has a character for a whole word. */
export const isTelling = (term: string): boolean => term.length > 1 || term > "\u0e00";

/** What ranking matches a word by: the stems of its parts, and for a compound also the whole, which is rarer. */
export const stemsOfWord = (word: string): string[] => termsOfWord(word).filter(isTelling).map(stemOf);

export const stemsOf = (text: string): string[] => (text.match(WORD) ?? []).flatMap(stemsOfWord);

/** The grammar of a question. Whoever looks something up means every other word. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  "a an and are about did do does for how i in is it not of on or the this to was we what when why with".split(" "),
);

/** A task or a message is prose. It has more grammar, and the words with which any change is asked for. */
export const STOP_STEMS: ReadonlySet<string> = new Set(
  stemsOf(
    `${[...STOP_WORDS].join(" ")} after again all also am any as at be because been before being but by can could doing
    don from had has have here if into its just like me more my no now only other our out please should so some such
    than that their them then there these they those too up us very were where which while who will would you your
    add bug feat fix issue make perf refactor use`,
  ),
);

export const tellingStems = (text: string): string[] => [...new Set(stemsOf(text))].filter((it) => !STOP_STEMS.has(it));

/** Whether a note shares enough words with some work to be about it: two or more, and a quarter of the shorter. */
export function bearsOn(note: string, work: ReadonlySet<string>): boolean {
  // Stemming is slow, and changes no more than the last two letters of what it leaves.
  const letters = note.toLowerCase().replace(/[_-]/g, "");
  let possible = 0;
  for (const stem of work)
    if (letters.includes(stem.length > 3 ? stem.slice(0, Math.max(3, stem.length - 2)) : stem.slice(0, 2)))
      possible += 1;
  if (possible < 2) return false;
  const stems = tellingStems(note);
  const shared = stems.filter((stem) => work.has(stem)).length;
  return shared >= 2 && shared >= Math.min(stems.length, work.size) / 4;
}
