import { posix } from "node:path";
import { firstOfEach, remember } from "../../base/core/collections.js";
import { firstFew, showPath } from "../../base/core/text.js";
import type { View, ViewFile } from "../../base/core/view.js";
import type { TermIndex } from "../../index/search/area.js";
import type { Coverage } from "../../index/sync/coverage.js";
import { SYMLINK } from "../../index/sync/overlay.js";
import type { Memory } from "../entries/types.js";
import { folderOf, OWNERS_PATHS, type Placement, placementOf } from "./formats.js";
import { byNearness, type Guide, guideOf } from "./guide.js";
import { targetOf } from "./on-disk.js";
import { supersededIn } from "./status.js";

/** What guides are read from: a snapshot. */
export interface Source extends Pick<Coverage, "view" | "skipped"> {
  memory: Memory;
  terms: TermIndex;
}

/** adr-tools names the folder of its records in this file. */
const RECORD_FOLDER_FILE = ".adr-dir";

const GUIDE = "guide";
const asGuide = ({ path }: ViewFile) => (OWNERS_PATHS.includes(path) || placementOf(path) ? GUIDE : undefined);

function placedIn({ view, skipped }: Source): [path: string, Placement][] {
  const setting = view.files.get(RECORD_FOLDER_FILE);
  const chosen = setting ? [posix.normalize(view.text(setting).trim()).replace(/\/$/, "")] : [];
  // A folder that a repository has chosen may hold records of any name.
  const files = setting ? view.files.values() : view.withKey(asGuide, GUIDE);
  const paths = [...files, ...skipped].map(({ path }) => path);
  const owners = OWNERS_PATHS.find((it) => paths.includes(it));
  return paths.flatMap((path): [string, Placement][] => {
    const placement = path === owners ? ({ format: "owners", folder: "" } as const) : placementOf(path, chosen);
    return placement ? [[path, placement]] : [];
  });
}

const ofViews = new WeakMap<View, Map<string, Guide>>();

/** The guides of a view, the narrowest first. Their text is the index's, so it is masked and obeys the ignore files. */
export function guidesIn(source: Source): Guide[] {
  const { view, memory } = source;
  const parsed = remember(ofViews, view, () => new Map());
  const all = placedIn(source).flatMap(([path, placement]) => {
    // A view does not know where a symlink leads.
    const file = view.files.get(path) ?? view.files.get(targetOf(memory.repository.root, path) ?? "");
    return file ? remember(parsed, `${path}\0${file.path}`, () => guideOf(file.path, placement, view.text(file))) : [];
  });
  return withSuccessors(firstOfEach(all.sort(byNearness), ({ path, folder }) => `${path}\0${folder}`));
}

/** People write "Supersedes" in the new record, and forget the old one. */
function withSuccessors(guides: readonly Guide[]): Guide[] {
  const successors = new Map(
    guides
      .filter(({ format, status }) => format === "record" && (status?.force ?? "held") === "held")
      .flatMap(({ path, paragraphs }) =>
        supersededIn(paragraphs).map((name) => [posix.join(folderOf(path), name), path]),
      ),
  );
  return guides.map((guide) => {
    const successor = guide.status?.force !== "ended" && successors.get(guide.path);
    if (!successor) return guide;
    return { ...guide, status: { words: `superseded by ${posix.basename(successor)}`, force: "ended" } };
  });
}

export function unreadGuideCaveats(source: Source): string[] {
  const unread = source.skipped.filter(
    ({ path, reason }) => reason !== SYMLINK && (OWNERS_PATHS.includes(path) || placementOf(path)),
  );
  const named = unread.map(({ path, reason }) => `${showPath(path)} (${reason})`);
  return named.length > 0 ? [`Guides that were not read: ${firstFew(named, 3)}.`] : [];
}
