import { clip } from "../../../base/core/text.js";
import { saveReview } from "../../../memory/entries/reviews.js";
import { asMemoryText } from "../../../memory/entries/wording.js";
import type { Call } from "../define.js";
import type { ReviewResult } from "./review.js";
import { reviewText } from "./review-text.js";

const REPORT_TOKENS = 6000;

const pointerTo = (lesson: string): string => `see \`synap lessons show ${lesson}\``;

/**
 * Saves a review. The words of lessons and comments are left out, since pruning those must erase every
 * copy, and so is what teammates sent, which never enters the journal.
 */
export async function keepReview({ memory, state }: Call, { blobs, ...review }: ReviewResult): Promise<ReviewResult> {
  const { base, commit, risk, level, tests, violations, collisions } = review;
  const [text = "", ...report] = reviewText({
    ...review,
    budget: REPORT_TOKENS,
    lessonTexts: review.lessonTexts.map((it) =>
      memory.store.find("lesson", it.id) ? { ...it, text: pointerTo(it.id) } : it,
    ),
    reverted: review.reverted.map((it) => (it.lesson ? { ...it, reason: pointerTo(it.lesson) } : it)),
    comments: [],
    collisions: [],
    caveats: [
      ...review.caveats,
      ...(collisions.length > 0 ? ["It collided with other work, of which nothing is kept."] : []),
    ],
  }).split("\n");
  const sitesOf = (sites: ReviewResult["broken"]) =>
    sites.map(({ id, path, line, reason, detail }) => ({
      id,
      path,
      line,
      reason,
      detail: clip(asMemoryText(detail), 300),
    }));
  const saved = await saveReview(memory, {
    ...{ text, report: report.join("\n"), base, commit, risk, level, tests, violations },
    files: review.files.map((it) => ({
      ...it,
      blob: it.status === "unread" ? (memory.files.blobAt(it.path) ?? null) : (blobs?.[it.path] ?? null),
    })),
    dirty: state.dirty.map(({ path }) => path),
    broken: sitesOf(review.broken),
    uncertain: sitesOf(review.uncertain),
  });
  return { ...review, saved: saved.id };
}
