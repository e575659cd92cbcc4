// For the formats that put findings on lines: what they have to say that has no line here.
import type { Annotation } from "../../../answers/review/annotations.js";
import { pathAcross } from "../../../base/core/paths.js";
import { firstFew, oneLine, showPath } from "../../../base/core/text.js";
import type { ReviewResult } from "./review.js";

/** Why a review with no findings may still be no all-clear, and the id that it was saved under. */
export const remarksOf = ({ unparsed, caveats, saved }: ReviewResult): string[] => [
  ...(unparsed.length > 0 ? [`Could not check the changes to ${firstFew(unparsed.map(showPath), 10)}.`] : []),
  ...caveats.map(oneLine),
  ...(saved ? [`Saved as review ${saved}.`] : []),
];

/** For where a finding is read apart from its line. */
export const placedText = (it: Annotation): string =>
  `${it.text} (at ${showPath(pathAcross(it))}${it.line ? `:${it.line}` : ""})`;
