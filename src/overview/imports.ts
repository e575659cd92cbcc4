import { isBuiltin } from "node:module";
import { remember } from "../core/collections.js";
import { unpackSites } from "../core/sites.js";
import type { ViewFile } from "../core/view.js";
import { ECMASCRIPT } from "./manifests/npm.js";
import { type Project, perProject } from "./project.js";

export interface Import {
  file: ViewFile;
  line: number;
  /** It is inside a function, which is the usual way to keep an import from running as the file loads. */
  isLazy: boolean;
}

const known = perProject(() => new Map<ViewFile, Import[]>());

/** A file's imports of other files of the repository. It takes no inference, so it is cheap to ask of every file. */
export function importsOf(project: Project, from: ViewFile): readonly Import[] {
  return remember(known(project), from, () => {
    const { modules, view } = project;
    const { expressions, definitions, sites } = view.facts(from);
    return unpackSites(sites).flatMap(({ kind, expression, line, owner }) => {
      const imported = kind === "imports" ? expressions[expression] : undefined;
      const module = imported?.[0] === "member" ? expressions[imported[2]] : imported;
      if (module?.[0] !== "module") return [];
      const source = modules.resolve(from, module[1]);
      if (source.kind !== "module") return [];
      const target = imported?.[0] === "member" ? modules.submodule(source, imported[1]) : source;
      const isLazy = ["function", "method"].includes(definitions[owner]?.kind ?? "");
      return (target?.module.files ?? []).filter((file) => file !== from).map((file) => ({ file, line, isLazy }));
    });
  });
}

/** The packages outside the repository that a file imports. */
export function packagesOf({ view, modules }: Project, file: ViewFile): string[] {
  const outside = view.specifiers(file).filter((specifier) => modules.resolve(file, specifier).kind === "library");
  return [...new Set(outside.map((specifier) => packageName(file.language, specifier)))].filter(Boolean);
}

function packageName(language: string, specifier: string): string {
  if (ECMASCRIPT.includes(language)) {
    const name = /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? "";
    return isBuiltin(name) && !name.startsWith("node:") ? `node:${name}` : name;
  }
  if (language === "go") return specifier.split("/", 3).join("/");
  if (["c", "cpp"].includes(language)) return specifier.replace(/[<>"]/g, "").split("/", 1).join();
  const depth = ["java", "kotlin"].includes(language) && /^(?:com|org|io|net)\./.test(specifier) ? 3 : 1;
  return specifier.split(/[./\\]|::/, depth).join(".");
}
