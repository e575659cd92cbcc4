import { resolve } from "node:path";
import type { Command } from "commander";
import {
  forgetRepository,
  listRepositories,
  type Registered,
  registerRepository,
  repositoriesNamed,
} from "../../../base/config/registry.js";
import { SynapError, usageError } from "../../../base/core/errors.js";
import { clip, lines, showPath } from "../../../base/core/text.js";
import { findRepository } from "../../../base/git/repository.js";
import { requireConsent } from "../../../engine/ops/input/consent.js";
import { invocationOf } from "../command-line.js";
import { printResult } from "../output.js";
import { askUser } from "../terminal.js";

export function register(program: Command): void {
  const repos = program
    .command("repos")
    .description("List the repositories that `init` has registered, let agents search one, or forget one");

  const list = repos
    .command("list", { isDefault: true })
    .description("List the repositories that `init` has registered");
  list.action(() => {
    const all = listRepositories();
    const width = Math.max(0, ...all.map(({ name }) => showPath(name).length));
    printResult(invocationOf(list).json, { repos: all }, () =>
      lines(
        all.length === 0 && "No repository is registered. `synap init` registers one.",
        ...all.map(
          (it) =>
            `${showPath(it.name).padEnd(width)}  ${showPath(it.root)}${it.missing ? "  (missing)" : ""}${it.searchable ? "  (agents may search it)" : ""}`,
        ),
        all.some(({ missing }) => missing) && "`synap repos forget --missing` drops the missing ones.",
      ),
    );
  });

  registerPermission(repos, "allow", "Let agents in your other repositories search one");
  registerPermission(repos, "deny", "Stop agents in your other repositories from searching one");

  const forget = repos
    .command("forget")
    .description(
      "Take a repository off the list, by its name or path. Its index and memory stay, and `init` puts it back",
    )
    .argument("[repo]", "its name or path")
    .option("--missing", "all that were deleted or moved");
  forget.action(async (given: string | undefined, { missing = false }: { missing?: boolean }) => {
    if (missing === (given !== undefined))
      throw usageError("Give a repository or `--missing`.", "`synap repos` lists them.");
    const { cwd, json } = invocationOf(forget);
    const all = listRepositories();
    const forgotten = given === undefined ? all.filter((it) => it.missing) : [await meant(all, given, cwd)];
    forgotten.forEach(forgetRepository);
    printResult(
      json,
      { forgotten },
      () => lines(...forgotten.map(({ root }) => `Forgot ${showPath(root)}.`)) || "None is missing.",
    );
  });
}

/** No operation, so that neither a tool nor a request over HTTP can do it. */
function registerPermission(repos: Command, word: "allow" | "deny", description: string): void {
  const command = repos
    .command(word)
    .description(description)
    .argument("[repo...]", "its name or path (default: the one that you are in)")
    .option("--all", "all that are registered now");
  command.action(async (given: string[], { all: isForAll = false }: { all?: boolean }) => {
    if (isForAll && given.length > 0) throw usageError("Give repositories or `--all`.", "`synap repos` lists them.");
    const { cwd, json, yes } = invocationOf(command);
    const [all, searchable] = [listRepositories(), word === "allow"];
    const chosen = isForAll
      ? all.filter(({ missing }) => !missing || !searchable)
      : [...new Set(await Promise.all((given.length > 0 ? given : [cwd]).map((it) => meant(all, it, cwd))))];
    const roots = chosen.map(({ root }) => showPath(root));
    if (searchable && chosen.some((it) => !it.searchable)) {
      const question = lines(
        "An agent in any of your repositories could then read, without asking, the lines that it searches for in:",
        ...roots.map((it) => `  ${it}`),
        "What it reads goes to its model's provider. Allow that?",
      );
      await requireConsent({ confirm: async (text) => yes || askUser(text) }, question, {
        what: "Opening a repository to agents",
        declined: ["Nothing was allowed.", "`synap search --all` still searches them all for you."],
      });
    }
    for (const it of chosen) registerRepository(it, searchable);
    const said = (root: string) => `Agents in your other repositories may ${searchable ? "" : "not "}search ${root}.`;
    printResult(
      json,
      { repos: chosen.map((it) => ({ ...it, searchable })) },
      () => lines(...roots.map(said)) || "No repository is registered.",
    );
  });
}

/** A name first, since a bare word that is also a folder here would else mean the repository around it. */
async function meant(all: readonly Registered[], given: string, cwd: string): Promise<Registered> {
  const [path, shown] = [resolve(cwd, given), showPath(clip(given, 200))];
  const named = repositoriesNamed(all, given);
  if (named.length > 1) {
    throw usageError(
      `Several repositories are called ${shown}.`,
      `Give one of ${named.map(({ name }) => showPath(name)).join(", ")}.`,
    );
  }
  const { commonDir } = await findRepository(path).catch(() => ({ commonDir: undefined }));
  const found = named[0] ?? all.find((it) => it.root === path) ?? all.find((it) => it.commonDir === commonDir);
  if (found) return found;
  throw new SynapError("not-found", `${shown} is not a registered repository.`, { hint: "`synap repos` lists them." });
}
