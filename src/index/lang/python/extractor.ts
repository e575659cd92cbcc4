import type { Extractor } from "../language.js";
import { setOf, spaces } from "../spelling.js";
import { visit } from "./expressions.js";
import { forms } from "./forms.js";

/** A string, an escape, a bracket, or the comments and blank space from the end of one line's code to the next. */
const LAYOUT = /("""|''')(?:\\.|[^\\])*?\1|(["'])(?:\\.|[^\\\n])*?\2|\\\r?\n|[()[\]{}]|(?:#[^\n]*|\n)(?:\s|#[^\n]*)*/gs;

/** In brackets, indentation means nothing. The grammar still ends a block at a line that is indented less. */
function withLinesJoined(text: string): string {
  let [depth, blockIndent] = [0, 0];
  return text.replace(LAYOUT, (token) => {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    else if (/^[#\n]/.test(token)) {
      const indent = token.length - token.lastIndexOf("\n") - 1;
      if (depth <= 0) blockIndent = indent;
      else if (indent < blockIndent) return spaces(token);
    }
    return token;
  });
}

export const extractor: Extractor = {
  tokens: setOf(""),
  leaves: setOf("identifier integer float string_start string_content string_end dotted_name"),
  texts: setOf("string_content escape_sequence escape_interpolation"),
  // An annotation may be quoted.
  unlessValue: ({ parent }) => (parent?.parent?.type === "type" ? "name" : undefined),
  branches: setOf(`if_statement elif_clause for_statement while_statement except_clause case_clause
    conditional_expression boolean_operator for_in_clause if_clause`),
  writes: {
    by: setOf("assignment augmented_assignment delete_statement"),
    members: setOf("attribute"),
    groups: setOf("pattern_list tuple_pattern list_pattern list_splat_pattern expression_list tuple"),
  },
  isEditable: true,
  declarationStart: /^(?<!^@.*\n)(?:@|(?:async def|def|class|from|import) )/gm,

  respell: (text) =>
    withLinesJoined(text)
      // The default of a type parameter.
      .replace(/\[(?<=\b(?:def|class|type) \w+\[)(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*\]/g, (list) =>
        list.replace(/=(?:[^,[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*/g, spaces),
      )
      // A format that pads with equals signs is read as an assignment.
      .replace(/(?<=\{[^{}\n]*:)=(?=[<>^])/g, "-")
      .replace(/^lazy (import|from)\b/gm, "$1     "),

  forms,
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
