import type { EdgeKind } from "../../../base/core/edge.js";
import type { Scope } from "../scope.js";
import type { SyntaxNode } from "../syntax.js";
import { callable, instance, LIBRARY, NOTHING, type Term, UNKNOWN, union, variable } from "../term.js";
import { bounded } from "../visitor.js";
import { visit } from "./expressions.js";
import { list, tupleOf } from "./library.js";
import { usePath } from "./paths.js";

/** Records the uses in a type, the outermost name as `kind`, and gives a value of it. A reference is its referent. */
export const typeOf = bounded<EdgeKind>((node, scope, kind = "references"): Term => {
  switch (node.type) {
    case "type_identifier":
    case "identifier":
      if (node.text === "_") return UNKNOWN;
      return scope.find(node.text, "type")?.value ?? instance(usePath(node, scope, kind));
    case "scoped_type_identifier":
    case "scoped_identifier": {
      const type = instance(usePath(node, scope, kind));
      return scope.find(node.text, "type")?.value ?? type;
    }
    case "generic_type":
    case "generic_type_with_turbofish":
      return instance(usePath(node.field("type"), scope, kind), ...typeArgumentsOf(node).map((t) => typeOf(t, scope)));
    case "reference_type":
    case "pointer_type":
    case "type_binding":
    case "higher_ranked_trait_bound":
      return typeOf(node.field("type"), scope, kind);
    case "dynamic_type":
    case "abstract_type":
      return typeOf(node.field("trait"), scope, kind);
    case "bounded_type":
    case "trait_bounds":
    case "bracketed_type":
      return union(node.children.filter(isType).map((bound) => typeOf(bound, scope, kind)));
    case "array_type":
      visit(node.field("length"), scope);
      return list(typeOf(node.field("element"), scope));
    case "tuple_type": {
      const items = node.children.map((item) => typeOf(item, scope));
      return items.length === 1 && !/,\s*\)$/.test(node.text) ? union(items) : tupleOf(items);
    }
    case "function_type": {
      const parameters = node
        .field("parameters")
        ?.children.map((p) => typeOf(p.type === "parameter" ? p.field("type") : p, scope));
      return callable(typeOf(node.field("return_type"), scope), parameters);
    }
    case "primitive_type":
    case "unit_type":
      return LIBRARY;
    case "never_type":
      return NOTHING;
    default:
      return UNKNOWN;
  }
});

const isType = ({ type }: SyntaxNode): boolean => !/^(lifetime|removed_trait_bound|use_bounds)/.test(type);

/** An associated type, as in `Iterator<Item = T>`, counts as one more argument. */
export const typeArgumentsOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.field("type_arguments")?.children.filter(isType) ?? [];

export const typeParametersOf = (node: SyntaxNode): string[] =>
  (node.field("type_parameters")?.children ?? []).filter(isType).flatMap((p) => p.field("name")?.text ?? []);

/** Each `impl` has its own names for a type's variables, so they go by position. */
export const positional = (at: number): string => `#${at}`;

/** What an item's type parameters and `where` clause ask of a name. */
function boundsOf(node: SyntaxNode, name: string): SyntaxNode[] {
  const clauses = [...(node.field("type_parameters")?.children ?? []), ...(node.child("where_clause")?.children ?? [])];
  return clauses.flatMap((clause) =>
    (clause.field("name") ?? clause.field("left"))?.text === name ? clause.fields("bounds") : [],
  );
}

/** The traits among those bounds, other than the markers that nearly every type has. */
export const requiredOf = (node: SyntaxNode, name: string): SyntaxNode[] =>
  boundsOf(node, name)
    .flatMap(({ children }) => children)
    .filter(({ text }) => !/^(['?]|(Sized|Send|Sync|Unpin)$)/.test(text));

/** Binds an item's type parameters in its scope, and gives their variables. Those in `own` are a type's, in order. */
export function declareTypeParameters(node: SyntaxNode, scope: Scope, own: readonly string[] = []): string[] {
  const names = typeParametersOf(node);
  const variableOf = (name: string) => (own.includes(name) ? positional(own.indexOf(name)) : name);
  // A bound may name any of the parameters, its own too.
  const bounds = new Map<string, Term>();
  for (const name of names) {
    scope.declare(name, "type").declared = variable(variableOf(name), () => bounds.get(name) ?? UNKNOWN);
  }
  const read = (name: string) => boundsOf(node, name).map((bound) => typeOf(bound, scope));
  for (const name of names) {
    const found = read(name);
    if (found.length > 0) bounds.set(name, union(found));
  }
  // A method may ask more of a parameter of its `impl` or trait.
  for (const name of new Set(node.child("where_clause")?.children.map((clause) => clause.field("left")?.text ?? ""))) {
    const [outer, more] = names.includes(name) ? [] : [scope.find(name, "type")?.value, read(name)];
    if (outer && more && name !== "Self") scope.declare(name, "type").declared = union([outer, ...more]);
  }
  return names.map(variableOf);
}
