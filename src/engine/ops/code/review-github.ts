// The workflow commands of GitHub Actions. Every line is one, because in any other line the runner obeys a `##[`.
import { type Annotation, RULES } from "../../../answers/review/annotations.js";
import { groupBy } from "../../../base/core/collections.js";
import { lines } from "../../../base/core/text.js";
import type { ReviewResult } from "./review.js";
import { placedText, remarksOf } from "./review-remarks.js";
import { summaryOf } from "./review-text.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;

/** Of each level, in one step. The rest are only in the log. */
const MOST_SHOWN = 10;

// The same characters as in `escapeData` and `escapeProperty` of @actions/core.
const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

function command(name: string, properties: Record<string, string | number | undefined>, text: string): string {
  const given = Object.entries(properties).flatMap(([key, it]) => (it ? `${key}=${escapeProperty(String(it))}` : []));
  return `::${name} ${given.join(",")}::${escapeData(text)}`;
}

function commandOf(annotation: Annotation): string {
  const { rule, repo, path, line, endLine } = annotation;
  const [name, title] = [COMMANDS[RULES[rule].level], `Synap: ${RULES[rule].title}`];
  const place = repo === undefined && { file: path, line, endLine };
  // The log shows a command's text alone, and is all that there is of a finding past the limit.
  return command(name, { ...place, title }, placedText(annotation));
}

export function reviewGitHub(review: ReviewResult): string {
  const { annotations = [], uncheckedLessons } = review;
  // A lesson that could not be checked fails a job, so it must not look like a mere remark.
  const opening = uncheckedLessons.length > 0 ? "warning" : "note";
  const unshown = [...groupBy(annotations, ({ rule }) => RULES[rule].level)].flatMap(([level, { length }]) => {
    const room = MOST_SHOWN - Number(level === opening);
    return length > room ? `GitHub shows ${room} of the ${length} ${COMMANDS[level]}s. The step's log has all.` : [];
  });
  const summary = lines(summaryOf(review), ...unshown, ...remarksOf(review));
  return lines(command(COMMANDS[opening], { title: "Synap review" }, summary), ...annotations.map(commandOf));
}
