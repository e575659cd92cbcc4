import { compareText } from "../core/collections.js";
import { DEFAULT_EXPORT, type Ref } from "../core/expression.js";
import { operandsOf } from "../core/naming.js";
import type { ViewFile } from "../core/view.js";
import type { CodeSymbol } from "../graph/symbols.js";
import { languageById } from "../lang/index.js";
import { usersAmong } from "./central.js";
import { entryPointsOf } from "./entry-points.js";
import { type BriefSymbol, briefly, type Project } from "./project.js";

export interface ApiSymbol extends BriefSymbol {
  signature: string;
  /** The entry point that exposes it, or null where there is none and it is merely exported. */
  from: string | null;
  /** Its name there. */
  as: string;
}

/** Code that its language, or custom, keeps from other packages whatever it exports. */
const INTERNAL = /(?:^|\/)internal\/|(?:^|\/)_(?!_)[^/]*(?:\/[^/]*)*\.pyi?$/;

/** What users can import: by entry point, and within each the most used first. */
export function apiOf(project: Project): ApiSymbol[] {
  const source = project.sourceIn();
  const files = new Map(source.map((file) => [file.path, file]));
  // Tests and examples use a package as its users do, so here they count too.
  const users = usersAmong(project, project.code);
  const entry = (from: string | null, exposed: [string, CodeSymbol][]): ApiSymbol[] =>
    exposed
      .sort(([, a], [, b]) => (users.get(b) ?? 0) - (users.get(a) ?? 0) || compareText(a.id, b.id))
      .map(([as, symbol]) => ({ ...briefly(symbol), signature: symbol.signature, from, as }));

  const declared = entryPointsOf(project).flatMap(({ kind, name, path }) => {
    const file = kind === "library" ? files.get(path) : undefined;
    const exposed = file ? exposedBy(project, file) : [];
    return file && exposed.length > 0 ? { manifest: project.manifestOf(file), symbols: entry(name, exposed) } : [];
  });
  const covered = new Set(declared.map(({ manifest }) => manifest));
  const exported = source
    .filter((file) => !INTERNAL.test(file.path) && !isProgram(project, file))
    .filter((file) => {
      const manifest = project.manifestOf(file);
      return declared.length === 0 || (manifest && !manifest.isApplication && !covered.has(manifest));
    })
    .flatMap((file) => project.symbolsIn(file).filter((symbol, _, all) => isOutermost(symbol, all) && symbol.exported))
    .map((symbol): [string, CodeSymbol] => [symbol.qualifiedName, symbol]);
  return [...declared.flatMap(({ symbols }) => symbols), ...entry(null, exported)];
}

const isOutermost = ({ kind, parent }: CodeSymbol, all: readonly CodeSymbol[]): boolean =>
  kind !== "method" &&
  (kind !== "namespace" || parent === undefined) &&
  (parent === undefined || (all[parent]?.kind === "namespace" && kind !== "property"));

/** Go's `package main`, which nothing can import. */
export const isProgram = ({ view }: Project, file: ViewFile): boolean =>
  file.language === "go" && /^package main\b/m.test(view.text(file));

/** The symbols that importing a file gives, through any re-exports, each with its name there. */
export function exposedBy(project: Project, entry: ViewFile, above: readonly ViewFile[] = []): [string, CodeSymbol][] {
  const { view, modules } = project;
  const exposed = new Map<string, [string, CodeSymbol][]>();
  const files = new Set([entry]);
  const only = view.facts(entry).exports.listed;

  const follow = (file: ViewFile, name: string, ref: Ref): [string, CodeSymbol][] => {
    const expression = view.facts(file).expressions[ref];
    const within = (inner: string) => (name === DEFAULT_EXPORT ? inner : `${name}.${inner}`);
    if (expression?.[0] === "object") {
      return operandsOf(expression).flatMap((member, at) => follow(file, within(expression[1][at] ?? ""), member));
    }
    const symbols = project.named(file, ref);
    if (symbols.length > 0 || expression?.[0] !== "module") return symbols.map((symbol) => [name, symbol]);
    return project
      .imported(file, expression[1])
      .filter((module) => module !== entry && !above.includes(module))
      .flatMap((module) => exposedBy(project, module, [...above, entry]))
      .map(([inner, symbol]) => [within(inner), symbol]);
  };

  for (const file of files) {
    const { names, wildcards = [], listed } = view.facts(file).exports;
    const language = languageById(file.language);
    const isPublic = (name: string) =>
      (only ?? listed)?.includes(name) ??
      ((file === entry && name === DEFAULT_EXPORT) || (language && modules.rules(language).wildcardTakes(name)));
    for (const [name, ref] of Object.entries(names)) {
      if (!exposed.has(name) && isPublic(name) && !name.includes(" ")) exposed.set(name, follow(file, name, ref));
    }
    for (const module of wildcards.flatMap((specifier) => project.imported(file, specifier))) files.add(module);
  }
  return [...exposed.values()].flat();
}
