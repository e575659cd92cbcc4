import { usageError } from "../core/errors.js";
import { redact } from "../core/redact.js";
import { oneLine } from "../core/text.js";

export const MAX_TEXT_LENGTH = 2000;

/** Text as memory keeps it: one printable line with no secret in it. */
export const asMemoryText = (text: string): string => oneLine(redact(text, "prose"));

/** The same for text that someone typed, which is refused rather than cut. */
export function checkedText(text: string, what: string): string {
  if (text.length > MAX_TEXT_LENGTH) {
    throw usageError(
      `The ${what} has ${text.length} characters, and the limit is ${MAX_TEXT_LENGTH}. Nothing was saved.`,
      "Shorten it to what a reader needs to know.",
    );
  }
  const clean = asMemoryText(text);
  if (clean === "") throw usageError(`The ${what} is empty. Nothing was saved.`, "Say it in a sentence or two.");
  return clean;
}

export const optionalText = (text: string | undefined, what: string): string | null =>
  text === undefined ? null : checkedText(text, what);

export const now = (): string => new Date().toISOString();
