import type { ElementDefinition } from "cytoscape";
import type { MappedKey } from "../../../answers/overview/keys.js";
import { groupBy, highest, sortedBy } from "../../../base/core/collections.js";
import { clip, oneLine, showPath } from "../../../base/core/text.js";
import { figure } from "../format.js";

const MOST_PARTS = 12;
export const MOST_BUNDLES = 16;
const [CHARACTER_WIDTH, HEIGHT, ROW, GAP, LONGEST_LABEL] = [7.9, 28, 40, 64, 26];

/** The keys of one kind that one file or folder provides, which are drawn as one. */
export interface Bundle {
  id: string;
  part: string;
  keys: MappedKey[];
}

export const pluralOf = (noun: string): string =>
  `${noun.replace(/ of$/, "")}s`.replace(/(?<=[^aeiou])ys$/, "ies").replace(/sss$/, "sses");

/** Gives each path its file, or where those are too many to draw, the deepest folders that are few enough. */
function partsOf(paths: readonly string[]): (path: string) => string {
  const upTo = (depth: number) => (path: string) => path.split("/", depth).join("/");
  let depth = highest(paths, (path) => path.split("/").length);
  while (depth > 1 && new Set(paths.map(upTo(depth))).size > MOST_PARTS) depth -= 1;
  return upTo(depth);
}

export function bundlesOf(keys: readonly MappedKey[]): Bundle[] {
  const homeOf = ({ providers }: MappedKey) => providers[0]?.path ?? "";
  const partOf = partsOf(keys.map(homeOf));
  return [...groupBy(keys, (it) => `=${it.noun} ${partOf(homeOf(it))}`)]
    .map(([id, same]) => ({ id, part: partOf(homeOf(same[0] as MappedKey)), keys: same }))
    .sort((a, b) => b.keys.length - a.keys.length);
}

/** Keys between what uses them and what provides them. A part's id is its side and then its path, as one may be on both. */
export function keyElements(bundles: readonly Bundle[]): ElementDefinition[] {
  const usersOf = ({ keys }: Bundle) => keys.flatMap(({ users }) => users);
  const partOf = partsOf(bundles.flatMap(usersOf).map(({ path }) => path));
  const arrows = bundles.flatMap((bundle) => [
    { from: bundle.id, to: `>${bundle.part}`, isSure: true },
    ...[...groupBy(usersOf(bundle), ({ path }) => partOf(path))].map(([part, same]) => ({
      from: `<${part}`,
      to: bundle.id,
      isSure: same.some(({ certainty }) => certainty === "resolved"),
    })),
  ]);
  const labelOf = (id: string) => {
    const [first, ...others] = bundles.find((it) => it.id === id)?.keys ?? [];
    if (first && others.length > 0) return `${figure(others.length + 1)} ${pluralOf(first.noun)}`;
    if (first) return clip(oneLine(first.key), LONGEST_LABEL);
    const path = showPath(id.slice(1).split("/").slice(-2).join("/"));
    return path.length > LONGEST_LABEL ? `…${path.slice(1 - LONGEST_LABEL)}` : path;
  };
  const middle = sortedBy(bundles, ({ part, id }) => [part, id]).map(({ id }) => id);
  // Each part stands near its keys, so that few arrows cross.
  const side = (mark: string) => {
    const rows = arrows.flatMap(({ from, to }) => {
      const [part, bundle] = mark === "<" ? [from, to] : [to, from];
      return part.startsWith(mark) ? { part, row: middle.indexOf(bundle) } : [];
    });
    const meanOf = (own: typeof rows) => own.reduce((sum, { row }) => sum + row, 0) / own.length;
    return sortedBy([...groupBy(rows, ({ part }) => part)], ([, own]) => [meanOf(own)]).map(([part]) => part);
  };
  const widthOf = (ids: readonly string[]) => highest(ids, (id) => labelOf(id).length) * CHARACTER_WIDTH + 20;
  const column = (ids: readonly string[], sign: -1 | 0 | 1): ElementDefinition[] =>
    ids.map((id, at) => ({
      data: { id, label: labelOf(id), width: widthOf(ids), height: HEIGHT },
      position: { x: sign * ((widthOf(middle) + widthOf(ids)) / 2 + GAP), y: (at - ids.length / 2) * ROW },
      classes: sign === 0 ? ["chip", "keyed"] : ["chip"],
    }));
  return [
    ...column(side("<"), -1),
    ...column(middle, 0),
    ...column(side(">"), 1),
    ...arrows.map(({ from, to, isSure }) => ({
      data: { source: from, target: to, width: 1.3 },
      classes: ["across", isSure ? "resolved" : "possible"],
    })),
  ];
}
