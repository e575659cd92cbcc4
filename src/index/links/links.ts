import { firstOfEach, groupBy, groupByEach, memoized, remember, rememberPair } from "../../base/core/collections.js";
import { type Edge, symbolId } from "../../base/core/edge.js";
import {
  dependentPosting,
  type End,
  groupOf,
  groupPosting,
  HOLE,
  type KeyKindId,
  lastPart,
} from "../../base/core/ends.js";
import type { View, ViewFile } from "../../base/core/view.js";
import type { Modules } from "../resolve/modules.js";
import type { Probe } from "../resolve/probe.js";
import { definitionOf, isTarget } from "../resolve/value.js";
import type { Joined, KeyLink, PlacedEnd, Surroundings } from "./kind.js";
import { KEY_KINDS, KIND_IDS, keyName, kindsHeldBy } from "./kinds.js";

/** The ends that are joined together. */
export interface Group {
  kind: KeyKindId;
  group: string;
}

export const groupsOf = (ends: readonly (Pick<End, "kind" | "key" | "group"> | Group)[]): Group[] =>
  firstOfEach(
    ends.map((end) => ({ kind: end.kind, group: "key" in end ? groupOf(end) : end.group })),
    ({ kind, group }) => groupPosting(kind, group),
  );

const isLinking = ({ kind }: Pick<End, "kind">) => !KEY_KINDS[kind].isUnlinked;

/** Facts keep no values, but a constant's signature ends in its own. */
const CONSTANT = /=\s*(["'`])([^"'`{}$]*)\1(?: as const)?[;,]?$/;

// A generated file may have many thousand ends, and all routes are one group, so neither is searched for each question.
const byGroup = memoized((ends: readonly PlacedEnd[]) => groupBy(ends, (end) => groupPosting(end.kind, groupOf(end))));
const byName = memoized((ends: readonly End[]) => groupByEach(ends, ({ names = [] }) => names));
const bySymbol = memoized((ends: readonly PlacedEnd[]) =>
  groupByEach(ends, ({ from, symbols }) => new Set([from, ...symbols])),
);
const linksFrom = memoized(({ links }: Joined) => groupByEach(links, ({ use }) => new Set([use.file.path, use.from])));
const linksTo = memoized(({ links }: Joined) => groupByEach(links, ({ provider }) => new Set(provider.symbols)));

/** Joins the keys of one view, a group at a time and as they are asked for. */
export class Links implements Surroundings {
  readonly view: View;
  readonly #written = new Map<ViewFile, readonly End[]>();
  readonly #byConstant = new Map<KeyKindId, Map<string, ViewFile[]>>();
  readonly #placed = new Map<ViewFile, readonly PlacedEnd[]>();
  readonly #ofFiles = new Map<ViewFile, Map<string, readonly KeyLink[]>>();
  readonly #joined = new Map<KeyKindId, Map<string, Joined>>();

  constructor(
    readonly modules: Modules,
    readonly probe: Probe,
  ) {
    this.view = modules.view;
  }

  joined({ kind, group }: Group): Joined {
    return rememberPair(this.#joined, kind, group, () => KEY_KINDS[kind].join(this.endsOf(kind, group), this, group));
  }

  /** The groups that a file has an end in. */
  groupsIn(file: ViewFile): Group[] {
    return groupsOf(this.writtenIn(file));
  }

  impliedIn(file: ViewFile): Group[] {
    return groupsOf(
      KIND_IDS.flatMap((kind) => KEY_KINDS[kind].impliedIn?.(file, this).map((key) => ({ kind, key })) ?? []),
    );
  }

  /** The groups with an end that depends on a symbol of this name. */
  groupsNaming(name: string): Group[] {
    const files = this.view.posting(dependentPosting(name));
    return groupsOf(files.flatMap((file) => byName(this.writtenIn(file)).get(name) ?? []));
  }

  /** The groups whose links may lead to a symbol. `users` are the other files that refer to it, by any name. */
  groupsAt(id: string, name: string, home: ViewFile, users: readonly ViewFile[]): Group[] {
    const held = kindsHeldBy(home).map((kind) => ({ kind, group: lastPart(name) }));
    const own = [home, ...users].flatMap((file) => bySymbol(this.endsIn(file)).get(id) ?? []);
    return groupsOf([...own, ...held, ...this.groupsNaming(name)]);
  }

  /** With `from`, only those of one symbol. */
  edgesFrom(file: ViewFile, from?: string): Edge[] {
    const isWanted = (use: PlacedEnd) => use.file.path === file.path && (from === undefined || use.from === from);
    const ends = from === undefined ? this.endsIn(file) : (bySymbol(this.endsIn(file)).get(from) ?? []);
    const uses = ends.filter((end) => end.side === "uses" && isLinking(end) && isWanted(end));
    return groupsOf([...uses, ...this.impliedIn(file)]).flatMap((group) =>
      this.#linksFrom(group, file, from)
        .filter(({ use }) => isWanted(use))
        .flatMap(edgesOf),
    );
  }

  #linksFrom({ kind, group }: Group, file: ViewFile, from = file.path): readonly KeyLink[] {
    const own = KEY_KINDS[kind].linksFrom;
    if (!own || this.#joined.get(kind)?.has(group)) return linksFrom(this.joined({ kind, group })).get(from) ?? [];
    const known = remember(this.#ofFiles, file, () => new Map());
    return remember(known, groupPosting(kind, group), () => own(file, this.endsOf(kind, group), this, group));
  }

  edgesTo(id: string, groups: readonly Group[]): Edge[] {
    const links = groups.filter(isLinking).flatMap((group) => linksTo(this.joined(group)).get(id) ?? []);
    return links.flatMap(edgesOf).filter(({ to }) => to === id);
  }

  endsOf(kind: KeyKindId, group: string): readonly PlacedEnd[] {
    const posting = groupPosting(kind, group);
    const files = new Set([...this.view.posting(posting), ...(this.#filesByConstant(kind).get(posting) ?? [])]);
    return [...files].flatMap((file) => byGroup(this.endsIn(file)).get(posting) ?? []);
  }

  /** No posting tells which group a constant puts an end in, since another blob has its value. */
  #filesByConstant(kind: KeyKindId): Map<string, ViewFile[]> {
    return remember(this.#byConstant, kind, () => {
      const files = KEY_KINDS[kind].takesConstant ? this.view.posting(groupPosting(kind, HOLE)) : [];
      return groupByEach(files, (file) => this.groupsIn(file).map((it) => groupPosting(it.kind, it.group)));
    });
  }

  named({ file, refs }: Pick<PlacedEnd, "file" | "refs">, role: string): string[] {
    return (refs?.[role] ?? []).flatMap((ref) => {
      const { ids, aliased } = this.probe.naming(file, ref);
      return [...ids, ...aliased];
    });
  }

  spelled({ file, key, refs }: Pick<PlacedEnd, "file" | "key" | "refs">): string {
    const holes = (refs?.holes ?? []).values();
    return key.replaceAll(HOLE, () => {
      const ref = holes.next().value;
      const [target, ...others] = ref === undefined ? [] : this.probe.named(file, ref).filter(isTarget);
      return (target && others.length === 0 ? CONSTANT.exec(definitionOf(target).signature)?.[2] : undefined) ?? HOLE;
    });
  }

  /** A blob's ends, with the keys that constants give them. */
  writtenIn(file: ViewFile): readonly End[] {
    return remember(this.#written, file, () =>
      (this.view.facts(file).ends ?? []).flatMap((end) => {
        const { takesConstant } = KEY_KINDS[end.kind];
        if (end.key !== HOLE || !takesConstant) return end;
        const key = this.spelled({ ...end, file });
        return key !== HOLE && takesConstant(key) ? { ...end, key } : [];
      }),
    );
  }

  endsIn(file: ViewFile): readonly PlacedEnd[] {
    return remember(this.#placed, file, () => {
      const { definitions } = this.view.facts(file);
      return this.writtenIn(file).map(({ owner, ...end }) => {
        const from = owner < 0 ? file.path : symbolId(file.path, definitions[owner]?.qualifiedName ?? "");
        const named = this.named({ ...end, file }, "symbols");
        return { ...end, file, from, symbols: named.length > 0 ? named : [from] };
      });
    });
  }
}

function edgesOf({ use: { kind, from, file, line }, provider, certainty }: KeyLink): Edge[] {
  const via = keyName(provider);
  const others = provider.symbols.filter((to) => to !== from);
  return others.map((to) => ({ kind: KEY_KINDS[kind].edge, from, to, path: file.path, line, certainty, via }));
}
