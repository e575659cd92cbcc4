import { posix } from "node:path";
import { isSubpath } from "../../../answers/overview/api.js";
import { dependenciesOf } from "../../../answers/overview/deps.js";
import { hotspotsOf } from "../../../answers/overview/hotspots.js";
import { aboutOf, mapOf } from "../../../answers/overview/map.js";
import type { Module } from "../../../answers/overview/modules.js";
import { stepTowards } from "../../../answers/overview/product.js";
import { code, prose, row } from "../../../base/core/markdown.js";
import { counted, lines } from "../../../base/core/text.js";
import { CUT_HISTORY } from "../../../base/git/shallow.js";
import { byCentrality, modulesOf } from "../centrality.js";
import { ARCHITECTURE, type ModulePage, OVERVIEW } from "../page-set.js";
import { diagramOf } from "./diagram.js";
import { aboutModule, centralLine } from "./module.js";
import { bullets, docText, entryLines, firstSentence, folderLabel, inline, type Writer } from "./writer.js";

const GUIDES =
  /^(?:\.github\/|docs?\/)?(?:readme|contributing|architecture|development|agents|claude)(?:\.(?:md|rst|txt))?$/i;
const RECENT_COMMITS = 500;

export function overviewHead(writer: Writer): void {
  const { project } = writer.material.pageSet;
  const about = aboutOf(project, ".");
  writer.add(
    `# ${prose(about?.name ?? "Overview")}`,
    `${writer.toPage(ARCHITECTURE, "Architecture")} · ${counted(project.sourceIn(".").length, "source file")}`,
    about?.description && docText(about.description),
  );
}

export function overviewBody(writer: Writer): void {
  const { pageSet, view, history } = writer.material;
  const { project } = pageSet;
  const map = mapOf(project, ".");
  if (project.code.length === 0) writer.add("This repository has no code in a language that Synap parses.");
  writer.entries(entryLines(writer.material, ({ paths }) => paths.length === 0));

  const libraries = map.entryPoints.flatMap(({ kind, name }) => (kind === "library" ? name : []));
  const subpaths = libraries.filter((name) => isSubpath(name, libraries));
  const others = subpaths.map((it) => code(it));
  const entries = map.entryPoints
    .filter(({ kind, name }) => kind !== "library" || !subpaths.includes(name))
    .map(({ kind, name, path }) => `${kind}${name === path ? "" : ` ${code(name)}`}: ${writer.toFile(path)}`);
  writer.section(
    "Entry points",
    bullets(entries, 10),
    others.length > 0 && `It can also be imported as ${inline(others, 6)}.`,
  );
  writer.section("Start with", bullets(map.central.slice(0, 10).map((it) => centralLine(writer, it))));

  const cells = ({ path }: Module) => {
    const page = pageOf(writer, path);
    const about = aboutModule(project, page);
    const paths = byCentrality(project, page.files).map((file) => file.path);
    const steps = [...new Set(paths.map((it) => stepTowards(path, it)))].filter((it) => it !== path);
    // A folder of folders is better told by their names than by a few files from deep inside.
    const folders = steps.map((it) => code(folderLabel(posix.basename(it))));
    const files = paths.map((it) => writer.toFile(it, path));
    const parts = steps.length > 2 ? inline(folders, 12) : inline(files, 5);
    return row(writer.toPage(page), String(page.files.length), about ? docText(firstSentence(about)) : parts);
  };
  writer.section(
    "Modules",
    map.modules.length > 0 &&
      lines(row("module", "files", "what is in it"), row("---", "--:", "---"), ...map.modules.map(cells)),
  );

  const commands = map.tests.commands.map(({ command, runs, folder }) =>
    [code(command), runs && `(runs ${code(runs)})`, folder !== "." && `in ${code(folderLabel(folder))}`]
      .filter(Boolean)
      .join(" "),
  );
  const guides = [...view.files.keys()]
    .filter((path) => GUIDES.test(path))
    .map((path) => writer.toCode(code(path), path));
  const asides = pageSet.modules
    .filter(({ isAside }) => isAside)
    .map((it) => `${writer.toPage(it)} (${counted(it.files.length, "file")})`);
  const advice = [
    guides.length > 0 && `Read ${inline(guides, 6)}.`,
    commands.length > 0 && `Run the tests with ${inline(commands, 4)}.`,
    asides.length > 0 && `Tests, examples and tooling are in ${asides.join(", ")}.`,
    map.languages.length > 0 &&
      `Files by language: ${map.languages.map((it) => `${it.language} ${it.files}`).join(", ")}.`,
  ];
  writer.section("Working on it", bullets(advice.filter((it) => it !== false)));

  const recent = history.commits.slice(0, RECENT_COMMITS);
  const hotspots = hotspotsOf(project, ".", recent)
    .filter(({ churn }) => churn > 2)
    .slice(0, 5)
    .sort((a, b) => b.churn - a.churn)
    .map(({ path, churn }) => `${writer.toFile(path)}: ${churn} of the last ${counted(recent.length, "commit")}`);
  writer.section("Where changes gather", bullets(hotspots), history.isCut && CUT_HISTORY);
}

const pageOf = (writer: Writer, path: string): ModulePage => writer.material.pageSet.moduleAt(path) as ModulePage;

export function architectureHead(writer: Writer): void {
  const count = writer.material.pageSet.modules.filter(({ isAside }) => !isAside).length;
  writer.add("# Architecture", `${writer.toPage(OVERVIEW, "Overview")} · ${counted(count, "module")}`);
}

export function architectureBody(writer: Writer): void {
  const { project } = writer.material.pageSet;
  const modules = modulesOf(project);
  const isModule = (path: string) => modules.some((it) => it.path === path);
  const usersOf = ({ path }: Module) =>
    modules.filter(({ dependencies }) => dependencies.some((it) => it.path === path));
  const weight = (it: Module) => (usersOf(it).length + 1) * Math.log2(it.symbols + 2);
  const ranked = modules.toSorted((a, b) => weight(b) - weight(a));
  const nodes = ranked.map(({ path, dependencies }) => ({
    label: folderLabel(path),
    uses: dependencies.map((it) => folderLabel(it.path)),
  }));
  writer.add(nodes.length > 0 && diagramOf(nodes, "modules"));

  // In a table of their own, modules need not repeat the folder that they all share.
  const root = modules.map(({ path }) => path).reduce(commonFolder, modules[0]?.path ?? ".");
  const link = (path: string) =>
    writer.toPage(
      pageOf(writer, path),
      code(folderLabel(path === root ? path : posix.relative(`/${root}`, `/${path}`))),
    );
  const links = (used: readonly { path: string }[]) => {
    const all = used.flatMap(({ path }) => (isModule(path) ? link(path) : []));
    return inline(all, 6);
  };
  const cells = (it: Module) => row(writer.toPage(pageOf(writer, it.path)), links(it.dependencies), links(usersOf(it)));
  writer.section(
    "Who uses whom",
    modules.length > 1 && lines(row("module", "uses", "used by"), row("---", "---", "---"), ...ranked.map(cells)),
  );

  const { cycles, packages } = dependenciesOf(project, ".");
  const rounds = cycles
    .filter(({ isDeferred }) => !isDeferred)
    .map(({ steps }) => [...steps, ...steps.slice(0, 1)].map(({ path }) => writer.toFile(path)).join(" → "));
  writer.section("Import cycles", bullets(rounds, 5));
  const external = packages.map(({ name, files }) => `${code(name)} (${counted(files, "file")})`);
  writer.section("External packages", inline(external, 30));
}

const commonFolder = (a: string, b: string): string =>
  a === "." || `${b}/`.startsWith(`${a}/`) ? a : commonFolder(posix.dirname(a), b);
