import { compareText, reachedFrom } from "../../../base/core/collections.js";
import { DEFAULT_EXPORT, type Expression, type Ref } from "../../../base/core/expression.js";
import { aliasesOf, endNames, operandsOf } from "../../../base/core/naming.js";
import type { ViewFile } from "../../../base/core/view.js";
import { isConstructor, ownerOf, symbolById, symbolsIn } from "../../../index/graph/symbols.js";
import { isDeclaring } from "../../../index/sync/file-language.js";
import type { Change } from "../change/change.js";
import type { Side } from "../change/side.js";

/** Where a broken site can be. It errs on the side of too many, since each is then resolved. */
export interface Suspects {
  /** The names that such a site ends in, unless it is an import. */
  names: ReadonlySet<string>;
  files: ViewFile[];
}

export function suspectsOf(change: Change): Suspects {
  const { before, after } = change;
  const names = new Set<string>();
  const paths = new Set(change.files.map(({ path }) => path));
  /** The files whose default export, or whose whole, is among the suspects. */
  const defaults = new Set<string>();
  const suspect = (name: string, path: string) => {
    if (name !== DEFAULT_EXPORT) names.add(name);
    else if (!defaults.has(path)) {
      defaults.add(path);
      // A default export has no postings, and goes by any name.
      for (const importer of before.graph.resolver.importersOf(path)) paths.add(importer);
    }
  };

  for (const { old, now, change: contract } of change.symbols) {
    const symbol = old ?? now;
    if (!symbol || contract === "identical" || (!old && !isConstructor(symbol))) continue;
    suspect(symbol.name, symbol.path);
    // A constructor is called by the name of its class, or of a subclass.
    const owner = symbolById(before.view, isConstructor(symbol) ? (ownerOf(symbol) ?? "") : symbol.id);
    if (owner?.kind !== "class") continue;
    const subtypes = before.graph.resolver.implementationsOf(owner.path, owner.qualifiedName);
    for (const type of [owner, ...subtypes.flatMap((id) => symbolById(before.view, id) ?? [])])
      suspect(type.name, type.path);
    if (now?.kind === "class" && now.signature !== owner.signature)
      for (const name of inheritedNames(before, owner.id)) names.add(name);
  }

  for (const { old, now } of change.files) {
    if (!old) continue;
    const isGone = now?.path !== old.path;
    if (isGone) for (const importer of before.graph.resolver.importersOf(old.path)) paths.add(importer);
    const keys = new Set(now ? keysIn(after, now) : []);
    for (const key of keysIn(before, old)) if (!keys.has(key)) suspect(key, old.path);
    const kept = now && !isGone ? offeredNames(after, now) : new Map<string, string>();
    for (const [name, meaning] of offeredNames(before, old)) if (kept.get(name) !== meaning) suspect(name, old.path);
  }

  // Both sets grow while they are read, as aliases lead on to more names.
  // A member that is gone takes with it the key that its uses go by, as a field of Java or Rust has.
  const aliases = change.files.flatMap(({ old }) => (old ? aliasesIn(before, old) : []));
  const changed = new Set(change.files.flatMap(({ old, path }) => [path, old?.path ?? path]));
  const isOfChange = ({ modules }: Alias) => modules?.some((path) => changed.has(path) || defaults.has(path)) ?? true;
  const meaningOf = ({ path, name, modules }: Alias) => JSON.stringify([path, name, modules]);
  const stay = new Set(change.files.flatMap(({ now }) => (now ? aliasesIn(after, now).map(meaningOf) : [])));
  for (const alias of aliases)
    if (alias.modules?.length && !stay.has(meaningOf(alias))) suspect(alias.name, alias.path);
  const [posted, read] = [new Set<string>(), new Set<string>()];
  for (let known = -1; known < names.size + paths.size + defaults.size; ) {
    known = names.size + paths.size + defaults.size;
    for (const name of names)
      if (!posted.has(name) && posted.add(name)) for (const { path } of after.view.posting(name)) paths.add(path);
    for (const path of paths) {
      const file = read.has(path) ? undefined : after.view.files.get(path);
      read.add(path);
      if (file) aliases.push(...aliasesIn(after, file, before));
    }
    for (const alias of aliases)
      if (alias.ends.some((end) => (end === DEFAULT_EXPORT ? isOfChange(alias) : names.has(end))))
        suspect(alias.name, alias.path);
  }
  names.add(DEFAULT_EXPORT);
  const files = [...paths].sort(compareText).flatMap((path) => after.view.files.get(path) ?? []);
  return { names, files: files.filter(({ language }) => isDeclaring(language)) };
}

interface Alias {
  name: string;
  ends: string[];
  path: string;
  /** The files whose default export or whole it stands for. Undefined if only evaluating it could tell. */
  modules: string[] | undefined;
}

/** With `other`, a module also counts as it was there. */
function aliasesIn(side: Side, file: ViewFile, other?: Side): Alias[] {
  const facts = side.view.facts(file);
  const modulesAt = (ref: Ref): string[] | undefined => {
    const expression = facts.expressions[ref] as Expression;
    if (!endNames(facts, ref).includes(DEFAULT_EXPORT)) return [];
    if (expression[0] === "union" || expression[0] === "first") {
      const each = operandsOf(expression).map(modulesAt);
      return each.includes(undefined) ? undefined : each.flatMap((it) => it ?? []);
    }
    const module = expression[0] === "member" ? facts.expressions[expression[2]] : expression;
    if (module?.[0] !== "module") return undefined;
    const sides = other ? [side, other] : [side];
    return sides.flatMap(({ graph }) => graph.modules.imported(file, module[1]).map(({ path }) => path));
  };
  return aliasesOf(facts).map(({ name, expression }) => ({
    name,
    ends: endNames(facts, expression),
    path: file.path,
    modules: modulesAt(expression),
  }));
}

/** The keys of a file's object literals, which may pass on a symbol that has not changed itself. */
const keysIn = ({ view }: Side, file: ViewFile): string[] =>
  view
    .facts(file)
    .expressions.flatMap((it) => (it[0] === "object" ? it[1].filter((key) => /^[\p{L}_$]/u.test(key)) : []));

/** Each name that a file exports, wildcards included, with a rough account of what it stands for. */
function offeredNames({ view, probe }: Side, file: ViewFile): Map<string, string> {
  const offered = new Map<string, string>();
  for (const source of reachedFrom([file], (it) => probe.wildcardSources(it))) {
    const facts = view.facts(source);
    const { names, listed } = facts.exports;
    for (const [name, ref] of Object.entries(names)) {
      const expression = facts.expressions[ref];
      const module = expression?.[0] === "module" ? expression : [];
      const from = expression?.[0] === "member" ? facts.expressions[expression[2]] : module;
      // What an object stands for lies in its members' names.
      const members = expression?.[0] === "object" ? expression[1] : [];
      const meaning = JSON.stringify([source.path, endNames(facts, ref), from, members, listed?.includes(name)]);
      for (const it of [name, ...members]) if (!offered.has(it)) offered.set(it, meaning);
    }
  }
  return offered;
}

/** The names of the members of a type's bases, which it loses along with them. */
function inheritedNames({ view, graph }: Side, id: string): string[] {
  const lineage = new Set([id]);
  const names: string[] = [];
  for (const type of lineage) {
    const file = view.files.get(symbolById(view, type)?.path ?? "");
    if (!file) continue;
    if (type !== id) names.push(...symbolsIn(view, file).flatMap((it) => (ownerOf(it) === type ? it.name : [])));
    for (const { kind, from, to } of graph.resolver.edgesFrom(file.path))
      if (kind === "inherits" && from === type) lineage.add(to);
  }
  return names;
}
