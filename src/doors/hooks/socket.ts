import { connect } from "node:net";
import { parseObject } from "../../base/core/json.js";
import { BUILD } from "../../base/core/package.js";
import type { Address } from "./address.js";
import type { CommandRequest, Reply, Request } from "./request.js";

/** A daemon that is parsing a large file is worth waiting for. One that is stopped must leave the hook time of its own. */
const GREETING_PATIENCE_MS = 500;

/** The daemon's reply. Undefined if there is no daemon that will give one. */
export function askDaemon({ path, secrets }: Address, request: Request | CommandRequest, onExtend: () => void) {
  return new Promise<Reply | undefined>((done) => {
    // Whoever waits does so with a timer, and must be able to end once that has run out.
    const socket = connect(path).unref();
    const impatient = setTimeout(() => socket.destroy(), GREETING_PATIENCE_MS);
    socket.on("close", () => done(undefined));
    if (secrets) socket.write(`${secrets.password}\n`);
    let isDaemon = false;
    const hear = (line: string) => {
      const { version, countersign, extend, reply } = parseObject(line) ?? {};
      clearTimeout(impatient);
      if (!isDaemon) {
        isDaemon = version === BUILD && countersign === secrets?.countersign;
        if (isDaemon) socket.write(`${JSON.stringify(request)}\n`);
        else socket.destroy();
      } else if (extend) onExtend();
      else if (reply) done(reply);
      else socket.destroy();
    };
    // Loading `readline` for this would be felt in every hook.
    let rest = "";
    socket
      .setEncoding("utf8")
      .on("error", () => socket.destroy())
      .on("data", (text) => {
        const lines = (rest + text).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) if (!socket.destroyed) hear(line);
      });
  });
}
