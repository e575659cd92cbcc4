import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { usageError } from "../../base/core/errors.js";
import { firstFew, showPath } from "../../base/core/text.js";
import type { ReviewResult } from "../../engine/ops/code/review.js";
import type { Operation } from "../../engine/ops/define.js";
import type { CommandLine } from "./command-line.js";
import { printNotice } from "./output.js";
import { perform } from "./perform.js";

/**
 * `review --run`. The flag is no input of the operation, so no other door can ask for it. The tests start once the
 * workspace is closed, and the first command that fails gives the exit code.
 */
export async function reviewAndRun(
  line: CommandLine,
  review: Operation,
  input: Record<string, unknown>,
): Promise<void> {
  if (input.patch !== undefined)
    throw usageError(
      "`--run` cannot test a patch, because the patch is not applied.",
      "Apply it, and leave out `--patch`.",
    );
  if (input.format === "sarif" || input.format === "github")
    throw usageError(
      `The output of \`--run\` would be mixed into that of \`--format ${input.format}\`.`,
      "Run the tests with a second command.",
    );
  let root = "";
  const result = await perform(line, review, input, {
    afterwards: async ({ memory }) => {
      root = memory.repository.root;
    },
  });
  const { testCommands, testRanking, isStaged } = result as ReviewResult;
  if (isStaged && testCommands.length > 0)
    printNotice("The tests run on the worktree, with any edits that are not staged.");
  const codes = testCommands.map(({ command, folder, args: [program = "", ...args] }) => {
    printNotice(`$ ${command}`);
    const cwd = join(root, folder);
    const { status, error } = spawnSync(program, args, {
      cwd,
      // npx would otherwise download a runner that is not installed.
      env: { ...process.env, PWD: cwd, npm_config_yes: "false" },
      // With `--json`, stdout holds nothing else.
      stdio: ["inherit", line.json ? process.stderr.fd : "inherit", "inherit"],
    });
    if (error)
      printNotice(
        `Could not start ${showPath(program)} (${(error as NodeJS.ErrnoException).code}). Install it, or run the command in a shell.`,
      );
    return status ?? 1;
  });
  const left = testRanking.filter(
    ({ path, isChosen }) => isChosen && !testCommands.some(({ tests }) => tests.includes(path)),
  );
  if (left.length > 0)
    printNotice(
      `Not run, because no runner is known: ${firstFew(
        left.map(({ path }) => showPath(path)),
        3,
      )}.`,
    );
  else if (codes.length === 0) printNotice("No test was found, so none was run.");
  process.exitCode = codes.find((code) => code !== 0) ?? (left.length > 0 ? 1 : process.exitCode);
}
