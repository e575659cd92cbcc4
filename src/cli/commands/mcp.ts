import type { Command } from "commander";
import { onRepository } from "../invocation.js";
import { printChecks } from "../output.js";

export function register(program: Command): void {
  const mcp = program.command("mcp").description("Serve agents over the Model Context Protocol");

  onRepository(mcp.command("start").description("Run the MCP server on stdio"), async ({ cwd }) => {
    (await import("../../mcp/stdio.js")).serveOnStdio(cwd);
  });

  const verify = mcp.command("verify").description("Start the server, and check it against the recorded contract");
  onRepository(verify, async ({ cwd, json }) => {
    const { locateInitialised } = await import("../../workspace/location.js");
    const { verifyServer } = await import("../../mcp/verify.js");
    printChecks(json, await verifyServer((await locateInitialised(cwd)).repository));
  });
}
