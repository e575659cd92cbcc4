import { decode } from "../core/text.js";
import { gitOrNull } from "../git/run.js";
import { readInWorktree, statInWorktree } from "../git/worktree-file.js";
import { isHarmless } from "../review/harmless.js";
import { fileLanguage, isSource } from "../sync/file-language.js";
import { skipBySize } from "../sync/skips.js";
import type { Turn } from "./turn.js";

/** Tells of the callers that an edit of these files has just broken. */
export async function checkEdit(turn: Turn, paths: readonly string[]): Promise<void> {
  const source = paths.filter((path) => isSource(fileLanguage(path)));
  const verdicts = await Promise.all(source.map((path) => isHarmlessEdit(turn, path)));
  if (verdicts.every(Boolean)) return;
  turn.extend();
  await (await import("./breaks.js")).tellBreaks(turn, source);
}

async function isHarmlessEdit({ workspace, conversation }: Turn, path: string): Promise<boolean> {
  const { repository } = workspace.location;
  const [{ facts }, named] = await Promise.all([
    workspace.stored(),
    // With `--revs-only`, a file that HEAD lacks is no error.
    gitOrNull(repository.root, ["rev-parse", "--revs-only", "HEAD", `HEAD:${path}`]),
  ]);
  const [head = null, committed] = (named ?? "").split("\n").filter(Boolean);
  const seen = conversation.seen.get(path);
  const blob = seen?.head === head ? seen.blob : committed;
  const language = fileLanguage(path);
  const before = blob === undefined ? undefined : facts.find({ blob, language });
  const stats = statInWorktree(repository, path);
  if (before?.skipped !== null || !stats?.isFile() || skipBySize(Number(stats.size), language)) return false;
  return isHarmless(facts.text(before.id), facts.definitions(before.id), decode(readInWorktree(repository, path)));
}
