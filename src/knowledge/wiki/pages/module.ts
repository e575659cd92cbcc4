import { posix } from "node:path";
import { type CentralSymbol, centralSymbols, usersIn } from "../../../answers/overview/central.js";
import { packagesOf } from "../../../answers/overview/imports.js";
import { aboutOf } from "../../../answers/overview/map.js";
import { tally } from "../../../answers/overview/modules.js";
import type { Project } from "../../../answers/overview/project.js";
import { groupBy, memoized } from "../../../base/core/collections.js";
import { covers } from "../../../base/core/globs.js";
import { code, row } from "../../../base/core/markdown.js";
import { isTestPath } from "../../../base/core/paths.js";
import { counted, lines } from "../../../base/core/text.js";
import type { ViewFile } from "../../../base/core/view.js";
import { byCentrality, modulesOf, usedBy, usersOf } from "../centrality.js";
import { ARCHITECTURE, type ModulePage, OVERVIEW } from "../page-set.js";
import { diagramOf } from "./diagram.js";
import { openingComment } from "./opening.js";
import {
  bullets,
  docText,
  entryLines,
  firstSentence,
  folderLabel,
  inline,
  type Material,
  standingOf,
  type Writer,
} from "./writer.js";

const FACADE = /^(?:index|__init__|mod|lib|doc|package-info)\.\w+$/;

/** What a folder's README, manifest or main file says of it. */
export function aboutModule(project: Project, { of, files }: ModulePage): string | undefined {
  const facade = files.find(({ path }) => posix.dirname(path) === of && FACADE.test(posix.basename(path)));
  return (
    (of === "." ? undefined : aboutOf(project, of)?.description) ??
    (facade && openingComment(project.view.text(facade)))
  );
}

/** What a file is, in the words of its own comments, or else by what it offers. */
export function gistOf(project: Project, file: ViewFile): string {
  const top = project
    .symbolsIn(file)
    .filter(({ parent, kind }) => parent === undefined && kind !== "namespace" && kind !== "test");
  const size = ({ line, endLine, kind }: (typeof top)[number]) =>
    (endLine - line + 1) * (/type|interface/.test(kind) ? 0.2 : 1);
  const main = (top.some((it) => it.exported) ? top.filter((it) => it.exported) : top).sort(
    (a, b) => size(b) - size(a),
  );
  const opening = openingComment(project.view.text(file));
  if (opening) return docText(firstSentence(opening));
  const [first, ...others] = main.map(({ name }) => code(name));
  const doc = main[0]?.doc;
  if (doc)
    return `${first}: ${docText(firstSentence(doc, 120)).replace(/[^.…!?]$/, "$&.")}${others.length > 0 ? ` Also ${inline(others, 2)}.` : ""}`;
  return first
    ? inline([first, ...others], 4)
    : FACADE.test(posix.basename(file.path)) && project.view.specifiers(file).length > 0
      ? "Passes on what other files define."
      : "";
}

export function moduleHead(writer: Writer, page: ModulePage): void {
  const about = aboutModule(writer.material.pageSet.project, page);
  writer.add(
    `# ${code(folderLabel(page.of))}${page.isAside ? ": tests, examples and tooling" : ""}`,
    `${writer.toPage(OVERVIEW, "Overview")} › ${writer.toPage(ARCHITECTURE, "Architecture")} · ${counted(page.files.length, "file")}`,
    about && docText(about),
  );
}

const testsByFolder = memoized(({ code }: Project) =>
  groupBy(code.map(({ path }) => path).filter(isTestPath), (path) => posix.dirname(path)),
);

/** All that a module's page shows beside the paths of its files and what it says of itself. */
export function moduleInputs(material: Material, page: ModulePage) {
  const paths = page.files.map(({ path }) => path);
  const own = new Set(paths);
  const isOwn = (place: string) => own.has(place) || paths.some((path) => covers(place, path));
  const entries = entryLines(material, (entry) => entry.paths.some(isOwn));
  return { entries, product: page.isAside ? undefined : productInputs(material, page, own) };
}

function productInputs(material: Material, { of, files }: ModulePage, own: ReadonlySet<string>) {
  const { pageSet, usage, history } = material;
  const { project } = pageSet;
  const modules = modulesOf(project);
  const withPage = (used: readonly { path: string; files: number }[]) =>
    used.filter(({ path }) => pageSet.moduleAt(path));
  const users = modules
    .flatMap(({ path, dependencies }) =>
      dependencies.flatMap((it) => (it.path === of ? { path, files: it.files } : [])),
    )
    .sort((a, b) => b.files - a.files);
  const tests = files.flatMap((file) => usage.importersOf(file).filter(isTestPath));
  return {
    /** Each with how many files use it, and those of the module that it uses. */
    files: files.map((file) => ({
      blob: file.blob + file.language,
      users: usersOf(project, file),
      inner: usedBy(project, file).filter((path) => own.has(path)),
    })),
    symbols: Array.from(
      usersIn(project, of, (path) => own.has(path)),
      ([path, counts]) => [path, [...counts]] as const,
    ),
    uses: withPage(modules.find(({ path }) => path === of)?.dependencies ?? []),
    users: withPage(users),
    packages: tally(files.flatMap((file) => packagesOf(project, file))).map(([name]) => name),
    tests: tally([...(testsByFolder(project).get(of) ?? []), ...tests]).map(([path]) => ({
      path,
      isAside: standingOf(material, path),
    })),
    past: history.pastOf([...own]),
  };
}

export function moduleBody(writer: Writer, page: ModulePage): void {
  const { pageSet } = writer.material;
  const { project } = pageSet;
  const { of, files } = page;
  const { entries, product } = moduleInputs(writer.material, page);
  const relative = (path: string) => (of === "." ? path : path.slice(of.length + 1));
  writer.entries(entries);
  if (!product) {
    const folders = [...groupBy(files, ({ path }) => posix.dirname(path))];
    const listed = folders.map(
      ([folder, inside]) =>
        `${code(folderLabel(folder))}: ${inside.map((it) => writer.toFile(it.path, folder)).join(", ")}`,
    );
    writer.section("Files", bullets(listed));
    return;
  }

  const used = new Map(product.symbols.map(([path, counts]) => [path, new Map(counts)]));
  writer.section("Start with", bullets(centralSymbols(project, used, 6).map((it) => centralLine(writer, it, of))));
  const ranked = byCentrality(project, files);
  const cells = (file: ViewFile) =>
    row(writer.toFile(file.path, of), gistOf(project, file), String(usersOf(project, file) || ""));
  writer.section("Files", lines(row("file", "what it is", "used by"), row("---", "---", "--:"), ...ranked.map(cells)));
  const inner = new Map(files.map(({ path }, at) => [path, product.files[at]?.inner ?? []]));
  const targets = new Set([...inner.values()].flat());
  const nodes = ranked.flatMap(({ path }) => {
    const uses = inner.get(path) ?? [];
    return uses.length > 0 || targets.has(path) ? { label: relative(path), uses: uses.map(relative) } : [];
  });
  writer.section("How its files fit together", nodes.length > 2 && diagramOf(nodes, "linked files"));

  const counts = (modules: typeof product.uses) =>
    modules.map(
      ({ path, files }) => `${writer.toPage(pageSet.moduleAt(path) as ModulePage)} (${counted(files, "file")})`,
    );
  const packages = product.packages.map((name) => code(name));
  writer.section("Uses", inline(counts(product.uses), 20), packages.length > 0 && `Packages: ${inline(packages, 20)}`);
  writer.section("Used by", inline(counts(product.users), 20));

  const isInside = ({ path }: { path: string }) => Number(path.startsWith(`${of}/`));
  const links = product.tests.toSorted((a, b) => isInside(b) - isInside(a)).map(({ path }) => writer.toFile(path, of));
  writer.section("Tests", inline(links, 12));
  writer.history(product.past);
}

export function centralLine(writer: Writer, symbol: CentralSymbol, folder = "."): string {
  const { name, kind, path, line, users, doc } = symbol;
  const place = `${kind} in ${writer.toFile(path, folder)}, used by ${counted(users, "file")}`;
  return `${writer.toCode(code(name), path, line)}: ${place}.${doc ? ` ${docText(firstSentence(doc))}` : ""}`;
}
