import type { Command } from "commander";
import { showPath } from "../../core/text.js";
import { invocationOf, onRepository, REPOSITORY_ARGUMENT } from "../invocation.js";
import { printChecks, printNotice, printResult } from "../output.js";

export function register(program: Command): void {
  const mcp = program.command("mcp").description("Serve agents over the Model Context Protocol");

  onRepository(mcp.command("start").description("Run the MCP server on stdio"), async ({ cwd }) => {
    (await import("../../mcp/stdio.js")).serveOnStdio(cwd);
  });

  const config = mcp.command("config").description("Print the server's entry for a host's settings");
  config
    .argument("<host>", "as for `synap install`")
    .argument(...REPOSITORY_ARGUMENT)
    .action(async (name: string, repository?: string) => {
      const { cwd, json } = invocationOf(config, repository);
      const { locate } = await import("../../workspace/location.js");
      const { serverConfig } = await import("../../install/installer.js");
      const { path, text } = await serverConfig(await locate(cwd), name);
      if (!json) printNotice(`Add this to ${showPath(path)}, or let \`synap install ${name}\` do it:`);
      printResult(json, { host: name, path, text }, () => text);
    });

  const verify = mcp.command("verify").description("Start the server, and check it against the recorded contract");
  onRepository(verify, async ({ cwd, json }) => {
    const { locateInitialised } = await import("../../workspace/location.js");
    const { verifyServer } = await import("../../mcp/verify.js");
    printChecks(json, await verifyServer((await locateInitialised(cwd)).repository));
  });
}
