import { git, gitOrNull, isGitFailure } from "./run.js";

const PROMISORS = "^(remote\\..*\\.promisor|extensions\\.partialclone)$";

/**
 * For a question that takes objects which a partial clone may lack: null if it fails in one. Git's words for a lacking
 * object vary with its version and the command, so they are not read. In any other clone a failure is thrown.
 */
export async function gitIfFetched(root: string, args: readonly string[], input?: string): Promise<string | null> {
  try {
    return await git(root, args, input);
  } catch (error) {
    if (isGitFailure(error) && (await gitOrNull(root, ["config", "--get-regexp", PROMISORS]))) return null;
    throw error;
  }
}
