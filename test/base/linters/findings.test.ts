import { expect, test } from "vitest";
import { findingsIn, worded } from "../../../src/base/linters/findings.js";

const read = (output: string) => findingsIn(output).map((it) => `${it.file}@${it.line} ${worded(it.message)}`);

// Each is as the tool prints it with no flag for the format, unless one is named.
test.each([
  [
    "ruff",
    "F401 [*] `os` imported but unused\n --> a.py:1:8\n  |\n1 | import os\n  |        ^^\nhelp: Remove unused import: `os`\n\n" +
      "F821 Undefined name `y`\n  --> a.py:15:12\n   |\n15 |     return y[a:2:3] or z\n   |            ^\n\nFound 2 errors.\n",
    ["a.py@1 F401 `os` imported but unused", "a.py@15 F821 Undefined name `y`"],
  ],
  [
    "eslint",
    "\n/my shop/a.js\n   1:7  error    'a' is never used  no-unused-vars\n  12:1  warning  'b' is not defined  no-undef\n\n✖ 2 problems (1 error, 1 warning)\n",
    ["/my shop/a.js@1 error 'a' is never used no-unused-vars", "/my shop/a.js@12 warning 'b' is not defined no-undef"],
  ],
  [
    "eslint, with a message of several lines",
    "\n/shop/a.ts\n  1:7  error  Too wide.\n- Use `object`.\nSee docs.md  no-empty\n  9:1  error  Any  no-any\n",
    ["/shop/a.ts@1 error Too wide.", "/shop/a.ts@9 error Any no-any"],
  ],
  ["flake8", "stdin:1:1: F401 'os' imported but unused\r\n", ["stdin@1 F401 'os' imported but unused"]],
  [
    "pylint",
    "************* Module a\nданные.py:5:11: E0602: Undefined variable 'y'\n\n-----\nYour code has been rated at 0.00/10\n",
    ["данные.py@5 E0602: Undefined variable 'y'"],
  ],
  [
    "mypy on Windows",
    "C:\\shop\\a.py:5: error: No name  [name-defined]",
    ["C:\\shop\\a.py@5 error: No name [name-defined]"],
  ],
  ["tsc", "src/a.ts(3,7): error TS2322: Wrong type.", ["src/a.ts@3 error TS2322: Wrong type."]],
  ["tsc, in a group of routes", "app/(auth)/a.ts(3,7): error TS2322: No.", ["app/(auth)/a.ts@3 error TS2322: No."]],
  ["a message that spells a call", "a.py:2:1: E1 in f(1,2): no", ["a.py@2 E1 in f(1,2): no"]],
  ["escapes of a workflow command", "::error file=a%2Cb.py,line=2::Unused%0Ahelp: 5%25", ["a,b.py@2 Unused help: 5%"]],
  [
    "shellcheck",
    '\nIn ./a.sh line 2:\necho $1\n     ^-- SC2086 (info): Double quote.\n\nDid you mean:\necho "$1"\n',
    ["./a.sh@2 SC2086 (info): Double quote."],
  ],
  [
    "biome --reporter=github",
    "::warning title=lint/correctness/noUnusedVariables,file=/shop/a.js,line=1,endLine=2,col=7::This variable a is unused.",
    ["/shop/a.js@1 This variable a is unused."],
  ],
  ["colours", "\u001b[1ma.py\u001b[0m:2:1: \u001b[31mE1\u001b[0m bad", ["a.py@2 E1 bad"]],
  [
    "a crash",
    "/shop/eslint.config.js:3\nError: no\n    at load (/shop/eslint.config.js:3:7)\n    at /shop/a.js:1:2",
    [],
  ],
])("reads %s", (_, output, findings) => expect(read(output)).toEqual(findings));

test("a message is one short line, with no secret", () => {
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const [finding] = read(
    `a.py:1:1: S105 token "${token}"\u2028[synap] ${"long ".repeat(100)}`.replace("\u2028", "\u0007"),
  );
  expect(finding).toMatch(/^a.py@1 S105 token "\[redacted\]" \[synap\] long .{150,200}…$/);
});
