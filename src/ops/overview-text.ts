import { groupBy } from "../core/collections.js";
import { clip, counted, firstFew, lines, oneLine, showPath } from "../core/text.js";
import type { ApiSymbol } from "../overview/api.js";
import type { Cycle } from "../overview/cycles.js";
import type { Dependencies } from "../overview/deps.js";
import type { Hotspot } from "../overview/hotspots.js";
import type { FolderMap } from "../overview/map.js";
import type { Module } from "../overview/modules.js";
import type { BriefSymbol } from "../overview/project.js";
import type { SensitiveSymbol } from "../overview/sensitive.js";
import type { Unused } from "../overview/unused/index.js";
import { list } from "./listing.js";
import type { Overview } from "./overview.js";

/** `limit` is the most entries that a list may show. Lists of less worth show a part of that. */
export function renderOverview(overview: Overview, limit: number): string {
  switch (overview.topic) {
    case "map":
      return renderMap(overview, limit);
    case "api":
      return renderApi(overview.symbols, limit);
    case "deps":
      return renderDependencies(overview, limit);
    case "hotspots":
      return renderHotspots(overview.hotspots, overview.commits, limit);
    case "unused":
      return renderUnused(overview, limit);
    case "security":
      return renderSecurity(overview.symbols, limit);
  }
}

const half = (limit: number): number => Math.ceil(limit / 2);
const text = (words: string, length: number): string => clip(oneLine(words), length);
const folderName = (path: string): string => `${showPath(path)}/`;
const span = ({ path, line, endLine }: BriefSymbol): string =>
  `${showPath(path)}:${line}${endLine > line ? `-${endLine}` : ""}`;
const placed = (symbol: BriefSymbol): string => `${text(symbol.name, 80)}  ${span(symbol)}`;

function renderMap(
  { folder, about, languages, entryPoints, modules, central, tests, others }: FolderMap,
  limit: number,
) {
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
    counts.length > 0
      ? `files: ${firstFew(counts, few)}`
      : `No code in a language that Synap parses is in ${folderName(folder)}.`,
    list(
      "entry points",
      entryPoints,
      (it) => `${it.kind} ${text(it.name, 80)}  ${showPath(it.path)}:${it.line}`,
      half(limit),
    ),
    list("modules (→ what they import)", modules, (module) => describeModule(module, Math.min(half(limit), 4)), limit),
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

function describeModule({ path, package: name, files, symbols, dependencies }: Module, limit: number): string {
  const parent = path.slice(0, path.lastIndexOf("/") + 1);
  // Most dependencies are siblings, whose shared folder would only be said again.
  const short = (to: string) => showPath(parent && to.startsWith(parent) ? to.slice(parent.length) : `${to}/`);
  const used = dependencies.map((dependency) => short(dependency.path));
  const size = `${counted(files, "file")}, ${counted(symbols, "symbol")}`;
  return `${folderName(path)}${name ? ` [${text(name, 60)}]` : ""}  ${size}${used.length > 0 ? ` → ${firstFew(used, limit)}` : ""}`;
}

function renderApi(symbols: readonly ApiSymbol[], limit: number): string {
  if (symbols.length === 0) return "Nothing is exported.";
  const entries = [...groupBy(symbols, ({ from }) => from)];
  const describe = (symbol: ApiSymbol) => {
    const alias = symbol.as === symbol.name ? "" : `${text(symbol.as, 60)} = `;
    const signature = symbol.signature.includes(symbol.name) ? symbol.signature : `${symbol.kind} ${symbol.name}`;
    return `${alias}${text(signature.replace(/^export (?:default )?/, ""), 100)}  ${span(symbol)}`;
  };
  // The first entry point is the package itself. Each later one gets less room, down to its name alone.
  const roomAt = (at: number) => Math.floor(limit / (at + 1) ** 2);
  const shown = entries.filter((_, at) => roomAt(at) > 0 || limit >= symbols.length);
  const named = entries.slice(shown.length).map(([from, exposed]) => `${text(from ?? "others", 80)} ${exposed.length}`);
  return lines(
    ...shown.map(([from, exposed], at) =>
      list(
        from === null ? "exported" : `from ${text(from, 80)}`,
        exposed,
        describe,
        limit >= symbols.length ? limit : roomAt(at),
      ),
    ),
    named.length > 0 && `more entry points (symbols): ${firstFew(named, limit)}`,
  );
}

function renderDependencies({ modules, packages, cycles }: Dependencies, limit: number): string {
  const external = packages.map(({ name, files }) => `${text(name, 80)} ${files}`);
  return lines(
    list("import cycles", cycles, describeCycle, half(limit)) || "No import cycles.",
    list("modules (→ what they import)", modules, (module) => describeModule(module, half(limit) + 1), limit),
    external.length > 0 && `external packages (files that import each): ${firstFew(external, limit * 2)}`,
  );
}

function describeCycle({ steps, files, atLoad }: Cycle): string {
  const round = [...steps.map(({ path, line }) => `${showPath(path)}:${line}`), showPath(steps[0]?.path ?? "")];
  const notes = [
    files.length > steps.length && `among ${files.length} files`,
    !atLoad && "through type-only or lazy imports",
  ];
  return `${round.join(" → ")}${notes.some(Boolean) ? `  (${notes.filter(Boolean).join(", ")})` : ""}`;
}

function renderHotspots(hotspots: readonly Hotspot[], commits: number, limit: number): string {
  const describe = ({ path, churn, complexity, symbols }: Hotspot) => {
    const worst = symbols.map((it) => `${text(it.name, 60)} :${it.line}-${it.endLine} (${it.complexity})`);
    return `${showPath(path)}  ${churn} × ${complexity}  ${worst.join(", ")}`.trimEnd();
  };
  const title = `hotspots in the last ${counted(commits, "commit")} (changes × complexity, then the most complex symbols)`;
  return list(title, hotspots, describe, limit) || "No commit in this clone's history changed the code.";
}

function renderUnused({ symbols, spared }: Unused, limit: number): string {
  const reasons = [
    spared.api > 0 && `${spared.api} that may be public API`,
    spared.dynamic > 0 && `${spared.dynamic} that may be reached dynamically`,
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
