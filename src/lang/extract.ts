import { EMPTY_FACTS, type Facts } from "../core/facts.js";
import { FactsBuilder } from "./builder.js";
import { languageById } from "./index.js";
import { OutOfMemory } from "./limits.js";
import { turnOptimiserOff } from "./optimiser.js";
import { parse, parserFor } from "./parse.js";
import { Scope } from "./scope.js";

export { postingsOf } from "./postings.js";

/** `text` has no BOM, and `\n` line ends. Throws `OverLimit` for a text that is to be skipped. */
export function extractFacts(languageId: string, text: string): Promise<Facts> {
  return extractOnce(languageId, text).catch((error: unknown) => {
    // What was parsed before took some of the memory. Only a new runtime gives every index the same answer.
    if (error instanceof OutOfMemory) return extractOnce(languageId, text);
    throw error;
  });
}

async function extractOnce(languageId: string, text: string): Promise<Facts> {
  const language = languageById(languageId);
  if (!language) return EMPTY_FACTS;
  const extractor = await language.extractor();
  const { root, errors, branches } = parse(await parserFor(language, extractor), text);
  const facts = new FactsBuilder(text, branches);
  extractor.extract(root, new Scope("module", facts));
  return facts.finish(errors);
}

/** Throws unless the grammar loads and understands a line of its language. */
export async function checkGrammar(languageId: string): Promise<void> {
  turnOptimiserOff();
  const { definitions, errorLines } = await extractFacts(languageId, languageById(languageId)?.sample ?? "");
  if (definitions[0]?.name !== "sample" || errorLines.length > 0) {
    throw new Error(`The ${languageId} grammar did not find the function in its sample.`);
  }
}
