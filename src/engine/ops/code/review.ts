import * as z from "zod";
import type { Review } from "../../../answers/review/review.js";
import { LEVELS } from "../../../answers/review/risk.js";
import type { Collision } from "../../../answers/team/check.js";
import { usageError } from "../../../base/core/errors.js";
import { counted, lines, showPath } from "../../../base/core/text.js";
import { graphOf } from "../../../index/graph/graph.js";
import { notUtf8 } from "../../../index/search/unparsed.js";
import { openComments, type ShownComment } from "../../../memory/entries/comments/shown.js";
import { defineOperation, queryInput } from "../define.js";
import { allInput, foundElsewhere } from "../input/elsewhere.js";
import { folderHere } from "../input/paths.js";
import { collisionsFor } from "../team/collisions.js";
import { caveatsOf, historyCaveats, unobeyedCaveats } from "../text/caveats.js";
import { budgetInput } from "../text/listing.js";
import { encodingCaveats } from "../text/unread.js";
import { reviewGitHub } from "./review-github.js";
import { reviewMarkdown } from "./review-markdown.js";
import { reviewSarif } from "./review-sarif.js";
import { keepReview } from "./review-save.js";
import { reviewText } from "./review-text.js";

const MAX_PATCH_LENGTH = 20_000_000;

const FORMATS = ["text", "markdown", "sarif", "github"] as const;

export interface ReviewResult extends Review {
  collisions: Collision[];
  comments: ShownComment[];
  /** The id that it was saved under. */
  saved?: string;
  base: string | null;
  isPatch: boolean;
  isStaged: boolean;
  format: (typeof FORMATS)[number];
  budget: number;
}

export const review = defineOperation({
  name: "review",
  description:
    "Check a change: the calls it breaks, reverted changes it repeats, collisions with other work, its risk, and the tests to run. " +
    "By default the uncommitted edits. Use it after editing, or before with a patch.",
  input: z.object({
    base: queryInput.trim().min(1, "is empty").optional().describe("Review all since this branch or commit"),
    patch: z
      .string()
      .max(MAX_PATCH_LENGTH, `is longer than ${MAX_PATCH_LENGTH} characters`)
      .optional()
      .describe("A unified diff to try in memory"),
    staged: z.boolean().default(false).describe("Review what is about to be committed, and not the worktree"),
    lessonsFrom: queryInput
      .trim()
      .min(1, "is empty")
      .optional()
      .describe("Enforce the lessons that this branch or commit shares, in place of those approved here"),
    budget: budgetInput(2000),
    format: z
      .enum(FORMATS)
      .default("text")
      .describe("markdown is for a pull request. sarif and github (workflow commands) put every finding on its line"),
    diff: z.boolean().default(false).describe("Also the changed lines of each file"),
    save: z.boolean().default(false).describe("Keep it, with the state that it judged, for `synap reviews`"),
    all: allInput,
    failOn: z
      .enum([...LEVELS, "broken", "violations", "any"])
      .optional()
      .describe(
        "Exit with 1 at this level of risk or above, if a site is broken, if a lesson is violated, or for either",
      ),
  }),
  fromFile: "patch",
  commandOnly: ["staged", "lessonsFrom", "format", "failOn", "diff", "save", "all"],
  tool: { readOnly: true },
  async run(call, { base, patch, staged, lessonsFrom, budget, format, diff, save, all }): Promise<ReviewResult> {
    if (staged && patch !== undefined)
      throw usageError("A patch is tried on the worktree, so `--staged` cannot go with it.", "Leave one of them out.");
    if (lessonsFrom !== undefined && call.author !== "user")
      throw usageError("An agent gets only the lessons that were approved here.", "Leave out `lessonsFrom`.");
    const { asStaged, unstagedText } = await import("../../../answers/review/staged.js");
    const { judged, range, unstaged } = staged ? await asStaged(call) : { judged: call, range: {}, unstaged: [] };
    const { reviewOf } = await import("../../../answers/review/review.js");
    const { sitesElsewhere } = await import("../../../answers/review/elsewhere.js");
    const found = await reviewOf(
      judged,
      { ...range, base, patch, folder: folderHere(call) },
      {
        withDiffs: diff && call.author === "user",
        withAnnotations: format === "sarif" || format === "github",
        withBlobs: save,
        lessonsFrom,
        elsewhere: all ? (comparison) => foundElsewhere(call, (other) => sitesElsewhere(comparison, other)) : undefined,
      },
    );
    const { collisions, caveats: ofOthers } = await collisionsFor(call);
    const ofChange =
      found.files.length > 0
        ? [...caveatsOf({ ...judged, graph: graphOf(judged.view) }, true), ...(await historyCaveats(call))]
        : unobeyedCaveats(call.state);
    const misread = notUtf8(judged.view).filter((path) => found.files.some((it) => it.path === path));
    const caveats = [...found.caveats, ...ofOthers, ...ofChange, ...encodingCaveats(misread)];
    if (unstaged.length > 0) caveats.push(unstagedText(unstaged));
    if (unstaged.length > 0 && collisions.length > 0) caveats.push("The collisions are those of the whole worktree.");
    const comments = await openComments(call.memory, found.files);
    if (comments.some(({ path }) => unstaged.includes(path))) caveats.push("The comments are on the worktree's lines.");
    const result = {
      ...found,
      collisions,
      comments,
      caveats,
      base: base ?? null,
      isPatch: patch !== undefined,
      isStaged: staged,
      format,
      budget,
    };
    // The tool is declared to change nothing.
    return save && call.author === "user" ? keepReview(call, result) : result;
  },
  render({ diffs = [], ...result }) {
    if (result.format === "sarif") return reviewSarif(result);
    if (result.format === "github") return reviewGitHub(result);
    if (result.format === "markdown") return reviewMarkdown(result);
    const shown = diffs.map((it) => lines(`file ${showPath(it.path)}`, ...(it.lines ?? ["@@ too large to show"])));
    return [reviewText(result), ...shown].join("\n\n");
  },
  paths: ({ files }) => files.map(({ path }) => path),
  failure({ files, broken, violations, uncheckedLessons, risk, level }, { failOn }) {
    if (failOn === undefined || files.length + uncheckedLessons.length === 0) return undefined;
    if (failOn === "broken" || failOn === "violations" || failOn === "any") {
      const found = [
        failOn !== "violations" && broken.length > 0 && counted(broken.length, "broken site"),
        failOn !== "broken" && violations.length > 0 && counted(violations.length, "violation"),
        failOn !== "broken" && uncheckedLessons.length > 0 && `${uncheckedLessons.join(", ")} could not be checked`,
      ].filter(Boolean);
      return found.length > 0 ? `Failed: ${found.join(", ")}.` : undefined;
    }
    const isReached = files.length > 0 && LEVELS.indexOf(level) >= LEVELS.indexOf(failOn);
    return isReached ? `Failed: the risk is ${risk} (${level}), and --fail-on is ${failOn}.` : undefined;
  },
});
