import { explain, usageError } from "../core/errors.js";
import { countVisit } from "../workspace/background.js";
import type { Workspace } from "../workspace/workspace.js";
import { happeningOf } from "./happening.js";
import { nameOf, type Request } from "./request.js";
import { respond } from "./respond.js";

/**
 * What the hook is to print. A failure is logged and gives nothing. `onExtend` hears that it needs twice the time.
 * Undefined if it ended too late, in which case nothing counts as told.
 */
export async function answer(
  workspace: Workspace,
  request: Request,
  onExtend: () => void,
): Promise<string | undefined> {
  const { log } = workspace.location;
  const { host, event, input, cwd, startedAt } = request;
  let { deadlineMs } = request;
  try {
    if (!input) throw usageError("Its input is not a whole JSON object.", "Run it from a host.");
    const happening = happeningOf(host, event, input);
    const push = await respond(workspace, happening, cwd, () => {
      deadlineMs = 2 * request.deadlineMs;
      onExtend();
    });
    const ms = Math.round(Date.now() - startedAt);
    const text = ms > deadlineMs ? undefined : push.deliver();
    const about = happening.prompt || [...happening.edited, ...happening.read].join(", ");
    countVisit(workspace.location, {
      via: "hook",
      name: nameOf(request),
      input: about,
      text: text ?? "",
      ms,
      isError: false,
    });
    if (text === undefined) return undefined;
    if (text === "") return "";
    log.write("push", `${nameOf(request)} (${ms} ms): ${text.length} characters`, text);
    return `${JSON.stringify(happening.dialect.wrap(happening.event, text))}\n`;
  } catch (error) {
    const { code, message, hint, cause } = explain(error);
    const detail = code === "internal" && cause instanceof Error ? cause.stack : undefined;
    log.write("error", `${nameOf(request)} pushed nothing: ${message} ${hint}`, detail);
    return "";
  }
}
