import type { Operation } from "../ops/define.js";
import type { SyncOptions } from "../sync/mirror.js";
import { locateInitialised } from "../workspace/location.js";
import { type Snapshot, Workspace } from "../workspace/workspace.js";
import type { Invocation } from "./invocation.js";
import { printNotice, printResult } from "./output.js";
import { askUser, progressBar } from "./terminal.js";

/** Waits until the worktree's view is current, however long that takes, and hands it to `use`. */
export async function withSnapshot(
  { cwd }: Invocation,
  use: (snapshot: Snapshot) => Promise<void>,
  options: SyncOptions = {},
): Promise<void> {
  const workspace = new Workspace(await locateInitialised(cwd), printNotice);
  const bar = progressBar();
  try {
    await use(await workspace.refresh({ ...options, onProgress: bar.update }).finally(bar.stop));
  } catch (error) {
    workspace.location.log.failure(error);
    throw error;
  } finally {
    await workspace.close();
  }
}

/** Runs an operation as a command. */
export function perform(
  invocation: Invocation,
  operation: Operation,
  input: object,
  options?: SyncOptions,
): Promise<void> {
  const run = operation.prepare(input);
  const { cwd, json, yes } = invocation;
  const confirm = async (question: string) => yes || askUser(question);
  return withSnapshot(
    invocation,
    async (snapshot) => {
      const { data, text, failure } = await run({ ...snapshot, author: "user", cwd, confirm });
      printResult(json, data, text);
      if (failure === undefined) return;
      printNotice(failure);
      process.exitCode = 1;
    },
    options,
  );
}
