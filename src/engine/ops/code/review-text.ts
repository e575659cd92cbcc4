import { violatedLine, violatedOf } from "../../../answers/review/bans/describe.js";
import { unguardedText } from "../../../answers/review/change/decorators.js";
import { duplicateText } from "../../../answers/review/duplicates.js";
import { generatedText } from "../../../answers/review/generated.js";
import type { ChangedSymbol } from "../../../answers/review/impact.js";
import { changedKeyText, droppedEffectText } from "../../../answers/review/keys.js";
import { type Problem, problemLine, problemsOf } from "../../../answers/review/problems.js";
import type { TestCommand } from "../../../answers/review/tests/commands.js";
import { uncheckedTexts } from "../../../answers/review/unchecked.js";
import { collisionText } from "../../../answers/team/describe.js";
import { groupBy } from "../../../base/core/collections.js";
import { shortened } from "../../../base/core/shorten.js";
import { clip, counted, firstFew, lines, oneLine, placeOf, shortCommit, showPath } from "../../../base/core/text.js";
import { discardText } from "../../../memory/discards/guard.js";
import { commentLine } from "../../../memory/entries/comments/describe.js";
import { lessonLabel } from "../../../memory/entries/describe.js";
import { warningText } from "../../../memory/entries/lessons/describe-reverts.js";
import { list, withinBudget } from "../text/listing.js";
import type { ReviewResult } from "./review.js";

/** What was compared, and how it came out. */
export function summaryOf(review: ReviewResult): string {
  const { base, isPatch, isStaged, commit, files, changed, reverted, risk, level } = review;
  const short = shortCommit(commit ?? "");
  const since = base === null ? "" : `since ${base === commit ? short : `${clip(oneLine(base), 80)} (${short})`}`;
  const what = isPatch
    ? `The patch${since && ` and all ${since}`}, not applied`
    : since
      ? `${isStaged ? "Committed and staged changes" : "Changes"} ${since}`
      : `${isStaged ? "Staged" : "Uncommitted"} changes`;
  if (files.length === 0) return `${what}: none.`;
  const repeats = new Set(reverted.map(({ revert }) => revert)).size;
  const sizes = `${counted(files.length, "file")}, ${counted(changed.length, "symbol")}`;
  const repeated = repeats > 0 ? ` It repeats ${counted(repeats, "reverted change")}.` : "";
  const violated = new Set(review.violations.map(({ lesson }) => lesson)).size;
  const violates = violated > 0 ? ` It violates ${counted(violated, "lesson")}.` : "";
  // Only symbols have a risk, so a low one would be false comfort beside a site that a change of data broke.
  const isRated = changed.length > 0 || review.broken.length + review.uncertain.length === 0;
  return `${what}: ${sizes}. ${outcomeOf(review)}${violates}${repeated}${isRated ? ` Risk ${risk} (${level}).` : ""}`;
}

/** An agent stops looking when it reads an all-clear, so that comes only with what was checked, and after all doubts. */
function outcomeOf({ broken, uncertain, unchecked, unparsed, generated, changed, checks }: ReviewResult): string {
  const found = [
    broken.length > 0 && counted(broken.length, "broken site"),
    uncertain.length > 0 && `${counted(uncertain.length, "site")} that may be broken`,
    unchecked.length > 0 && `${counted(unchecked.length, "place")} that could not be checked`,
    unparsed.length > 0 && `${counted(unparsed.length, "file")} of code that Synap does not parse`,
    generated.length > 0 && `${counted(generated.length, "generated file")} edited`,
  ].filter((part) => part !== false);
  if (found.length > 0) return `${found.join(", ")}.`;
  return changed.length > 0 ? `No broken site found (${checkedText(checks)}).` : "No broken site found.";
}

/** The uses of what changed are judged in every language, and types in none. */
function checkedText(checks: ReviewResult["checks"]): string {
  const named = (some: typeof checks) => some.map(({ name }) => name);
  const made = checks.filter(({ isMade }) => isMade);
  const everywhere = made.filter(({ except }) => except.length === 0);
  const partly = groupBy(
    made.filter(({ except }) => except.length > 0),
    ({ except }) => firstFew(except.map(showPath), 2),
  );
  return [
    `checked: ${["uses of what changed", ...named(everywhere)].join(", ")}`,
    ...[...partly].map(([paths, some]) => `${named(some).join(", ")} except in ${paths}`),
    `not checked: ${[...named(checks.filter(({ isMade }) => !isMade)), "types"].join(", ")}`,
  ].join("; ");
}

export const contractOf = ({ status, change, detail }: ChangedSymbol): string =>
  `${status}, ${change}${detail ? `: ${clip(oneLine(detail), 200)}` : ""}`;

export const reasonsOf = ({ reasons }: ChangedSymbol): string =>
  reasons.map(({ points, detail }) => `${detail} (${points > 0 ? "+" : ""}${points})`).join(", ");

export const nameOf = ({ id, path }: ChangedSymbol): string => oneLine(id.slice(path.length + 1));

/** One for each revert, with the files that repeat its change. */
export const warningsOf = ({ reverted }: ReviewResult): { paths: string[]; text: string }[] =>
  [...groupBy(reverted, warningText)].map(([text, same]) => ({ paths: same.map(({ path }) => path), text }));

/** The files that no changed symbol speaks for. */
export function otherFiles({ files, changed }: ReviewResult): ReviewResult["files"] {
  const spoken = new Set(changed.map(({ path }) => path));
  return files.filter(({ path, status }) => status !== "unread" && !spoken.has(path));
}

/** Those that no violation has quoted. */
export const otherLessons = ({ lessonTexts, violations }: ReviewResult): ReviewResult["lessonTexts"] =>
  lessonTexts.filter(({ id }) => !violations.some(({ lesson }) => lesson === id));

export const notChecked = ({ unchecked, unparsed }: ReviewResult, limit: number): string[] => [
  ...uncheckedTexts(unchecked, limit),
  ...(unparsed.length > 0 ? [`the changes to ${firstFew(unparsed.map(showPath), limit)}`] : []),
];

/** Which of the tests the commands run. */
export function commandsTitle({ tests, testCommands }: ReviewResult): string {
  const count = testCommands.flatMap((it) => it.tests).length;
  return count === tests.length ? "run them with" : `run the best ${count} with`;
}

/** A command that is cut would run the wrong tests, so one that has no room is left out whole. */
export const commandText = (
  { command, tests }: TestCommand,
  limit: number,
  show: (line: string) => string = String,
): string =>
  command.length <= COMMAND_LENGTH * (limit + 1)
    ? show(command)
    : `a long command for ${counted(tests.length, "file")}: raise the budget to see it`;

export const savedText = ({ saved }: ReviewResult): string | undefined => saved && `Saved as review ${saved}.`;

/** A long comment is cut only where room is short. */
export const commentLength = (limit: number): number => 200 * (limit + 1);

/** The tail of the list is guesses, which are not worth an agent's tokens. */
const MOST_TESTS = 10;
const COMMAND_LENGTH = 150;
const LESSON_LENGTH = 500;

function lessonLine(lesson: ReviewResult["lessonTexts"][number]): string {
  const [label, text] = [lessonLabel(lesson), oneLine(lesson.text)];
  return shortened(lesson.id, label, text, ({ length }) => length <= LESSON_LENGTH) ?? label;
}

export function reviewText(review: ReviewResult): string {
  const problem = (most: number) => (it: Problem) => problemLine(it, most);
  const [broken, uncertain] = [problemsOf(review.broken), problemsOf(review.uncertain)];
  const symbol = (it: ChangedSymbol) =>
    lines(
      `${placeOf(it)}  ${nameOf(it)}  ${contractOf(it)}`,
      it.risk > 0 && `    risk ${it.risk} ${it.level}: ${reasonsOf(it)}`,
    );
  const others = otherFiles(review);
  return withinBudget(review.budget, (limit) =>
    lines(
      summaryOf(review),
      savedText(review),
      // What has to be mended gets more of the room.
      list("broken", broken, problem(2 * limit), 2 * limit),
      list(
        "violations",
        violatedOf(review.violations, review.lessonTexts),
        (it) => violatedLine(it, 2 * limit),
        2 * limit,
      ),
      list("open comments", review.comments, (it) => commentLine(it, commentLength(limit)), 2 * limit),
      list("collisions", review.collisions, collisionText, limit),
      list("may be broken", uncertain, problem(limit), limit),
      list("dropped decorators", review.unguarded, unguardedText, limit),
      list("dropped effects", review.droppedEffects, droppedEffectText, limit),
      list("could not be checked", notChecked(review, limit), String, limit),
      list("generated", review.generated, generatedText, limit),
      list("already there", review.duplicates, duplicateText, limit),
      list("tried before", warningsOf(review), (it) => `${firstFew(it.paths.map(showPath), 2)} ${it.text}`, limit),
      list("discarded before", review.discarded, discardText, limit),
      list("lessons", otherLessons(review), lessonLine, limit),
      list("changed keys", review.changedKeys, changedKeyText, limit),
      list("changed", review.changed, symbol, limit),
      list("other files", others, ({ path, status }) => `${showPath(path)}  ${status}`, limit),
      list("tests to run", review.tests, showPath, Math.min(limit, MOST_TESTS)),
      list(commandsTitle(review), review.testCommands, (it) => commandText(it, limit), limit),
      list("no test found for", review.untested, showPath, limit),
      list(
        "not changed, but usually changed with these files",
        review.companions,
        (it) => `${showPath(it.path)}  in ${it.together} of ${it.of} commits to ${showPath(it.with)}`,
        limit,
      ),
      ...review.caveats,
    ),
  );
}
