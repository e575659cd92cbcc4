import type { Extractor } from "../language.js";
import { enterPackage } from "../managed/declarations.js";
import { Role } from "../managed/keys.js";
import { addImport, firstOf, importAll, qualified } from "../managed/names.js";
import type { Scope } from "../scope.js";
import { isCapitalised, setOf, spaces } from "../spelling.js";
import type { SyntaxNode } from "../syntax.js";
import { visit } from "./expressions.js";
import { forms } from "./forms.js";

const pathIn = (node: SyntaxNode | undefined): string[] =>
  node?.children
    .find(({ type }) => type.endsWith("identifier"))
    ?.text.split(".")
    .map((part) => part.trim()) ?? [];

function readImport(node: SyntaxNode, scope: Scope): void {
  const path = pathIn(node);
  const [name = "", isStatic] = [path.at(-1), node.child("static")];
  if (node.child("asterisk")) {
    importAll(path, !!isStatic || isCapitalised(name), node, scope);
    return;
  }
  scope.import(path.join("."), node);
  scope.site("references", firstOf([qualified(path), ...(isStatic ? [qualified(path, Role.value)] : [])]), node);
  addImport(scope, name, (role) => (isStatic || role === Role.type ? qualified(path, role) : undefined));
}

export const extractor: Extractor = {
  tokens: setOf("static default public protected private"),
  leaves: setOf("string_literal dimensions module_declaration"),
  texts: setOf("string_fragment multiline_string_fragment escape_sequence"),
  branches: setOf(`if_statement for_statement enhanced_for_statement while_statement do_statement catch_clause
    ternary_expression case && ||`),
  writes: {
    by: setOf("assignment_expression update_expression"),
    members: setOf("field_access"),
  },
  isEditable: true,
  declarationStart:
    /^(?:import |(?:@.*\n){0,20}(?:(?:public|final|abstract|sealed) )*(?:class|interface|enum|record) )/gm,
  // The grammar takes no annotation before the dots of a variadic parameter.
  respell: (text) => text.replace(/@\w+\s*(?=\.\.\.)/g, spaces),
  forms,

  extract(root, scope) {
    enterPackage(pathIn(root.child("package_declaration")).join("."), scope);
    for (const node of root.children) {
      if (node.type === "import_declaration") readImport(node, scope);
      else if (node.type !== "package_declaration") visit(node, scope);
    }
  },
};
