// Runs commands for a process that has grown large. See starter.ts.
import { execFile } from "node:child_process";
import type { Ended, Wanted } from "./starter.js";

process.on("disconnect", () => process.exit());
process.on("message", ({ id, args, input }: Wanted) => {
  const child = execFile(
    "git",
    args,
    { encoding: "buffer", maxBuffer: Number.POSITIVE_INFINITY },
    (error, stdout, stderr) => {
      // A code that is a word says that Git did not start.
      const ended: Ended = typeof error?.code === "string" ? { id } : { id, outcome: { isOk: !error, stdout, stderr } };
      process.send?.(ended, () => {});
    },
  );
  child.stdin?.on("error", () => {}).end(input);
});
