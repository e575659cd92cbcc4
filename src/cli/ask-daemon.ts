import { within } from "../core/within.js";
import { nearbyDaemon } from "../hooks/nearby-daemon.js";
import { askDaemon } from "../hooks/socket.js";
import type { Invocation } from "./invocation.js";

/** For a daemon that is stopped half way through an answer. */
const PATIENCE_MS = 10_000;

/** A look-up's output from a running daemon, which spares reading the whole view. */
export async function outputFromDaemon({ cwd, json }: Invocation, operation: string, input: object) {
  const daemon = nearbyDaemon(cwd);
  const asked = daemon && askDaemon(daemon.socket, { root: daemon.root, operation, input, cwd, json }, () => {});
  return asked && (await within(PATIENCE_MS, asked))?.output;
}
