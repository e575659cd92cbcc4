import { type Warning, warningOf } from "../memory/describe-reverts.js";
import type { Memory } from "../memory/types.js";
import { Edit } from "../reverts/edit.js";
import { repeatsOf } from "../reverts/guard.js";
import type { Change } from "./change.js";

/** The reverted changes that a change makes again. `base` is the commit that it starts from. */
export async function revertedIn(memory: Memory, { files, before, after }: Change, base: string | null) {
  const reverts = files.length > 0 ? await memory.reverts() : undefined;
  const isBehind = reverts?.isBehind ?? false;
  if (!reverts || reverts.all.length === 0) return { reverted: [] as Warning[], isBehind };
  const edits = files.map(
    ({ path, old, now }) =>
      new Edit(path, old ? before.view.text(old) : "", now ? after.view.text(now) : "", old?.path),
  );
  return { reverted: (await repeatsOf(reverts, edits, base)).map((repeat) => warningOf(memory, repeat)), isBehind };
}
