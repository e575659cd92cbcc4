import type { Extractor } from "../language.js";
import { visit } from "./expressions.js";

export const extractor: Extractor = {
  tokens: new Set(["@", "&", "/", "|>", "\\\\", "::", "when"]),
  leaves: new Set(["identifier", "alias", "atom", "keyword", "operator_identifier", "quoted_content"]),
  branches: new Set(["&&", "||", "and", "or", "<-", "rescue_block", "catch_block"]),
  declarationStart: /^def(?:module|protocol|impl) /gm,

  extract(root, scope) {
    for (const statement of root.children) visit(statement, scope);
  },
};
