import { posix } from "node:path";
import { groupBy } from "../../core/collections.js";
import type { ViewFile } from "../../core/view.js";
import type { CodeSymbol } from "../../graph/symbols.js";
import { exposedBy, isProgram } from "../api.js";
import { entryPointsOf } from "../entry-points.js";
import { importsOf } from "../imports.js";
import { ECMASCRIPT } from "../manifests/npm.js";
import type { Project } from "../project.js";

/** Code that reaches a member by a name that it computes. */
const REFLECTION = new RegExp(
  [
    String.raw`\b(?:getattr\([^,\n]+,\s*(?!\s|["']\w+["']\s*[,)])|(?:globals|locals|vars|dir|getmembers|eval)\()`,
    String.raw`\b(?:this|\w+ as \w+\))\[(?!["'\d])|\w\[[A-Za-z_][^\]\n]*\](?:\?\.|!)?\(|\bgetOwnPropertyNames\(`,
    String.raw`\b(?:(?:public_|__)?send(?:__)?\((?!:\w)|const_get|call_user_func|getDeclaredMethod|BindingFlags)|(?:->|::)\{?\$\w+\}?\(`,
    String.raw`^\s*"?\$(?:[1@]|\{[1@]\})"?(?:\s|$)`,
  ].join("|"),
  "m",
);
/** Code that loads modules by names that it computes. */
const LOADER =
  /\bimport\.meta\.glob|\brequire\.context|\b(?:import|require)\(\s*(?!\s|["'][^"']*["']\s*[,)]|\/\*)|\b(?:import_module|__import__|iter_modules)\(/;
/** Where frameworks look for code by its path. */
const CONVENTIONAL =
  /(?:^|\/)(?:pages|app|routes|api|functions|migrations|alembic|plugins|management|composables|middleware)\/|(?:^|[/.+])(?:config|conf|stories|server|middleware|instrumentation|hooks|handler|lambda\w*|settings|gatsby-\w+|\w+file)\.\w+$/;

/** Who, besides the code that spells its name, can get at a symbol. */
export class Exposure {
  readonly #project: Project;
  readonly #entries: ReadonlySet<string>;
  readonly #api: ReadonlySet<CodeSymbol>;
  readonly #importers: ReadonlyMap<ViewFile, { from: ViewFile }[]>;
  readonly #reflecting: ReadonlySet<ViewFile>;
  readonly #hasLoader: boolean;

  constructor(project: Project) {
    const { view, code } = project;
    const entries = entryPointsOf(project);
    this.#project = project;
    this.#entries = new Set(entries.map(({ path }) => path));
    this.#api = new Set(
      code.flatMap((file) => (this.#entries.has(file.path) ? exposedBy(project, file) : [])).map(([, it]) => it),
    );
    this.#importers = groupBy(
      code.flatMap((from) => importsOf(project, from).map(({ file }) => ({ from, file }))),
      ({ file }) => file,
    );
    this.#reflecting = new Set(code.filter((file) => REFLECTION.test(view.text(file))));
    this.#hasLoader = project.sourceIn().some((file) => LOADER.test(view.text(file)));
  }

  /** Whether code outside the repository may use it. Without a manifest to say otherwise, an export is for them. */
  isApi(file: ViewFile, symbol: CodeSymbol): boolean {
    const isMember = symbol.kind === "method";
    // An instance of a class that is not exported can still be handed out.
    if (!symbol.exported && !(isMember && !/^[_#]|\bprivate\b/.test(`${symbol.name} ${symbol.signature}`))) {
      return this.#api.has(symbol) || /\bprotected\b/.test(symbol.signature);
    }
    if (this.#api.has(symbol) || (this.#entries.has(file.path) && ECMASCRIPT.includes(file.language))) return true;
    if (file.language === "go") {
      // Any exported method may be there to satisfy an interface of a library.
      const isInternal = isProgram(this.#project, file) || /(?:^|\/)internal\//.test(file.path);
      return /^\p{Lu}/u.test(symbol.name) && (isMember || !isInternal);
    }
    const manifest = this.#project.manifestOf(file);
    if (isMember) return !manifest?.isApplication || !ECMASCRIPT.includes(file.language);
    return symbol.parent !== undefined || !(manifest?.isApplication || manifest?.isSealed);
  }

  /** Whether a framework or reflection may get at it. */
  isDynamic(file: ViewFile, symbol: CodeSymbol): boolean {
    const importers = (this.#importers.get(file) ?? []).map(({ from }) => from);
    const isScript = ECMASCRIPT.includes(file.language);
    if (symbol.name.startsWith("#")) return false;
    if (symbol.kind === "method" || !isScript) {
      return (
        [file, ...(symbol.exported ? importers : [])].some((it) => this.#reflecting.has(it)) ||
        (symbol.exported && this.#isLoaded(file, importers))
      );
    }
    const text = this.#project.view.text(file);
    // What a classic script or a component declares is open to the page.
    if (!symbol.exported) return /\beval\(/.test(text) || !/\.[cm]?[jt]sx?$/.test(file.path);
    return this.#isLoaded(file, importers) || this.#escapes(file, new Set());
  }

  #isLoaded({ path }: ViewFile, importers: readonly ViewFile[]): boolean {
    return CONVENTIONAL.test(path) || (importers.length === 0 && (this.#hasLoader || this.#isNamed(path)));
  }

  /** Whether a file that nothing imports is named somewhere, as in a page, a script or a deployment. */
  #isNamed(path: string): boolean {
    const { view } = this.#project;
    const stem = posix.parse(path).name;
    const signs = [`${stem}.`, `/${stem}"`, `/${stem}'`, ...(stem === "index" ? [posix.dirname(path)] : [])];
    return [...view.files.values()].some(
      (it) => it.path !== path && signs.some((sign) => view.text(it).includes(sign)),
    );
  }

  /** Whether some importer takes the module as one object, of which it may then use any part. */
  #escapes(file: ViewFile, seen: Set<ViewFile>): boolean {
    if (seen.has(file)) return false;
    seen.add(file);
    const project = this.#project;
    return (this.#importers.get(file) ?? []).some(({ from }) => {
      const { wildcards = [] } = project.view.facts(from).exports;
      if (wildcards.some((it) => project.imported(from, it).includes(file)) && this.#escapes(from, seen)) return true;
      const lines = project.view.text(from).split("\n");
      return importsOf(project, from).some((it) => it.file === file && WHOLE_IMPORT.test(lines[it.line - 1] ?? ""));
    });
  }
}

const WHOLE_IMPORT = /\* as |(?<!\}\s*=\s*(?:await )?)\b(?:require|import)\(/;
