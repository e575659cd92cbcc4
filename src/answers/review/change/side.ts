import { groupBy, remember, rememberPair } from "../../../base/core/collections.js";
import type { Definition } from "../../../base/core/facts.js";
import { definitionIndex, endingIn } from "../../../base/core/naming.js";
import type { View, ViewFile } from "../../../base/core/view.js";
import { type Graph, graphOf } from "../../../index/graph/graph.js";
import { type CodeSymbol, hasModifier, ownerIn, symbolById } from "../../../index/graph/symbols.js";
import { languageById } from "../../../index/lang/index.js";
import { type Contracts, readContracts } from "../../../index/lang/read-contracts.js";
import type { Probe } from "../../../index/resolve/probe.js";
import { isDeclaring } from "../../../index/sync/file-language.js";
import type { Signature } from "../judge/arguments.js";
import { customsAt } from "../judge/customs.js";
import { declaredType } from "../judge/spelling.js";
import { signatureOf } from "../judge/version.js";
import { type SourceSymbol, sourceSymbolsIn } from "./symbols.js";

/** The declarations that a call to some symbol has to fit, and the symbol that they belong to. */
interface Callable {
  id: string;
  overloads: Signature[];
}

const DEEPEST_LINEAGE = 20;

/**
 * A branch is compared with its start after every edit, and all but one of its files are then as they were.
 * These last as long as a file's definitions are kept.
 */
const contracts = new WeakMap<readonly Definition[], Contracts>();
const sources = new WeakMap<readonly Definition[], Map<string, SourceSymbol[]>>();

/** One end of a change, with what review works out of it. A file is parsed only when asked about, and once. */
export class Side {
  readonly graph: Graph;
  readonly view: View;
  readonly probe: Probe;
  readonly #lines = new Map<ViewFile, string[]>();
  readonly #signatures = new Map<ViewFile, Promise<Map<string | undefined, Signature[]>>>();

  constructor(view: View) {
    this.view = view;
    this.graph = graphOf(view);
    this.probe = this.graph.probe;
  }

  linesOf(file: ViewFile): readonly string[] {
    return remember(this.#lines, file, () => this.view.text(file).split("\n"));
  }

  sourcesIn(file: ViewFile | undefined): SourceSymbol[] {
    if (!file || !isDeclaring(file.language)) return [];
    return rememberPair(sources, this.view.definitions(file), file.path, () =>
      sourceSymbolsIn(this.view, file, this.linesOf(file)),
    );
  }

  sourceOf(id: string): SourceSymbol | undefined {
    return this.sourcesIn(this.view.files.get(symbolById(this.view, id)?.path ?? "")).find((it) => it.id === id);
  }

  async contractsIn(file: ViewFile): Promise<Contracts> {
    const key = this.view.definitions(file);
    const found = contracts.get(key) ?? (await readContracts(file.language, this.view.text(file)));
    contracts.set(key, found);
    return found;
  }

  /** One for each overload. None if it is not callable, or if its language cannot tell. */
  async signaturesOf(symbol: Pick<CodeSymbol, "path" | "qualifiedName">): Promise<Signature[]> {
    return (await this.#declaredBy(symbol)).filter(({ isOfType }) => !isOfType);
  }

  /** Those of the type that a variable or a field is declared to have, if that is one name and extends nothing. */
  async #signaturesByType(symbol: CodeSymbol, file: ViewFile): Promise<Signature[]> {
    const [, name] =
      /^(\w+)(?:<[^|&]*>)?$/.exec(
        declaredType({ ...symbol, signature: signatureOf({ ...symbol, kind: "variable" }) }) ?? "",
      ) ?? [];
    if (!name || !customsAt(file.path).isLiteral) return [];
    const facts = this.view.facts(file);
    const ids = endingIn(facts, name).flatMap((ref) => this.probe.naming(file, ref).ids);
    const type = new Set(ids).size === 1 ? symbolById(this.view, ids[0] ?? "") : undefined;
    const isPlain = type && !/\bextends\b/.test(type.signature.replace(/<.*>/, "").split("=")[0] ?? "");
    return isPlain ? (await this.#declaredBy(type)).filter(({ isOfType }) => isOfType) : [];
  }

  async #declaredBy({ path, qualifiedName }: Pick<CodeSymbol, "path" | "qualifiedName">): Promise<Signature[]> {
    const file = this.view.files.get(path);
    if (!file) return [];
    const byName = await remember(this.#signatures, file, async () => {
      const definitions = this.view.definitions(file);
      const named = groupBy(definitions, ({ name }) => name);
      const exact = new Map(definitions.map((it) => [`${it.line} ${it.name}`, it]));
      const { declared } = await this.contractsIn(file);
      return groupBy(
        declared,
        ({ name, line }) =>
          (exact.get(`${line} ${name}`) ?? overloadedAt(line, named.get(name) ?? [], definitions))?.qualifiedName,
      );
    });
    return byName.get(qualifiedName) ?? [];
  }

  /** What a call to a symbol runs. For a class it is the constructor, which may be that of its only base. */
  async callable(id: string, depth = 0): Promise<Callable | undefined> {
    const symbol = symbolById(this.view, id);
    const file = symbol && this.view.files.get(symbol.path);
    if (!symbol || !file || depth > DEEPEST_LINEAGE) return undefined;
    const own = await this.signaturesOf(symbol);
    const holdsValue = own.length === 0 && /^(?:variable|property|function|method)$/.test(symbol.kind);
    const overloads = holdsValue ? await this.#signaturesByType(symbol, file) : own;
    if (symbol.kind !== "class") return overloads.length > 0 ? { id, overloads } : undefined;

    const { definitions, shapes } = this.view.facts(file);
    const index = definitionIndex(definitions, symbol.qualifiedName);
    const found = { id, overloads: [...overloads] };
    for (const { qualifiedName, name } of definitions.filter(
      ({ parent, kind }) => parent === index && kind !== "class",
    )) {
      const constructors = (await this.signaturesOf({ path: file.path, qualifiedName })).filter(
        (it) => it.isConstructor,
      );
      if (constructors.length > 0) found.id = `${id}.${name}`;
      found.overloads.push(...constructors.map((signature) => ({ ...signature, hasReceiver: false })));
    }
    if (found.overloads.length > 0) return found;
    if (!customsAt(file.path).inheritsConstructor) return undefined;

    const edges = this.graph.resolver.edgesFrom(file.path).filter(({ from }) => from === id);
    const bases = edges.filter(({ kind }) => kind === "inherits");
    const [base, ...others] = bases.filter(({ to }) => symbolById(this.view, to)?.kind !== "interface");
    // A library's base or a decorator may bring a constructor of its own.
    const isPlain = bases.length === shapes[index]?.bases?.length && !this.#isDecorated(file, symbol);
    return base?.certainty === "resolved" && others.length === 0 && isPlain
      ? this.callable(base.to, depth + 1)
      : undefined;
  }

  /** Whether it is a method without a body, which a class must then supply. */
  isPromise(id: string): boolean {
    const symbol = symbolById(this.view, id);
    const file = symbol?.kind === "method" ? this.view.files.get(symbol.path) : undefined;
    // An embedded interface does lend its methods, from the value that is stored there.
    if (!symbol || !file || languageById(file.language)?.hasFinalClasses) return false;
    if (ownerIn(this.view, symbol)?.kind !== "interface") return hasModifier(symbol, "abstract");
    const source = this.linesOf(file)
      .slice(symbol.line - 1, symbol.endLine)
      .join("\n");
    return !/\)[^;]*(?:\{|=[^>])/.test(source);
  }

  #isDecorated(file: ViewFile, { line }: CodeSymbol): boolean {
    return /^\s*(?:@|\)$)/.test(this.linesOf(file)[line - 2] ?? "");
  }
}

/** Which of some namesakes a further declaration belongs to. Overloads are one definition, which spans only adjacent ones. */
function overloadedAt(
  line: number,
  namesakes: readonly Definition[],
  all: readonly Definition[],
): Definition | undefined {
  if (namesakes.length === 0) return undefined;
  const around = all.findLast((it) => it.line <= line && line <= it.endLine);
  return (
    namesakes.find((it) => it === around) ??
    namesakes.findLast((it) => it.line < line && all[it.parent ?? -1] === around)
  );
}
