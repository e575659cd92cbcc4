import type { Node, Parser, Tree } from "web-tree-sitter";
import { remember } from "../../base/core/collections.js";
import { packagePath } from "../../base/core/package.js";
import type { Span } from "../../base/core/spans.js";
import { SOFT_BREAK } from "../../base/core/text.js";
import { turnOptimiserOff } from "../../base/core/tuning.js";
import type { Extractor, Language } from "./language.js";
import { Allowance, checkBlanks, OutOfMemory, tooCostly } from "./limits.js";
import { RecentTrees } from "./recent-trees.js";
import { type Runtime, startRuntime } from "./runtime.js";
import { SyntaxNode } from "./syntax.js";
import { TreeCopier } from "./tree-copier.js";

export interface LanguageParser {
  readonly parser: Parser;
  readonly copier: TreeCopier;
  /** Copies comments and the insides of strings too. */
  wholeCopier(): TreeCopier;
  readonly extractor: Extractor;
  /** Has the next `parserFor` start a new runtime. */
  discard(): void;
}

export interface Parsed {
  root: SyntaxNode;
  /** The offsets at which the grammar lost its way. */
  errors: number[];
  /** The offsets of the extractor's `branches`. */
  branches: number[];
  /** Of its markup, the stretches that were read as code, and those that are code and were not. Masks do not move them. */
  markup?: { copied: Span[]; unparsed: Span[] };
}

let runtime: Promise<Runtime> | undefined;
const parsers = new Map<string, Promise<LanguageParser>>();
const recent = new RecentTrees();

export const startTreeSitter = (): Promise<Runtime> => (runtime ??= startRuntime());

/** For a thread that will not meet those texts again. */
export const forgetTrees = (): void => recent.clear();

export const parserFor = ({ id, grammar: name = id }: Language, extractor: Extractor): Promise<LanguageParser> =>
  remember(parsers, id, async () => {
    const own = startTreeSitter();
    const { Parser, Grammar, memory, abandon } = await own;
    turnOptimiserOff();
    const grammar = await Grammar.load(packagePath("wasm", `${name}.wasm`));
    let whole: TreeCopier | undefined;
    return {
      parser: new Parser().setLanguage(grammar),
      copier: new TreeCopier(memory, grammar, extractor),
      wholeCopier: () => (whole ??= new TreeCopier(memory, grammar, { tokens: new Set(), leaves: new Set() }, true)),
      extractor,
      discard() {
        abandon();
        if (runtime !== own) return;
        runtime = undefined;
        parsers.clear();
        recent.clear();
      },
    };
  });

/** The one way into tree-sitter's parser. Beside an old tree, it gives up at the first error. */
function run({ parser, discard }: LanguageParser, text: string, allowance: Allowance, old?: Tree): Tree | undefined {
  let tree: Tree | null;
  try {
    tree = parser.parse((from) => allowance.read(text, from), old, {
      progressCallback: ({ hasError }) => allowance.step(hasError) || (hasError && old !== undefined),
    });
  } catch {
    // It was cut off anywhere, and has freed nothing. Every later text would fail too.
    discard();
    throw new OutOfMemory();
  }
  if (tree && !allowance.isSpent && !(old && tree.rootNode.hasError)) return tree;
  tree?.delete();
  // Or the next text would go on from where this one was stopped.
  parser.reset();
  return undefined;
}

/** The caller deletes the tree. */
export function parseTree(language: LanguageParser, text: string, allowance = new Allowance(text)): Tree {
  const tree = run(language, text, allowance);
  if (!tree) throw tooCostly();
  return tree;
}

export function parse(language: LanguageParser, source: string): Parsed {
  checkBlanks(source);
  const parsed = parseCode(language, source);
  const paraphrase = language.extractor.paraphrase?.(source);
  if (!paraphrase) return parsed;

  const { code, copied, unparsed } = paraphrase;
  const { root, errors } = parseRange(language, code, code, 0, new Allowance(code));
  parsed.root.append(paraphrase.place(root, parsed.root));
  // The fault may be the paraphrase's, so it is no syntax error of the file.
  const lost = errors.map((at) => ({ start: paraphrase.offsetOf(at), end: paraphrase.offsetOf(at) }));
  return { ...parsed, markup: { copied, unparsed: [...unparsed, ...lost] } };
}

/** Keeps a syntax error from swallowing the declarations after it. */
function parseCode(language: LanguageParser, source: string): Parsed {
  const allowance = new Allowance(source);
  const parseAt = (text: string, start: number) => parseRange(language, source, text, start, allowance);
  const prepared = (language.extractor.prepare?.(source) ?? source).replaceAll(SOFT_BREAK, "  \n");
  const whole = parseWhole(language, source, prepared, allowance);
  if (whole.errors.length === 0) return whole;

  const root = new SyntaxNode(whole.root.type, undefined, 0, source.length, source, undefined);
  const { declarationStart, respell } = language.extractor;
  const pieces = piecesOf(whole, prepared, declarationStart).map(({ start, end }) => {
    // Even a piece with no error is parsed again: recovering from one elsewhere may have chosen a wrong reading.
    const text = prepared.slice(start, end);
    const piece = text.length === prepared.length ? whole : parseAt(text, start);
    if (piece.errors.length === 0 || !respell || respell(text) === text) return piece;
    const respelled = parseAt(respell(text), start);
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
function parseRange(
  language: LanguageParser,
  source: string,
  text: string,
  start: number,
  allowance: Allowance,
): Parsed {
  const tree = parseTree(language, text, allowance);
  try {
    return copyOf(tree, language, source, start);
  } finally {
    tree.delete();
  }
}

/** The same for all of the source, which may have been parsed lately, as it is or before an edit. */
function parseWhole(language: LanguageParser, source: string, text: string, allowance: Allowance): Parsed {
  const { parser, extractor } = language;
  const reparse = (old: Tree, own: Allowance) => run(language, text, own, old);
  const known = recent.of(parser, text) ?? (extractor.isEditable && recent.edited(parser, text, reparse));
  if (known) return copyOf(known, language, source, 0);
  const tree = parseTree(language, text, allowance);
  const isKept = recent.keep({ parser, text, tree, allowance });
  try {
    return copyOf(tree, language, source, 0);
  } finally {
    if (!isKept) tree.delete();
  }
}

function copyOf(tree: Tree, { copier }: LanguageParser, source: string, start: number): Parsed {
  const branches: number[] = [];
  const root = copier.copy(tree, source, start, branches);
  return { root, errors: errorsIn(tree.rootNode).map((at) => start + at), branches };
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
