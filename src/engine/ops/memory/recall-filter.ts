import * as z from "zod";
import { firstOfEach } from "../../../base/core/collections.js";
import { clip, firstFew, oneLine } from "../../../base/core/text.js";
import { findCommit, listOids, pathsChangedSince } from "../../../base/git/history.js";
import { resolveCommit } from "../../../base/git/revision.js";
import type { Provenance } from "../../../memory/entries/recall/recalled.js";
import { type Call, queryInput } from "../define.js";
import { badSince, timeNamed } from "../input/since.js";

const KINDS = ["lesson", "decision", "note", "checkpoint", "revert", "commit", "import", "topic", "guide", "work"];

/** Takes a list, or words with commas between, in the singular or the plural. */
export const kindInput = z.preprocess(
  (given) =>
    [given ?? []]
      .flat()
      .flatMap((it) =>
        String(it)
          .toLowerCase()
          .split(/[\s,|]+/),
      )
      .flatMap((it) => it.replace(/s$/, "") || []),
  z.array(z.string()).refine((all) => all.every((it) => KINDS.includes(it)), `must be one of ${KINDS.join(", ")}`),
);

export const filterInput = queryInput.trim().optional();

/** What `--kind`, `--since` and `--source` let through. */
export interface Filter {
  wants(kind: Provenance["kind"]): boolean;
  keeps(found: Provenance): boolean;
  /** For what has no time of its own: those of some files that changed lately enough. */
  recentOf(paths: string[]): Promise<ReadonlySet<string>>;
  /** The same filter, for those files. */
  keepsUndated(found: Provenance): boolean;
}

export const EVERYTHING: Filter = {
  wants: () => true,
  keeps: () => true,
  keepsUndated: () => true,
  recentOf: async (paths) => new Set(paths),
};

/** Lets through only what `filter` leaves out for want of a date. */
export const undatedOf = (filter: Filter): Filter => ({
  ...EVERYTHING,
  // History and guides have dates, and are slow to search.
  wants: (kind) => !["commit", "revert", "guide"].includes(kind) && filter.wants(kind),
  keeps: (it) => it.at === undefined && filter.keepsUndated(it) && !filter.keeps(it),
});

export function undatedCaveat(undated: readonly Provenance[]): string {
  const kinds = new Set(
    undated.map(({ kind, isDecision }) => (isDecision ? "teammates' decisions" : kind === "work" ? kind : `${kind}s`)),
  );
  return `\`since\` left out matches that have no date: ${[...kinds].join(", ")}. Ask without it to see them.`;
}

type Wishes = { kind?: string[] | undefined; since?: string | undefined; source?: string | undefined };

/** Undefined if nothing is asked for. Some models fill every input, with nothing if need be. */
export async function filterOf(call: Call, { kind = [], since: when, source }: Wishes): Promise<Filter | undefined> {
  if (kind.length === 0 && !when && !source) return undefined;
  const since = when ? await sinceOf(call, when) : undefined;
  const wants = (it: string) => kind.length === 0 || kind.includes(it);
  const keepsUndated = (it: Provenance) =>
    (wants(it.kind) || (it.isDecision === true && wants("decision"))) && (!source || isFrom(it, source));
  const head = call.state.pin ?? call.state.head;
  return {
    wants,
    keepsUndated,
    keeps: (it) => keepsUndated(it) && (!since || isSince(it, since)),
    async recentOf(paths) {
      if (!since) return new Set(paths);
      const committed = head ? await pathsChangedSince(call.location.repository, head, since, paths) : [];
      return new Set([...committed, ...call.state.dirty.map(({ path }) => path)]);
    },
  };
}

interface Since {
  at: number;
  /** Where a commit was named: that one, and those that it does not have. */
  commit?: string;
  later?: ReadonlySet<string>;
}

async function sinceOf({ location: { repository }, state }: Call, given: string): Promise<Since> {
  const at = timeNamed(given);
  if (at !== undefined) return { at };
  const oid = await resolveCommit(repository, given);
  const commit = oid && (await findCommit(repository, oid));
  if (!commit) throw badSince(given, "it is no date, age, commit or tag");
  const head = state.pin ?? state.head;
  const later = new Set(head ? await listOids(repository, [head, `^${commit.oid}`]) : []);
  return { at: commit.committedAt * 1000, commit: commit.oid, later };
}

function isSince({ kind, id, at, from }: Provenance, since: Since): boolean {
  // What another worktree has in progress is so now.
  if (kind === "work" && at === undefined) return from?.[0] === "worktree";
  // A branch that was merged after a release may have been written before it.
  if (since.later && (kind === "commit" || kind === "revert")) return since.later.has(id);
  // An import has only a day, all of which counts.
  return at !== undefined && Date.parse(at.includes("T") ? at : `${at}T23:59:59.999Z`) >= since.at;
}

const wordsOf = (name: string): string[] =>
  name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

const ROLES = ["user", "agent", "teammate", "git", "worktree"];

/**
 * Whole words of a name will do, so `ada` is Ada Lovelace and `claude` is Claude Code too. A role is no name: neither
 * `docs/user-auth.md` nor a teammate who is called so is the user.
 */
function isFrom({ kind, from = [] }: Provenance, sources: string): boolean {
  return sources.split(",").some((source) => {
    const wanted = wordsOf(source);
    const role = wanted.join(" ");
    if (role === "user") return from.includes(role) && from.filter((it) => ROLES.includes(it)).length === 1;
    if (ROLES.includes(role)) return from.includes(role);
    const isNamed = (words: string[]) => wanted.every((it) => words.includes(it)) || words.join("") === wanted.join("");
    return wanted.length > 0 && [kind, ...from].map(wordsOf).some(isNamed);
  });
}

/** Says what there is to find without the filters, in their own terms. */
export function hiddenCaveat(hidden: readonly Provenance[]): string {
  const kinds = [...new Set(hidden.map(({ kind }) => kind))];
  const names = hidden.flatMap(({ from = [] }) => from.map((it) => clip(oneLine(it), 40)));
  const sources = firstOfEach(names, (it) => it.toLowerCase());
  const latest = hidden.flatMap(({ at }) => at?.slice(0, 10) ?? []).sort();
  const facts = [
    `kind ${kinds.join(", ")}`,
    sources.length > 0 && `source ${firstFew(sources, 5)}`,
    latest.length > 0 && `dated up to ${latest.at(-1)}`,
  ];
  return `The filters hid every match. Some of them have ${facts.filter(Boolean).join("; ")}.`;
}
