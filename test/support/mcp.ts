import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioClientTransportV1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { BIN, type Repo } from "./repo.js";

const info = { name: "test", version: "0" };

export const CLIENTS = {
  "SDK 1.x": (server) => [new ClientV1(info), new StdioClientTransportV1(server)],
  "SDK 2.x, revision 2026-07-28": (server) => [
    new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    new StdioClientTransport(server),
  ],
};

/** A real MCP client, connected to the built server. */
export async function agentIn(repo: Repo, kind: keyof typeof CLIENTS = "SDK 1.x") {
  const server = { command: process.execPath, args: [BIN, "mcp", "start"], cwd: repo.root, env: repo.env };
  const [client, transport] = CLIENTS[kind](server);
  await client.connect(transport);
  onTestFinished(() => client.close());

  const call = async (tool: string, input: object = {}) => {
    const result = await client.callTool({ name: `synap_${tool}`, arguments: input });
    const text: string = result.content[0].text;
    const split = text.indexOf("\n\n");
    return {
      text,
      header: text.slice(0, split),
      body: text.slice(split + 2),
      isError: result.isError === true,
      result,
    };
  };
  return { client, call, header: async () => (await call("recall", { query: "nothing-like-it" })).header };
}
