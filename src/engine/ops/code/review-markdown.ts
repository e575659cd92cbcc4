import { violatedOf } from "../../../answers/review/bans/describe.js";
import { generatedText } from "../../../answers/review/generated.js";
import type { ChangedSymbol } from "../../../answers/review/impact.js";
import { changedKeyText, droppedEffectText } from "../../../answers/review/keys.js";
import { type Problem, problemsOf } from "../../../answers/review/problems.js";
import { collisionText } from "../../../answers/team/describe.js";
import { code, prose, row } from "../../../base/core/markdown.js";
import { clip, firstFew, lines, placeOf } from "../../../base/core/text.js";
import { discardText } from "../../../memory/discards/guard.js";
import { commentPlace, commentRemarks } from "../../../memory/entries/comments/describe.js";
import { withinBudget } from "../text/listing.js";
import type { ReviewResult } from "./review.js";
import {
  commandsTitle,
  commandText,
  commentLength,
  contractOf,
  nameOf,
  notChecked,
  otherFiles,
  otherLessons,
  reasonsOf,
  savedText,
  summaryOf,
  warningsOf,
} from "./review-text.js";

function section<T>(
  title: string,
  items: readonly T[],
  show: (item: T) => string,
  limit: number,
  columns?: string[],
): string {
  if (items.length === 0) return "";
  const shown = items.slice(0, limit).map((item) => (columns ? show(item) : `- ${show(item)}`));
  const head = columns && lines(row(...columns), row(...columns.map(() => "---")));
  return `### ${title} (${items.length})\n\n${lines(head, ...shown, items.length > limit && `\n+${items.length - limit} more`)}`;
}

const nested = (text: string): string => text.split("\n    ").map(prose).join("\n  - ");

export function reviewMarkdown(review: ReviewResult): string {
  const problem = (most: number) => (it: Problem) =>
    `${code(it.id)}: ${prose(it.text)}\n  - at ${firstFew(it.places.map(code), most)}`;
  const [broken, uncertain] = [problemsOf(review.broken), problemsOf(review.uncertain)];
  const symbol = (it: ChangedSymbol) =>
    row(code(nameOf(it)), code(placeOf(it)), prose(contractOf(it)), `${it.risk} ${it.level}`, prose(reasonsOf(it)));
  const others = otherFiles(review);
  return withinBudget(review.budget, (limit) =>
    [
      "## Synap review",
      prose(summaryOf(review)),
      savedText(review),
      section("Broken", broken, problem(2 * limit), 2 * limit),
      section(
        "Violations",
        violatedOf(review.violations, review.lessonTexts),
        ({ text, places }) => `${prose(text)}\n  - at ${firstFew(places.map(code), 2 * limit)}`,
        2 * limit,
      ),
      section(
        "Open comments",
        review.comments,
        (it) =>
          `${it.id} ${code(commentPlace(it))} (${prose(commentRemarks(it))}): ${prose(clip(it.text, commentLength(limit)))}`,
        2 * limit,
      ),
      section("Collisions", review.collisions, (it) => nested(collisionText(it)), limit),
      section("May be broken", uncertain, problem(limit), limit),
      section("Dropped decorators", review.unguarded, (it) => `${code(it.id)}: ${prose(it.detail)}`, limit),
      section("Dropped effects", review.droppedEffects, (it) => prose(droppedEffectText(it)), limit),
      section("Changed keys", review.changedKeys, (it) => prose(changedKeyText(it)), limit),
      section("Could not be checked", notChecked(review, limit), nested, limit),
      section("Generated", review.generated, (it) => prose(generatedText(it)), limit),
      section("Already there", review.duplicates, (it) => `${code(it.id)} repeats ${code(it.of)}`, limit),
      section(
        "Tried before",
        warningsOf(review),
        (it) => `${firstFew(it.paths.map(code), 2)} ${prose(it.text)}`,
        limit,
      ),
      section("Discarded before", review.discarded, (it) => prose(discardText(it)), limit),
      section("Lessons", otherLessons(review), ({ id, text }) => `${id}: ${prose(text)}`, limit),
      section("Changed symbols", review.changed, symbol, limit, ["symbol", "place", "change", "risk", "why"]),
      section("Other files", others, ({ path, status }) => `${code(path)} ${status}`, limit),
      section("Tests to run", review.tests, code, limit),
      section(
        commandsTitle(review).replace("r", "R"),
        review.testCommands,
        (it) => commandText(it, limit, code),
        limit,
      ),
      section("No test found", review.untested, code, limit),
      section(
        "Not changed, but usually changed with these files",
        review.companions,
        (it) => `${code(it.path)}, in ${it.together} of ${it.of} commits to ${code(it.with)}`,
        limit,
      ),
      ...review.caveats.map(prose),
    ]
      .filter(Boolean)
      .join("\n\n"),
  );
}
