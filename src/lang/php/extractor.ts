import type { Extractor } from "../language.js";
import { visit } from "./expressions.js";
import { enterNamespace } from "./names.js";

export const extractor: Extractor = {
  tokens: new Set(["??", "??=", "&&", "instanceof", ".=", "+=", "-=", "*=", "|="]),
  leaves: new Set(["name", "namespace_name", "variable_name", "named_type", "nowdoc"]),
  // A piece without the opening tag would be read as HTML.
  declarationStart: /^<\?php/gm,

  extract(root, module) {
    const hasSeveral = root.children.filter(({ type }) => type === "namespace_definition").length > 1;
    let scope = module;
    for (const statement of root.children) {
      if (statement.type !== "namespace_definition") {
        visit(statement, scope);
        continue;
      }
      if (hasSeveral) scope = module.child("namespace");
      enterNamespace(statement.field("name")?.text, scope);
      visit(statement.field("body"), scope);
    }
  },
};
