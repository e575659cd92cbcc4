import { expect, test } from "vitest";
import { verdictOf } from "../../../src/base/linters/run.js";
import { CHECKOUT } from "../../support/repo.js";

const UNREAD = { failure: "answered in a form that Synap cannot read" };
const STOPPED = { failure: "stopped at a syntax error in package.json" };

test.each([
  [0, "All checks passed!", []],
  [0, "Checking a.js\n[]", []],
  [0, '[{"filePath":"/shop/a.js","messages":[{"line":2}]}]', UNREAD],
  [0, "  ! eslint(no-debugger): Not allowed\n   ,-[a.js:2:1]", UNREAD],
  [0, "./a.js\n", UNREAD],
  [1, "package.json:1: error: Incompatible types  [assignment]", []],
  [2, "package.json:1: error: Invalid syntax  [syntax]", STOPPED],
  [2, "package.json(3,1): error TS1005: ')' expected.", STOPPED],
])("with no finding of its own, a file is clean only if it was checked: %i %j", (code, output, verdict) =>
  expect(verdictOf({ code, outputs: [output, ""] }, CHECKOUT, { root: CHECKOUT, path: "a.js" })).toEqual(verdict),
);
