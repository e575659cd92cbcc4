import * as z from "zod";
import { counted, lines, showPath } from "../../../base/core/text.js";
import { catchFigures, ERASED_CATCH, fateOf, WEEK_DAYS } from "../../../base/usage/catch-figures.js";
import { catchesSince } from "../../../base/usage/catches.js";
import { type Call, defineOperation, limitInput } from "../define.js";
import { table } from "./table.js";

const DAY_MS = 24 * 3600 * 1000;

export function caughtIn({ location }: Call, days: number) {
  const found = catchesSince(location.layout.catches, Date.now() - days * DAY_MS);
  return { days, ...found, figures: catchFigures(found.catches) };
}

export function figuresText({ days, since, isCut, figures }: Omit<ReturnType<typeof caughtIn>, "catches">): string {
  const span = isCut ? `since ${since.slice(0, 16)} (older ones are not kept)` : `in the last ${counted(days, "day")}`;
  if (figures.all.caught === 0) return `Hooks have caught no break, repeat or violation ${span}.`;
  const rows = Object.entries(figures).map(([name, it]) => [name, it.caught, it.refused, it.sentBack, it.mended]);
  return table([[span, "caught", "refused", "sent back", "mended"], ...rows]);
}

export const catches = defineOperation({
  name: "usage catches",
  description: "List the breaks, repeats and violations that hooks caught. Each says whether the agent mended it",
  input: z.object({
    days: z.int().min(1).max(365).default(WEEK_DAYS).describe("How far back to look"),
    limit: limitInput(20).describe("The most to list, the latest first. --json has all"),
  }),
  run: (call, { days, limit }) => ({ ...caughtIn(call, days), limit }),
  render({ catches, limit, ...summary }) {
    if (catches.length === 0)
      return lines(figuresText(summary), "`synap doctor` shows whether an agent's hooks reach Synap.");
    return lines(
      `${figuresText(summary)}\n`,
      ...catches.slice(0, limit).map((it) => {
        const sent = it.sent.flatMap(({ id, isErased }) => (isErased ? [] : id));
        return lines(
          [it.at.slice(0, 19), it.kind, fateOf(it), it.path && showPath(it.path), sent.join(" ")]
            .filter(Boolean)
            .join("  "),
          `    ${it.what || ERASED_CATCH}`,
        );
      }),
      catches.length > limit && `+${catches.length - limit} older. Raise the limit.`,
      "`synap activity <id>` shows what the agent was sent.",
    );
  },
});
