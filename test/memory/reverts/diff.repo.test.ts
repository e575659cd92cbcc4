import { expect, test } from "vitest";
import { deliveries, noteDelivery } from "../../../src/base/usage/activity.js";
import { opened } from "../../support/library.js";
import { fn, tempDir, tempRepo } from "../../support/repo.js";

const block = (name: string, last: string) => `db:\n  ${name}: |\n    l1\n    l2\n    l3\n    l4\n    ${last}\n`;

test("a reverted change shows no more than the index would of either version, by the rules of then", async () => {
  const repo = tempRepo({
    "a.ts": fn("a"),
    "c.yaml": block("password", "l5"),
    "d.yaml": "password: |\n  FAKE-CANARY-3\n",
    "made.ts": "// @generated\n",
  });
  const { run, text } = await opened(repo);
  repo.commit("Try", {
    "a.ts": `${fn("a")}// More.\n`,
    "c.yaml": block("password", "FAKE-CANARY-1"),
    "d.yaml": "notes: |\n  FAKE-CANARY-3\n",
    "made.ts": "// @generated\n// FAKE-CANARY-4\n",
    "priv/x.txt": "FAKE-CANARY-2\n",
    "priv/y.ts": fn("canary"),
    ".synapignore": "priv/\n",
  });
  repo.git("revert", "HEAD");

  expect(await text("lessons show", { id: "L1", diff: true })).not.toMatch(/canary/i);
  const lesson = await run("lessons show", { id: "L1", diff: true });
  expect(JSON.stringify(lesson)).not.toMatch(/canary/i);
  expect(lesson.diff.join("\n")).toMatchInlineSnapshot(`
    "file a.ts
     export function a() {}
    +// More.
    file made.ts (not shown)
    file priv/y.ts (not shown)
    file .synapignore
    +priv/
    file c.yaml
         [redacted]
         [redacted]
         [redacted]
    -    [redacted]
    +    [redacted]
    file d.yaml
    -password: |
    +notes: |
       [redacted]
    file priv/x.txt (not shown)"
  `);
});

test("a patch is reviewed as the index would show it, and is not kept with the delivery", async () => {
  const repo = tempRepo({ "c.yaml": block("password", "l5"), ".env": "A=1\n", "a.ts": fn("a") });
  const { run } = await opened(repo);
  repo.write({ "c.yaml": block("password", "FAKE-CANARY-1"), ".env": "A=FAKE-CANARY-2\n" });
  repo.write({ "a.ts": 'export function a(password = "FAKE-CANARY-3") {}\n' });
  const patch = `${repo.git("diff")}\n`;
  repo.git("checkout", ".");

  const review = await run("review", { patch, diff: true });
  expect(JSON.stringify(review)).not.toMatch(/canary/i);
  expect(JSON.stringify(review)).toContain("[redacted]");
  expect(review.caveats).toEqual(["Not indexed, so not reviewed: .env (secret file)."]);

  const path = `${tempDir()}/activity.jsonl`;
  noteDelivery(
    { activity: path, catches: "" },
    { via: "mcp", name: "review", input: JSON.stringify({ patch }), text: "ok", ms: 1, isError: false },
  );
  expect([...deliveries(path)]).toMatchObject([{ input: '{"patch":"[not kept]"}' }]);
});
