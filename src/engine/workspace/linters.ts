import { realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Diagnosis } from "../../base/core/check.js";
import { SynapError } from "../../base/core/errors.js";
import { pathWithin } from "../../base/core/paths.js";
import { decode, showPath } from "../../base/core/text.js";
import type { Repository } from "../../base/git/repository.js";
import { git, literal, records } from "../../base/git/run.js";
import { readInWorktree, statInWorktree } from "../../base/git/worktree-file.js";
import { lint } from "../../base/linters/run.js";
import { type Linter, lintersOf, lintsFile } from "../../base/linters/settings.js";

/** The linters that the user has named for a repository. It cannot name its own, even if the user's settings lie in it. */
export async function lintersFor(settings: string, repository: Repository): Promise<Linter[]> {
  const linters = lintersOf(settings, repository);
  const real = linters.length > 0 && realpathSync.native(settings);
  const isInside = real && pathWithin(repository.root, real) !== undefined;
  // From its own folder, which may be in a submodule.
  if (isInside && (await git(dirname(real), ["ls-files", "--", literal(basename(real))])) !== "")
    throw new SynapError(
      "bad-config",
      `${showPath(settings)} is tracked in this repository, so it names no linter here.`,
      {
        hint: "Take it out of Git with `git rm --cached`.",
      },
    );
  return linters;
}

/** Runs a linter on a file that it is for. */
export async function tryLinter(linter: Linter, repository: Repository): Promise<Diagnosis> {
  const { root } = repository;
  const paths = records(await git(root, ["ls-files", "-z"]), "\0");
  const path = paths.find((it) => lintsFile(linter, it) && statInWorktree(repository, it)?.isFile());
  if (path === undefined) return { status: "notice", detail: "no tracked file matches", fix: "Check its `files`." };
  const [text, startedAt] = [decode(readInWorktree(repository, path)), Date.now()];
  const found = await lint(linter, { root, path, text, env: process.env, until: startedAt + linter.seconds * 1000 });
  if (!("failure" in found)) return { status: "ok", detail: `took ${Date.now() - startedAt} ms for ${showPath(path)}` };
  const fix = found.isLate ? "Give it more `seconds`, or quicker rules." : "Check its `command`.";
  return { status: "failed", detail: `on ${showPath(path)} it ${found.failure}`, fix };
}
