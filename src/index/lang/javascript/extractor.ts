import type { Extractor } from "../language.js";
import { setOf, spaces } from "../spelling.js";
import { visit } from "./expressions.js";
import { forms } from "./forms.js";
import { declareDocTypes } from "./jsdoc.js";

export const extractor: Extractor = {
  tokens: setOf("async default get set static readonly of * && || ?? instanceof"),
  leaves: setOf("identifier property_identifier type_identifier predefined_type string number regex"),
  texts: setOf("string_fragment escape_sequence jsx_text regex_pattern hash_bang_line"),
  branches: setOf(`if_statement for_statement for_in_statement while_statement do_statement switch_case catch_clause
    ternary_expression && || ??`),
  writes: {
    by: setOf("assignment_expression augmented_assignment_expression update_expression unary_expression"),
    members: setOf("member_expression"),
    groups: setOf(
      "parenthesized_expression non_null_expression array_pattern object_pattern pair_pattern rest_pattern",
    ),
  },
  isEditable: true,
  declarationStart:
    /^(?:export|import|declare|abstract|async function|function|class|interface|type|enum|namespace|const|let|var)\b/gm,

  respell: (text) =>
    text
      .replace(/(?<=\bexport\s+)type(?=\s*\*)/g, spaces)
      // Variance annotations.
      .replace(/(?<=(?:[<,]|\*\/)\s*)(?:in out|in|out)(?= [A-Z])/g, spaces)
      .replace(/\bkeyof(?= typeof import\()/g, spaces)
      // An import type with type arguments or brackets, or among them, is read as one name.
      .replace(/\bimport\(["'][^"'\n]*["']\)(?=(?:\.\w+)+(?:<|\[\])|(?:\.\w+)*>)/g, (text) => "_".repeat(text.length))
      .replace(/(?<=\s)class(?==)/g, "clazz")
      // In an element's text or attribute, an ampersand is read as the start of an entity.
      .replace(/(?<=[^\s&])&(?=\w)/g, "|")
      .replace(/(?<=[^=]>|\})(?:[^<>{}=]+(?=<\/)|\s*\p{L}[^<>{}=:;]*(?=[<{]))/gu, (text) => text.replaceAll("&", "|"))
      // Without semicolons, a line that starts with `in_stock` is read as the operator.
      .replace(/(?<=\n\s*)in(?=[_\d$])/g, "on")
      .replace(/(?<=\bfrom ["'][^"'\n]*["']) with \{[^{}\n]*\}/g, spaces)
      // The type arguments of a tagged template.
      .replace(/(?<=[\w)])<(?:=>|=(?!>)|[^<>`=]|<[^<>`]*>)+>(?=`)/g, spaces)
      .replace(/(?<=^import )defer(?= \*)/gm, spaces)
      // Without a semicolon, a generic call signature is read as type arguments of the line before.
      .replace(/([\w>\])}](?:\s*(?:\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/))*\s*) (?=<)(?<=\n +)/g, "$1;"),

  forms,
  extract(root, scope) {
    declareDocTypes(root, scope);
    for (const statement of root.children) visit(statement, scope);
  },
};
