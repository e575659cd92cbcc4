import type { EdgeKind } from "../../core/edge.js";
import { Protocol } from "../../core/expression.js";
import { bounded } from "../builder.js";
import type { Scope } from "../scope.js";
import type { SyntaxNode } from "../syntax.js";
import {
  call,
  callable,
  first,
  instance,
  LIBRARY,
  member,
  NOTHING,
  superOf,
  type Term,
  tuple,
  UNKNOWN,
  union,
} from "../term.js";
import { lastName, typeOf } from "./annotations.js";
import { assign, readAssignment } from "./assignments.js";
import { declareParameters } from "./definitions.js";
import { COLLECTING, iterated, LIST } from "./library.js";
import { narrow, readStatement } from "./statements.js";

const collecting = new Set(COLLECTING.split(" "));

/** A longer literal is data, and its items are not worth storing. */
const LONGEST_TYPED_LITERAL = 4;

/** Records the definitions and sites in any node, and gives its value. */
export const visit = bounded((node, scope): Term => {
  switch (node.type) {
    case "identifier":
    case "attribute":
      return visitCallee(node, scope, "references");
    case "call":
      return readCall(node, scope);
    case "none":
      return NOTHING;
    case "integer":
    case "float":
    case "true":
    case "false":
      return LIBRARY;
    case "string":
    case "concatenated_string":
    case "dictionary":
    case "not_operator":
      visitAll(node, scope);
      return LIBRARY;
    case "keyword_argument":
      return visit(node.field("value"), scope);
    case "parenthesized_expression":
    case "await":
    case "boolean_operator":
      return union(visitAll(node, scope));
    case "conditional_expression":
      narrow(node.children[1], node.children[0], scope);
      return union(visitAll(node, scope).filter((_, at) => at !== 1));
    case "tuple":
    case "expression_list":
    case "list":
    case "set": {
      const items = visitAll(node, scope);
      if (items.length === 0 || items.length > LONGEST_TYPED_LITERAL) return instance(LIST);
      return node.type === "list" || node.type === "set" ? instance(LIST, union(items)) : tuple(items, LIST);
    }
    case "subscript": {
      const [owner = UNKNOWN] = visitAll(node, scope);
      const index = node.field("subscript");
      if (index?.type === "slice") return first(owner);
      const indexed = [member(owner, Protocol.index), call(member(owner, "__getitem__"))];
      return index?.type === "integer" ? first(member(owner, index.text), ...indexed) : first(...indexed);
    }
    case "assignment":
    case "augmented_assignment":
      return readAssignment(node, scope);
    case "named_expression": {
      const value = visit(node.field("value"), scope);
      assign(node.field("name"), scope.hoisted, { value, span: { start: node.end, end: node.end } });
      return value;
    }
    case "lambda": {
      const inner = scope.child("function", { frame: { returns: [], yields: [], expected: UNKNOWN } });
      declareParameters(node, scope, inner);
      return callable(visit(node.field("body"), inner));
    }
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression":
      return instance(LIST, readComprehension(node, scope));
    case "dictionary_comprehension":
      readComprehension(node, scope);
      return LIBRARY;
    case "yield": {
      const value = visit(node.children[0], scope);
      scope.frame?.yields.push(/^yield\s+from\b/.test(node.text) ? iterated(value) : value);
      return UNKNOWN;
    }
    default:
      readStatement(node, scope);
      return UNKNOWN;
  }
});

export const visitAll = (node: SyntaxNode, scope: Scope): Term[] => node.children.map((child) => visit(child, scope));

/** Visits an expression whose last name is used in a particular way. */
export function visitCallee(node: SyntaxNode | undefined, scope: Scope, kind: EdgeKind): Term {
  if (!node) return UNKNOWN;
  if (node.type === "identifier") return scope.facts.site(kind, scope.lookUp(node.text, node.start), node, scope);
  const name = node.type === "attribute" ? node.field("attribute") : undefined;
  const value = name ? member(visit(node.field("object"), scope), name.text) : visit(node, scope);
  return scope.facts.site(kind, value, name ?? node, scope);
}

function readCall(node: SyntaxNode, scope: Scope): Term {
  const calleeNode = node.field("function");
  const list = node.field("arguments");
  const args = list?.type === "argument_list" ? list.children : list ? [list] : [];
  const name = lastName(calleeNode);
  const callee = visitCallee(calleeNode, scope, "calls");
  if (name === "cast" && args.length === 2) {
    visit(args[1], scope);
    return typeOf(args[0], scope);
  }
  const [argument] = args.map((arg) => visit(arg, scope));
  if (calleeNode?.type !== "identifier") return call(callee);
  if (name === "super" && scope.class) return superOf(instance(argument ?? scope.class.term));
  return argument && collecting.has(name) ? call(callee, argument) : call(callee);
}

function readComprehension(node: SyntaxNode, outer: Scope): Term {
  const scope = outer.child("block");
  let isFirst = true;
  for (const clause of node.children.slice(1)) {
    if (clause.type === "for_in_clause") {
      // The first iterable is evaluated outside, so `[x for x in x]` reads the outer `x`.
      const value = iterated(visit(clause.field("right"), isFirst ? outer : scope));
      assign(clause.field("left"), scope, { value, span: node });
      isFirst = false;
    } else {
      visit(clause, scope);
    }
  }
  return visit(node.field("body"), scope);
}
