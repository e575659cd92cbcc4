import { Server } from "@modelcontextprotocol/server";
import { VERSION } from "../core/package.js";
import type { Answerer } from "./answerer.js";

const INSTRUCTIONS =
  "Synap mirrors this Git repository, uncommitted edits included. Every response opens with a [synap] header that " +
  "gives the branch, the dirty files, the current checkpoint, and lessons that the user approved.";

/** The low-level server, because the high-level one answers bad input by itself, without the header. */
export function createServer(answerer: () => Promise<Answerer>): Server {
  const server = new Server(
    { name: "synap", version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler("tools/list", async () => {
    const { listTools } = await import("./tools.js");
    // A host that lists the tools is past its handshake and likely to call one.
    setImmediate(async () => (await answerer()).warmUp());
    return { tools: listTools() };
  });
  server.setRequestHandler("tools/call", async ({ params }) =>
    (await answerer()).answer(params.name, params.arguments),
  );
  return server;
}
