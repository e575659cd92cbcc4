import * as z from "zod";
import { usageError } from "../../../base/core/errors.js";
import { counted, lines, oneLine, showPath } from "../../../base/core/text.js";
import { WEEK_DAYS } from "../../../base/usage/catch-figures.js";
import { clearCatches } from "../../../base/usage/catches.js";
import type { Cap } from "../../../base/usage/store.js";
import {
  capFigures,
  dollars,
  totalsBy,
  totalsOf,
  trafficByDay,
  trafficTotals,
  unansweredText,
} from "../../../base/usage/totals.js";
import { foldTraffic } from "../../../base/usage/traffic.js";
import { defineOperation } from "../define.js";
import { requireConsent } from "../input/consent.js";
import { catches, caughtIn, figuresText } from "./catches.js";
import { table } from "./table.js";

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

const capText = (cap: Pick<Cap, "dollars" | "tokens">): string =>
  [cap.dollars !== null && dollars(cap.dollars), cap.tokens !== null && `${cap.tokens} tokens`]
    .filter(Boolean)
    .join(" and ") || "none";

const show = defineOperation({
  name: "usage show",
  description: "Show the tokens and costs of models, tools and hooks. It ends with this week's catches",
  input: z.object({ limit: z.int().min(0).default(10).describe("How many of the last calls to list. --json has all") }),
  async run(call, { limit }) {
    const { ledger, location } = call;
    const { catches: _, ...week } = caughtIn(call, WEEK_DAYS);
    await foldTraffic(ledger, location.layout.traffic);
    const calls = ledger.calls();
    return {
      ...totalsOf(calls),
      ...capFigures(calls),
      cap: ledger.cap(),
      byDay: totalsBy(calls, ({ at }) => at.slice(0, 10)),
      byModel: totalsBy(calls, ({ model }) => model),
      byPurpose: totalsBy(calls, ({ purpose }) => purpose),
      log: calls.map(({ kind: _kind, id: _id, most: _most, awaited: _awaited, ...call }) => call),
      traffic: trafficTotals(ledger.all("traffic")),
      trafficByDay: trafficByDay(ledger.all("traffic")),
      week,
      limit,
    };
  },
  render({ cap, byDay, byModel, byPurpose, log, traffic, week, limit, ...all }) {
    const grouped = (title: string, groups: typeof byDay) =>
      table([
        [title, "calls", "failed", "tokens in", "tokens out", "time", "cost"],
        ...groups.map((it) => [
          it.name,
          it.calls,
          it.failed,
          it.inputTokens,
          it.outputTokens,
          seconds(it.ms),
          dollars(it.cost),
        ]),
      ]);
    const last = log.slice(Math.max(0, log.length - limit)).map((it) => {
      const used = `${it.inputTokens} + ${it.outputTokens} tokens${it.isEstimated ? " (estimated)" : ""}, ${seconds(it.ms)}, ${dollars(it.cost)}`;
      return `${it.at.slice(0, 19)}  ${it.outcome.padEnd(10)}  ${oneLine(it.model)}  ${showPath(it.about ?? it.purpose)}  ${used}`;
    });
    const cost =
      all.cost === null && all.knownCost > 0
        ? `${dollars(all.knownCost)} and more at unknown prices`
        : dollars(all.cost);
    return [
      all.calls === 0
        ? `No model has been called. Cap: ${capText(cap)}.`
        : lines(
            `${counted(all.calls, "call")} to a model, ${all.running > 0 ? `${all.running} running, ` : ""}${all.failed} failed: ${all.inputTokens} tokens in, ${all.outputTokens} out, ${cost}. Cap: ${capText(cap)}.`,
            unansweredText(all),
          ),
      ...(all.calls === 0
        ? []
        : [grouped("day (UTC)", byDay), grouped("model", byModel), grouped("purpose", byPurpose)]),
      last.length > 0 && lines(last.length < log.length ? `the last ${last.length} calls:` : "calls:", ...last),
      traffic.length === 0
        ? "No tool or hook has been called."
        : table([
            ["sent to agents", "calls", "tokens", "median ms", "p95 ms"],
            ...traffic.map((it) => [`${it.via} ${it.name}`, it.calls, it.tokens, it.medianMs, it.p95Ms]),
          ]),
      lines(figuresText(week), week.figures.all.caught > 0 && "`synap usage catches` lists them."),
    ]
      .filter(Boolean)
      .join("\n\n");
  },
});

const cap = defineOperation({
  name: "usage cap",
  description: "Limit what models may use in this repository. The wiki's queue pauses before the limit is passed",
  input: z.object({
    dollars: z.number().min(0).optional().describe("In US dollars"),
    tokens: z.int().min(0).optional().describe("In tokens, in and out together, for a model whose price is unknown"),
    off: z.boolean().default(false).describe("Remove the cap"),
  }),
  async run({ ledger, wiki }, { off, ...given }) {
    const isGiven = given.dollars !== undefined || given.tokens !== undefined;
    if (off && isGiven) throw usageError("`--off` takes no amount.", "Give one or the other.");
    if (off || isGiven) {
      const old = off ? { dollars: null, tokens: null } : ledger.cap();
      const { dollars = old.dollars, tokens = old.tokens } = given;
      await ledger.append(() => [{ kind: "cap", id: "cap", dollars, tokens }]);
      ledger.log.write("llm", `cap set to ${capText({ dollars, tokens })}`);
      await wiki.resume("cap");
    }
    return { cap: ledger.cap() };
  },
  render: ({ cap }) => `Cap: ${capText(cap)}. It counts all calls since usage was last cleared.`,
});

const clear = defineOperation({
  name: "usage clear",
  description: "Delete the record of calls, traffic and catches. The cap then counts from nothing",
  input: z.object({}),
  async run(call) {
    const { ledger, location, wiki } = call;
    await requireConsent(
      call,
      `Delete the record of ${counted(ledger.all("call").length, "call")}, and of all traffic and catches?`,
      {
        what: "Clearing usage",
        declined: ["Nothing was cleared.", "`synap usage show --json` gives a copy to keep."],
      },
    );
    await foldTraffic(ledger, location.layout.traffic);
    const calls = ledger.all("call");
    await ledger.erase([...calls, ...ledger.all("traffic")]);
    clearCatches(location.layout.catches);
    ledger.log.write("llm", `usage cleared: ${counted(calls.length, "call")}`);
    await wiki.resume("cap");
    return { cleared: calls.length };
  },
  render: ({ cleared }) => `Cleared ${counted(cleared, "call")}, and all traffic and catches.`,
});

export const usageOperations = [show, catches, cap, clear];
