import type { Repository } from "./repository.js";
import { asInput, gitOrNull, records } from "./run.js";

const LIST = [
  "grep",
  "--files-with-matches",
  "-z",
  "-I",
  "--ignore-case",
  "--fixed-strings",
  "--no-recurse-submodules",
];

/** The tracked files that have a word on disk. It goes by stdin, where other users of the machine cannot see it. */
export const filesSpelling = async ({ root }: Repository, word: string): Promise<string[]> =>
  records(await gitOrNull(root, [...LIST, "-f", "-"], asInput([word])), "\0");
