import { existsSync, statSync } from "node:fs";
import { memoized } from "../../base/core/collections.js";
import { digest } from "../../base/core/digest.js";
import { unlessFailed } from "../../base/core/errors.js";
import { EXTRACTOR } from "../../base/db/facts-store.js";
import { namesIn } from "../../base/disk/files.js";
import { depthStamp } from "../../base/git/shallow.js";
import type { WikiSource } from "./source.js";
import { viewStamp } from "./view-stamp.js";

/** When the wiki's files were last brought up to date, from what, and how long that took. */
interface Pass {
  stamp: string;
  at: number;
  ms: number;
  /** The edits that the journal then had. */
  edits?: string;
}

/** A store hands out the same list until the journal changes, so an idle daemon does not go through it. */
const entriesStamp = memoized((entries: readonly object[]) => digest(JSON.stringify(entries)));

const approvedStamp = memoized((lessons: readonly { status: string }[]) =>
  entriesStamp(lessons.filter(({ status }) => status === "approved")),
);

/** Changes whenever a page may have, as when a new version masks more of a signature. */
export function pagesStamp({ view, state, memory, wiki }: WikiSource): string {
  return digest(
    JSON.stringify([
      EXTRACTOR,
      viewStamp(view),
      state.head,
      depthStamp(memory.repository),
      state.branch,
      approvedStamp(memory.store.all("lesson")),
      entriesStamp(memory.store.all("decision")),
      wiki.count("prose"),
      wiki.count("distilled"),
    ]),
  );
}

export const lastWritten = ({ wiki }: WikiSource): Pass | undefined => wiki.derived<Pass>("written");

const editsStamp = ({ wiki }: WikiSource): string => entriesStamp(wiki.all("page-edits"));

export const recordWritten = (source: WikiSource, written: Pass): Promise<void> =>
  source.wiki.saveDerived("written", { ...written, edits: editsStamp(source) } satisfies Pass);

/** Changes whenever other pages may want prose. Edits that are not committed do not count. */
export const planStamp = ({ state, wiki }: WikiSource): string =>
  digest(JSON.stringify([state.head, state.dirty.map(({ path }) => path), wiki.consent()]));

/** In the middle of a rebase, or under a pin, there is nothing worth paying for. */
export const isPlanned = (source: WikiSource): boolean =>
  source.state.pin !== null ||
  Boolean(source.state.unfinished) ||
  source.wiki.derived(`planned:${source.wiki.worktree}`) === planStamp(source);

export const recordPlanned = ({ wiki }: WikiSource, stamp: string): Promise<void> =>
  wiki.saveDerived(`planned:${wiki.worktree}`, stamp);

/** The files mirror the main worktree as it is on disk. */
export const ownsFiles = ({ location, memory, state }: WikiSource): boolean =>
  state.pin === null && (location.mainRoot ?? memory.repository.root) === memory.repository.root;

export const isOutdated = (source: WikiSource): boolean =>
  lastWritten(source)?.stamp !== pagesStamp(source) || !existsSync(source.location.layout.wiki);

/** Each file and folder of the wiki, and whether it has changed since some time. It looks at them one by one. */
export function* lookAtFiles({ location }: WikiSource, since: number): Generator<[name: string, isTouched: boolean]> {
  const pending = [""];
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const path = `${location.layout.wiki}/${name}`;
    // The folder may change between two steps.
    const stats = unlessFailed(() => statSync(path, { throwIfNoEntry: false }));
    const inside = stats?.isDirectory() ? unlessFailed(() => namesIn(path)) : undefined;
    for (const child of inside ?? []) {
      // An editor keeps its own state in a hidden folder.
      if (name !== "") pending.push(`${name}/${child}`);
      else if (!child.startsWith(".")) pending.push(child);
    }
    yield [name, (stats?.ctimeMs ?? 0) > since];
  }
}

/** Step by step, whether a person has saved or deleted a page since the files were written. */
export const lookForTouches = (source: WikiSource) => lookAtFiles(source, (lastWritten(source)?.at ?? 0) + 1);

/** Whether the journal has other edits than when the files were written. */
export const hasOtherEdits = (source: WikiSource): boolean => lastWritten(source)?.edits !== editsStamp(source);

export function wasTouched(source: WikiSource): boolean {
  if (hasOtherEdits(source)) return true;
  for (const [, isTouched] of lookForTouches(source)) if (isTouched) return true;
  return false;
}
