import type { Scope } from "../scope.js";
import type { SyntaxNode } from "../syntax.js";
import { LIBRARY, NOTHING, type Term, UNKNOWN } from "../term.js";
import { findAttribute } from "./attributes.js";
import { declareItem, define } from "./definitions.js";
import { visit } from "./expressions.js";
import { macroKey, Provided } from "./keys.js";
import { list } from "./library.js";
import { lastName, nameOf, namesOf, pathTerm } from "./paths.js";
import { syntaxIn } from "./token-trees.js";

/** What these are given is not run where it stands. */
const QUOTING = /^((parse_)?quote(_spanned)?|stringify|cfg)$/;
const DIVERGING = /^(panic|unreachable|todo|unimplemented|bail)$/;
const STANDARD = /^(format|format_args|concat|env|include_str|include_bytes|write|writeln|matches)$/;

export function readMacroCall(node: SyntaxNode, scope: Scope): Term {
  const path = node.field("macro") ?? node;
  const name = lastName(path) ?? path;
  scope.facts.site("calls", pathTerm(namesOf(path), scope, macroKey), name, scope);
  const tokens = QUOTING.test(name.text) ? undefined : node.child("token_tree");
  // Among a module's items, what a macro wraps is taken to be declared there. Elsewhere it keeps its names to itself.
  const inner = scope.kind === "module" || scope.kind === "namespace" ? scope : scope.child("block");
  const [value = UNKNOWN] = syntaxIn(tokens).map((child) => visit(child, inner));
  if (name.text === "vec") return list(value);
  if (name.text === "dbg") return value;
  return DIVERGING.test(name.text) ? NOTHING : STANDARD.test(name.text) ? LIBRARY : UNKNOWN;
}

/** An item of an `impl`, or those that a macro there wraps. */
export const readMacroItems = (item: SyntaxNode): SyntaxNode[] =>
  item.type === "macro_invocation" ? syntaxIn(item.child("token_tree")) : [item];

export function readMacroDefinition(node: SyntaxNode, name: SyntaxNode, outer: Scope): void {
  const draft = define(node, name, outer, { kind: "macro" });
  const key = macroKey(nameOf(name));
  declareItem(key, { term: draft.term }, outer);
  if (findAttribute(node, /^macro_export\b/)) {
    draft.definition.exported = true;
    declareItem(key, { term: draft.term }, outer.module);
    outer.facts.provides.add(Provided.exportedMacro + key).add(Provided.exportsMacros);
  }
  for (const rule of node.children) {
    const scope = outer.child("block", { owner: draft });
    for (const child of syntaxIn(rule.field("right"))) visit(child, scope);
  }
}
