import type { Command } from "commander";
import { checkHosts } from "../../install/check.js";
import { checkModel } from "../../llm/check.js";
import { diagnose } from "../../workspace/doctor.js";
import { onRepository } from "../invocation.js";
import { printChecks } from "../output.js";

export function register(program: Command): void {
  const command = program.command("doctor").description("Check the installation and the repository, and name each fix");
  onRepository(command, async ({ cwd, json }) =>
    printChecks(json, [...(await diagnose(cwd, checkHosts)), ...(await checkModel())]),
  );
}
