import type { Registered } from "../../base/config/registry.js";
import { explain, SynapError } from "../../base/core/errors.js";
import { oneLine, showPath } from "../../base/core/text.js";
import type { Workspaces } from "../workspace/workspaces.js";
import type { Caller } from "./execute.js";

/** Asks each repository by itself, so that one that fails costs only its own part. Gives a caveat for each of those. */
export async function askEach(
  workspaces: Workspaces,
  repositories: readonly Registered[],
  ask: (repository: Registered, caller: Caller) => Promise<unknown>,
): Promise<string[]> {
  const failures: string[] = [];
  for (const repository of repositories) {
    const { name, root, commonDir, missing } = repository;
    try {
      if (missing) throw new SynapError("not-found", "It is missing.", { hint: "`synap repos forget` drops it." });
      const open = async () => {
        const opened = await workspaces.open({ repo: root });
        if (opened.workspace.location.repository.commonDir === commonDir) return opened;
        throw new SynapError("not-found", "Another repository is there now.", {
          hint: "`synap repos forget` drops it.",
        });
      };
      await ask(repository, { author: "user", open });
    } catch (error) {
      const { code, message, hint } = explain(error);
      // A bad query is bad everywhere.
      if (code === "usage") throw error;
      failures.push(`${showPath(name)} was not searched: ${oneLine(message)} ${hint}`);
    }
  }
  return failures;
}
