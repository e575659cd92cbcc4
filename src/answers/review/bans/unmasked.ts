import { MASK } from "../../../base/core/redact.js";
import { decode } from "../../../base/core/text.js";
import type { View, ViewFile } from "../../../base/core/view.js";
import type { Repository } from "../../../base/git/repository.js";
import { readInWorktree, statInWorktree } from "../../../base/git/worktree-file.js";
import { NOTEBOOK } from "../../../index/sync/file-language.js";

/** Gives the text on disk of a file of the worktree's view in which something is masked, or else what is staged of it. */
export const unmaskedIn =
  (repository: Repository, view: View, stagedBytes?: ReadonlyMap<string, Uint8Array>) =>
  (file: ViewFile): string | undefined => {
    const isOnDisk = view.files.get(file.path)?.blob === file.blob && file.language !== NOTEBOOK;
    const staged = isOnDisk && stagedBytes?.get(file.path);
    if (staged) return decode(staged);
    const isRead = isOnDisk && view.text(file).includes(MASK) && statInWorktree(repository, file.path)?.isFile();
    return isRead ? decode(readInWorktree(repository, file.path)) : undefined;
  };
