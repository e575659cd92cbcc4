import type { Recalled } from "../../../memory/entries/recall/recalled.js";
import type { Code } from "../../../memory/entries/recall/why.js";
import type { Call } from "../define.js";
import type { Filter } from "./recall-filter.js";

interface Found {
  results: Recalled[];
  omitted: number;
  caveats: string[];
}

/** A guide is as recent as the last change to its file. */
async function guidesKept(call: Call, filter: Filter | undefined) {
  const [{ guidesIn, unreadGuideCaveats }, { ofGuide }] = await Promise.all([
    import("../../../memory/guides/guides.js"),
    import("../../../memory/guides/quotation.js"),
  ]);
  if (filter?.wants("guide") === false) return { guides: [], caveats: [] };
  const guides = guidesIn(call).filter((it) => filter?.keepsUndated(ofGuide(it)) ?? true);
  const recent = await filter?.recentOf(guides.map(({ path }) => path));
  return { guides: guides.filter(({ path }) => recent?.has(path) ?? true), caveats: unreadGuideCaveats(call) };
}

/** Quotations are long, so they get only half of the limit where history may want the rest. */
export async function guidesBehind(call: Call, code: Code, limit: number, filter?: Filter): Promise<Found> {
  const [{ guidesAbout }, { guides, caveats }] = await Promise.all([
    import("../../../memory/guides/about.js"),
    guidesKept(call, filter),
  ]);
  const { named, governing } = await guidesAbout(call, code, guides);
  const quoted = filter && !filter.wants("commit") ? limit : Math.ceil(limit / 2);
  const results = [...named.slice(0, quoted), ...governing].slice(0, limit);
  return { results, omitted: named.length + governing.length - results.length, caveats };
}

export async function guidesMatching(call: Call, query: string, limit: number, filter?: Filter): Promise<Found> {
  const [{ listGuides, searchGuides }, { guides, caveats }] = await Promise.all([
    import("../../../memory/guides/search.js"),
    guidesKept(call, filter),
  ]);
  return { ...(query ? searchGuides(guides, query, limit) : listGuides(guides, limit)), caveats };
}

/** Guides get the room that is free, or else up to half of that of history and imports. They never take memory's. */
export function withGuides(all: readonly Recalled[], guides: readonly Recalled[], limit: number): Recalled[] {
  const shown = all.slice(0, limit);
  const yielding = shown.filter(({ kind }) => kind === "commit" || kind === "revert" || kind === "import");
  const free = limit - shown.length;
  const room = Math.min(guides.length, Math.max(free, Math.floor((free + yielding.length) / 2)));
  const ousted = yielding.slice(yielding.length - Math.max(0, room - free));
  const kept = shown.filter((it) => !ousted.includes(it));
  const at = kept.findLastIndex((it) => !yielding.includes(it)) + 1;
  return [...kept.toSpliced(at, 0, ...guides.slice(0, room)), ...ousted, ...all.slice(limit), ...guides.slice(room)];
}
