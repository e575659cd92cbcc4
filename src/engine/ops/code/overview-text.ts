import { type Api, type ApiSymbol, isSubpath } from "../../../answers/overview/api.js";
import type { Cycle } from "../../../answers/overview/cycles.js";
import type { Dependencies } from "../../../answers/overview/deps.js";
import type { Hotspot } from "../../../answers/overview/hotspots.js";
import type { FolderMap } from "../../../answers/overview/map.js";
import type { Module } from "../../../answers/overview/modules.js";
import type { BriefSymbol } from "../../../answers/overview/project.js";
import type { SensitiveSymbol } from "../../../answers/overview/sensitive.js";
import type { Unused } from "../../../answers/overview/unused/index.js";
import { groupBy } from "../../../base/core/collections.js";
import { clip, counted, firstFew, lines, oneLine, placeOf, showPath } from "../../../base/core/text.js";
import { list } from "../text/listing.js";
import { renderLicences } from "./licences-text.js";
import type { Overview } from "./overview.js";
import { renderRoutes } from "./routes-text.js";
import { renderTour } from "./tour-text.js";
import { renderUntested } from "./untested-text.js";

/** `limit` is the most entries that a list may show. Lists of less worth show a part of that. */
export function renderOverview(overview: Overview, limit: number): string {
  switch (overview.topic) {
    case "map":
      return renderMap(overview, limit);
    case "api":
      return renderApi(overview, limit);
    case "routes":
      return renderRoutes(overview.routes, limit);
    case "deps":
      return renderDependencies(overview, limit);
    case "hotspots":
      return renderHotspots(overview.hotspots, overview.commits, limit);
    case "unused":
      return renderUnused(overview, limit);
    case "security":
      return renderSecurity(overview.symbols, limit);
    case "tour":
      return renderTour(overview, limit);
    case "licences":
      return renderLicences(overview, limit);
    case "untested":
      return renderUntested(overview, limit);
  }
}

const half = (limit: number): number => Math.ceil(limit / 2);
const text = (words: string, length: number): string => clip(oneLine(words), length);
const folderName = (path: string): string => `${showPath(path)}/`;
const placed = (symbol: BriefSymbol): string => `${text(symbol.name, 80)}  ${placeOf(symbol)}`;

function renderMap({ about, languages, entryPoints, modules, central, tests, others }: FolderMap, limit: number) {
  const few = Math.min(limit, 6);
  const sized = (folders: FolderMap["others"]) =>
    firstFew(
      folders.map(({ path, files }) => `${folderName(path)} ${files}`),
      few,
    );
  const said = about?.description && `"${text(about.description, Math.min(240, 60 * limit))}"`;
  const commands = tests.commands.map(({ command, runs, folder }) =>
    [`\`${command}\``, folder !== "." && `in ${folderName(folder)}`, runs && `(${text(runs, 80)})`]
      .filter(Boolean)
      .join(" "),
  );
  const counts = languages.map(({ language, files }) => `${language} ${files}`);
  return lines(
    about && `${[about.name && text(about.name, 80), said].filter(Boolean).join(": ")} (${showPath(about.path)})`,
    counts.length > 0 && `files: ${firstFew(counts, few)}`,
    renderEntryPoints(entryPoints, half(limit)),
    renderModules(modules, limit, Math.min(half(limit), 5)),
    list(
      "central symbols (files that use each)",
      central,
      (it) => {
        const doc = limit > 5 && it.doc ? `  ${text(it.doc.split(/(?<=\.)\s/, 1).join(), 70)}` : "";
        return `${it.kind} ${placed(it)} (${it.users})${doc}`;
      },
      limit,
    ),
    commands.length > 0 && `run tests: ${firstFew(commands, half(few))}`,
    tests.folders.length > 0 && `test files: ${sized(tests.folders)}`,
    others.length > 0 && `other code: ${sized(others)}`,
  );
}

function renderEntryPoints(entryPoints: FolderMap["entryPoints"], limit: number): string {
  const libraries = entryPoints.flatMap(({ kind, name }) => (kind === "library" ? name : []));
  const subpaths = libraries.filter((name) => isSubpath(name, libraries));
  return lines(
    list(
      "entry points",
      entryPoints.filter(({ kind, name }) => kind !== "library" || !subpaths.includes(name)),
      ({ kind, name, path, line }) => `${kind}${name === path ? "" : ` ${text(name, 80)}`}  ${showPath(path)}:${line}`,
      limit,
    ),
    subpaths.length > 0 &&
      `  subpaths: ${firstFew(
        subpaths.map((name) => text(name, 80)),
        Math.min(limit, 6),
      )}`,
  );
}

/** Names a module by the shortest end of its path that no other has. */
function shortNames(modules: readonly Module[]): (path: string) => string {
  const paths = [...new Set(modules.flatMap((it) => [it, ...it.dependencies]).map(({ path }) => path))];
  const endsOf = (path: string) => path.split("/").map((_, at, parts) => parts.slice(at).join("/"));
  const uses = groupBy(paths.flatMap(endsOf), (end) => end);
  return (path) =>
    path === "." ? "./" : showPath(endsOf(path).findLast((end) => uses.get(end)?.length === 1) ?? path);
}

function renderModules(modules: readonly Module[], limit: number, mostUsed: number): string {
  const short = shortNames(modules);
  const describe = ({ path, package: name, files, symbols, dependencies }: Module) => {
    const used = firstFew(
      dependencies.map((it) => short(it.path)),
      mostUsed,
    );
    const size = `${counted(files, "file")}, ${counted(symbols, "symbol")}`;
    return `${folderName(path)}${name ? ` [${text(name, 60)}]` : ""}  ${size}${used && ` → ${used}`}`;
  };
  return list("modules (→ what they use)", modules, describe, limit);
}

function renderApi({ symbols, isPublished }: Api, limit: number): string {
  if (symbols.length === 0) return "Nothing is exported.";
  const modules = [...groupBy(symbols, ({ from }) => from)];
  const describe = (symbol: ApiSymbol) => {
    const { as, name, kind, signature } = symbol;
    const own = name.slice(name.lastIndexOf(".") + 1);
    const alias = as === own ? "" : as.endsWith(`.${own}`) ? `${as.slice(0, -own.length - 1)}: ` : `${as} = `;
    const declared = signature.includes(own) ? signature.replace(/^export (?:default )?/, "") : `${kind} ${name}`;
    // Cut short, a long list of type parameters or a long value would tell nothing.
    const gist =
      declared.length > 100 && !/function|method/.test(kind) ? declared.replace(/(?:<| = ).*/, "") : declared;
    return `${text(alias + gist, 100)}  ${placeOf(symbol)}`;
  };
  // Each module gets less room than the one before, down to its name alone.
  const roomAt = (at: number) => (limit >= symbols.length ? limit : Math.floor(limit / (at + 1) ** 1.5));
  const shown = modules.filter((_, at) => roomAt(at) > 0);
  const named = modules.slice(shown.length).map(([from, exposed]) => `${text(from ?? "others", 80)} ${exposed.length}`);
  return lines(
    !isPublished && "No package here can be imported from outside. This is what the files offer one another.",
    ...shown.map(([from, exposed], at) =>
      list(from === null ? "exported" : `from ${text(from, 80)}`, exposed, describe, roomAt(at)),
    ),
    named.length > 0 && `more modules (symbols in each): ${firstFew(named, half(limit))}`,
  );
}

function renderDependencies({ modules, packages, cycles, moduleCycles }: Dependencies, limit: number): string {
  const short = shortNames(modules);
  const external = packages.map(({ name, files }) => `${text(name, 80)} ${files}`);
  return lines(
    list("import cycles", cycles, describeCycle, half(limit)) || "No import cycles.",
    list("modules that use one another", moduleCycles, (group) => firstFew(group.map(short), limit), half(limit)),
    renderModules(modules, limit, half(limit) + 1),
    external.length > 0 && `external packages (files that import each): ${firstFew(external, limit * 2)}`,
  );
}

function describeCycle({ steps, files, isDeferred }: Cycle): string {
  const round = [...steps.map(({ path, line }) => `${showPath(path)}:${line}`), showPath(steps[0]?.path ?? "")];
  const remarks = [
    files.length > steps.length && `among ${files.length} files`,
    isDeferred && "through type-only or lazy imports",
  ];
  return `${round.join(" → ")}${remarks.some(Boolean) ? `  (${remarks.filter(Boolean).join(", ")})` : ""}`;
}

function renderHotspots(hotspots: readonly Hotspot[], commits: number, limit: number): string {
  const describe = ({ path, churn, complexity, symbols }: Hotspot) => {
    const worst = symbols.map((it) => `${text(it.name, 60)} :${it.line}-${it.endLine} (${it.complexity})`);
    return `${showPath(path)}  ${churn} × ${complexity}  ${worst.join(", ")}`.trimEnd();
  };
  const title = `hotspots in the last ${counted(commits, "commit")} (changes × complexity, then the most complex symbols)`;
  if (commits === 0) return "There are no commits to count changes in.";
  return (
    list(title, hotspots, describe, limit) || `No code with branches changed in the last ${counted(commits, "commit")}.`
  );
}

function renderUnused({ symbols, spared }: Unused, limit: number): string {
  const reasons = [
    spared.api > 0 && `${spared.api} that may be public API`,
    spared.dynamic > 0 && `${spared.dynamic} that may be reached dynamically`,
    spared.unparsed > 0 && `${spared.unparsed} in files parsed only in part`,
  ].filter(Boolean);
  return lines(
    list("unused (named nowhere else, even in strings)", symbols, (it) => `${it.kind} ${placed(it)}`, limit) ||
      "No symbol is sure to be unused.",
    reasons.length > 0 && `Not listed, though nothing names them: ${reasons.join(", ")}.`,
  );
}

function renderSecurity(symbols: readonly SensitiveSymbol[], limit: number): string {
  if (symbols.length === 0) return "No symbol has a security tag.";
  const describe = (symbol: SensitiveSymbol) => [placed(symbol), ...symbol.tags.slice(1)].join("  +");
  return lines(
    "Code to read with care, by its heaviest tag. A tag is not a flaw.",
    ...[...groupBy(symbols, ({ tags }) => tags[0] ?? "")].map(([tag, same]) => list(tag, same, describe, limit)),
  );
}
