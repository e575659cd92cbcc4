// SARIF 2.1.0, with all that GitHub's code scanning requires of it.
import { type Annotation, RULES, type Rule } from "../../../answers/review/annotations.js";
import { VERSION } from "../../../base/core/package.js";
import { counted } from "../../../base/core/text.js";
import type { ReviewResult } from "./review.js";
import { placedText, remarksOf } from "./review-remarks.js";
import { summaryOf } from "./review-text.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;

const EXPLAINED: Record<Rule, { meaning: string; help: string }> = {
  broken: {
    meaning: "After the change, this use of a symbol or a key cannot work.",
    help: "Update the use, or keep what it needs. `synap symbol` lists the other uses.",
  },
  violation: {
    meaning: "The change adds a line or a use that one of the project's lessons forbids.",
    help: "Do as the lesson says. If the lesson is wrong, change it first, in a change of its own.",
  },
  repeat: {
    meaning: "These lines are much like a change that was reverted in this repository.",
    help: "Check that the cause of the revert is gone. `synap reverts` lists what is known of it.",
  },
  uncertain: {
    meaning: "The change may have broken this use of a symbol or a key. The message says why it may still work.",
    help: "Look at the use, or run the compiler and the tests.",
  },
  unchecked: {
    meaning: "This line spells the name of a symbol whose contract broke, and Synap could not tell whether it uses it.",
    help: "Look at the line.",
  },
};

/** In a message, braces make a placeholder and brackets a link. A backslash before a bracket would undo its escape. */
const messageOf = (text: string) => ({
  text: text.replace(/[{}]/g, "$&$&").replace(/\\+(?=[[\]])|[[\]]/g, (it) => it.replace(/./g, "\\$&")),
});

function resultOf({ rule, path, line = 1, endLine = line, text, fingerprint }: Annotation) {
  const artifactLocation = { uri: path.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
  return {
    ruleId: rule,
    ruleIndex: Object.keys(RULES).indexOf(rule),
    level: RULES[rule].level,
    message: messageOf(text),
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: line, endLine } } }],
    // GitHub's uploader adds a `primaryLocationLineHash`, and warns of one that it did not make itself.
    partialFingerprints: { "synap/v1": fingerprint },
  };
}

export function reviewSarif(review: ReviewResult): string {
  const { annotations = [] } = review;
  const here = annotations.filter(({ repo }) => repo === undefined);
  const left = here.length - MOST_RESULTS;
  const warnings = [
    ...remarksOf(review),
    // A location is relative to this repository.
    ...annotations.filter(({ repo }) => repo !== undefined).map((it) => `${RULES[it.rule].title}: ${placedText(it)}`),
    ...(left > 0 ? [`${counted(left, "result")} after the first ${MOST_RESULTS} had no room.`] : []),
  ];
  const rules = Object.entries(RULES).map(([id, { level, title }]) => ({
    id,
    shortDescription: { text: title },
    fullDescription: { text: EXPLAINED[id as Rule].meaning },
    help: { text: EXPLAINED[id as Rule].help },
    defaultConfiguration: { level },
  }));
  const toolExecutionNotifications = [
    { level: "note", message: messageOf(summaryOf(review)) },
    ...warnings.map((text) => ({ level: "warning", message: messageOf(text) })),
  ];
  const run = {
    tool: { driver: { name: "Synap", semanticVersion: VERSION, rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    results: here.slice(0, MOST_RESULTS).map(resultOf),
  };
  return JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, null, 2);
}
