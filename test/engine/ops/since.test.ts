import { expect, test } from "vitest";
import { timeNamed } from "../../../src/engine/ops/input/since.js";

const NOW = Date.parse("2026-03-31T12:00:00Z");

test.each([
  [
    "2026-03-01T00:00",
    ["2026-03-01", "2026/3/1", "20260301", "2026-03", "1 March 2026", "Mar 1st, 2026", "march 2026"],
  ],
  ["2026-01-01T00:00", ["2026"]],
  ["2026-03-01T09:30", ["2026-03-01 9:30", "2026-03-01T09:30:00.000Z", "2026-03-01T11:30+0200"]],
  ["2026-03-24T12:00", ["7d", " 7 Days ", "1w", "a week ago", "last week", "last 7 days", "1.week.ago", "168h"]],
  ["2026-03-17T12:00", ["2 weeks", "two weeks ago"]],
  ["2026-03-31T10:30", ["90min", "1.5h"]],
  ["2026-02-28T12:00", ["1mo", "last month"]],
  ["2025-03-31T12:00", ["1y", "12 months"]],
])("%s", (time, spellings) => {
  for (const given of spellings) expect(new Date(timeNamed(given, NOW)).toJSON(), given).toBe(`${time}:00.000Z`);
});

test("yesterday begins at the user's own midnight", () => {
  const noon = new Date(2026, 2, 31, 12).getTime();
  expect(timeNamed("Yesterday", noon)).toBe(new Date(2026, 2, 30).getTime());
});

test("what may be a commit or a tag is left to Git", () => {
  for (const given of ["v1.2", "HEAD~3", "123456d", "1234567", "banana", "7", "-7d", "7 parsecs"])
    expect(timeNamed(given, NOW), given).toBeUndefined();
});

test.each([
  ["01/02/2026", "either way round"],
  ["3m", "minutes or months"],
  ["2026-02-30", "no such time"],
  ["2026-13-01", "no such time"],
  ["2026-03-01 25:00", "no such time"],
  ["99999999999 years", "no such time"],
  ["2062-03-01", "in the future"],
])("%s is refused", (given, why) => expect(() => timeNamed(given, NOW)).toThrow(why));
