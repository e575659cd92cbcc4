import type { Extractor } from "../language.js";
import { setOf } from "../spelling.js";
import { forms } from "./forms.js";
import { readFile } from "./namespaces.js";
import { prepare } from "./prepare.js";

export const extractor: Extractor = {
  tokens: setOf("this base global static ??"),
  leaves: setOf("string_literal verbatim_string_literal raw_string_literal modifier preproc_pragma"),
  texts: setOf(`string_literal_content string_content raw_string_content verbatim_string_literal escape_sequence
    preproc_arg`),
  branches: setOf(`if_statement for_statement foreach_statement while_statement do_statement catch_clause
    conditional_expression switch_expression_arm case && || ??`),
  writes: {
    by: setOf("assignment_expression postfix_unary_expression prefix_unary_expression"),
    members: setOf("member_access_expression member_binding_expression conditional_access_expression"),
    groups: setOf("tuple_expression argument"),
  },
  isEditable: true,
  declarationStart:
    /^(?:\[.*\n){0,20}(?:(?:public|internal|static|sealed|abstract|partial|readonly) )*(?:namespace|class|struct|interface|enum|record) /gm,
  prepare,
  forms,
  extract: readFile,
};
