import { posix } from "node:path";
import { groupBy, memoized, reachedFrom, sortedBy } from "../../../base/core/collections.js";
import { isAside } from "../../../base/core/paths.js";
import { redactPasted } from "../../../base/core/redact.js";
import { clip } from "../../../base/core/text.js";
import { foldersAbove } from "../../../index/lang/folders.js";
import { isWithin } from "../product.js";
import type { Project } from "../project.js";
import { type Reading, readClaim } from "./claim.js";
import { cargo } from "./locks/cargo.js";
import { composer } from "./locks/composer.js";
import { go } from "./locks/go.js";
import { type Lock, type Member, type Package, type Reader, Shelf } from "./locks/lock.js";
import { npm } from "./locks/npm.js";
import { python } from "./locks/python.js";
import { REQUIREMENTS_FILE } from "./locks/python-requirements.js";
import { Place } from "./place.js";
import { showExpression } from "./spdx.js";
import { type Judgement, judge, VERDICTS, worstOf } from "./verdict.js";

export interface Licensed {
  /** An SPDX expression, or null if it is not known. */
  licence: string | null;
  /** Why it is a guess or unknown. Without this, the package states it. */
  doubt?: string;
}

/** The verdict says whether it could be shipped, even if it is not. */
export interface Dependency extends Licensed, Judgement {
  ecosystem: string;
  name: string;
  version: string | null;
  scope: "shipped" | "development";
}

export interface Licences {
  /** The project's own licences, each with the first file that gives it. */
  own: (Licensed & { path: string })[];
  /** The lock files that were read, and the manifests that have none. */
  read: string[];
  /** Those that are shipped first, and of those the worst. */
  dependencies: Dependency[];
  /** What may hold dependencies that are not listed. */
  unread: { path: string; why: string }[];
  /** The folders of examples, tests and the like that have dependencies of their own. */
  aside: string[];
}

export interface Ground {
  root: string;
  skipped: readonly { path: string; reason: string }[];
  env: Readonly<Record<string, string | undefined>>;
}

const READERS: readonly Reader[] = [npm, python, cargo, go, composer];

const NO_READER: [ecosystem: string, manifest: RegExp][] = [
  ["Maven", /^pom\.xml$/],
  ["Gradle", /^build\.gradle(?:\.kts)?$/],
  ["sbt or Mill", /^build\.(?:sbt|mill|sc)$/],
  ["NuGet", /\.(?:cs|fs|vb)proj$|^packages\.config$/],
  ["RubyGems", /^Gemfile(?:\.lock)?$|\.gemspec$/],
  ["Hex", /^(?:mix\.exs|rebar\.config)$/],
  ["Swift", /^(?:Package\.swift|Podfile|Cartfile)$/],
  ["Pub", /^pubspec\.yaml$/],
  ["LuaRocks", /\.rockspec$/],
  ["C and C++", /^(?:conanfile\.(?:txt|py)|vcpkg\.json|CMakeLists\.txt|meson\.build)$/],
  ["Deno", /^deno\.(?:jsonc?|lock)$/],
  ["Conda", /^(?:environment\.ya?ml|pixi\.toml)$/],
  ["Bazel", /^MODULE\.bazel$/],
  ["Haskell", /\.cabal$/],
  ["Clojure", /^(?:deps\.edn|project\.clj)$/],
  ["Zig", /^build\.zig\.zon$/],
  ["Git submodule", /^\.gitmodules$/],
];

export function licencesOf({ view }: Project, folder: string, { root, skipped, env }: Ground): Licences {
  const worktree = Place.at(root) as Place;
  const shelf = new Shelf(view, worktree, env);
  const paths = [...view.files.keys(), ...skipped.map(({ path }) => path)].filter(
    (path) => !/(?:^|\/)(?:node_modules|vendor|site-packages)\//.test(path),
  );
  const isAbove = (path: string) => isWithin(posix.dirname(path), `${folder}/`);
  const isBeside = (path: string) => isWithin(folder, path) && isAside(folder, `${posix.dirname(path)}/`);
  const isWanted = (path: string) => isAbove(path) || (isWithin(folder, path) && !isBeside(path));
  const owns = new Map<string, Licences["own"][number]>();
  const ownOf = (member: Pick<Member, "path" | "licence">, around: readonly Member[]) => {
    const { path, reading } = ownLicence(worktree, member, around);
    const own = { ...shown(reading), path };
    const known = owns.get(own.licence ?? "");
    if (!known || (known.doubt && !own.doubt)) owns.set(own.licence ?? "", own);
    return reading;
  };

  const [read, aside, dependencies]: [string[], string[], Dependency[]] = [[], [], []];
  for (const reader of READERS) {
    const manifests = paths.flatMap((path) => {
      // Python's lists of requirements may have a folder to themselves.
      const isListed = reader === python && /(?:^|\/)requirements\/[^/]+$/.test(path) && REQUIREMENTS_FILE.test(path);
      return isListed ? posix.dirname(path) : reader.files.test(posix.basename(path)) ? path : [];
    });
    const folders = new Set(manifests.filter(isWanted).map((path) => posix.dirname(path)));
    const locks = reader.read(
      shelf,
      sortedBy(folders, (it) => [it !== ".", it.split("/").length, it]),
    );
    const members = locks.flatMap((lock) => lock.members);
    // Of the packages around a folder, only the nearest is its own.
    const nearest = sortedBy(
      members.filter(({ path }) => isAbove(path)),
      ({ path }) => [-path.split("/").length],
    )[0];
    const isAsked = ({ path }: Member) => isWithin(folder, path) || path === nearest?.path;
    for (const lock of locks.filter((it) => it.members.some(isAsked))) {
      const shipping = lock.members.filter((it) => isAsked(it) && !isBeside(it.path));
      const found = dependenciesIn(
        lock,
        lock.members.filter(isAsked),
        shipping,
        memoized((it) => ownOf(it, members)),
      );
      if (found.length > 0 || lock.isLocked) read.push(lock.path);
      if (
        !lock.isLocked &&
        !shelf.unread.has(lock.path) &&
        found.some((it) => it.scope === "shipped" && /^not (?:installed|in )/.test(it.doubt ?? ""))
      ) {
        shelf.unread.set(
          lock.path,
          "with no lock file to read, it is not known what packages that are not installed need",
        );
      }
      for (const dependency of found) dependencies.push({ ecosystem: reader.ecosystem, ...dependency });
    }
    const covered = new Set(members.map(({ path }) => posix.dirname(path)));
    aside.push(
      ...manifests.filter(isBeside).flatMap((it) => (covered.has(posix.dirname(it)) ? [] : posix.dirname(it))),
    );
    for (const path of manifests.filter(
      (it) => isWanted(it) && !view.files.has(it) && /\.(?:json|toml|mod)$/.test(it),
    )) {
      if (!/lock|shrinkwrap/.test(posix.basename(path))) shelf.unread.set(path, "it is not indexed");
    }
  }
  if (owns.size === 0) ownOf({ path: posix.join(folder, "LICENSE"), licence: {} }, []);

  const others = NO_READER.flatMap(([ecosystem, pattern]) => {
    const path = paths.find((it) => isWanted(it) && pattern.test(posix.basename(it)));
    return path ? { path, why: `Synap does not read ${ecosystem} dependencies` } : [];
  });
  const same = groupBy(dependencies, ({ ecosystem, name, version }) => `${ecosystem} ${name} ${version}`);
  return {
    own: [...owns.values()],
    read,
    dependencies: worstFirst(Array.from(same.values(), (it) => worstFirst(it)[0] as Dependency)),
    unread: [...Array.from(shelf.unread, ([path, why]) => ({ path, why })), ...others],
    aside: [...new Set(aside)],
  };
}

const worstFirst = (dependencies: readonly Dependency[]): Dependency[] =>
  sortedBy(dependencies, (it) => [it.scope !== "shipped", -VERDICTS.indexOf(it.verdict), it.name, it.version ?? ""]);

/** Each is judged against the licence of every member that ships it. */
function dependenciesIn(
  lock: Lock,
  asked: readonly Member[],
  shipping: readonly Member[],
  ownOf: (member: Member) => Reading,
): Omit<Dependency, "ecosystem">[] {
  const below = (starts: Iterable<Package>) => reachedFrom(starts, ({ needs }) => needs);
  const everything = (members: readonly Member[]) => below(members.flatMap((it) => [it, ...it.development]));
  const explained = new Set(Array.from(everything(lock.members), ({ name, version }) => `${name} ${version}`));
  // What nothing is seen to need may still be shipped, unless the lock file says otherwise.
  const stray = lock.packages.filter(({ name, version }) => !explained.has(`${name} ${version}`));
  const isWhole = asked.length === lock.members.length;
  const byLicence = groupBy(shipping, (it) => shown(ownOf(it)).licence);
  const shippers = Array.from(byLicence.values(), (members) => ({
    own: ownOf(members[0] as Member).expression,
    shipped: below([...members, ...(isWhole ? stray.filter((it) => !it.isDevelopment) : [])]),
  }));
  const all = new Set([...everything(asked), ...(isWhole ? below(stray) : [])]);
  return [...all].flatMap((it) => {
    if (!it.claim) return [];
    const reading = readClaim(it.claim());
    const { expression } = reading;
    const own = shippers.filter(({ shipped }) => shipped.has(it));
    const against = own.length > 0 ? own : shippers.length > 0 ? shippers : [{ own: undefined }];
    return {
      name: safe(it.name),
      version: it.version === undefined ? null : safe(it.version),
      scope: own.length > 0 ? "shipped" : "development",
      ...shown(reading),
      ...(expression ? worstOf(against.map(({ own }) => judge(expression, own))) : { verdict: "unknown" }),
    };
  });
}

/** A version may be a URL with a password, and these files are not masked as the index's are. */
const safe = (text: string): string =>
  /^[\w@/.+-]{0,30}$/.test(text) ? text : clip(redactPasted(text.slice(0, 1000).replace(/\/\/[^/]*@|\?.*/g, "")), 214);

const shown = ({ expression, doubt }: Reading): Licensed => ({
  licence: expression ? showExpression(expression) : null,
  ...(doubt && { doubt: safe(doubt) }),
});

/** By the nearest manifest that gives one, or by licence files that are nearer than that. */
function ownLicence(worktree: Place, member: Pick<Member, "path" | "licence">, around: readonly Member[]) {
  const folders = foldersAbove(posix.dirname(member.path));
  const home = folders.find((folder) => worktree.licenceFiles(folder).length > 0);
  const declaring = [member, ...around].filter(({ licence }) => licence.declared || licence.names?.length);
  const [nearest] = folders
    .slice(0, home ? folders.indexOf(home) + 1 : undefined)
    .flatMap((folder) => declaring.filter(({ path }) => posix.dirname(path) === folder));
  const reading = readClaim({ ...nearest?.licence, texts: () => (home ? worktree.licenceTexts(home) : []) });
  return { path: nearest?.path ?? (home && worktree.licenceFiles(home)[0]) ?? member.path, reading };
}
