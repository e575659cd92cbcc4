import { groupBy } from "../../base/core/collections.js";
import type { Ref } from "../../base/core/expression.js";
import type { Facts, Site } from "../../base/core/facts.js";
import { unpackSites } from "../../base/core/sites.js";
import type { ViewFile } from "../../base/core/view.js";
import { ecosystemOf } from "../../index/lang/ecosystem/index.js";
import { type Project, perFile, sitesOutsideTests } from "./project.js";

export interface Import {
  path: string;
  line: number;
  /** It is inside a function, which is the usual way to keep an import from running as the file loads. */
  isLazy: boolean;
  /** It is named as a member of its package, and so taken as one object. */
  isSubmodule: boolean;
}

/** What those of some sites that are imports lead to in the repository. */
function importsAt({ modules, view }: Project, from: ViewFile, sites: readonly Site[]) {
  const { expressions, definitions } = view.facts(from);
  return sites.flatMap(({ kind, expression, line, owner }) => {
    const imported = kind === "imports" ? expressions[expression] : undefined;
    const [name, module] = imported?.[0] === "member" ? [imported[1], expressions[imported[2]]] : [undefined, imported];
    const source = module?.[0] === "module" ? modules.resolve(from, module[1]) : undefined;
    if (source?.kind !== "module") return [];
    const child = name === undefined ? undefined : modules.submodule(source, name);
    const isSubmodule = !!child && modules.exported(source.module.files, name ?? "")?.kind !== "closure";
    const files = (name === undefined ? source : isSubmodule ? child : undefined)?.module.files ?? [];
    const isLazy = ["function", "method"].includes(definitions[owner]?.kind ?? "");
    return { source, name, files, line, isLazy, isSubmodule };
  });
}

/** Of a file's expressions, those that an import can have. */
const mayImport =
  ({ expressions }: Facts) =>
  (ref: Ref): boolean => {
    const expression = expressions[ref];
    return (expression?.[0] === "member" ? expressions[expression[2]] : expression)?.[0] === "module";
  };

/** A file's imports of other files of the repository. It takes no inference, so it is cheap to ask of every file. */
export const importsOf = perFile((project, from): readonly Import[] => {
  const facts = project.view.facts(from);
  const found = importsAt(project, from, sitesOutsideTests(facts, mayImport(facts)));
  return [...groupBy(found, ({ source }) => source).values()].flatMap((same) => {
    // `from . import sibling` names the package only on the way to the sibling.
    const members = same.filter(({ name }) => name !== undefined);
    const isOnTheWay = members.length > 0 && members.every(({ isSubmodule }) => isSubmodule);
    return (isOnTheWay ? members : same).flatMap(({ files, line, isLazy, isSubmodule }) =>
      files.flatMap((file) => (file === from ? [] : { path: file.path, line, isLazy, isSubmodule })),
    );
  });
});

/** Every other file that has this one among its importers: also for its tests, or only on the way to a sibling. */
export const allImportedBy = perFile((project, from): readonly string[] => {
  const { modules, view } = project;
  const facts = view.facts(from);
  const files = [
    ...view.specifiers(from).flatMap((specifier) => modules.imported(from, specifier)),
    ...importsAt(project, from, unpackSites(facts.sites, mayImport(facts))).flatMap((it) => it.files),
  ];
  return [...new Set(files)].flatMap(({ path }) => (path === from.path ? [] : path));
});

const linesThat = (test: "isDeferred" | "isStructural") =>
  perFile((project, file): readonly number[] => {
    const code = project.open(file);
    const lines = new Set(importsOf(project, file).map(({ line }) => line));
    return [...lines].filter((line) => ecosystemOf(file)[test]?.(code, line));
  });

/** The lines of the imports that a file's ecosystem tells apart. */
export const deferredImportsOf = linesThat("isDeferred");
export const structuralImportsOf = linesThat("isStructural");

/** The packages that a file imports from outside the repository and the standard library. */
export const packagesOf = perFile(({ view, modules }, file): readonly string[] => {
  const outside = view.specifiers(file).filter((specifier) => modules.resolve(file, specifier).kind === "library");
  return [...new Set(outside.flatMap((specifier) => ecosystemOf(file).packageOf(specifier) || []))];
});
