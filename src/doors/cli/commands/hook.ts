import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { SynapError } from "../../../base/core/errors.js";
import { clip, showPath } from "../../../base/core/text.js";
import { DIALECTS, IF_INSTALLED } from "../../hooks/dialects.js";
import { runHook } from "../../hooks/run.js";
import { type CommandLine, invocationOf } from "../command-line.js";
import { printResult } from "../output.js";

type Flags = { C?: string; ifInstalled?: boolean; plugin?: boolean; read?: string; edited?: string };

export function register(program: Command): void {
  // To a host, the exit code of wrong usage means "block the user", so nothing that one might send is refused.
  const command = program
    .command("hook")
    .description("Answer an event of an agent host, whose JSON is on stdin. `synap install` sets this up")
    .argument("[host]", Object.keys(DIALECTS).join(", "))
    .argument("[event]", "the host's name for the event")
    .option(IF_INSTALLED, "do nothing in a repository in which `synap uninstall` was run")
    .option("--plugin", "it comes from a plugin. An event that also comes from other settings is answered once")
    .option("--edited <file>", "with no host: show what an agent is told after making this file's uncommitted change")
    .addOption(new Option("--read <file>", "with no host: show what it is told after reading it").conflicts("edited"))
    .allowUnknownOption()
    .allowExcessArguments();
  command.action((host = "", event = "") => {
    const { C, ifInstalled, plugin, read, edited } = command.optsWithGlobals<Flags>();
    if (edited !== undefined) return preview(invocationOf(command), "Edit", edited);
    if (read !== undefined) return preview(invocationOf(command), "Read", read);
    return runHook(host, event, { folder: C, ifInstalled, plugin, alone: () => import("../../hooks/alone.js") });
  });
}

async function preview({ cwd, json }: CommandLine, tool: "Read" | "Edit", file: string): Promise<void> {
  // A host's hook is silent where Synap is not set up, but a person should hear why.
  await (await import("../../../engine/workspace/location.js")).locateInitialised(cwd);
  const text = await (await import("../../hooks/preview.js")).previewPush(cwd, tool, file);
  // Deleting a file is an edit too, so a missing one is a mistake only if there is nothing to say of it.
  if (text === "" && !existsSync(resolve(cwd, file))) {
    throw new SynapError("not-found", `There is no file ${showPath(clip(file, 200))}.`, {
      hint: "Give its path from this folder.",
    });
  }
  printResult(json, { text }, () => text || "An agent would be told nothing.");
}
