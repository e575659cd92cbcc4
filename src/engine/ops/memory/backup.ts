import { statSync } from "node:fs";
import { resolve, sep } from "node:path";
import * as z from "zod";
import type { Entry } from "../../../base/core/entry.js";
import { usageError } from "../../../base/core/errors.js";
import { counted, firstFew, lines, showPath } from "../../../base/core/text.js";
import { gitOrNull } from "../../../base/git/run.js";
import { type Edits, pageOf } from "../../../knowledge/wiki/store.js";
import type { Contents } from "../../workspace/backup.js";
import { isNumbered } from "../../workspace/merge.js";
import { defineOperation } from "../define.js";
import { requireConsent } from "../input/consent.js";
import { askBeforeReplacing, requireOutputPath } from "../input/output-file.js";

const NOUNS = {
  lessons: "lesson",
  decisions: "decision",
  checkpoints: "checkpoint",
  notes: "note",
  reviews: "saved review",
  comments: "comment",
  editedPages: "edited page",
  prose: "model-written text",
  calls: "recorded model call",
  items: "imported item",
  files: "wiki file",
};

function countsOf({ entries, items, files }: Contents): Record<keyof typeof NOUNS, number> {
  const of = (...kinds: string[]) => entries.filter(({ kind }) => kinds.includes(kind)).length;
  return {
    lessons: of("lesson"),
    decisions: of("decision"),
    checkpoints: of("checkpoint"),
    notes: of("note"),
    reviews: of("review"),
    comments: of("comment"),
    editedPages: of("page-edits"),
    prose: of("prose", "distilled"),
    calls: of("call"),
    items,
    files: files.length,
  };
}

const countsText = (counts: Record<string, number>): string =>
  Object.entries(NOUNS)
    .flatMap(([name, noun]) => (counts[name] ? counted(counts[name], noun) : []))
    .join(", ");

const backup = defineOperation({
  name: "backup",
  description: "Write memory, imports, wiki edits and prose, and usage to one file",
  input: z.object({ file: z.string().min(1).describe("The file to write") }),
  arguments: ["file"],
  readsOutside: true,
  async run(call, input) {
    const file = resolve(call.cwd, input.file);
    const { durableDir, linkDir } = call.location.layout;
    requireOutputPath(file);
    if ([durableDir, linkDir].some((it) => file.startsWith(it + sep)))
      throw usageError(`${showPath(file)} is among the files to back up.`, "Give a file outside the repository.");
    await askBeforeReplacing(call, file);
    const contents = await (await import("../../workspace/backup.js")).backUp(call, file);
    call.location.log.write("memory", `backed up to ${showPath(file)}`);
    // Git fails for a path outside the worktree, and lists nothing for one that it ignores.
    const untracked = ["--literal-pathspecs", "ls-files", "--cached", "--others", "--exclude-standard", "--", file];
    if (await gitOrNull(call.location.repository.root, untracked))
      call.memory.store.notify(
        "Git does not ignore that file, so a commit could publish it. Move it out of the worktree.",
      );
    return { file, bytes: statSync(file).size, counts: countsOf(contents) };
  },
  render: ({ file, counts }) => `Wrote ${showPath(file)}: ${countsText(counts) || "no memory yet"}.`,
});

const namesOf = (entries: readonly Entry[]): string[] =>
  entries.flatMap((it) => (it.kind === "page-edits" ? pageOf(it as Edits) : isNumbered(it) ? it.id : []));

const restore = defineOperation({
  name: "restore",
  description: "Bring back what a backup has and this repository lacks. What is newer here stays",
  input: z.object({
    file: z.string().min(1).describe("A file that `synap backup` wrote"),
    dryRun: z.boolean().default(false).describe("Only show what would come back"),
  }),
  arguments: ["file"],
  readsOutside: true,
  async run(call, { dryRun, ...input }) {
    const file = resolve(call.cwd, input.file);
    if (!statSync(file, { throwIfNoEntry: false })?.isFile())
      throw usageError(`There is no file ${showPath(file)}.`, "Give one that `synap backup` wrote.");
    const { checkBackup, restoreFrom } = await import("../../workspace/backup.js");
    const checked = await checkBackup(file);
    const attempt = async (isTrial: boolean) => {
      const { taken, kept, renumbered, items, files, keptFiles } = await restoreFrom(call, checked, isTrial);
      const { host = null } = (taken.find(({ kind }) => kind === "consent") ?? {}) as { host?: string | null };
      return {
        file,
        applied: !isTrial,
        isEmpty: taken.length + items + files.length === 0,
        counts: countsOf({ entries: taken, items, files }),
        kept: [...namesOf(kept), ...keptFiles],
        renumbered,
        optIn: host,
      };
    };
    const trial = await attempt(true);
    if (dryRun || trial.isEmpty) return trial;
    // Approved lessons come back approved.
    await requireConsent(call, lines(restoredText(trial), "Restore these?"), {
      what: "Restoring a backup",
      declined: ["Nothing was restored.", "`--dry-run` shows what it holds."],
    });
    const result = await attempt(false);
    call.location.log.write("memory", `restored ${countsText(result.counts) || "settings"} from ${showPath(file)}`);
    return result;
  },
  render: (result) => restoredText(result),
});

interface RestoreReport {
  applied: boolean;
  isEmpty: boolean;
  counts: Record<string, number>;
  kept: string[];
  renumbered: { from: string; to: string }[];
  optIn: string | null;
}

const restoredText = ({ applied, isEmpty, counts, kept, renumbered, optIn }: RestoreReport): string =>
  lines(
    isEmpty
      ? "The backup has nothing that is missing here."
      : `${applied ? "Restored" : "Would restore"} ${countsText(counts) || "settings"}.`,
    kept.length > 0 && `These have changed here, and stay as they are: ${firstFew(kept.map(showPath), 10)}.`,
    renumbered.length > 0 &&
      `Some ids were taken: ${firstFew(
        renumbered.map(({ from, to }) => `the backup's ${from} becomes ${to}`),
        10,
      )}.`,
    optIn !== null && `With it comes the opt-in that lets code go to ${showPath(optIn)}. \`synap wiki off\` ends that.`,
  );

export const backupOperations = [backup, restore] as const;
