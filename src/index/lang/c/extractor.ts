import { rememberPair } from "../../../base/core/collections.js";
import type { Extractor } from "../language.js";
import type { Scope } from "../scope.js";
import { setOf } from "../spelling.js";
import type { SyntaxNode } from "../syntax.js";
import type { Directive } from "./directives.js";
import { visit } from "./expressions.js";
import { doubtStandIns, readDefine, readInclude, readMacroFunction, useNamesIn } from "./macros.js";
import { changePlace, placeOf, startUnit, unitOf } from "./names.js";
import { type Outline, outlineOf } from "./outline.js";

const CPP_SYNTAX = /::|\b(?:class|namespace|template|virtual|public|private|using|this|new|auto|operator)\b|\w&/;
const STRUCT_WITH_METHOD = /\bstruct\b[^;{}()]*\{[^{}]*\)\s*(?:const\s*)?\{|\bstruct\s+\w+\s*:/;

export const extractorFor = (id: "c" | "cpp"): Extractor => ({
  tokens: setOf(""),
  leaves: setOf("string_literal raw_string_literal char_literal attribute_declaration"),
  texts: setOf("string_content escape_sequence raw_string_content"),
  branches: setOf(`if_statement for_statement for_range_loop while_statement do_statement case catch_clause
    conditional_expression && ||`),
  // A label or an access specifier may stand in the first column too. A macro there has become spaces.
  writes: {
    by: setOf("assignment_expression update_expression"),
    members: setOf("field_expression qualified_identifier"),
    groups: setOf("parenthesized_expression"),
  },
  isEditable: true,
  declarationStart: /^(?=[A-Za-z_])(?!\w+\s*:(?!:))(?<=[;}]\s*)/gm,
  prepare: (text) => outlineOf(text).text,

  extract(root, scope) {
    const outline = outlineOf(root.source);
    const mayBeCpp = id === "cpp";
    startUnit(scope, {
      mayBeCpp,
      isCpp: mayBeCpp && (CPP_SYNTAX.test(outline.code) || STRUCT_WITH_METHOD.test(outline.code)),
    });
    for (const name of outline.namespaces.flatMap(({ names }) => names)) unitOf(scope).namespaces.add(name);
    const scopeAt = namespaceScopes(outline, scope);
    readDirectives(outline, scopeAt, mayBeCpp);
    for (const node of root.children) readTopLevel(node, outline, scopeAt(node.start));
    for (const { start, end } of outline.macros) useNamesIn(outline.code.slice(start, end), start, scopeAt(start));
  },
});

/** Gives the scope of the namespace at an offset. One that is opened again keeps its `using` directives. */
function namespaceScopes({ namespaces }: Outline, module: Scope): (at: number) => Scope {
  const children = new Map<Scope, Map<string, Scope>>();
  return (at) =>
    namespaces
      .filter(({ start, end }) => start <= at && at < end)
      .reduce((outer, { names, isAnonymous }) => {
        const { path, isInternal } = placeOf(outer);
        return rememberPair(children, outer, `${names} ${isAnonymous}`, () =>
          changePlace(outer.child("namespace"), { path: [...path, ...names], isInternal: isInternal || isAnonymous }),
        );
      }, module);
}

function readDirectives({ directives, source }: Outline, scopeAt: (at: number) => Scope, mayBeHeader: boolean): void {
  const [opening, second] = directives;
  const isGuard = (directive: Directive) =>
    directive === second &&
    opening?.name === "ifndef" &&
    directive.rest.trim().replace(/\s+1$/, "") === opening.rest.trim();
  const isHeader =
    mayBeHeader && directives.some((it) => isGuard(it) || (it.name === "pragma" && it.rest.trim() === "once"));
  for (const directive of directives) {
    const { name, start, end, rest } = directive;
    if (name.startsWith("include") || name === "import") readInclude(directive, source, scopeAt(-1));
    else if (name === "define" && !isGuard(directive)) readDefine(directive, source, scopeAt(start), isHeader);
    else if (/^(el)?if/.test(name)) useNamesIn(rest, end - rest.length, scopeAt(-1), { own: ["defined"] });
  }
  doubtStandIns(directives, scopeAt(-1));
}

function readTopLevel(node: SyntaxNode, { openers }: Outline, scope: Scope): void {
  const head = node.type === "compound_statement" ? openers.get(node.start) : undefined;
  if (head) readMacroFunction(head, node, scope);
  else visit(node, scope);
}
