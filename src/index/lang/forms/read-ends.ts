import { groupByEach } from "../../../base/core/collections.js";
import type { FactsBuilder } from "../builder.js";
import { FRAMEWORKS } from "../frameworks/index.js";
import type { SyntaxNode } from "../syntax.js";
import { Forms } from "./forms.js";
import type { FormReader } from "./reading.js";

const byLanguage = groupByEach(FRAMEWORKS, ({ languages }) => languages);

/** Adds the keys that a blob provides and uses to its facts. Its definitions and sites must all be there. */
export function readEnds(
  language: string,
  root: SyntaxNode,
  reader: FormReader | undefined,
  facts: FactsBuilder,
): void {
  const forms = new Forms(root, reader, facts);
  const specifiers = [...facts.specifiers];
  for (const { when, imports, rules } of byLanguage.get(reader?.family ?? language) ?? []) {
    if ((imports && !specifiers.some((it) => imports.test(it))) || when?.test(root.source) === false) continue;
    for (const rule of rules) {
      for (const match of root.source.matchAll(rule.at)) {
        const found = rule.read(match, forms);
        if (found) for (const end of "kind" in found ? [found] : found) if (end) facts.ends.push(end);
      }
    }
  }
}
