import { counted, firstFew, showPath } from "../core/text.js";
import type { Coverage } from "../sync/mirror.js";

/** Skips that cannot hide code, and so need no mention when something is not found. */
const NOT_CODE = /^(?:binary$|image|secret file|symlink|generated \(lock file\))/;

/** Why an answer may be missing something. What was left out is named only when nothing was found. */
export function caveatsOf({ incomplete, skipped, partial }: Coverage, found: boolean): string[] {
  const caveats: string[] = [];
  if (incomplete) {
    caveats.push(`The index is incomplete (${incomplete.done} of ${incomplete.total} files). Ask again in a moment.`);
  }
  if (found) return caveats;
  const unread = skipped.filter(({ reason }) => !NOT_CODE.test(reason));
  if (unread.length > 0) {
    const named = unread.map(({ path, reason }) => `${showPath(path)} (${reason})`);
    caveats.push(`Not indexed: ${firstFew(named, 3)}.`);
  }
  if (partial.length > 0) caveats.push(`${counted(partial.length, "file was", "files were")} parsed only in part.`);
  return caveats;
}
