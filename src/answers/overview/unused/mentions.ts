const WORD = /[\p{L}\p{N}_]+/gu;
const ASCII_WORD = /\w+/g;
/** The fixed start of a name that is put together: `"visit_" + kind`, `on${event}`, `_print_%s`, `op_##name`. */
const START = /["'`:]([A-Za-z_]\w+)(?:["']\s*(?:\+|\.\s|<>)|[$#]?\{|%[sv])|\b(\w+_)(?:\s?##|"?\s?\$)/g;
/** A string that may be joined to another far from where it is written: `"_apply_operator"`, `"visit_"`. */
const PIECE = /["'`](\w*_\w*)["'`]/g;
const END = /(?:\+\s*["']|\}|%[sv])(_\w+|[A-Z]\w+)["'`]|##\s?(_\w+)/g;

export const wordsIn = (text: string): string[] => text.match(/[^\0-\x7f]/.test(text) ? WORD : ASCII_WORD) ?? [];

/** How some texts, with their comments and strings, speak of some words. */
export class Mentions {
  readonly #counts: Map<string, number>;
  readonly #starts = new Set<string>();
  readonly #ends = new Set<string>();

  constructor(texts: Iterable<string>, words: Iterable<string>) {
    this.#counts = new Map(Array.from(words, (word) => [word, 0]));
    for (const text of texts) {
      for (const word of this.#counts.size > 0 ? wordsIn(text) : []) {
        const count = this.#counts.get(word);
        if (count !== undefined) this.#counts.set(word, count + 1);
      }
      for (const [, quoted, pasted] of text.matchAll(START)) this.#starts.add(quoted ?? pasted ?? "");
      for (const [, piece = ""] of text.matchAll(PIECE)) {
        if (/[a-z]/i.test(piece)) this.#starts.add(piece);
        if (/^_[a-z]/i.test(piece)) this.#ends.add(piece);
      }
      for (const [, quoted, pasted] of text.matchAll(END)) this.#ends.add(quoted ?? pasted ?? "");
    }
  }

  count(word: string): number {
    return this.#counts.get(word) ?? 0;
  }

  /** Whether some code builds names with a start or an end that this one has. */
  mayBeBuilt(word: string): boolean {
    const joints = [...word.matchAll(/(?<=_)|(?=[_A-Z\d])/g)].flatMap(({ index }) =>
      index > 0 && index < word.length ? index : [],
    );
    return joints.some((at) => this.#starts.has(word.slice(0, at)) || this.#ends.has(word.slice(at)));
  }
}
