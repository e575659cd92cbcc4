import { posix } from "node:path";
import { groupBy } from "../core/collections.js";
import type { ViewFile } from "../core/view.js";
import { type EntryPoint, entryAt } from "./manifests/manifest.js";
import { ECMASCRIPT } from "./manifests/npm.js";
import { type Project, perProject } from "./project.js";

/** What manifests declare, then the programs that the code itself shows. */
export const entryPointsOf = perProject((project): EntryPoint[] => {
  const declared = project.manifests.flatMap(({ entryPoints }) => entryPoints);
  const commands = new Set(declared.flatMap(({ kind, path }) => (kind === "command" ? path : [])));
  const programs = project.code.flatMap((file) => (commands.has(file.path) ? [] : programIn(project, file)));
  const distinct = groupBy([...declared, ...programs], ({ kind, path }) => `${kind} ${path}`);
  return [...distinct.values()].flatMap((same) => same.slice(0, 1));
});

function programIn({ view }: Project, file: ViewFile): EntryPoint[] {
  const folder = posix.dirname(file.path);
  if (posix.basename(file.path) === "__main__.py") {
    const name = folder.replace(/^(?:.*\/)?src\//, "").replaceAll("/", ".");
    return entryAt("command", folder === "." ? "python ." : `python -m ${name}`, file);
  }
  const main = view
    .definitions(file)
    .find(({ name, kind, parent, signature }) =>
      kind === "function" && parent === undefined
        ? name === "main"
        : /^[Mm]ain$/.test(name) && /\bstatic\b/.test(signature),
    );
  // Where `main` is only a habit, the file must also run it.
  const isHabit = file.language === "python" || ECMASCRIPT.includes(file.language);
  if (!main || (isHabit && !/__main__|^(?:await |void )?main\(/m.test(view.text(file)))) return [];
  return entryAt(
    "command",
    file.language === "go" ? `go run ${folder.replace(/^(?!\.$)/, "./")}` : "main",
    file,
    main.line,
  );
}
