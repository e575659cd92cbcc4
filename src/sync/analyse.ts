import { messageOf, SynapError } from "../core/errors.js";
import { EMPTY_FACTS, type Facts } from "../core/facts.js";
import { redact } from "../core/redact.js";
import { decode } from "../core/text.js";
import { type PackedFacts, packFacts } from "../db/packed-facts.js";
import { checkGrammar, extractFacts, postingsOf } from "../lang/extract.js";
import { OverLimit, tooDeep } from "../lang/limits.js";
import { hasGrammar, textKindOf } from "./file-language.js";
import { skipByContent } from "./skips.js";

export interface Task {
  language: string;
  bytes: Uint8Array;
}

/** Everything that is stored for a blob, from its bytes. The same in a worker and inline. */
export async function analyse({ language, bytes }: Task): Promise<PackedFacts> {
  const source = decode(bytes);
  const skipped = skipByContent(source, language);
  if (skipped) return { skipped };
  // Redacted before it is parsed, so that no signature or doc can carry a secret either.
  const text = redact(source, textKindOf(language));
  const facts = hasGrammar(language) ? await extractOrGiveUp(language, text) : EMPTY_FACTS;
  return facts instanceof OverLimit ? { skipped: facts.message } : packFacts(text, facts, postingsOf(facts));
}

async function extractOrGiveUp(language: string, text: string): Promise<Facts | OverLimit> {
  try {
    return await extractFacts(language, text);
  } catch (error) {
    if (error instanceof OverLimit) return error;
    if (error instanceof RangeError && error.message.includes("call stack")) return tooDeep();
    // One odd file must not stop the index. A broken grammar must, or its failures would be stored as facts.
    await checkGrammar(language).catch((cause: unknown) => {
      const message = `The ${language} grammar does not work: ${messageOf(cause)}`;
      throw new SynapError("damaged", message, { hint: "Run `synap doctor`.", cause });
    });
    return { ...EMPTY_FACTS, errorLines: [1] };
  }
}
