import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { digest } from "../../base/core/digest.js";
import { parseObject } from "../../base/core/json.js";
import { BUILD } from "../../base/core/package.js";
import type { Location } from "../../engine/workspace/location.js";
import type { Workspace } from "../../engine/workspace/workspace.js";
import { answer } from "../hooks/answer.js";
import { isHarmless } from "../hooks/hazards.js";
import type { CommandRequest, Request } from "../hooks/request.js";
import { listenAt, newAddress } from "./listen.js";

/** On Windows anyone may open a pipe to read, and must not be able to keep it. */
const PASSWORD_PATIENCE_MS = 5000;

/**
 * Lets the daemon answer hooks and look-ups, since its index is in memory and theirs would have to be read. It sends
 * lines of JSON: its build, then `extend` if it needs more time, then `reply`. Only its own user is greeted.
 */
export function serveOnSocket(
  { layout, log }: Location,
  workspaceAt: (root: string) => Promise<Workspace | undefined>,
): void {
  const address = newAddress(layout.socket);
  const { secrets } = address;
  const server = createServer((socket) => {
    const send = (message: object) => socket.write(`${JSON.stringify(message)}\n`);
    const lines = createInterface({ input: socket }).on("error", () => socket.destroy());
    const respond = async (line: string) => {
      const request = parseObject(line) as Request | CommandRequest | undefined;
      const workspace = request && (await workspaceAt(request.root));
      if (workspace && "operation" in request) {
        const { answerCommand } = await import("./commands.js");
        send({ reply: { output: await answerCommand(workspace, request) } });
      } else if (workspace && "errand" in request) {
        const { repository, layout } = workspace.location;
        const isPassed = request.errand.rewrites.length > 0 && isHarmless(repository, layout, request.errand);
        send({ reply: isPassed ? { output: "" } : await answer(workspace, request, () => send({ extend: true })) });
      }
      socket.end();
    };
    const greet = () => {
      send({ version: BUILD, countersign: secrets?.countersign });
      // The caller then answers by itself.
      lines.once("line", (line) => respond(line).catch(() => socket.destroy()));
    };
    if (!secrets) return greet();
    const impatient = setTimeout(() => socket.destroy(), PASSWORD_PATIENCE_MS);
    lines.once("line", (line) => {
      clearTimeout(impatient);
      // As digests, so that the time taken tells nothing of the password.
      if (digest(line) === digest(secrets.password)) greet();
      else socket.destroy();
    });
  });
  server.on("error", (error) => log.write("daemon", `hooks answer by themselves: ${error.message}`));
  listenAt(server, address, layout);
}
