import { firstOfEach } from "../../base/core/collections.js";
import { isAside } from "../../base/core/paths.js";
import { ecosystemOf } from "../../index/lang/ecosystem/index.js";
import { type EntryPoint, entryAt } from "../../index/lang/ecosystem/manifest.js";
import { isSource } from "../../index/sync/file-language.js";
import { isWithin } from "./product.js";
import { type Project, perFile } from "./project.js";

/** What the manifests declare of a folder's code. */
export function declaredIn(project: Project, folder: string): EntryPoint[] {
  const source = new Set(project.sourceIn(folder).map(({ path }) => path));
  // A launcher may be in no language that is parsed.
  const isLauncher = (path: string) =>
    !isSource(project.view.files.get(path)?.language ?? "") && isWithin(folder, path) && !isAside(folder, path);
  const declared = project.manifests
    .flatMap(({ entryPoints = [] }) => entryPoints)
    .filter(({ path }) => source.has(path) || isLauncher(path));
  return firstOfEach(declared, ({ kind, path, line }) => `${kind} ${line} ${path}`);
}

/** Beside the file's own blob, it rests only on the view's paths and manifests. */
export const programOf = perFile(
  (project, file): { name: string; line: number } | null => ecosystemOf(file).program?.(project.open(file)) ?? null,
);

/** What is declared, then the programs that the code itself shows. */
export function entryPointsIn(project: Project, folder: string): EntryPoint[] {
  const declared = declaredIn(project, folder);
  const started = new Set(declared.flatMap(({ kind, path }) => (kind === "library" ? [] : path)));
  const programs = project.sourceIn(folder).flatMap((file) => {
    const program = started.has(file.path) ? undefined : programOf(project, file);
    return program ? entryAt("program", program.name, file, program.line) : [];
  });
  return [...declared, ...programs];
}
