import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { remember } from "../core/collections.js";
import type { View } from "../core/view.js";
import { digest } from "../git/patch.js";
import type { WikiSource } from "./source.js";

/** When the wiki's files were last brought up to date, from what, and how long that took. */
interface Written {
  stamp: string;
  at: number;
  ms: number;
}

const viewStamps = new WeakMap<View, string>();

export const viewStamp = (view: View): string =>
  remember(viewStamps, view, () => digest([...view.files.values()].map(({ path, blob }) => blob + path).join("\0")));

/** Changes whenever a page may have. */
export function stampOf({ view, state, memory, wiki }: WikiSource): string {
  const notes = [
    memory.store.all("lesson").filter(({ status }) => status === "approved"),
    memory.store.all("decision"),
  ];
  return digest(
    JSON.stringify([viewStamp(view), state.head, state.branch, notes, wiki.count("prose"), wiki.count("distilled")]),
  );
}

export const lastWritten = ({ wiki }: WikiSource): Written | undefined => wiki.derived<Written>("written");

export function noteWritten({ wiki }: WikiSource, stamp: string, ms: number): Promise<void> {
  return wiki.saveDerived("written", { stamp, at: Date.now(), ms } satisfies Written);
}

/** Changes whenever other pages may want prose. Edits that are not committed do not count. */
export const planStamp = ({ state, wiki }: WikiSource): string =>
  digest(JSON.stringify([state.head, state.dirty.map(({ path }) => path), wiki.consent()]));

/** In the middle of a rebase, or under a pin, there is nothing worth paying for. */
export const isPlanned = (source: WikiSource): boolean =>
  source.state.pin !== null ||
  Boolean(source.state.unfinished) ||
  source.wiki.derived(`planned:${source.wiki.worktree}`) === planStamp(source);

export const notePlanned = ({ wiki }: WikiSource, stamp: string): Promise<void> =>
  wiki.saveDerived(`planned:${wiki.worktree}`, stamp);

/** The files mirror the main worktree as it is on disk. */
export const ownsFiles = ({ location, memory, state }: WikiSource): boolean =>
  state.pin === null && (location.mainRoot ?? memory.repository.root) === memory.repository.root;

export const isOutdated = (source: WikiSource): boolean =>
  lastWritten(source)?.stamp !== stampOf(source) || !existsSync(source.location.layout.wiki);

/** Whether a person has saved or deleted a page since. It looks at every file. */
export function wasTouched(source: WikiSource): boolean {
  const [root, since] = [source.location.layout.wiki, lastWritten(source)?.at ?? 0];
  const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: "utf8" }) : [];
  // An editor keeps its own state in a hidden folder.
  const isNewer = (name: string) => (statSync(join(root, name), { throwIfNoEntry: false })?.ctimeMs ?? 0) > since + 1;
  return ["", ...names].some((name) => !name.startsWith(".") && isNewer(name));
}
