import { posix } from "node:path";
import { groupBy, remember } from "../core/collections.js";
import type { Ref } from "../core/expression.js";
import { isTestPath } from "../core/paths.js";
import type { View, ViewFile } from "../core/view.js";
import { type CodeSymbol, symbolsIn } from "../graph/symbols.js";
import { foldersAbove } from "../lang/folders.js";
import { languageById } from "../lang/index.js";
import { Evaluator } from "../resolve/evaluator.js";
import { Memo } from "../resolve/memo.js";
import { Modules } from "../resolve/modules.js";
import { Targets } from "../resolve/targets.js";
import { readManifests } from "./manifests/index.js";
import type { Manifest } from "./manifests/manifest.js";

const SIDE_FOLDER =
  /(?:^|\/)(?:_?examples?|docs?|bench(?:marks?|es)?|playgrounds?|(?:__)?(?:fixtures?|mocks)(?:__)?|vendor|third[_-]party|template-[^/]+|\.[^/]+)\//;
const ROOT_SIDE_FOLDER = /^(?:samples?|demos?|scripts)\//;
/** In these, a folder is part of a package's name: `com/example`. */
const PACKAGE_ROOT = /(?<=(?:^|\/)(?:java|kotlin)\/).*/;

/** Whether a file stands beside the product, as tests, examples, benchmarks and vendored code do. */
export const isAside = (path: string): boolean =>
  isTestPath(path) || ROOT_SIDE_FOLDER.test(path) || SIDE_FOLDER.test(path.replace(PACKAGE_ROOT, ""));

export const isWithin = (folder: string, path: string): boolean => folder === "." || path.startsWith(`${folder}/`);

const projects = new WeakMap<View, Project>();

export const projectOf = (view: View): Project => remember(projects, view, () => new Project(view));

/** Makes `compute` run once for a project, and so once for a view. */
export function perProject<T>(compute: (project: Project) => T): (project: Project) => T {
  const known = new WeakMap<Project, T>();
  return (project) => remember(known, project, () => compute(project));
}

/** A view as a body of code: what every topic starts from. */
export class Project {
  readonly view: View;
  readonly modules: Modules;
  /** Without documents and data. */
  readonly code: readonly ViewFile[];
  readonly manifests: readonly Manifest[];
  readonly #manifestsIn: ReadonlyMap<string, Manifest[]>;
  readonly #targets: Targets;
  readonly #symbols = new Map<ViewFile, CodeSymbol[]>();

  constructor(view: View) {
    this.view = view;
    this.modules = new Modules(view);
    const memo = new Memo();
    this.#targets = new Targets(this.modules, new Evaluator(this.modules, memo), memo);
    this.code = [...view.files.values()].filter(isCode);
    this.manifests = readManifests(view, this.modules);
    this.#manifestsIn = groupBy(this.manifests, ({ path }) => posix.dirname(path));
  }

  /** The code of the product itself. Asked about a folder of examples, say, it is those. */
  sourceIn(folder = "."): ViewFile[] {
    const code = this.code.filter(({ path }) => isWithin(folder, path));
    const source = code.filter(({ path }) => !isAside(folder === "." ? path : path.slice(folder.length + 1)));
    return source.length > 0 ? source : code.filter(({ path }) => !isTestPath(path));
  }

  /** The nearest manifest that governs a file. */
  manifestOf({ path, language }: ViewFile): Manifest | undefined {
    return foldersAbove(posix.dirname(path))
      .flatMap((folder) => this.#manifestsIn.get(folder) ?? [])
      .find(({ languages }) => languages.includes(language));
  }

  symbolsIn(file: ViewFile): readonly CodeSymbol[] {
    return remember(this.#symbols, file, () => symbolsIn(this.view, file));
  }

  /** The symbols that one of a file's expressions names. */
  named(file: ViewFile, ref: Ref): CodeSymbol[] {
    const unit = this.modules.unit(file);
    return (unit ? this.#targets.of(unit, ref) : []).flatMap((it) =>
      it.kind === "target" && it.unit.file ? (this.symbolsIn(it.unit.file)[it.index] ?? []) : [],
    );
  }

  /** The files that a specifier leads to. */
  imported(file: ViewFile, specifier: string): readonly ViewFile[] {
    const source = this.modules.resolve(file, specifier);
    return source.kind === "module" ? source.module.files : [];
  }
}

function isCode({ language }: ViewFile): boolean {
  const known = languageById(language);
  // A shell script is redacted as configuration is, and is code all the same.
  return known !== undefined && (known.textKind === undefined || language === "bash");
}

/** The fields by which an answer names a symbol. */
export const briefly = ({ id, path, qualifiedName, kind, line, endLine }: CodeSymbol) => ({
  id,
  path,
  name: qualifiedName,
  kind,
  line,
  endLine,
});

export type BriefSymbol = ReturnType<typeof briefly>;
