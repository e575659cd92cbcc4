import type { Extractor } from "../language.js";
import { setOf } from "../spelling.js";
import { holdsUsually } from "./constraints.js";
import { visit } from "./expressions.js";
import { forms } from "./forms.js";
import { Key } from "./keys.js";

export const extractor: Extractor = {
  tokens: setOf(":="),
  leaves: setOf("interpreted_string_literal raw_string_literal"),
  texts: setOf("interpreted_string_literal_content raw_string_literal_content escape_sequence"),
  unlessValue: ({ parent }) => (parent?.parent?.type === "import_spec" ? "name" : undefined),
  branches: setOf("if_statement for_statement expression_case type_case communication_case && ||"),
  writes: {
    by: setOf("assignment_statement inc_statement dec_statement"),
    members: setOf("selector_expression"),
    groups: setOf("expression_list parenthesized_expression"),
  },
  isEditable: true,
  declarationStart: /^(?:func|type|var|const|import) /gm,
  forms,

  extract(root, scope) {
    const { provides } = scope.facts;
    const clause = root.child("package_clause");
    provides.add(Key.package + (clause?.children[0]?.text ?? ""));
    const constraint = /^\/\/go:build (.*)/m.exec(root.source.slice(0, clause?.start ?? 0))?.[1]?.trim();
    if (constraint && !holdsUsually(constraint)) provides.add(constraint === "ignore" ? Key.ignored : Key.unusual);
    visit.children(root, scope);
  },
};
