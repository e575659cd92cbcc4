import { SHARED_FOLDER } from "../../../base/config/layout.js";
import { firstFew, showPath } from "../../../base/core/text.js";
import { diffTrees } from "../../../base/git/tree.js";
import type { Synced } from "../../../index/sync/mirror.js";
import { OUTSIDE_CHECKOUT } from "../../../index/sync/overlay.js";
import { PathRules } from "../../../index/sync/path-rules.js";
import { ruleFilesAbove, ruleFilesAt } from "../../../index/sync/rule-files.js";
import { readShared, sharedFilesAt } from "../../../memory/entries/lessons/shared.js";
import { movesNow } from "../../../memory/entries/ties/moves.js";
import { located } from "../../../memory/entries/ties/ties.js";
import type { Lesson, Memory } from "../../../memory/entries/types.js";
import { type Comparison, commitNamed } from "../change/comparison.js";
import { checksFile } from "./violations.js";

/** The lessons that judge a change, and why some of them cannot. */
export interface Enforced {
  lessons: Lesson[];
  unchecked: string[];
  caveats: string[];
}

/** A file's name is anyone's text, and an id is shown as it is. */
const idOf = (path: string): string =>
  path
    .slice(SHARED_FOLDER.length + 1, -".toml".length)
    .replace(/[^\p{L}\p{N}\p{M}_./-]/gu, (char) => `%${char.codePointAt(0)?.toString(16)}`);

/**
 * The lessons that a commit shares, for one review. Whoever names the commit vouches for them, and nothing of that
 * enters the journal. The change has no say in them.
 */
export async function sharedLessonsAt(
  { memory, state, skipped }: Pick<Synced, "state" | "skipped"> & { memory: Memory },
  revision: string,
  change: Comparison & { commit: string | null },
): Promise<Enforced> {
  const { repository, files, head } = memory;
  const commit = await commitNamed(repository, revision);
  const { read, problems } = await readShared(repository, await sharedFilesAt(repository, commit));
  const origin = { kind: "lesson", status: "approved", source: "teammate", branch: null, createdAt: "" } as const;
  const shared = read.map(({ path, lesson }): Lesson => ({ ...lesson, ...origin, id: idOf(path) }));
  const moved = await movesNow(memory, shared);
  const lessons = shared.map((lesson) => located({ ...memory, moved }, lesson));

  // The comparison has no word of the files that an ignore file covers.
  const committed = change.commit && head ? await diffTrees(repository, change.commit, head) : null;
  const touched = new Set([...(committed?.keys() ?? []), ...state.dirty.map(({ path }) => path)]);
  // What a sparse checkout lacks is not the change's doing.
  const sparse = new Set(skipped.flatMap(({ path, reason }) => (reason === OUTSIDE_CHECKOUT ? path : [])));
  const unseen = [...touched].filter((path) => files.has(path) && !sparse.has(path) && !change.after.files.has(path));
  const rules = new PathRules(unseen.length > 0 ? await ruleFilesAt(repository, commit, ruleFilesAbove(unseen)) : []);
  const hidden = unseen.filter(
    (path) => (files.isLeftOut(path) || change.before.files.has(path)) && !rules.ignores(path) && !rules.skips(path),
  );
  const evaded = lessons.filter((lesson) => hidden.some((path) => checksFile(lesson, path))).map(({ id }) => id);
  const consequence = evaded.length > 0 ? `, so ${firstFew(evaded, 3)} could not be checked` : "";
  return {
    lessons,
    // The change that mends a lesson's file must be able to pass.
    unchecked: [...problems.flatMap(({ path }) => (touched.has(path) ? [] : idOf(path))), ...evaded],
    caveats: [
      ...problems.map(({ path, problem }) => `Lesson ${idOf(path)} could not be read: ${problem}`),
      ...(hidden.length > 0
        ? [`This change takes ${firstFew(hidden.map(showPath), 3)} out of the index${consequence}.`]
        : []),
    ],
  };
}
