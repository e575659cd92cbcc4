import { explain } from "../../base/core/errors.js";
import { withoutTask } from "../../base/usage/activity.js";
import { countVisit } from "../../engine/workspace/background.js";
import type { Workspace } from "../../engine/workspace/workspace.js";
import { filesOf } from "./debts.js";
import { extendedMs, type Reply, type Request } from "./request.js";
import { respond } from "./respond.js";
import { Turn } from "./turn.js";

/** The push for an errand. `onExtend` hears that it needs more time. */
export async function answer(workspace: Workspace, request: Request, onExtend: () => void): Promise<Reply> {
  const { location } = workspace;
  const { name, errand, by, startedAt } = request;
  let { deadlineMs } = request;
  const extend = () => {
    deadlineMs = extendedMs(errand, request.deadlineMs);
    onExtend();
  };
  try {
    const push = await workspace.healing(async () => {
      const turn = new Turn(workspace, request, extend);
      await respond(turn, errand);
      return turn.push;
    });
    const ms = Math.round(Date.now() - startedAt);
    if (ms > deadlineMs) return {};
    const output = push.deliver(by);
    if (request.isPreview) return { output };
    const text = withoutTask(output);
    const input = filesOf(errand);
    countVisit(location, { via: "hook", name, input, text, ms, isError: false }, push.outcomes, push.haul);
    if (text !== "") location.log.write("push", `${name} (${ms} ms): ${output.length} characters`, text);
    return { output };
  } catch (error) {
    const { code, message, hint, cause } = explain(error);
    const stack = code === "internal" && cause instanceof Error ? cause.stack : undefined;
    if (stack === undefined || (errand.prompt + errand.line === "" && errand.greps.length === 0))
      return { failure: { code, message, hint, stack } };
    // A bug's own message may quote what it choked on.
    return {
      failure: { message: "Synap hit a bug.", hint, stack: stack.match(/^ {4}at .*:\d+:\d+\)?$/gm)?.join("\n") },
    };
  }
}
