import { finished, PassThrough } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { systemCode } from "../../base/core/errors.js";
import { runGitAsServer } from "../../base/git/run.js";
import type { Answerer } from "./answerer.js";
import { isWanted, type Start } from "./client-reach.js";
import { createServer } from "./server.js";

const PARENT_POLL_MS = 500;
/** How long requests that arrived before the end of input get to finish. */
const GRACE_MS = 2000;

/** Serves one client on stdin and stdout, and ends the process when that client is gone. */
export function serveOnStdio(start: Start, { isSecond = false } = {}): void {
  let answerer: Promise<Answerer> | undefined;
  // Loaded late, so that the handshake waits for neither SQLite nor Git.
  const load = () => {
    answerer ??= import("./answerer.js").then(({ Answerer }) => Answerer.started(start));
    return answerer;
  };

  // The SDK drops unanswered requests at the end of input, which would leave `echo … | synap mcp start` with nothing.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  runGitAsServer();
  serveStdio(() => createServer(load, { isWanted: !isSecond && isWanted(start), start }), {
    transport: new StdioServerTransport(input, process.stdout),
  });

  // Exiting mid-index is safe: it leaves only facts that the next sync need not parse.
  const exit = () => process.exit(0);
  finished(process.stdin, () => setTimeout(exit, GRACE_MS).unref());
  process.stdout.on("error", exit);
  // A killed wrapper may leave the pipes open in its own parent, so the end of input never comes.
  const parent = process.ppid;
  setInterval(() => isOrphaned(parent) && exit(), PARENT_POLL_MS).unref();
}

function isOrphaned(parent: number): boolean {
  if (process.platform !== "win32") return process.ppid !== parent;
  // Windows gives an orphan no new parent, so the old one has to be asked for.
  try {
    process.kill(parent, 0);
    return false;
  } catch (error) {
    return systemCode(error) === "ESRCH";
  }
}
