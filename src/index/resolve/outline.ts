// A blob's outline is what resolving another file can see of it. It has no lines and no sites, and of a body only what
// the function is inferred to return or to assign to a member.
import { isDeepStrictEqual } from "node:util";
import type { Expression, Ref } from "../../base/core/expression.js";
import type { Definition, Facts, NameTable, Shape } from "../../base/core/facts.js";
import { operandsOf } from "../../base/core/naming.js";

/** The ways in which another file comes to read a blob. */
export type Aspect =
  /** What one name is exported as, with all that can be reached from there. */
  | "export"
  | "whole"
  /** Which names it exports, and from where it passes on others. */
  | "offers"
  /** Its classes and extensions. */
  | "types"
  /** All of it, sites and lines too. */
  | "blob";

export const entryOf = (table: NameTable | undefined, name: string): Ref | undefined =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;

/** Whether two different blobs look the same in one aspect. */
export function looksAlike(a: Facts, b: Facts, aspect: Aspect, name: string): boolean {
  return aspect !== "blob" && isDeepStrictEqual(outlineOf(a, aspect, name), outlineOf(b, aspect, name));
}

/** Expressions and definitions are numbered anew in the order that they are reached, since an edit shifts their own numbers. */
function outlineOf(
  { exports, expressions, definitions, shapes, extensions = [] }: Facts,
  aspect: Aspect,
  name: string,
) {
  const [refs, indexes] = [new Map<Ref, number>(), new Map<number, number>()];
  const pending: (() => unknown)[] = [];
  const numberIn = (known: Map<number, number>, own: number, describe: () => unknown) => {
    if (!known.has(own)) known.set(own, pending.push(describe));
    return known.get(own);
  };
  const expression = (ref: Ref | undefined): unknown =>
    ref === undefined
      ? undefined
      : numberIn(refs, ref, () => {
          const it = expressions[ref] as Expression;
          return it[0] === "definition" ? definition(it[1]) : [it[0], it[1], operandsOf(it).map(expression)];
        });
  const table = (names: NameTable | undefined) =>
    names && Object.entries(names).map(([it, ref]) => [it, expression(ref)]);
  const definition = (index: number): unknown =>
    numberIn(indexes, index, () => {
      const { name, qualifiedName, kind } = definitions[index] as Definition;
      const { value, type, members, bases, ...rest } = shapes[index] as Shape;
      return [name, qualifiedName, kind, [value, type].map(expression), table(members), bases?.map(expression), rest];
    });

  const roots = {
    export: () => expression(entryOf(exports.names, name)),
    whole: () => expression(exports.whole),
    offers: () => [Object.keys(exports.names), exports.wildcards, exports.listed],
    types: () => [
      shapes.flatMap(({ members, bases }, index) => (members || bases ? [definition(index)] : [])),
      extensions.map((it) => [it.name, it.variables, expression(it.type), table(it.members), it.bases.map(expression)]),
    ],
    blob: () => undefined,
  };
  const outline = [roots[aspect]()];
  for (const describe of pending) outline.push(describe());
  return outline;
}
