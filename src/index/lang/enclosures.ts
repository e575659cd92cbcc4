import { separatorBefore } from "../../base/core/naming.js";
import type { Span } from "../../base/core/spans.js";
import type { Draft } from "./draft.js";
import { DEEPEST_DEFINITION, tooDeep } from "./limits.js";

// An enclosure is a definition made around code that declares no name, such as the callback of a test or of a route.

/** Where one declaration of a definition lies. */
export interface Extent extends Span {
  draft: Draft;
  isEnclosure?: true;
}

const outermostFirst = (a: Span, b: Span): number => a.start - b.start || b.end - a.end;

/** Finds the innermost of some spans at each of a rising series of offsets. */
export function innermostOf<T extends Span>(spans: readonly T[]): (at: number) => T | undefined {
  const sorted = spans.toSorted(outermostFirst);
  const open: T[] = [];
  let next = 0;
  return (at) => {
    for (; next < sorted.length && (sorted[next] as T).start <= at; next++) open.push(sorted[next] as T);
    while (open.length > 0 && (open.at(-1) as T).end <= at) open.pop();
    return open.at(-1);
  };
}

/** A member is its type's, wherever it is written. */
export const isMember = (kind: string): boolean => kind === "method" || kind === "property";

/** Gives each enclosure its place among the definitions, with those inside it, and a qualified name that no other has. */
export function nest(extents: readonly Extent[]): void {
  const open: Extent[] = [];
  const moved = new Set<Draft>();
  for (const extent of extents.toSorted(outermostFirst)) {
    const { draft, start, isEnclosure } = extent;
    while (open.length > 0 && (open.at(-1) as Extent).end <= start) open.pop();
    const around = open.at(-1);
    if (isEnclosure && open.length >= DEEPEST_DEFINITION) throw tooDeep();
    open.push(extent);
    if (start !== draft.start) continue;
    if (isEnclosure || (around?.isEnclosure && !isMember(draft.definition.kind))) draft.parent = around?.draft;
    else if (!draft.parent || !moved.has(draft.parent)) continue;
    moved.add(draft);
  }

  const taken = new Set(extents.flatMap(({ draft }) => (moved.has(draft) ? [] : draft.definition.qualifiedName)));
  const repeats = new Map<string, number>();
  for (const { definition, parent } of moved) {
    const owner = parent ? parent.definition.qualifiedName + separatorBefore(definition) : "";
    const wanted = owner + definition.name;
    let count = repeats.get(wanted) ?? 1;
    const suffix = () => (count > 1 ? ` (${count})` : "");
    while (taken.has(wanted + suffix())) count++;
    repeats.set(wanted, count);
    definition.name += suffix();
    definition.qualifiedName = owner + definition.name;
    taken.add(definition.qualifiedName);
  }
}

/** Hands each site in an enclosure to it, unless a definition inside has the site. The sites are in source order. */
export function adopt(extents: readonly Extent[], sites: readonly { at: number; owner: Draft | undefined }[]): void {
  const enclosureAt = innermostOf(extents.filter(({ isEnclosure }) => isEnclosure));
  for (const site of sites) {
    const around = enclosureAt(site.at);
    const declaredAt = site.owner?.start ?? -1;
    if (around && (declaredAt < around.start || declaredAt >= around.end)) site.owner = around.draft;
  }
}
