import { usageError } from "../../base/core/errors.js";
import { counted, lines, showPath } from "../../base/core/text.js";
import { search, searchText } from "../ops/code/search.js";
import type { Outcome } from "../ops/define.js";
import { requireWorktreePath } from "../ops/input/paths.js";
import type { Workspaces } from "../workspace/workspaces.js";
import { askEach } from "./each-repository.js";
import { type Caller, execute, plainData, withCall } from "./execute.js";

/** Each repository gets this long to index, even when the caller's patience has run out. */
const LEAST_PATIENCE_MS = 50;

/**
 * `all` for a tool: its own worktree, and the repositories that the user has opened to agents. Of the others it learns
 * nothing, not even how many there are. They share one limit and one wait, since an agent pays for both.
 */
export async function searchAllowed<Reply>(
  caller: Caller,
  workspaces: Workspaces,
  input: object,
  present: (outcome: Outcome) => Reply | Promise<Reply>,
): Promise<Reply> {
  const deadline = performance.now() + (caller.limits?.patienceMs ?? Number.POSITIVE_INFINITY);
  const own = (await caller.open()).workspace.location.repository;
  const allowed = (await workspaces.list()).filter((it) => it.searchable && it.commonDir !== own.commonDir);
  if (allowed.length === 0) {
    throw usageError(
      "The user has allowed no other repository to be searched.",
      "Leave `all` out. The user can allow one by running `synap repos allow <name>` in a terminal.",
    );
  }
  const { path, limit } = search.input.parse(input);
  // An absolute path, or one from the agent's folder, would mean nothing in the others.
  const within = path && (await withCall(caller, (call) => requireWorktreePath(call, path)));
  const alone = { ...input, path: within ? `:/${within}` : undefined, all: false };
  const found = [{ title: "this repository", root: own.root, ...(await execute(search, alone, caller, plainData)) }];
  const failures = await askEach(workspaces, allowed, async ({ root }, other) => {
    const patienceMs = Math.max(LEAST_PATIENCE_MS, deadline - performance.now());
    const limits = caller.limits && { ...caller.limits, patienceMs };
    const data = await execute(search, alone, { ...other, author: caller.author, limits }, plainData);
    found.push({ title: showPath(root), root, ...data });
  });

  // Each repository's best, then each one's second best, so that a large one does not crowd out the rest.
  const ranked = found
    .flatMap(({ results, partial }) => results.map((hit, rank) => ({ hit, rank, partial })))
    .sort((a, b) => Number(a.partial) - Number(b.partial) || a.rank - b.rank);
  const shown = new Set(ranked.slice(0, limit).map(({ hit }) => hit));
  const parts = found.map((it) => ({ ...it, results: it.results.filter((hit) => shown.has(hit)), all: it.results }));
  const more = ranked.length > shown.size || found.some((it) => it.more);
  const text = lines(
    ...parts.map(({ title, results, all, partial, caveats }) => {
      const body =
        results.length === 0 && all.length > 0
          ? lines("Its matches did not fit the limit.", ...caveats)
          : searchText({ results, more: false, partial, caveats });
      return `${title}\n${body.replace(/^/gm, "  ")}`;
    }),
    ...failures,
    more && "More matches were left out. Narrow the query or the path, or raise the limit.",
    `Searched this repository, and ${counted(found.length - 1, "other")} that the user has allowed.`,
  );
  const results = parts.flatMap(({ root, results }) => results.map((hit) => ({ repo: root, ...hit })));
  const data: object = { results, more };
  const paths = parts[0]?.results.map(({ path }) => path) ?? [];
  // The header reads the caller's own database, which another call may have replaced meanwhile.
  return withCall(caller, () => present({ data, text: () => text, paths }));
}
