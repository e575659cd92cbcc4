import type * as z from "zod";
import { SynapError } from "../../base/core/errors.js";
import { removeAside } from "../../base/db/database.js";
import type { Written } from "../../memory/entries/store.js";
import type { Call, Operation, Outcome } from "../ops/define.js";
import type { RefreshOptions, Snapshot } from "../workspace/workspace.js";
import type { Opened, Workspaces } from "../workspace/workspaces.js";
import { askEach } from "./each-repository.js";

/** Who asks, and of which worktree. It is all that a door tells the engine. */
export interface Caller extends Pick<Call, "author" | "progress"> {
  /** Not called for input that is refused. */
  open(): Promise<Pick<Opened, "workspace" | "cwd">>;
  /** Every repository that it may search. Without them, it is confined to the one that it opens. */
  workspaces?: Workspaces;
  /** For a tool: where to look for the repositories that the user has allowed agents to search. */
  searchable?: Workspaces;
  /** How much indexing and mining it will wait for. */
  limits?: RefreshOptions;
  /** Whether the user agrees. Left out, or undefined, when there is nobody to ask. */
  confirm?: Call["confirm"];
  /** Sees each snapshot before anything runs on it, and can refuse it by throwing. */
  onSnapshot?(snapshot: Snapshot): unknown;
  /** Sees each change to memory as it is saved. */
  onWrite?(writes: Written[]): void;
}

/** Fewer blobs than this are done before anyone could read a bar. */
const INDEXING = { doing: "indexing", what: "blobs", least: 100 };

/**
 * Runs an operation for any door: checks the input, brings the worktree up to date, and gives what `present` makes of
 * the outcome. An outcome reads the database as it is looked at, so `present` must take all that it needs of it.
 */
export async function execute<Result, Reply>(
  operation: Operation<string, z.ZodObject, Result>,
  input: object | undefined,
  caller: Caller,
  present: (outcome: Outcome<Result>) => Reply | Promise<Reply>,
): Promise<Reply> {
  const run = operation.prepare(input);
  const isOfAll = operation.name === "search" && input && "all" in input && input.all;
  if (isOfAll && caller.searchable) {
    const { searchAllowed } = await import("./search-allowed.js");
    return searchAllowed(caller, caller.searchable, input, (outcome) => present(outcome as Outcome<Result>));
  }
  if (isOfAll && caller.workspaces) {
    const { searchAll } = await import("./search-all.js");
    return present((await searchAll(caller.workspaces, input)) as Outcome<Result>);
  }

  let outcome: Outcome<Result> | undefined;
  let hasWritten = false;
  return withCall(caller, async (call) => {
    // A new database replays the journal, so a change that has reached that is made, and must not be made again.
    if (!hasWritten) {
      const { journal } = call.location;
      const { writes } = journal;
      outcome = undefined;
      outcome = await run(call).finally(() => {
        hasWritten = !operation.tool?.readOnly && journal.writes > writes;
      });
    }
    if (outcome) return present(outcome);
    // The change may have been to erase words, which the damaged copy still has.
    removeAside(call.location.layout.database);
    throw new SynapError("damaged", `The database failed after \`${operation.name}\` had saved a change.`, {
      hint: "The damaged database is deleted, and the new one has that change. See what is there before you try again.",
    });
  });
}

/** What `--json` prints. It neither reads the database later, nor shares its objects with other outcomes. */
export const plainData = <Result>({ data }: Outcome<Result>): Outcome<Result>["data"] =>
  JSON.parse(JSON.stringify(data));

/**
 * Hands `read` a fresh snapshot, and logs a failure. If the database turns out to be damaged or gone, it is replaced and
 * `read` starts again, so a door that changes anything goes through `execute`.
 */
export async function withCall<T>(caller: Caller, read: (call: Call) => T | Promise<T>): Promise<T> {
  const { author, progress, limits, onWrite, workspaces } = caller;
  const { workspace, cwd } = await caller.open();
  // Starting again must not ask again.
  const answers = new Map<string, boolean | undefined>();
  const confirm = async (question: string) => {
    if (!answers.has(question)) answers.set(question, await caller.confirm?.(question));
    return answers.get(question);
  };
  try {
    return await workspace.healing(async () => {
      const bar = progress?.(INDEXING);
      const snapshot = await workspace.refresh({ ...limits, onProgress: bar?.update }).finally(bar?.stop);
      await caller.onSnapshot?.(snapshot);
      const memory = onWrite ? { ...snapshot.memory, store: snapshot.memory.store.observed(onWrite) } : snapshot.memory;
      const others = workspaces && othersOf(workspaces, snapshot);
      return read({ ...snapshot, memory, author, cwd, confirm, progress, others });
    });
  } catch (error) {
    workspace.location.log.failure(error);
    throw error;
  }
}

const othersOf =
  (workspaces: Workspaces, { location }: Snapshot): Call["others"] =>
  async (read) => {
    const others = (await workspaces.list()).filter(({ commonDir }) => commonDir !== location.repository.commonDir);
    return askEach(workspaces, others, (_, caller) => withCall(caller, read));
  };
