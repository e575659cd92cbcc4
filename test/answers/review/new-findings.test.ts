import { expect, test } from "vitest";
import { newFindings } from "../../../src/answers/review/new-findings.js";

/** A line that is followed by `!` and a message has that finding. */
function linted(text: string) {
  const rows = text.split("/").map((it) => it.split(" !"));
  return {
    lines: rows.map(([code]) => code),
    findings: rows.flatMap(([, ...messages], at) => messages.map((message) => ({ line: at + 1, message }))),
  };
}

const fresh = (before: string, after: string, isKnown = true) => {
  const [old, { lines, findings }] = [linted(before), linted(after)];
  return newFindings({ ...old, ...(!isKnown && { findings: undefined }) }, lines, findings).map(({ line }) => line);
};

test.each([
  ["lines are added above", "a !any/b", "x/y/a !any/b", []],
  ["its line is moved and indented", "a !any/b/c/d", "b/c/d/  a !any", []],
  ["its line is rewritten", "x/f(a) !too long (99 > 88)/y", "x/f(a, b) !too long (102 > 88)/y", []],
  ["an equal line is added before it", "x/y/a !any/z", "a !any/x/y/a !any/z", [1]],
  ["one goes and another comes elsewhere", "a !any/x/y", "x/y/b !any", [3]],
  ["a rewritten line gains a second", "x/f(a) !any", "x/f(a, b) !any !any", [2]],
  ["the last use of an import goes", "import os/x/os.f()", "import os !unused/x", [1]],
  ["a line had a secret", "x/key = [redacted]", "x/key = abc !too long/y/z", []],
])("%s", (_, before, after, lines) => expect(fresh(before, after)).toEqual(lines));

test("with no earlier findings, only those on new lines count", () =>
  expect(fresh("a/m/b/c/d", "a !old/b/c/d/m !moved/n !new", false)).toEqual([6]));
