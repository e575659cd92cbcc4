import { Language as Grammar, type Node, Parser, type Tree } from "web-tree-sitter";
import { remember } from "../core/collections.js";
import { packagePath } from "../core/package.js";
import type { Extractor, Language } from "./language.js";
import { SyntaxNode } from "./syntax.js";
import { TreeCopier, type WasmMemory } from "./tree-copier.js";

export interface LanguageParser {
  readonly parser: Parser;
  readonly copier: TreeCopier;
  readonly extractor: Extractor;
}

export interface Parsed {
  root: SyntaxNode;
  /** The offsets at which the grammar lost its way. */
  errors: number[];
  /** The offsets of the extractor's `branches`. */
  branches: number[];
}

// Emscripten makes the options object its module, which is how the memory comes within reach.
const runtime = {} as WasmMemory;
let ready: Promise<void> | undefined;
const parsers = new Map<string, Promise<LanguageParser>>();

export const parserFor = ({ id, grammar: name = id }: Language, extractor: Extractor): Promise<LanguageParser> =>
  remember(parsers, id, async () => {
    ready ??= Parser.init(runtime);
    await ready;
    const grammar = await Grammar.load(packagePath("wasm", `${name}.wasm`));
    return {
      parser: new Parser().setLanguage(grammar),
      copier: new TreeCopier(runtime, grammar, extractor),
      extractor,
    };
  });

/** Parses `source`, and keeps a syntax error from swallowing the declarations after it. */
export function parse(language: LanguageParser, source: string): Parsed {
  const prepared = language.extractor.prepare?.(source) ?? source;
  const whole = parseRange(language, source, prepared, 0);
  if (whole.errors.length === 0) return whole;

  const root = new SyntaxNode(whole.root.type, undefined, 0, source.length, source, undefined);
  const { declarationStart, respell } = language.extractor;
  const pieces = piecesOf(whole, prepared, declarationStart).map(({ start, end }) => {
    // Even a piece with no error is parsed again: recovering from one elsewhere may have chosen a wrong reading.
    const text = prepared.slice(start, end);
    const piece = parseRange(language, source, text, start);
    if (piece.errors.length === 0 || !respell || respell(text) === text) return piece;
    const respelled = parseRange(language, source, respell(text), start);
    return respelled.errors.length === 0 ? respelled : piece;
  });
  root.children = pieces.flatMap((piece) => piece.root.children);
  for (const child of root.children) child.parent = root;
  return { root, errors: pieces.flatMap((piece) => piece.errors), branches: pieces.flatMap((piece) => piece.branches) };
}

/** Cuts at each declaration, but never inside a sound statement, where the match may be part of a string. */
function piecesOf(
  { root, errors }: Parsed,
  source: string,
  declarationStart: RegExp,
): { start: number; end: number }[] {
  const sound = root.children.filter(
    ({ start, end }) => (start === 0 || source[start - 1] === "\n") && !errors.some((at) => start <= at && at <= end),
  );
  const starts = [0];
  let next = 0;
  for (const { index } of source.matchAll(declarationStart)) {
    while ((sound[next]?.end ?? Number.POSITIVE_INFINITY) <= index) next++;
    if (index > 0 && index <= (sound[next]?.start ?? index)) starts.push(index);
  }
  return starts.map((start, at) => ({ start, end: starts[at + 1] ?? source.length }));
}

/** Parses `text`, which stands for the source from `start` on. */
function parseRange({ parser, copier }: LanguageParser, source: string, text: string, start: number): Parsed {
  // Only a cancelled parse, or a parser with no grammar, gives null.
  const tree = parser.parse(text) as Tree;
  try {
    const branches: number[] = [];
    const root = copier.copy(tree, source, start, branches);
    return { root, errors: errorsIn(tree.rootNode).map((at) => start + at), branches };
  } finally {
    tree.delete();
  }
}

function errorsIn(root: Node): number[] {
  const errors: number[] = [];
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const faulty = node.children.filter((child) => child.hasError);
    if (node.isError || faulty.length === 0) errors.push(node.startIndex);
    for (const child of faulty) pending.push(child);
  }
  return errors;
}
