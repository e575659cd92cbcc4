import { posix } from "node:path";
import { importsOf, packagesOf } from "../../../answers/overview/imports.js";
import { tally } from "../../../answers/overview/modules.js";
import { compareText, groupByEach } from "../../../base/core/collections.js";
import { code } from "../../../base/core/markdown.js";
import { isTestPath } from "../../../base/core/paths.js";
import { clip, counted } from "../../../base/core/text.js";
import type { CodeSymbol } from "../../../index/graph/symbols.js";
import { isAbout } from "../../../memory/entries/lessons/lessons.js";
import { type FilePage, OVERVIEW } from "../page-set.js";
import { outermostIn, type Use } from "../users.js";
import { openingComment } from "./opening.js";
import {
  bullets,
  docText,
  entryLines,
  firstSentence,
  inline,
  type Material,
  standingOf,
  type Writer,
} from "./writer.js";

const MOST_SYMBOLS = 60;
const MOST_MEMBERS = 40;
const MOST_USERS = 12;

export function fileHead(writer: Writer, { file, module }: FilePage): void {
  const text = writer.material.view.text(file);
  const size = `${file.language}, ${counted(text.replace(/\n$/, "").split("\n").length, "line")}`;
  const opening = openingComment(text);
  writer.add(
    `# ${code(file.path)}`,
    `${writer.toPage(OVERVIEW, "Overview")} › ${writer.toPage(module)} · ${size} · ${writer.toCode("open the code", file.path)}`,
    opening && docText(opening),
  );
}

/** All that a file's page shows beside the file itself and its module. */
export function fileInputs(material: Material, { file }: FilePage) {
  const { pageSet, usage, history } = material;
  const { path } = file;
  const users = new Map(usage.usersOf(file));
  for (const importer of usage.importersOf(file)) if (!users.has(importer)) users.set(importer, []);
  const sitesOf = (edges: Use[1]) => edges.reduce((sum, [, count]) => sum + count, 0);
  const imported = [...new Set(importsOf(pageSet.project, file).map((it) => it.path))].sort();
  const commits = history.commitsOf([path]);
  const together = tally(commits.flatMap(({ paths }) => paths))
    .filter(([other, count]) => other !== path && count >= Math.max(3, commits.length / 3) && pageSet.pageOf(other))
    .map(([other]) => other);
  return {
    entries: entryLines(material, (entry) => isAbout(entry, path)),
    /** With the qualified names that each uses, the one with the most sites first. */
    users: Array.from(users, ([from, edges]) => ({ from, sites: sitesOf(edges), names: edges.map(([name]) => name) }))
      .sort((a, b) => b.sites - a.sites || compareText(a.from, b.from))
      .map(({ from, names }) => ({ from, names, isAside: standingOf(material, from) })),
    imported: imported.map((it) => ({ path: it, isAside: standingOf(material, it) })),
    packages: packagesOf(pageSet.project, file),
    together,
    past: history.pastOf([path]),
  };
}

export function fileBody(writer: Writer, page: FilePage): void {
  const { file, module } = page;
  const { project } = writer.material.pageSet;
  const { path } = file;
  const folder = posix.dirname(path);
  const { entries, users, imported, packages, together, past } = fileInputs(writer.material, page);
  const { top, offered, membersOf } = outermostIn(project, file);
  const byName = new Map(offered.map((it) => [it.qualifiedName, it]));
  const usersByName = groupByEach(users, ({ names }) => names);
  const usersOf = ({ qualifiedName }: CodeSymbol) => usersByName.get(qualifiedName) ?? [];

  writer.entries(entries);
  const named = (it: CodeSymbol, label = it.qualifiedName) => writer.toCode(code(label), path, it.line);
  const lines = project.view.text(file).split("\n");
  const isProperty = ({ signature, line }: CodeSymbol) =>
    /^(?:\w+ )*[gs]et \w/.test(signature) || /^\s*@[\w.]*property$/.test(lines[line - 2] ?? "");
  const entry = (symbol: CodeSymbol) => {
    const count = usersOf(symbol).filter(({ from }) => !isTestPath(from)).length;
    const members = membersOf(symbol).filter((it) => it.exported);
    const methods = members.filter(({ kind }) => kind === "method");
    const fields = members.filter(({ kind }) => kind !== "method").map(({ name }) => code(name));
    const method = (it: CodeSymbol) =>
      `${named(it, isProperty(it) ? it.name : callOf(it))}${it.doc ? `: ${docText(firstSentence(it.doc))}` : ""}`;
    const signature = symbol.signature.replace(/^export (?:default )?/, "");
    return [
      `### ${named(symbol)}`,
      `${code(clip(signature, 200))}${count > 0 ? ` · used by ${counted(count, "file")}` : ""}`,
      symbol.doc && docText(symbol.doc),
      fields.length > 0 && `${symbol.kind === "enum" ? "Values" : "Fields"}: ${inline(fields, 15)}`,
      bullets(methods.map(method), MOST_MEMBERS),
    ];
  };
  // What runs comes before the types and constants around it, and within each the most used.
  const weight = (it: CodeSymbol) =>
    (/type|interface|variable/.test(it.kind) && !/=>/.test(it.signature) ? 0 : 1e6) + usersOf(it).length;
  const ranked = offered.toSorted((a, b) => weight(b) - weight(a));
  const rest = ranked.slice(MOST_SYMBOLS).map((it) => named(it));
  writer.section(
    "Public API",
    ...ranked.slice(0, MOST_SYMBOLS).flatMap(entry),
    rest.length > 0 && `Also: ${inline(rest, 200)}`,
  );
  const inner = top.filter((it) => byName.get(it.qualifiedName) !== it).map((it) => named(it));
  writer.section(offered.length > 0 ? "Internal" : "Defines", inline(inner, 60));

  const links = imported.map((it) => writer.toFile(it.path, folder));
  const external = packages.map((name) => code(name));
  writer.section("Uses", inline(links, 40), external.length > 0 && `Packages: ${inline(external, 20)}`);

  type User = (typeof users)[number];
  const user = ({ from, names }: User) => {
    const shown = [...new Set(names.map((name) => code(byName.get(name)?.name ?? name)))];
    return `${writer.toFile(from)}${shown.length > 0 ? `: ${inline(shown, 4)}` : ""}`;
  };
  const isProduct = ({ isAside }: User) => Number(isAside === false);
  const others = users.filter(({ from }) => !isTestPath(from)).sort((a, b) => isProduct(b) - isProduct(a));
  writer.section("Used by", bullets(others.map(user), MOST_USERS));
  const stem = (it: string) =>
    posix
      .basename(it)
      .replace(/\..*|^test_|_test(?=\.).*|Tests?\..*/g, "")
      .toLowerCase();
  const isNamesake = ({ from }: User) => Number(stem(from) === stem(path));
  const tests = users.filter(({ from }) => isTestPath(from)).sort((a, b) => isNamesake(b) - isNamesake(a));
  writer.section(
    "Tests",
    bullets(tests.map(user), 6) || (!module.isAside && offered.length > 0 && "No test names it directly."),
  );

  const companions = together.map((other) => writer.toFile(other, folder));
  writer.history(past, companions.length > 0 && `It often changes together with ${inline(companions, 4)}.`);
}

/** A method as it is called, without the types that a list has no room for. */
function callOf({ name, signature }: CodeSymbol): string {
  let flat = signature.slice(signature.indexOf(name) + name.length).replaceAll("=>", "");
  for (let last = ""; last !== flat; )
    [last, flat] = [flat, flat.replace(/<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\}|(?<=\(.*)\([^()]*\)/g, "")];
  const parameters = /^\(([^)]*)\)/
    .exec(flat)?.[1]
    ?.split(",")
    .map((it) => it.replace(/[:=].*/, "").trim());
  return parameters
    ? clip(`${name}(${parameters.filter((it) => !/^(?:&?(?:mut )?self|cls|)$/.test(it)).join(", ")})`, 80)
    : name;
}
