import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    include: ["test/**/*.test.{js,ts}"],
    // Most tests start real processes. The limit only catches a hang; speed belongs to the benchmark.
    testTimeout: 120_000,
    // Many of them wait for a daemon or a server, so one more than there are cores keeps those busy.
    maxWorkers: availableParallelism() + 1,
  },
});
