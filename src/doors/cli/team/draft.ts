import { usageError } from "../../../base/core/errors.js";
import { shellQuoted } from "../../../base/core/text.js";
import type { Operation } from "../../../engine/ops/define.js";
import { collisionAt } from "../../../engine/ops/team/collisions.js";
import { draftSignature, draftText } from "../../../engine/ops/team/signatures.js";
import type { CommandLine } from "../command-line.js";
import { printNotice, printResult } from "../output.js";
import { perform, withSnapshot } from "../perform.js";
import { askUser } from "../terminal.js";

/** `collisions resolve --draft`. `--yes` is given before there is a draft, so it agrees only to asking the model. */
export async function resolveByDraft(
  line: CommandLine,
  resolve: Operation,
  input: Record<string, unknown>,
): Promise<void> {
  if (input.signature !== undefined) throw usageError("Give `--draft` or `--signature`.", "Leave one out.");
  let accepted: object | undefined;
  await withSnapshot(line, async ({ call }) => {
    const collision = await collisionAt(call, String(input.key));
    const draft = await draftSignature(call, collision);
    printResult(line.json, draft, () => draftText(draft));
    const question = `Record it as agreed with ${collision.with}${collision.source === "member" ? ", and send it to the team" : ""}?`;
    if (!line.yes && !line.json && (await askUser(question)))
      accepted = { signature: draft.signature, breaks: input.breaks ?? collision.breaks };
    else {
      const command = `synap collisions resolve ${draft.key} --signature ${shellQuoted(draft.signature)}`;
      printNotice(`Nothing was recorded. To accept it, as it is or changed:\n    ${command}`);
    }
  });
  // Either side may have moved on while the person read, so it is judged again.
  if (accepted) await perform(line, resolve, { ...input, ...accepted });
}
