import { posix } from "node:path";
import { firstOfEach, groupBy, highest, increase, sortedBy } from "../../../base/core/collections.js";
import { isTestPath } from "../../../base/core/paths.js";
import { counted } from "../../../base/core/text.js";
import type { ViewFile } from "../../../base/core/view.js";
import type { EntryPoint } from "../../../index/lang/ecosystem/manifest.js";
import { suiteOf } from "../../review/tests/suite.js";
import { isSubpath } from "../api.js";
import { scoreOf } from "../central.js";
import { entryPointsIn } from "../entry-points.js";
import { isWithin } from "../product.js";
import type { Project } from "../project.js";
import { Uses } from "./uses.js";

const LAYERS = ["documents", "entry", "core", "parts", "foundations", "extensions", "tests"] as const;
export type Layer = (typeof LAYERS)[number];

/** One file of a tour. */
export interface Stop {
  path: string;
  layer: Layer;
  lines: number;
  /** Why it is on the tour. */
  why: string;
  /** The chief symbols that it defines, and what the first one's comment says. */
  symbols: string[];
  doc?: string;
}

export interface Tour {
  /** In the order to read them. */
  stops: Stop[];
  /** How many files of the product are not on it. */
  passed: number;
}

type Reason = [path: string, why: string];

/** A tour is for a first day. */
const MOST = { entry: 3, core: 8, parts: 6, foundations: 4, extensions: 5, tests: 2 };

/** A shorter document only points to another. */
const STUB_LINES = 15;
/** Shorter code does little by itself. */
const THIN_LINES = 50;

const DOCUMENTS: [RegExp, string][] = [
  [/^readme(?:\.(?:md|rst|txt|adoc))?$/i, "what it is and how it is used"],
  [/^(?:docs?\/)?(?:architecture|design|internals)\.(?:md|rst|txt|adoc)$/i, "how it is designed"],
  [/^(?:docs?\/|\.github\/)?(?:contributing|hacking)\.(?:md|rst|txt|adoc)$/i, "how to build, test and change it"],
];

export function tourOf(project: Project, folder: string): Tour {
  const source = project.sourceIn(folder).filter(({ path }) => !/\.d\.[cm]?ts$|\.pyi$/.test(path));
  const fileAt = (path: string) => project.view.files.get(path) as ViewFile;
  const lengthOf = (path: string) => project.view.text(fileAt(path)).trimEnd().split("\n").length;
  const declared = entriesOf(project, folder, source);
  const facades = new Set(declared.flatMap(({ kind, path }) => (kind === "library" ? path : [])));
  const uses = new Uses(project, source, facades);
  const entries: Reason[] =
    declared.length > 0
      ? declared.map((it) => [behindLauncher(project, it, uses), `the ${it.kind} ${it.name}`])
      : waysIn(project, folder, source, uses);
  const starts = entries.map(([path]) => path);

  const visits = uses.visitsFrom(starts);
  const name = shortNames(source);
  const left = new Set(source.map(({ path }) => path).filter((path) => !starts.includes(path)));
  const take = (paths: readonly string[], most: number) => paths.slice(0, most).filter((path) => left.delete(path));
  // A long file that is often passed, and that many use, carries more of the design than a short one.
  const reached = sortedBy(
    [...left].filter((path) => visits.has(path) && uses.chiefSymbols(fileAt(path)).length > 0),
    (path) => [-(visits.get(path) ?? 0) * Math.sqrt(Math.min(lengthOf(path), 1000) * uses.usersOf(path).length), path],
  );
  const isFoundation = (path: string) => {
    const users = uses.usersOf(path).length;
    const isShared = /(?:^|[/_.-])(?:utils?|helpers?|constants|typ(?:es|ing)|common|compat)\b/i.test(path);
    return users >= 3 && (isShared || uses.usedBy(path).size === 0);
  };
  const upper = reached.filter((path) => !isFoundation(path));
  const demandFor = (path: string) => highest(uses.chiefSymbols(fileAt(path)), (it) => uses.demandFor(it));
  const chosen = take(upper, MOST.core);
  // It opens with what users meet first. If that is a thin layer, what lies under it comes next.
  const [front = ""] = sortedBy(chosen, (path) => [-demandFor(path)]);
  const under = (path: string) => (lengthOf(front) < THIN_LINES ? (uses.usedBy(front).get(path) ?? 0) : 0);
  const [base] = sortedBy(chosen.filter(under), (path) => [-under(path)]);
  const core = sortedBy(chosen, (path) => [path !== front, path !== base, -(visits.get(path) ?? 0)]);
  const rest = upper.filter((path) => left.has(path) && (source.length < 30 || lengthOf(path) >= THIN_LINES));
  const parts = take(acrossFolders(rest, core), MOST.parts);
  const shared = [...left].filter(isFoundation);
  const foundations = take(
    sortedBy(shared, (path) => [-uses.usersOf(path).length * Math.log2(lengthOf(path) + 1), path]),
    MOST.foundations,
  );
  const outer = [...left].filter(
    (path) => !visits.has(path) && !isFoundation(path) && uses.chiefSymbols(fileAt(path)).length > 0,
  );
  // Beside a large core, what nothing uses is tooling. Without one, it is what a framework finds by its place.
  const isWorthIt = (path: string) => core.length < MOST.core || uses.usersOf(path).length + demandFor(path) > 0;
  const families = familiesOf(project, outer, uses, new Set(source.map(({ path }) => posix.dirname(path))));

  const read = [...starts];
  const layers: Record<Layer, Reason[]> = {
    documents: documentsOf(project, folder).filter(([path], at) => at === 0 || lengthOf(path) > STUB_LINES),
    entry: entries,
    core: downwards(core, read, uses, name),
    parts: downwards(parts, read, uses, name),
    foundations: foundations.map((path) => [path, `used by ${uses.usersOf(path).length} files`]),
    extensions:
      source.length > MOST.core
        ? families.filter(([path]) => isWorthIt(path)).slice(0, MOST.extensions)
        : outer.map((path) => [path, "no entry point leads to it"]),
    tests: testsOf(project, folder, [...core, ...starts]),
  };
  const stops = LAYERS.flatMap((layer) =>
    layers[layer].map(([path, why]): Stop => {
      const chief = layer === "documents" || layer === "tests" ? [] : uses.chiefSymbols(fileAt(path));
      const doc = chief[0]?.doc;
      const symbols = [...new Set(chief.map((it) => it.name))].slice(0, 2);
      return { path, layer, lines: lengthOf(path), why, symbols, ...(doc && { doc }) };
    }),
  );
  return { stops, passed: source.filter(({ path }) => !stops.some((it) => it.path === path)).length };
}

function documentsOf({ view }: Project, folder: string): Reason[] {
  const paths = [...view.files.keys()].filter((path) => isWithin(folder, path));
  const below = (path: string) => (folder === "." ? path : path.slice(folder.length + 1));
  return DOCUMENTS.flatMap(([pattern, why]) => {
    const path = paths.find((it) => pattern.test(below(it)));
    return path ? [[path, why]] : [];
  });
}

/** Those of the largest package. The others of a monorepo are met as what it uses, or as what is built on it. */
function entriesOf(project: Project, folder: string, source: readonly ViewFile[]): EntryPoint[] {
  const all = entryPointsIn(project, folder).filter(({ path }) => source.some((file) => file.path === path));
  const libraries = all.flatMap(({ kind, name }) => (kind === "library" ? name : []));
  const sizes = groupBy(source, (file) => project.manifestOf(file));
  const sizeOf = ({ path }: EntryPoint) =>
    sizes.get(project.manifestOf(project.view.files.get(path) as ViewFile))?.length ?? 0;
  const roots = sortedBy(
    all.filter(({ kind, name }) => kind !== "library" || !isSubpath(name, libraries)),
    (it) => [-sizeOf(it), ["library", "command", "program"].indexOf(it.kind), it.path.split("/").length],
  );
  const main = roots.filter((it) => sizeOf(it) === sizeOf(roots[0] as EntryPoint));
  // Beside what a manifest declares, a program is more often a script.
  const wanted = main.filter(({ kind }) => kind !== "program" || !main.some((it) => it.kind === "command"));
  return firstOfEach(wanted, ({ path }) => path).slice(0, MOST.entry);
}

/** Where nothing is declared: the files that the rest of the product uses, or else those that lead to the most. */
function waysIn(project: Project, folder: string, source: readonly ViewFile[], own: Uses): Reason[] {
  const all = folder === "." ? own : new Uses(project, [...new Set([...project.sourceIn("."), ...source])], new Set());
  const files = source.map(({ path }) => ({
    path,
    outside: all.usersOf(path).filter((user) => !isWithin(folder, user)).length,
    used: own.usedBy(path).size,
    inside: own.usersOf(path).length,
  }));
  const ranked = sortedBy(files, ({ outside, used, inside, path }) => [
    -((outside + 1) * (used + 0.1)) / (inside + 1),
    path,
  ]);
  return ranked
    .filter(({ outside, used, inside }, at) => at === 0 || (used > 0 && (outside > 0 || inside === 0)))
    .slice(0, 2)
    .map(({ path, outside, used }) => [
      path,
      outside > 0
        ? `used by ${counted(outside, "file")} outside this folder`
        : used > 0
          ? `uses ${used} of the other files`
          : "stands alone",
    ]);
}

/** A command's file may only load a build, and then the source of that is the place to read. */
function behindLauncher(project: Project, { kind, path }: EntryPoint, uses: Uses): string {
  const manifest = project.manifestOf(project.view.files.get(path) as ViewFile);
  if (kind !== "command" || !manifest || uses.usedBy(path).size > 0) return path;
  const mains = project
    .sourceIn(posix.dirname(manifest.path))
    .filter(
      (it) =>
        /\/(?:cli|main)\.\w+$/.test(it.path) && uses.usersOf(it.path).length === 0 && uses.usedBy(it.path).size > 0,
    );
  return mains.length === 1 ? (mains[0] as ViewFile).path : path;
}

/** A file counts for less with each one of its folder that comes before it, so that the tour shows the breadth. */
function acrossFolders(ranked: readonly string[], seen: readonly string[]): string[] {
  const taken = new Map<string, number>();
  const isHome = (path: string) => seen.filter((it) => posix.dirname(it) === posix.dirname(path)).length > 2;
  const places = ranked.map((path, at) => ({
    path,
    place: (at + 3) * (isHome(path) ? 2 : increase(taken, posix.dirname(path)) ** 2),
  }));
  return sortedBy(places, ({ place }) => [place]).map(({ path }) => path);
}

/** Each file comes after one that uses it, where that can be. They are added to `read`. */
function downwards(ranked: readonly string[], read: string[], uses: Uses, name: (path: string) => string): Reason[] {
  const left = [...ranked];
  const guideOf = (path: string) =>
    sortedBy(
      read.filter((it) => uses.usedBy(it).has(path)),
      (it) => [-(uses.usedBy(it).get(path) ?? 0)],
    )[0];
  return ranked.map(() => {
    const [path = ""] = left.splice(Math.max(0, left.findIndex(guideOf)), 1);
    const users = uses.usersOf(path);
    const guide = guideOf(path) ?? users[0] ?? "";
    read.push(path);
    return [path, `used by ${name(guide)}${users.length > 1 ? ` and ${users.length - 1} more` : ""}`];
  });
}

/** One file for each folder of code that the entry points do not lead to, such as plugins. The largest folder is first. */
function familiesOf(project: Project, paths: readonly string[], uses: Uses, folders: ReadonlySet<string>): Reason[] {
  const siblings = groupBy(folders, posix.dirname);
  // A folder that has only folders, such as `middleware`, holds things of one kind.
  const homeOf = (path: string) =>
    [posix.dirname(posix.dirname(path))].find((it) => (siblings.get(it)?.length ?? 0) > 4 && !folders.has(it)) ??
    posix.dirname(path);
  const files = paths.map((path) => {
    const symbols = uses.chiefSymbols(project.view.files.get(path) as ViewFile);
    const users = uses.usersOf(path).length + highest(symbols, (it) => uses.demandFor(it));
    const worth = highest(symbols, (it) => scoreOf(project, it, 1) ** 2) * Math.sqrt(users + 0.1);
    return { path, worth };
  });
  const families = sortedBy(
    groupBy(files, ({ path }) => homeOf(path)),
    ([home, same]) => [-same.length, home],
  );
  return families.flatMap(([home, same]): Reason[] => {
    const [best] = sortedBy(same, ({ worth, path }) => [-worth, path]);
    if (!best) return [];
    const place = home === "." ? "at the root" : `in ${home}/`;
    return [[best.path, same.length > 1 ? `one of ${same.length} such files ${place}` : "no entry point leads to it"]];
  });
}

/** The tests that are named after the chief files. */
function testsOf(project: Project, folder: string, chief: readonly string[]): Reason[] {
  const subject = (path: string) =>
    posix
      .basename(path)
      .replace(/\.[^.]+$/, "")
      .replace(/^test_|[._-](?:test|spec)$|(?<=[a-z])Tests?$/, "");
  const tests = suiteOf(project.view).paths.filter((path) => isTestPath(path) && !isExample(folder, path));
  const named = chief.flatMap((path): Reason[] => {
    const same = tests.filter((it) => subject(it) === subject(path));
    const near = same.find((it) => isWithin(posix.dirname(path), it));
    const test = near ?? (same.length === 1 && !/^(?:index|main|mod|lib)$/.test(subject(path)) ? same[0] : undefined);
    return test ? [[test, `tests ${posix.basename(path)}`]] : [];
  });
  return firstOfEach(named, ([path]) => path).slice(0, MOST.tests);
}

const isExample = (folder: string, path: string): boolean =>
  !(folder !== "." && isWithin(folder, path)) && /(?:^|\/)(?:examples?|playgrounds?)\//.test(path);

/** A file's name, with its folder if another file has that name too. */
function shortNames(files: readonly ViewFile[]): (path: string) => string {
  const named = groupBy(files, ({ path }) => posix.basename(path));
  return (path) =>
    path
      .split("/")
      .slice(named.get(posix.basename(path))?.length === 1 ? -1 : -2)
      .join("/");
}
