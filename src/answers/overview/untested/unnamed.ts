import { posix } from "node:path";
import { groupBy, reachedFrom, remember } from "../../../base/core/collections.js";
import { definitionIndex } from "../../../base/core/naming.js";
import { isTestPath } from "../../../base/core/paths.js";
import type { ViewFile } from "../../../base/core/view.js";
import { termsOf } from "../../../base/words/terms.js";
import { graphOf } from "../../../index/graph/graph.js";
import { type CodeSymbol, isConstructor, symbolById } from "../../../index/graph/symbols.js";
import type { Code } from "../../../index/lang/ecosystem/ecosystem.js";
import { ecosystemOf } from "../../../index/lang/ecosystem/index.js";
import { importsOf } from "../imports.js";
import type { Project } from "../project.js";
import { isMarked } from "../unused/declaration.js";
import { Mentions } from "../unused/mentions.js";

/** What a language or its standard library calls on any object that has it. Operators have no letters. */
const PROTOCOL =
  /^(?:__\w+|[^\p{L}_$#].*|operator\b.*|[tT]oString|toJSON|valueOf|then|next|return|throw|[eE]quals|hashCode|GetHashCode|compareTo|Dispose|to_\w{1,4}|inspect|each|call|method_missing|String|GoString|Format|Error|Unwrap|Is|As|(?:Unm|M)arshal\w*|ServeHTTP|RoundTrip|Read|ReadFrom|Readdir|Write(?:To|String|Header)?|Header|Flush|Close|Open|Stat|Seek|Len|Less|Swap|Scan|Value|Done|Err|Deadline|[rR]ead|[wW]rite|close|flush)$/u;

/** Decorators that wrap a function and hand it to nobody. */
const PLAIN_DECORATOR =
  /^\s*@(?:[\w.]+\.)?(?:property|setter|staticmethod|classmethod|cached_property|cacheit|(?:lru_)?cache|(?:async)?contextmanager|[dD]eprecated|overload|public|final|Nullable|SuppressWarnings)\b|^\s*#\[(?:inline|must_use|allow|cfg|doc|deprecated)/;

/** The start of a statement that only brings names in or passes them on. */
const IMPORT =
  /^(?:import\b|from\s|export\s+(?:type\s+)?[{*]|export default \w+;?$|(?:pub\S* )?use\s|__all__|(?:module\.)?exports\b[.\w]* = (?:\{|\w+;?$)|(?:const|let|var) .*= require\()/;

/** A name as a string, or as one of Ruby's symbols. */
const QUOTED = /["'](?:[\w.]+[.:])?(\w+)["']|[ (]:(\w+)/g;
const EXPORT_LIST = /^__all__\b[^[(]{0,40}[[(][^\])]*/gm;

/** The ways in which code is run that no site names. Each answer errs towards running. */
export class Unnamed {
  readonly #project: Project;
  readonly #mentions: Mentions;
  readonly #stems: ReadonlyMap<string, ViewFile[]>;
  readonly #quoted = new Set<string>();
  readonly #inTests = new Set<string>();
  readonly #opened = new Map<string, Code>();
  readonly #extending = new Map<CodeSymbol, boolean>();

  constructor(project: Project) {
    const texts = project.code.map((file) => project.view.text(file));
    this.#project = project;
    this.#stems = groupBy(project.code, ({ path }) => posix.parse(path).name);
    this.#mentions = new Mentions(texts, []);
    for (const [at, { path }] of project.code.entries()) {
      const text = (texts[at] ?? "").replace(EXPORT_LIST, "");
      for (const [, quoted, symbol] of text.matchAll(QUOTED)) this.#quoted.add(quoted ?? symbol ?? "");
      // A test's strings may hold a template or a script.
      if (isTestPath(path)) for (const [, member = ""] of text.matchAll(/\.(\w+)/g)) this.#inTests.add(member);
    }
  }

  isInImport(code: Code, line: number): boolean {
    let start = line;
    while (start > 1 && /^[\s})\]]|^$/.test(code.lineAt(start))) start--;
    return IMPORT.test(code.lineAt(start));
  }

  /** What a file may call because it takes a module as one object, and does more with that than name its members. */
  takenWholeBy(code: Code): CodeSymbol[] {
    const loaded = this.#loadedBy(code).flatMap((file) => offeredBy(this.#project, file));
    const imported = importsOf(this.#project, code.file).flatMap(({ path, line }) => {
      const [, alias] =
        /(?:\* as |^\s*(?:const|let|var) (?=\w+ = require\()|^\s*import (?:[\w.]+ as )?(?=\w+$))(\w+)/.exec(
          code.lineAt(line),
        ) ?? [];
      const bare = alias && new RegExp(`\\b${alias}\\[|(?:[(=]|\\.\\.\\.)\\s*${alias}(?: as |[,;)\\n])`);
      const file = this.#project.view.files.get(path);
      return bare && file && bare.test(code.text) ? offeredBy(this.#project, file) : [];
    });
    return [...loaded, ...imported];
  }

  /** The files that a file may load by their names in its strings. */
  #loadedBy(code: Code): ViewFile[] {
    if (!ecosystemOf(code.file).usage.loader?.test(code.text)) return [];
    const imported = code.view.specifiers(code.file);
    const names = Array.from(code.text.matchAll(/["'`]([\w./-]+)["'`]/g), ([, name = ""]) => name).filter(
      (it) => !imported.includes(it),
    );
    return names.flatMap((name) => {
      const steps = name
        .replace(/\.(?:[cm]?[jt]sx?|py)$/, "")
        .split(/[./]+/)
        .filter(Boolean);
      const ending = `/${steps.join("/")}.`;
      const isPath = steps.length > 1 || name.startsWith(".");
      return (isPath ? (this.#stems.get(steps.at(-1) ?? "") ?? []) : []).filter(({ path }) =>
        `/${path}`.includes(ending),
      );
    });
  }

  /** Whether what stands at a file's top level may run, or be registered to, because the file is loaded. */
  isCalledOnLoad(code: Code, symbol: CodeSymbol): boolean {
    // A string may name it for generated code, or for a setting.
    if (this.#quoted.has(symbol.name) && termsOf(symbol.name).length + Number(symbol.kind === "class") > 1) return true;
    if (symbol.kind !== "function") return false;
    if (/^(?:init|__\w+__)$/.test(symbol.name) || this.#isRegistered(code, symbol)) return true;
    return !symbol.exported && this.#isBuilt(symbol);
  }

  /** Whether the language, a library or reflection may call a method of a class that is in use. */
  isCalledAsMember(owner: CodeSymbol, method: CodeSymbol): boolean {
    const code = this.#codeOf(method);
    const { usage } = ecosystemOf(code.file);
    if (isConstructor(method) || PROTOCOL.test(method.name) || usage.isHook?.(method, code)) return true;
    if (this.#isRegistered(code, method) || this.#isBuilt(method) || this.#quoted.has(method.name)) return true;
    if (this.#inTests.has(method.name)) return true;
    return !usage.isSealed?.(method) && remember(this.#extending, owner, () => this.#extendsLibrary(owner));
  }

  #isBuilt({ name }: CodeSymbol): boolean {
    return this.#mentions.mayBeBuilt(name);
  }

  /** The graph follows what a framework calls by a key, such as a route, so there the decorator hides nothing. */
  #isRegistered(code: Code, symbol: CodeSymbol): boolean {
    if (!isMarked(code, symbol)) return false;
    const marks = code.lines.slice((symbol.startLine ?? symbol.line) - 1, symbol.line - 1).filter(isMark);
    if (marks.length > 0 && marks.every((line) => PLAIN_DECORATOR.test(line))) return false;
    return !servesRoute(this.#project, symbol);
  }

  #extendsLibrary(type: CodeSymbol): boolean {
    const { view } = this.#project;
    let isOpen = false;
    reachedFrom([type.id], (id) => {
      const { path, qualifiedName } = symbolById(view, id) ?? type;
      const { shapes, definitions } = view.facts(view.files.get(path) as ViewFile);
      const bases = shapes[definitionIndex(definitions, qualifiedName)]?.bases?.length ?? 0;
      const edges = bases > 0 ? graphOf(view).resolver.edgesIn(path, qualifiedName).edges : [];
      const own = edges.flatMap(({ kind, to }) =>
        kind === "inherits" && this.#isOwnBase(symbolById(view, to)) ? to : [],
      );
      isOpen ||= own.length < bases;
      return own;
    });
    return isOpen;
  }

  /** A variable, or a class that is declared under a condition, stands in for a library that may be missing. */
  #isOwnBase(base: CodeSymbol | undefined): boolean {
    if (!base || base.kind === "variable") return false;
    return base.parent !== undefined || !/^\s+class /.test(this.#codeOf(base).lineAt(base.line));
  }

  #codeOf({ path }: CodeSymbol): Code {
    return remember(this.#opened, path, () => this.#project.open(this.#project.view.files.get(path) as ViewFile));
  }
}

export const offeredBy = (project: Project, file: ViewFile): CodeSymbol[] =>
  ecosystemOf(file)
    .exposedBy?.(project, file)
    .map(({ symbol }) => symbol) ?? [];

export function servesRoute({ view }: Project, { id, path }: CodeSymbol): boolean {
  const ends = graphOf(view).links.endsIn(view.files.get(path) as ViewFile);
  return ends.some(({ kind, side, from }) => kind === "route" && side === "provides" && from === id);
}

const isMark = (line: string): boolean => /^\s*(?:@|#\[)/.test(line);
