import { createRequire } from "node:module";
import { clip } from "../core/text.js";

type Tokenizer = typeof import("gpt-tokenizer/encoding/o200k_base");

let tokenizer: Tokenizer | undefined;

/** Tokens in OpenAI's o200k encoding. The first call loads the tokenizer, which takes about 300 ms. */
export function countTokens(text: string): number {
  tokenizer ??= createRequire(import.meta.url)("gpt-tokenizer/encoding/o200k_base") as Tokenizer;
  // A user's text may spell a special token, and is still only text.
  return tokenizer.countTokens(text, { disallowedSpecial: new Set() });
}

/** A token is at least a byte, so short text is known to fit without loading the tokenizer. */
export const fitsTokens = (text: string, budget: number): boolean =>
  Buffer.byteLength(text) <= budget || countTokens(text) <= budget;

export function clipToTokens(text: string, budget: number): string {
  let clipped = text;
  while (!fitsTokens(clipped, budget) && clipped.length > 1) clipped = clip(clipped, Math.floor(clipped.length * 0.9));
  return clipped;
}
