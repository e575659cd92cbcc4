import type { SyntaxNode } from "../syntax.js";

/** What a node is, in the few terms that frameworks are described in. */
export interface Reading {
  /**
   * A `call` is also a construction, a decorator or an annotation. A `name` may be a member of something. A `pair` is a
   * keyword argument, or an entry of a `table`. A `binding` gives a name a value. `same` is a wrapper, such as brackets.
   */
  is: "call" | "name" | "index" | "text" | "list" | "table" | "pair" | "function" | "binding" | "same";
  /** The last name of a call or a member, a pair's key, or what a binding binds. */
  name?: SyntaxNode | undefined;
  /** What a call, a member or an index is on. */
  on?: SyntaxNode | undefined;
  /** Arguments with any block last, the items of a list or table, the key of an index, or the names of parameters. */
  items?: readonly SyntaxNode[] | undefined;
  /** Of a pair, a binding or a wrapper. */
  value?: SyntaxNode | undefined;
  /** Of a text: what is written out, and what is computed. A concatenation is a text too. */
  parts?: readonly (string | SyntaxNode)[];
  /** The declaration that a decorator or an annotation stands on. */
  decorates?: SyntaxNode | undefined;
}

/** How a language writes the things that frameworks are made of. */
export interface FormReader {
  /** What frameworks call the language. Dialects share it. */
  readonly family: string;
  read(node: SyntaxNode): Reading | undefined;
  /** The syntax inside a node that the tree has only as tokens, or as a leaf. */
  inside?(node: SyntaxNode): readonly SyntaxNode[] | undefined;
}

/** A string's text between its delimiters, with a node in the place of each interpolation. */
export function partsBetween(
  { source }: SyntaxNode,
  { start, end }: { start: number; end: number },
  holes: readonly SyntaxNode[],
): (string | SyntaxNode)[] {
  const parts = holes.flatMap((hole, at) => [source.slice(holes[at - 1]?.end ?? start, hole.start), hole]);
  return [...parts, source.slice(holes.at(-1)?.end ?? start, end)];
}

/** Cuts a format, such as `/users/%d`, at its placeholders, and puts the arguments there. */
export const partsOfFormat = (format: string, placeholder: RegExp, args: readonly SyntaxNode[], unknown: SyntaxNode) =>
  format.split(placeholder).flatMap((part, at) => (at === 0 ? part : [args[at - 1] ?? unknown, part]));

/** Whether an operator stands between two operands. The syntax tree has no node for most. */
export const isJoinedBy = (operator: string, left?: SyntaxNode, right?: SyntaxNode): boolean =>
  !!left && !!right && left.source.slice(left.end, right.start).trim() === operator;

/** The placeholders of `printf` and its like. */
const PRINTF = /%[-+#0-9.$]*[a-zA-Z]/;

/** The text that a function such as `sprintf` makes. Undefined if its format is neither a string nor a concatenation. */
export function readFormat(
  read: FormReader["read"],
  [format, ...args]: readonly (SyntaxNode | undefined)[],
  placeholder = PRINTF,
): Reading | undefined {
  const reading = format && read(format);
  if (reading?.is === "same") return readFormat(read, [reading.value, ...args], placeholder);
  if (!format || !reading?.parts) return undefined;
  const parts: (string | SyntaxNode)[] = [];
  const pending = reading.parts.toReversed();
  for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
    if (typeof part === "string") {
      const cut = part.split(placeholder);
      parts.push(...cut.flatMap((it, at) => (at === 0 ? it : [args.shift() ?? format.as("unknown"), it])));
      continue;
    }
    const inner = read(part)?.parts;
    if (inner) pending.push(...inner.toReversed());
    else parts.push(part);
  }
  return { is: "text", parts };
}

/** A string with no interpolation, whatever stands before its quotes and however many they are. */
export function readString({ text }: SyntaxNode): Reading {
  const [opening = "", fence = "", quotes = ""] = /^[a-z@]*(#*)("{3,}(?!$)|["'`])/.exec(text) ?? [];
  return { is: "text", parts: [text.slice(opening.length, text.length - fence.length - quotes.length)] };
}

/** An assignment with an operator, such as `+=`, leaves the name's value unknown. */
export const readAssignment = (name?: SyntaxNode, value?: SyntaxNode): Reading => ({
  is: "binding",
  name,
  value: isJoinedBy("=", name, value) ? value : undefined,
});
