import { groupBy, remember } from "../../../base/core/collections.js";
import { DEFAULT_EXPORT } from "../../../base/core/expression.js";
import { aliasesOf, endNames } from "../../../base/core/naming.js";
import { unpackSites } from "../../../base/core/sites.js";
import type { ViewFile } from "../../../base/core/view.js";
import { type CodeSymbol, ownerIn, symbolById } from "../../../index/graph/symbols.js";
import { languageById } from "../../../index/lang/index.js";
import { contractReaderOf } from "../../../index/lang/read-contracts.js";
import type { Member, TypeContracts, TypeDeclaration } from "../../../index/lang/type-contract.js";
import type { Verdict } from "../judge/contract-class.js";
import type { Change } from "./change.js";
import type { FileChange } from "./files.js";
import type { Side } from "./side.js";
import type { SymbolChange } from "./symbols.js";
import { bareName } from "./type-finder.js";

/** The same for a declaration or a use wherever in its file it stands. */
export const wordingOf = (it: unknown): string =>
  JSON.stringify(it, (key, value) => (key === "line" ? undefined : value));

const NONE: TypeContracts = { types: [], values: [], uses: [] };

export const typeContractsIn = async (side: Side, file: ViewFile | undefined): Promise<TypeContracts> =>
  file ? side.contractsIn(file) : NONE;

/** Whether those who implement, build or match a type all have to name this member of it. */
const isAsked = ({ isAbstract, isOptional }: Member, { form }: TypeDeclaration): boolean =>
  !isOptional && (isAbstract === true || form === "record" || form === "enum" || form === "alias");

const membersOf = ({ members, aliased }: TypeDeclaration): Member[] =>
  aliased?.kind === "object" ? aliased.members : members;

const TYPE_KINDS = /^(?:class|interface|type|enum)$/;

export async function declarationOf(side: Side, symbol: CodeSymbol | undefined): Promise<TypeDeclaration | undefined> {
  if (!symbol || !TYPE_KINDS.test(symbol.kind)) return undefined;
  const { types } = await typeContractsIn(side, side.view.files.get(symbol.path));
  return types.find(({ name, line }) => name === bareName(symbol.name) && line === symbol.line);
}

/** The verdict on a symbol that makes its type ask more than it did. */
export async function tighteningOf(
  { before, after }: Change,
  { old, now }: SymbolChange,
): Promise<Verdict | undefined> {
  if (!now || (old && old.id !== now.id)) return undefined;
  const breaking = (detail: string): Verdict => ({ change: "breaking", detail });
  if (old && old.signature !== now.signature) {
    const [was, is] = [
      (await declarationOf(before, old))?.typeParameters,
      (await declarationOf(after, now))?.typeParameters,
    ];
    if (was && is && (is.fewest > was.fewest || is.most < was.most))
      return breaking("it takes another number of type arguments");
  }
  if (old?.signature === now.signature && old.endLine - old.line === now.endLine - now.line) return undefined;
  const [was, is] = [
    await declarationOf(before, ownerIn(before.view, now)),
    await declarationOf(after, ownerIn(after.view, now)),
  ];
  const asked = (type: TypeDeclaration) => membersOf(type).filter((it) => it.name === now.name && isAsked(it, type));
  if (!was || !is || was.isGuarded || asked(is).length <= asked(was).length) return undefined;
  // An extension beside a protocol gives its member a default.
  const { types } = await typeContractsIn(after, after.view.files.get(now.path));
  const extensions = types.filter(({ form, name }) => form === "part" && name === is.name && is.form === "interface");
  if (extensions.some(({ members }) => members.some(({ name }) => name === now.name))) return undefined;
  if (is.form === "enum") return breaking("a match with no default must now cover it");
  return breaking(
    asked(is).some((it) => it.isAbstract) ? "every implementation must now have it" : "it is now required",
  );
}

/** Where a use may have stopped fitting its type, though it was not edited. */
export interface Tightened {
  /** Such a use spells one of these. */
  names: Set<string>;
  /** Or it is a type that declares one of these members. */
  members: Set<string>;
  files: Set<ViewFile>;
}

/** How far a change of a type reaches: to its subtypes, or to every literal, match and mention of it. */
type Reach = "subtypes" | "users";

function reachOf(was: TypeDeclaration, now: TypeDeclaration): Reach | undefined {
  const [olds, nows] = [new Set(was.members.map(wordingOf)), new Set(now.members.map(wordingOf))];
  const head = (it: TypeDeclaration) => wordingOf([it.aliased, it.typeParameters, it.lifetimes, it.form]);
  if (head(was) !== head(now)) return "users";
  const isTighter =
    [...olds].some((it) => !nows.has(it)) ||
    wordingOf([was.bases, was.isOpen]) !== wordingOf([now.bases, now.isOpen]) ||
    // A literal with no keys has to give even a field that others may leave out.
    now.members.some((it) => !olds.has(wordingOf(it)) && (isAsked(it, now) || now.form !== "class"));
  if (!isTighter) return undefined;
  return now.form === "class" ? "subtypes" : "users";
}

/**
 * The members in which a class has changed, with the files that declare one, if only an override of those can have stopped
 * fitting. That spares reading every subclass. It does not hold where a subclass may have relied on one to complete a type.
 */
async function overridesOf(
  { before, after: side }: Change,
  { old, now: own }: FileChange,
  was: TypeDeclaration,
  now: TypeDeclaration,
) {
  const frame = (it: TypeDeclaration) => wordingOf({ ...it, members: undefined });
  if (!old || !own || frame(was) !== frame(now)) return undefined;
  if ((await contractReaderOf(own.language))?.types?.hasPromises) return undefined;
  const lacking = (own: TypeDeclaration, other: TypeDeclaration) => {
    const kept = new Set(other.members.map(wordingOf));
    return own.members.filter((it) => !kept.has(wordingOf(it)));
  };
  const members = [...lacking(was, now), ...lacking(now, was)];
  // Postings find only a member that is a definition of its name.
  const defined = new Set([...before.view.definitions(old), ...side.view.definitions(own)].map(({ name }) => name));
  if (members.some((it) => it.isAbstract || !defined.has(it.name))) return undefined;
  const names = new Set(members.map(({ name }) => name));
  const declares = (file: ViewFile) => side.view.definitions(file).some(({ name }) => names.has(name));
  const files = [...new Set([...names].flatMap((name) => side.view.posting(name)))].filter(declares);
  for (const file of files) {
    const { types } = await typeContractsIn(side, file);
    if (types.some((type) => type.members.some((it) => names.has(it.name) && isAsked(it, type)))) return undefined;
  }
  return { names, files };
}

export async function tightenedBy(change: Change): Promise<Tightened> {
  const { before, after, files } = change;
  const found: Tightened = { names: new Set(), members: new Set(), files: new Set() };
  const pending: { name: string; reach: Reach }[] = [];
  const signatures = new Set<string>();
  const subtypes: CodeSymbol[] = [];
  for (const changed of files) {
    const { old, now } = changed;
    const [was, is] = [await typeContractsIn(before, old), await typeContractsIn(after, now)];
    const formers = groupBy(was.types, ({ name }) => name);
    for (const type of is.types.filter(({ form }) => form !== "part")) {
      const reaches = formers.get(type.name)?.map((it) => reachOf(it, type)) ?? [];
      if (!now || !reaches[0] || reaches.includes(undefined)) continue;
      const [former, ...namesakes] = formers.get(type.name) ?? [];
      const isPlain = former && namesakes.length === 0 && reaches[0] === "subtypes";
      const overrides = isPlain ? await overridesOf(change, changed, former, type) : undefined;
      for (const name of overrides?.names ?? []) found.members.add(name);
      for (const file of overrides?.files ?? []) found.files.add(file);
      if (overrides) continue;
      pending.push({ name: type.name, reach: reaches[0] });
      // A base may be named in a way that no posting of its own name finds.
      const symbol = after.view
        .definitions(now)
        .find(({ name, line }) => line === type.line && bareName(name) === type.name);
      const ids =
        symbol && !languageById(now.language)?.isStructural
          ? after.graph.resolver.implementationsOf(now.path, symbol.qualifiedName)
          : [];
      subtypes.push(...ids.flatMap((id) => symbolById(after.view, id) ?? []));
      if (symbol && symbol.name !== type.name) pending.push({ name: symbol.name, reach: reaches[0] });
    }
    const kept = new Set(is.values.map(wordingOf));
    for (const { name, method } of was.values.filter((it) => !kept.has(wordingOf(it)))) {
      signatures.add(name);
      if (method) pending.push({ name: method.owner, reach: "users" });
    }
  }

  const { view, graph } = after;
  for (const { name, path } of subtypes) {
    found.names.add(bareName(name));
    for (const file of [view.files.get(path) ?? []].flat()) found.files.add(file);
  }
  const sites = new Map<ViewFile, ReturnType<typeof unpackSites>>();
  const followed = new Set<string>();
  for (const { name, reach } of pending) {
    if (followed.has(`${reach} ${name}`)) continue;
    followed.add(`${reach} ${name}`);
    found.names.add(name);
    for (const file of view.posting(name)) {
      const facts = view.facts(file);
      for (const site of remember(sites, file, () => unpackSites(facts.sites))) {
        if (reach === "subtypes" && site.kind !== "inherits") continue;
        if (!endNames(facts, site.expression).some((end) => bareName(end) === bareName(name))) continue;
        found.files.add(file);
        const owner = facts.definitions[site.owner];
        if (!owner) continue;
        if (site.kind === "inherits" || owner.kind === "type") pending.push({ name: bareName(owner.name), reach });
        else if (owner.signature.includes(name) || owner.signature.endsWith("…")) signatures.add(owner.name);
        // A literal of what holds it may have a literal of it inside.
        const holder = owner.kind === "property" ? facts.definitions[owner.parent ?? -1] : undefined;
        if (holder?.kind === "interface" || holder?.kind === "type") pending.push({ name: holder.name, reach });
        if (owner.name === "constructor") signatures.add(facts.definitions[owner.parent ?? -1]?.name ?? "");
      }
      // A match may name only the members of its enum.
      for (const it of facts.definitions) {
        const owner = facts.definitions[it.parent ?? -1];
        if (owner?.kind === "enum" && owner.name === name && it.kind === "property") signatures.add(it.name);
      }
    }
  }
  for (const name of signatures) for (const file of view.posting(name)) found.files.add(file);
  for (const name of signatures) found.names.add(name);

  // A default export goes by any name.
  for (const file of [...found.files, ...files.flatMap(({ now }) => now ?? [])]) {
    const facts = view.facts(file);
    const isExported = aliasesOf(facts).some(
      ({ name, expression }) =>
        name === DEFAULT_EXPORT && endNames(facts, expression).some((it) => found.names.has(it)),
    );
    for (const path of isExported ? graph.resolver.importersOf(file.path) : []) {
      const importer = view.files.get(path);
      if (!importer) continue;
      found.files.add(importer);
      for (const [, name = ""] of view.text(importer).matchAll(/^import (?:type )?([\w$]+)/gm)) found.names.add(name);
    }
  }
  for (const file of found.files)
    for (const [, name = "", alias = ""] of view.text(file).matchAll(/\b(\w+) as (\w+)/g))
      if (found.names.has(name)) found.names.add(alias);
  return found;
}
