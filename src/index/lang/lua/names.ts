import type { Draft } from "../draft.js";
import { Binding, type Scope } from "../scope.js";
import type { SyntaxNode } from "../syntax.js";
import { free, type Term } from "../term.js";

/** A `local` makes a new variable, even where its scope has one of that name. */
export function declareLocal(name: string, scope: Scope): Binding {
  const binding = new Binding();
  scope.share(name, binding);
  return binding;
}

/** A name means the local that is declared so far, and holds whatever that is given at any time. */
export function lookUp(name: string, scope: Scope): Term {
  const binding = scope.find(name);
  return binding ? () => binding.value : free(name);
}

/** The table whose instance a variable holds, as `self` does. */
export const instances = new WeakMap<Binding, Draft>();

/** The variables of a function that were given a new table, and so have only the members that are seen to be set. */
export const ownTables = new WeakSet<Binding>();

/** The two sides of `a.b`, `a:b` or `a["b"]`. Any other index has no name. */
export function sidesOf(node: SyntaxNode | undefined): {
  table?: SyntaxNode | undefined;
  name?: SyntaxNode | undefined;
} {
  const key = node?.field("field") ?? node?.field("method");
  const name = node?.type === "bracket_index_expression" ? nameInString(key) : key;
  return { table: node?.field("table"), name };
}

/** A string that could be written as a name. Any other may be a secret, and is no member worth knowing. */
function nameInString(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const content = node?.type === "string" ? node.field("content") : undefined;
  return content && /^[A-Za-z_]\w*$/.test(content.text) ? content : undefined;
}

/** The key of `a = 1` or `["a"] = 1` in a table. */
export function keyOf(field: SyntaxNode): SyntaxNode | undefined {
  return field.source[field.start] === "[" ? nameInString(field.field("name")) : field.field("name");
}

export const argumentsOf = (call: SyntaxNode): SyntaxNode[] => call.field("arguments")?.children ?? [];

export const isCallOf = (node: SyntaxNode | undefined, name: string): boolean =>
  node?.type === "function_call" && node.field("name")?.type === "identifier" && node.field("name")?.text === name;
