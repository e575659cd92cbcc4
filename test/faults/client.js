// An MCP client in a process of its own, so that a test can kill it. It asks until then.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "test", version: "0" });
const args = [process.argv[2], "mcp", "start"];
await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
for (;;) {
  const answer = client.callTool({ name: "synap_search", arguments: { query: "line" } });
  console.log("asked");
  await answer;
}
