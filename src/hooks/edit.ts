import { isHarmless } from "../review/harmless.js";
import { isSource } from "../sync/file-language.js";
import { readPin } from "../sync/pin.js";
import { type EditedFile, readEdited } from "./edited-file.js";
import { tellRepeats } from "./repeats.js";
import type { Turn } from "./turn.js";

/** Tells of the callers that an edit of these files has just broken, and of the reverted changes that it repeats. */
export async function checkEdit(turn: Turn, paths: readonly string[]): Promise<void> {
  const { workspace, conversation } = turn;
  const { repository } = workspace.location;
  const [{ facts }, files] = await Promise.all([
    workspace.stored(),
    Promise.all(paths.map((path) => readEdited(repository, path))),
  ]);
  const isHarmlessEdit = ({ path, language, head, committed, text }: EditedFile) => {
    const seen = conversation.seen.get(path);
    const blob = seen?.head === head ? seen.blob : committed;
    const before = blob === undefined ? undefined : facts.find({ blob, language });
    if (before?.skipped !== null || typeof text !== "string") return false;
    return isHarmless(facts.text(before.id), facts.definitions(before.id), text);
  };

  const source = files.filter(({ language }) => isSource(language));
  // A pinned view knows nothing of the callers that are on disk.
  if (!source.every(isHarmlessEdit) && readPin(repository) === null) {
    turn.extend();
    await (await import("./breaks.js")).tellBreaks(
      turn,
      source.map(({ path }) => path),
    );
  }
  await tellRepeats(turn, files[0]?.head ?? null, files);
}
