import * as z from "zod";
import { partsOfId } from "../../../base/core/edge.js";
import { SynapError } from "../../../base/core/errors.js";
import { clip, counted, firstFew, lines, oneLine, printable, shortCommit, showPath } from "../../../base/core/text.js";
import { commentLine } from "../../../memory/entries/comments/describe.js";
import { commentsHere, shownComment } from "../../../memory/entries/comments/shown.js";
import { branchName } from "../../../memory/entries/describe.js";
import { currentLine, lineOf, linesOf } from "../../../memory/entries/lines/place.js";
import { changedSinceReview } from "../../../memory/entries/reviews.js";
import type { Comment, Memory, SavedReview, SavedSite } from "../../../memory/entries/types.js";
import { defineOperation, limitInput } from "../define.js";
import { list as titled } from "../text/listing.js";
import { commentOperations } from "./comments.js";

/** What a review judged, and how that compares with the worktree. `hasMovedOn` is null if that cannot be told. */
async function headingOf(memory: Memory, review: SavedReview) {
  const { id, createdAt, branch, head, base, commit, text: summary, risk, level } = review;
  const changedSince = await changedSinceReview(memory, review);
  const since = { hasMovedOn: changedSince && changedSince.length > 0, isAtHead: head === memory.head, changedSince };
  return { id, createdAt, branch, head, base, commit, summary, risk, level, ...since };
}

type Heading = Awaited<ReturnType<typeof headingOf>>;

const originText = ({ createdAt, branch, head }: Heading): string =>
  `${createdAt.slice(0, 10)} ${createdAt.slice(11, 16)} UTC, on ${branchName(branch)} @ ${head ? shortCommit(head) : "no commit"}`;

function sinceText({ changedSince, isAtHead }: Heading, most: number): string {
  if (!changedSince) return "The code may have moved on since: too little of that state is left to compare.";
  if (changedSince.length === 0)
    return isAtHead ? "The code has not changed since." : "HEAD has moved on since, but the files are the same.";
  const paths = firstFew(
    changedSince.map(({ path }) => showPath(path)),
    most,
  );
  return `The code has moved on since, in ${counted(changedSince.length, "file")}: ${paths}.`;
}

const NONE = "`synap review --save` keeps one.";

const list = defineOperation({
  name: "reviews list",
  description: "List the saved reviews, the latest first. Each says whether the code has moved on since",
  input: z.object({ limit: limitInput(20).describe("The most to show") }),
  async run({ memory }, { limit }) {
    const all = memory.store.all("review");
    const reviews: Heading[] = [];
    for (const it of all.slice(-limit).reverse()) reviews.push(await headingOf(memory, it));
    return { reviews, omitted: all.length - reviews.length };
  },
  render: ({ reviews, omitted }) =>
    lines(
      ...reviews.map(
        (it) => `${it.id} (${originText(it)}): ${clip(oneLine(it.summary), 300)}\n    ${sinceText(it, 3)}`,
      ),
      omitted > 0 && `+${omitted} more. Raise --limit.`,
    ) || `No saved reviews. ${NONE}`,
});

/** Those of its line of history that were not resolved before it. */
async function commentsOf(memory: Memory, review: SavedReview) {
  const later = memory.store
    .all("comment")
    .filter(({ resolution }) => !resolution || resolution.at >= review.createdAt);
  if (later.length === 0) return [];
  const [all, here] = [await linesOf(memory), new Set((await commentsHere(memory)).map(({ id }) => id))];
  const home = lineOf(all, review);
  const isOwn = (it: Comment) => (home ? lineOf(all, it) === home : it.branch === review.branch);
  const isCheckedOut = home ? home === currentLine(memory, all) : review.branch === memory.branch;
  const own = later.filter((it) => isOwn(it) || (isCheckedOut && here.has(it.id)));
  return Promise.all(own.map((it) => shownComment(memory, it, here.has(it.id))));
}

/** What it found, without the files that the user has ignored since. */
function findingsOf({ files }: Memory, { cut, report, ...review }: SavedReview) {
  const isShown = (path: string) => !files.isIgnored(path);
  const isSiteShown = ({ id, path }: SavedSite) => isShown(path) && isShown(partsOfId(id).path);
  const lists = {
    files: review.files.filter(({ path }) => isShown(path)),
    broken: review.broken.filter(isSiteShown),
    uncertain: review.uncertain.filter(isSiteShown),
    violations: review.violations.filter(({ path }) => isShown(path)),
    tests: review.tests.filter(isShown),
  };
  const isWhole = Object.entries(lists).every(([name, it]) => it.length === review[name as keyof typeof lists].length);
  return {
    ...lists,
    cut,
    report: isWhole ? report : "The rest tells of a file that is ignored now, so it is not shown.",
  };
}

const show = defineOperation({
  name: "reviews show",
  description: "Show a saved review, what has changed since, and its comments",
  input: z.object({
    id: z.string().min(1).max(40).optional().describe("The review, such as R2. By default the latest"),
  }),
  arguments: ["id"],
  async run({ memory }, { id }) {
    const review = id === undefined ? memory.store.all("review").at(-1) : memory.store.get("review", id);
    if (!review) throw new SynapError("not-found", "There is no saved review.", { hint: NONE });
    const found = findingsOf(memory, review);
    return { ...(await headingOf(memory, review)), ...found, comments: await commentsOf(memory, review) };
  },
  render: (it) =>
    lines(
      `Review ${it.id}, saved ${originText(it)}.`,
      `${sinceText(it, 10)}\n`,
      oneLine(it.summary),
      ...it.report.split("\n").map(printable),
      titled("comments, where they are now", it.comments, (comment) => commentLine(comment), it.comments.length),
    ),
});

export const reviewOperations = [list, show, ...commentOperations] as const;
