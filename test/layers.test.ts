import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, run, tempRepo } from "./support/repo.js";

test("the layer check fails on each kind of breach", async () => {
  const repo = tempRepo();
  repo.write({
    "core/up.ts": 'import {\n  x,\n} from "../ops/x.js";\n',
    "git/late.ts": 'await import("../cli/main.js");\nimport "../db/a.js";\n',
    "db/a.ts": 'export * from "../git/late.js";\n',
    "ops/x.ts": 'import Sqlite from "better-sqlite3";\nimport "../core/up.js";\n',
    "misc/y.ts": "",
  });
  const { stdout, code } = await run(process.execPath, [join(CHECKOUT, ".ci/layers.js"), repo.root]);
  expect(stdout.trim().split("\n").sort()).toEqual([
    "core/up.ts: core may not import ops",
    expect.stringMatching(/^(db|git)\/.* import each other$|git may not import cli/),
    expect.stringMatching(/^(db|git)\/.* import each other$|git may not import cli/),
    'misc/y.ts: "misc" is in no layer',
    "ops/x.ts: only db may import better-sqlite3",
  ]);
  expect(code).toBe(1);
});
