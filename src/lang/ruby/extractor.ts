import type { Extractor } from "../language.js";
import { visit } from "./expressions.js";

export const extractor: Extractor = {
  tokens: new Set(["||", "&&", "||="]),
  leaves: new Set(["identifier", "constant", "setter", "operator", "string_content", "heredoc_content"]),
  declarationStart: /^(?:class|module|def) /gm,

  extract(root, scope) {
    for (const statement of root.children) visit(statement, scope);
  },
};
