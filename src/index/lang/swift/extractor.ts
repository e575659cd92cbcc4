import { turnOptimiserOff } from "../../../base/core/tuning.js";
import type { Extractor } from "../language.js";
import { setOf } from "../spelling.js";
import { visit } from "./expressions.js";
import { respelled } from "./spelling.js";

// V8 spends seconds and gigabytes optimising this grammar's lexer, which can abort the process. The switch
// holds for a whole process, so in another program's it is thrown only once there is Swift to read.
turnOptimiserOff({ inAnyProcess: true });

const MODIFIERS = "public|open|package|internal|fileprivate|private|final|indirect";

export const extractor: Extractor = {
  tokens: setOf("class struct actor enum extension protocol nil"),
  leaves: setOf("simple_identifier type_identifier visibility_modifier availability_condition"),
  texts: setOf("line_str_text multi_line_str_text str_escaped_char raw_str_part raw_str_end_part"),
  branches: setOf(`if_statement guard_statement for_statement while_statement repeat_while_statement switch_pattern
    catch_block ternary_expression conjunction_expression disjunction_expression nil_coalescing_expression`),
  writes: {
    by: setOf("assignment"),
    members: setOf("directly_assignable_expression navigation_expression navigation_suffix"),
    groups: setOf("tuple_expression"),
  },
  declarationStart: new RegExp(
    `^(?<!^@.*\\n)(?:@\\w|(?:${MODIFIERS}|import|class|struct|actor|enum|extension|protocol|func|let|var|typealias) )`,
    "gm",
  ),
  prepare: respelled,
  extract: visit.children,
};
