import { firstOfEach, groupBy, sortedBy } from "../../base/core/collections.js";
import type { Certainty } from "../../base/core/edge.js";
import type { KeyKindId } from "../../base/core/ends.js";
import { isAside, isTestPath } from "../../base/core/paths.js";
import { graphOf } from "../../index/graph/graph.js";
import type { PlacedEnd } from "../../index/links/kind.js";
import { KEY_KINDS, keyName } from "../../index/links/kinds.js";
import { groupsOf } from "../../index/links/links.js";
import type { ServedNotes } from "../../index/links/routes/served.js";
import { isWithin } from "./product.js";
import type { Project } from "./project.js";

export interface KeyPlace {
  path: string;
  line: number;
  certainty: Certainty;
}

/** A route, or another key that links two places. */
export interface MappedKey {
  kind: KeyKindId;
  /** What an answer calls it, such as `column`. */
  noun: string;
  key: string;
  /** For a route: the id of the symbol that answers, if that is in the repository, and what a request passes first. */
  handler: string | null;
  guards: readonly string[];
  providers: KeyPlace[];
  users: KeyPlace[];
}

/**
 * The routes and the linked keys with an end in a folder or a file, routes first and those of examples last. What only tests provide is left out,
 * unless tests are what is asked about.
 */
export function keysAt({ view }: Project, path: string): MappedKey[] {
  const { links } = graphOf(view);
  const counts = (it: string) => isTestPath(path) || isTestPath(`${path}/`) || !isTestPath(it);
  const isHere = (it: string) => (it === path || isWithin(path, it)) && counts(it);
  const files = [...view.files.values()].filter((it) => isHere(it.path));
  const groups = groupsOf(files.flatMap((it) => links.groupsIn(it))).filter(({ kind }) => !KEY_KINDS[kind].isUnlinked);
  const keys = groups.flatMap((group) => {
    const joined = links.joined(group);
    const isRoute = group.kind === "route";
    const uses = groupBy(joined.links, ({ provider }) => provider);
    const providers = (isRoute ? joined.provided : [...uses.keys()]).filter(({ file }) => counts(file.path));
    // Two programs may each have a `GET /`, which are not one route.
    const same = groupBy(providers, ({ key, file, line }) => (isRoute ? `${key} ${line} ${file.path}` : key));
    return [...same.values()].flatMap((ends): MappedKey | [] => {
      const [first] = ends;
      const users = ends.flatMap((end) => uses.get(end) ?? []).map(({ use, certainty }) => placeOf(use, certainty));
      const places = ends.map((end) => placeOf(end, "resolved"));
      if (!first || ![...places, ...users].some((it) => isHere(it.path))) return [];
      const { guards = [], hasHandler = false } = isRoute ? (first.notes as ServedNotes) : {};
      return {
        kind: first.kind,
        noun: keyName(first).slice(0, -first.key.length - 1),
        key: first.key,
        handler: (hasHandler && first.symbols[0]) || null,
        guards,
        providers: distinct(places),
        users: distinct(users),
      };
    });
  });
  return sortedBy(keys, ({ kind, noun, key, providers: [first] }) => [
    kind === "route" ? "" : noun,
    isAside(".", first?.path ?? ""),
    ...(kind === "route" ? [first?.path ?? "", first?.line ?? 0] : [key]),
  ]);
}

const placeOf = ({ file: { path }, line }: PlacedEnd, certainty: Certainty): KeyPlace => ({ path, line, certainty });

const distinct = (places: readonly KeyPlace[]): KeyPlace[] =>
  sortedBy(
    firstOfEach(places, ({ path, line }) => `${line} ${path}`),
    ({ path, line }) => [isTestPath(path), path, line],
  );
