import type { Extractor } from "../language.js";
import { visit } from "./expressions.js";

export const extractor: Extractor = {
  tokens: new Set(),
  leaves: new Set(["identifier", "integer", "float", "string_start", "string_content", "string_end", "dotted_name"]),
  declarationStart: /^(?<!^@.*\n)(?:@|(?:async def|def|class|from|import) )/gm,

  extract(root, scope) {
    for (const statement of root.children) visit(statement, scope);
    const { facts } = scope;
    facts.postpone(() => {
      for (const [name, binding] of scope.bindings) {
        facts.exports.set(name, binding.value);
        if (binding.draft) binding.draft.definition.exported = facts.listed?.includes(name) ?? !name.startsWith("_");
      }
    });
  },
};
