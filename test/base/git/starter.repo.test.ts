import { expect, test } from "vitest";
import { Starter } from "../../../src/base/git/starter.js";
import { tempRepo } from "../../support/repo.js";

test("runs Git for another process, and leaves the work to that when it cannot", async () => {
  const repo = tempRepo({ "é.bin": Uint8Array.of(0, 255, 10) });
  const starter = new Starter(repo.env);
  const run = (input: Uint8Array | undefined, ...args: string[]) => starter.run(["-C", repo.root, ...args], input);
  const [shown, hashed, failed] = await Promise.all([
    run(undefined, "show", "HEAD:é.bin"),
    run(Uint8Array.of(0, 255, 10), "hash-object", "--stdin"),
    run(undefined, "show", "nothing"),
  ]);
  expect([...shown.stdout]).toEqual([0, 255, 10]);
  expect(hashed.stdout.toString().trim()).toBe(repo.git("rev-parse", "HEAD:é.bin"));
  expect([failed.isOk, failed.stderr.toString()]).toEqual([false, expect.stringContaining("nothing")]);

  // An alias runs under Git, and Git under the starter, which so ends itself.
  expect(await run(undefined, "-c", "alias.end=!kill $(ps -o ppid= -p $PPID)", "end")).toBeUndefined();
  expect(await run(undefined, "status")).toBeUndefined();
});
