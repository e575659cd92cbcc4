import type { Extractor, Language } from "../language.js";
import { parserFor } from "../parse.js";
import { setOf } from "../spelling.js";
import { visit } from "./expressions.js";
import { forms } from "./forms.js";
import { exportItems } from "./imports.js";
import { Items } from "./items.js";
import { parseTokensWith, respell } from "./token-trees.js";

const extractor: Extractor = {
  // Without it, the names in `(_, b)` would lose their positions.
  tokens: setOf("_"),
  leaves: setOf("string_literal raw_string_literal attribute_item inner_attribute_item"),
  texts: setOf("string_content escape_sequence"),
  branches: setOf("if_expression while_expression for_expression loop_expression match_arm try_expression"),
  writes: {
    by: setOf("assignment_expression compound_assignment_expr"),
    members: setOf("field_expression scoped_identifier"),
    groups: setOf("tuple_expression"),
  },
  isEditable: true,
  declarationStart:
    /^(?<!^#\[.*\n)(?:#\[|(?:pub|fn|struct|enum|union|trait|impl|mod|use|const|static|type|async|unsafe|extern|macro_rules)\b)/gm,
  respell,
  forms,

  extract(root, scope) {
    Items.of(scope);
    visit.children(root, scope);
    scope.facts.postpone(() => exportItems(scope));
  },
};

export async function loadExtractor(language: Language): Promise<Extractor> {
  parseTokensWith(await parserFor(language, extractor));
  return extractor;
}
