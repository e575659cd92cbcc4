import { posix } from "node:path";
import { clip, decode, oneLine, showPath } from "../../base/core/text.js";
import type { Repository } from "../../base/git/repository.js";
import { readInWorktree, statInWorktree } from "../../base/git/worktree-file.js";
import { fileLanguage } from "../../index/sync/file-language.js";
import { isMarkedGenerated, MAX_FILE_BYTES, skipByContent, skipByName } from "../../index/sync/skips.js";

/** A file that a program writes, so that an edit by hand is lost. */
export interface Generated {
  path: string;
  /** What it is made from, and by which program, where its first lines say. */
  source?: string;
  generator?: string;
}

const HEAD_BYTES = 4000;
const HEAD_LINES = 8;
const SOURCE = /\b(?:from|source:)\s+(?:file\s+)?[`'"]?((?!https?:)[\p{L}\d_@./-]*[\p{L}\d_]\.[A-Za-z]\w*)(?![\w/])/iu;
const GENERATOR = /\bgenerated (?:by|with|using) (?:the )?[`'"]?([\w@./-]*\w)/i;

/**
 * Undefined unless the file on disk is generated. It needs no index. `skipped` is the index's reason for leaving the
 * file out, if that is at hand, which also knows what `.gitattributes` says. `staged` stands in for what is on disk.
 */
export function generatedAt(
  repository: Pick<Repository, "root">,
  path: string,
  skipped?: string,
  staged?: Uint8Array,
): Generated | undefined {
  const named = skipByName(path);
  if (named && !named.startsWith("generated")) return undefined;
  const stats = statInWorktree(repository, path);
  const size = staged?.length ?? (stats?.isFile() ? stats.size : undefined);
  if (size === undefined) return undefined;
  const isRead = !named && size <= MAX_FILE_BYTES;
  const head = isRead ? decode((staged ?? readInWorktree(repository, path)).subarray(0, HEAD_BYTES)) : "";
  const reason = named ?? skipped ?? skipByContent(head, fileLanguage(path));
  if (!(reason?.startsWith("generated") ?? isMarkedGenerated(head))) return undefined;
  const comments = head.split("\n", HEAD_LINES).filter((line) => /^\s*(?:\/\/|\/?\*|#|<!--|--)/.test(line));
  const [source, generator] = [SOURCE, GENERATOR].map((pattern) => pattern.exec(comments.join("\n"))?.[1]);
  return { path, ...(source && { source }), ...(generator && { generator }) };
}

/** Whether its source is among some changed paths, so that it was most likely made anew. A source may be named from anywhere. */
export const isRegenerated = ({ source }: Generated, paths: readonly string[]): boolean =>
  source !== undefined && paths.some((path) => posix.basename(path) === posix.basename(source));

export function generatedText({ path, source, generator }: Generated): string {
  const word = (text: string) => clip(oneLine(text), 100);
  const origin = `${source ? ` from ${word(source)}` : ""}${generator ? ` by ${word(generator)}` : ""}`;
  return `${showPath(path)} is generated${origin}, so an edit by hand will be lost.`;
}
