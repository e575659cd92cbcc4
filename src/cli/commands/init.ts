import type { Command } from "commander";
import { status } from "../../ops/status.js";
import { locate } from "../../workspace/location.js";
import { initialise } from "../../workspace/state.js";
import { onRepository } from "../invocation.js";
import { printNotice } from "../output.js";
import { perform } from "../perform.js";

export function register(program: Command): void {
  const command = program
    .command("init")
    .description("Set Synap up in a repository and index it. Safe to run again")
    .option("--skip-llm", "use no model (this version never does)");
  onRepository(command, async (invocation) => {
    await initialise(await locate(invocation.cwd), printNotice);
    await perform(invocation, status, {});
    if (!invocation.json) printNotice("\nTo connect an agent, give it `synap mcp start` as an MCP server on stdio.");
  });
}
