import { posix } from "node:path";
import { groupBy } from "../../../base/core/collections.js";
import { isTestPath } from "../../../base/core/paths.js";
import { escapeRegex } from "../../../base/core/text.js";
import type { ViewFile } from "../../../base/core/view.js";
import { graphOf } from "../../../index/graph/graph.js";
import type { CodeSymbol } from "../../../index/graph/symbols.js";
import type { Code, Ecosystem } from "../../../index/lang/ecosystem/ecosystem.js";
import { ecosystemOf } from "../../../index/lang/ecosystem/index.js";
import { entryPointsIn } from "../entry-points.js";
import { type Import, importsOf } from "../imports.js";
import type { Project } from "../project.js";
import { isInert, isMarked } from "./declaration.js";

type Importer = Import & { from: ViewFile };

/** Who, besides the code that spells its name, can get at a symbol. */
export class Exposure {
  readonly #project: Project;
  readonly #api: ReadonlySet<CodeSymbol>;
  readonly #importers: ReadonlyMap<string, Importer[]>;
  /** The ecosystems in which some code loads modules by names that it computes. */
  readonly #loading: ReadonlySet<Ecosystem>;

  constructor(project: Project, folder: string) {
    const { view, code } = project;
    this.#project = project;
    const declared = project.manifests.flatMap(({ entryPoints = [] }) => entryPoints);
    const entries = new Set([...declared, ...entryPointsIn(project, folder)].map(({ path }) => path));
    const facades = code.filter((file) => entries.has(file.path));
    const exposed = facades.flatMap((file) => ecosystemOf(file).exposedBy?.(project, file) ?? []);
    this.#api = new Set(exposed.flatMap(({ symbol }) => (symbol.exported ? symbol : [])));
    this.#importers = groupBy(
      code.flatMap((from) => importsOf(project, from).map((it) => ({ ...it, from }))),
      ({ path }) => path,
    );
    const source = [...project.sourceIn("."), ...project.sourceIn(folder)];
    this.#loading = new Set(
      source.filter((file) => ecosystemOf(file).usage.loader?.test(view.text(file))).map(ecosystemOf),
    );
  }

  /** Whether code outside the repository may use it. */
  isApi(code: Code, symbol: CodeSymbol): boolean {
    return this.#api.has(symbol) || !ecosystemOf(code.file).usage.isInternal(symbol, code);
  }

  /** Whether the language, a framework, a base class or reflection may get at it. */
  isDynamic(code: Code, symbol: CodeSymbol): boolean {
    const { usage } = ecosystemOf(code.file);
    if (/^(?:_|[Mm]ain)$/.test(symbol.name) || usage.isHook?.(symbol, code) || isMarked(code, symbol)) return true;
    if (symbol.kind === "variable" && !isInert(code, symbol)) return true;
    // A base class can enrol its subclasses.
    if (symbol.kind === "class" && this.#hasBases(code, symbol)) return true;

    const owner = this.#project.symbolsIn(code.file)[symbol.parent ?? -1];
    if (owner && !["class", "enum", "function", "method", "namespace"].includes(owner.kind)) return true;
    if (symbol.kind !== "method" && owner?.kind !== "class") return this.#isNameTaken(code, symbol);

    if (usage.isSealed?.(symbol)) return this.#says(code.file, usage.reflection?.members);
    // A base class may call what its subclasses define, and so may the other bases of a subclass.
    if (owner && (this.#hasBases(code, owner) || isMarked(code, owner) || this.#isExtended(owner))) return true;
    const users = this.#importersOf(code.file).map(({ from }) => from);
    return [code.file, ...users].some((file) => this.#says(file, usage.reflection?.members));
  }

  /** Whether something may take the names of its module without spelling them. */
  #isNameTaken({ file }: Code, { exported, parent }: CodeSymbol): boolean {
    const ecosystem = ecosystemOf(file);
    const { reflection, loader } = ecosystem.usage;
    if (this.#says(file, reflection?.names)) return true;
    if (!loader || parent !== undefined) return false;
    const holders = this.#holdersOf(file, new Set());
    if (!exported) return holders.some((holder) => this.#says(holder, reflection?.names));
    return holders.length > 0 || this.#isLoaded(file);
  }

  /** Whether a file that the product does not import may be loaded in some other way. */
  #isLoaded(file: ViewFile): boolean {
    const { view } = this.#project;
    if (this.#importersOf(file).some(({ from }) => !isTestPath(from.path))) return false;
    if (this.#loading.has(ecosystemOf(file))) return true;
    // A page, a script or a deployment may name it.
    const { name, dir } = posix.parse(file.path);
    const named = new RegExp(`(?<![\\w-])${escapeRegex(name === "index" ? posix.basename(dir) : name)}[.:/"'\`]`);
    const importers = new Set(this.#importersOf(file).map(({ from }) => from));
    return [...view.files.values()].some((it) => it !== file && !importers.has(it) && named.test(view.text(it)));
  }

  /** The files that take a module as one object, of which they may then use any part. */
  #holdersOf(file: ViewFile, seen: Set<ViewFile>): ViewFile[] {
    if (seen.has(file)) return [];
    seen.add(file);
    const project = this.#project;
    return this.#importersOf(file).flatMap(({ from, line, isSubmodule }) => {
      if (isSubmodule || ecosystemOf(from).usage.wholeImport?.test(project.open(from).lineAt(line))) return from;
      if (!graphOf(project.view).probe.wildcardSources(from).includes(file)) return [];
      return this.#importersOf(from).length === 0 ? from : this.#holdersOf(from, seen);
    });
  }

  #importersOf(file: ViewFile): readonly Importer[] {
    return this.#importers.get(file.path) ?? [];
  }

  #hasBases({ file, view }: Code, symbol: CodeSymbol): boolean {
    return !!view.facts(file).shapes[this.#project.symbolsIn(file).indexOf(symbol)]?.bases?.length;
  }

  #isExtended({ path, qualifiedName }: CodeSymbol): boolean {
    return graphOf(this.#project.view).resolver.implementationsOf(path, qualifiedName).length > 0;
  }

  #says(file: ViewFile, pattern: RegExp | undefined): boolean {
    return pattern?.test(this.#project.view.text(file)) ?? false;
  }
}
