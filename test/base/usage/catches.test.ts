import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { deliveries, forgetDeliveries, noteDelivery } from "../../../src/base/usage/activity.js";
import { catchFigures } from "../../../src/base/usage/catch-figures.js";
import { catchesSince, caughtDelivery } from "../../../src/base/usage/catches.js";
import { tempDir } from "../../support/repo.js";

const DAY_MS = 86_400_000;
const BREAK = { id: "a", kind: "break", what: "addTax: removed", path: "cart.ts" };

afterEach(() => vi.useRealTimers());

function record() {
  const folder = tempDir();
  const paths = { activity: join(folder, "activity"), catches: join(folder, "catches") };
  const push = (text: string, caught = [], ended = {}) =>
    noteDelivery(paths, { via: "hook", name: "edit", input: "", text, ms: 1, isError: false }, { caught, ended });
  return { paths, push, week: () => catchesSince(paths.catches, Date.now() - 7 * DAY_MS) };
}

test("a catch counts once until it has ended, however often it is told", () => {
  const { push, week } = record();
  push("broke", [BREAK, BREAK]);
  push("broke otherwise", [BREAK], { a: "mended" });
  push("still broken", [{ ...BREAK, stop: "sent back" }]);
  push("", [], { a: "mended", unknown: "mended" });
  push("", [], { a: "gone" });
  push("broke anew", [BREAK]);
  expect(week().catches).toMatchObject([
    { sent: [{}], ending: null },
    { sent: [{}, {}, { stop: "sent back" }], ending: "mended" },
  ]);
  expect(catchFigures(week().catches).breaks).toEqual({ caught: 2, refused: 0, sentBack: 1, mended: 1 });
});

test("what was sent outlasts the other deliveries, and a week has only its own days", () => {
  const { paths, push, week } = record();
  const now = Date.now();
  for (const days of [8, 6]) {
    vi.setSystemTime(now - days * DAY_MS);
    push(`${days} days ago`, [{ ...BREAK, id: `${days}` }]);
  }
  vi.useRealTimers();
  for (let count = 0; count < 9; count += 1) push("\n".repeat(500_000));
  push("\n".repeat(200_000));
  const [{ sent }, ...others] = week().catches;
  expect([others, week().isCut]).toEqual([[], false]);
  expect([...deliveries(paths.activity)].map(({ id }) => id)).not.toContain(sent[0].id);
  expect(caughtDelivery(paths.catches, sent[0].id).text).toBe("6 days ago");

  for (const id of ["b", "c"]) push("\n".repeat(1_100_000), [{ ...BREAK, id }]);
  expect(week()).toMatchObject({ isCut: true, catches: [{}] });
});

test("secrets are masked, and erasing leaves a count with no word", () => {
  const { paths, push, week } = record();
  push("broke", [{ ...BREAK, what: `f: no longer takes "ghp_${"a1".repeat(18)}"` }]);
  expect(week().catches[0].what).toBe('f: no longer takes "[redacted]"');
  forgetDeliveries(paths, (line) => JSON.parse(line).text.includes("cart.ts"));
  expect(readFileSync(paths.catches, "utf8")).not.toMatch(/cart|takes|broke/);
  expect(week().catches).toMatchObject([{ kind: "break", what: "", sent: [{ isErased: true }] }]);
  expect(caughtDelivery(paths.catches, week().catches[0].sent[0].id)).toBeNull();
});
