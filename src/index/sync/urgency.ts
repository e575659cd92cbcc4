import { increase, sortedBy } from "../../base/core/collections.js";
import { isAside } from "../../base/core/paths.js";
import { recentChanges } from "../../base/git/changes.js";
import { filesSpelling } from "../../base/git/grep.js";
import type { Repository } from "../../base/git/repository.js";
import { tellingStems } from "../../base/words/stems.js";
import { isSource } from "./file-language.js";
import type { WantedBlob } from "./indexer.js";

/** Each takes one search of the worktree. */
const MOST_WORDS = 4;
const RECENT_COMMITS = 30;
/** A larger commit is a sweep, and does not show where the work is. */
const LARGEST_COMMIT = 30;

/**
 * Files in the order in which an answer that cannot wait for all would want them: the dirty ones, those that have the
 * question's rarest words, those that changed lately, and then source before tests.
 */
export async function byUrgency<File extends WantedBlob & { path: string }>(
  repository: Repository,
  head: string | null,
  files: readonly File[],
  question = "",
): Promise<File[]> {
  const words = wordsToSeek(question);
  const [changes, spelling] = await Promise.all([
    recentChanges(repository, head, RECENT_COMMITS),
    Promise.all(words.map((word) => filesSpelling(repository, word))),
  ]);
  const recent = new Set(changes.flatMap(({ paths }) => (paths.length > LARGEST_COMMIT ? [] : paths)));
  const named = words.map((word) => files.map(({ path }) => path).filter((path) => path.toLowerCase().includes(word)));
  const scores = new Map<string, number>();
  for (const paths of [...spelling, ...named]) for (const path of paths) increase(scores, path, 1 / paths.length);
  return sortedBy(files, ({ path, bytes, language }) => [
    !bytes,
    -(scores.get(path) ?? 0),
    !recent.has(path),
    !isSource(language),
    isAside(".", path),
  ]);
}

/** Those that look like names come first, and then the longest. */
function wordsToSeek(question: string): string[] {
  const words = [...new Set(question.match(/[\p{L}\p{N}_]{3,80}/gu))].filter((word) => tellingStems(word).length > 0);
  return sortedBy(words, (word) => [!/.[_\p{Lu}]/u.test(word), -word.length])
    .slice(0, MOST_WORDS)
    .map((word) => word.toLowerCase());
}
