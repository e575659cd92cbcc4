import { groupBy, increase, remember, sortedBy } from "../../base/core/collections.js";
import { digest } from "../../base/core/digest.js";
import { oneLine, showPath } from "../../base/core/text.js";
import type { View } from "../../base/core/view.js";
import { warningText } from "../../memory/entries/lessons/describe-reverts.js";
import { keyOf } from "./bans/added-lines.js";
import type { BrokenSite } from "./broken.js";
import { harmText } from "./problems.js";
import type { Review } from "./review.js";
import { UNCHECKED_BECAUSE } from "./unchecked.js";

/** Only what is certain is an error. A repeat is known by its likeness, and may be right this time. */
export const RULES = {
  broken: { level: "error", title: "Broken site" },
  violation: { level: "error", title: "Violated lesson" },
  repeat: { level: "warning", title: "Tried before and reverted" },
  uncertain: { level: "warning", title: "May be broken" },
  unchecked: { level: "note", title: "Could not be checked" },
} as const;

export type Rule = keyof typeof RULES;

/** One finding of a review, on its line. */
export interface Annotation {
  rule: Rule;
  /** The root of the repository that it is in, if that is another. */
  repo?: string | undefined;
  path: string;
  /** A file that is gone has none. */
  line?: number | undefined;
  endLine?: number | undefined;
  text: string;
  /** It stays the same while the finding does, wherever its line moves in the file. */
  fingerprint: string;
}

/** With the symbol, the lesson or the revert that it is about. */
type Found = Omit<Annotation, "fingerprint"> & { subject: string };

type Findings = Pick<Review, "broken" | "uncertain" | "violations" | "lessonTexts" | "reverted" | "unchecked">;

function foundIn({ broken, uncertain, violations, lessonTexts, reverted, unchecked }: Findings): Found[] {
  const ofSite = (rule: Rule) => (site: BrokenSite) => {
    const { repo, path, line, id } = site;
    return { rule, repo, path, line, subject: id, text: `${showPath(id)}: ${harmText(site)}` };
  };
  const words = new Map(lessonTexts.map(({ id, text }) => [id, oneLine(text)]));
  return [
    ...broken.map(ofSite("broken")),
    ...violations.map(({ lesson, path, line }): Found => {
      return { rule: "violation", path, line, subject: lesson, text: `Lesson ${lesson}: ${words.get(lesson)}` };
    }),
    ...reverted.map((warning): Found => {
      const { revert, path, line, endLine } = warning;
      return { rule: "repeat", path, line, endLine, subject: revert, text: `This ${oneLine(warningText(warning))}` };
    }),
    ...uncertain.map(ofSite("uncertain")),
    ...unchecked.map(({ id, path, line, why }): Found => {
      return { rule: "unchecked", path, line, subject: id, text: `${showPath(id)}: ${UNCHECKED_BECAUSE[why]}` };
    }),
  ];
}

/**
 * All of them, the gravest first. A code host shows only the first few, so within a level each subject gets one before
 * any gets a second: a hundred sites of one rename must not hide a violation.
 */
export function annotationsOf(review: Findings, after: View): Annotation[] {
  const [texts, seen] = [new Map<string, string[]>(), new Map<string, number>()];
  const linesOf = (path: string) =>
    remember(texts, path, () => {
      const file = after.files.get(path);
      return file ? after.text(file).split("\n") : [];
    });
  return [...groupBy(foundIn(review), ({ rule }) => RULES[rule].level).values()].flatMap((ofLevel) => {
    const turns = new Map<string, number>();
    const numbered = ofLevel.map(({ subject, ...found }) => {
      const { rule, repo = "", path, line = 0 } = found;
      const key = [rule, subject, repo, path, repo ? "" : keyOf(linesOf(path)[line - 1] ?? "")].join("\0");
      const fingerprint = `${digest(key).slice(0, 32)}:${increase(seen, key)}`;
      return { turn: increase(turns, `${rule} ${subject}`), annotation: { ...found, fingerprint } };
    });
    return sortedBy(numbered, ({ turn }) => [turn]).map(({ annotation }) => annotation);
  });
}
