import { availableParallelism, devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** These take longest, so the run would end with one of them alone if they did not start first. */
const LONGEST = /\/test\/(?:package\/|faults\/crowd|.*\/(?:hosts|transports|pre-commit)\.)/;

class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => LONGEST.test(b.moduleId) - LONGEST.test(a.moduleId));
  }
}

const SHARED = {
  exclude: ["**/node_modules/**"],
  // The built library is loaded as a user's program loads it, which also spares transforming its megabytes.
  server: { deps: { external: [/\/dist\/library\.js$/] } },
  // Starting a process copies all that malloc holds in its parent. Left alone, that came to a third of the suite's time.
  execArgv: ["--liftoff-only"],
  env: {
    MALLOC_ARENA_MAX: "1",
    MALLOC_MMAP_THRESHOLD_: "32768",
    MALLOC_TRIM_THRESHOLD_: "131072",
    // For the operations that run in a test's own process, which must not read its user's settings.
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    XDG_CONFIG_HOME: join(tmpdir(), `synap-test-none-${process.pid}`),
  },
  // A limit only catches a hang; speed belongs to the benchmark.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // No test leaves a change to its own process behind, and loading the clients again for each file takes a minute.
  isolate: false,
};

const REPO = ["test/**/*.repo.test.ts", "test/release/*.test.ts"];
const FULL = ["test/**/*.full.test.ts"];

/** A file's name says its tier. */
const TIERS = [
  // Logic, in the test's own process and without a build.
  {
    name: "quick",
    include: ["test/**/*.test.ts"],
    exclude: [...SHARED.exclude, ...REPO, ...FULL],
    setupFiles: ["test/support/no-processes.ts"],
  },
  // Real Git and SQLite, and the built program.
  { name: "repo", include: REPO },
  // What needs a large download: `.ci/services`, the agent hosts, or an install of Synap itself.
  { name: "full", include: FULL },
];

const root = fileURLToPath(new URL("..", import.meta.url));

export default defineConfig({
  root,
  test: {
    // A tier that extended this would keep `maxWorkers`, whatever the command line says.
    projects: TIERS.map((tier) => ({ root, test: { ...SHARED, ...tier } })),
    // Many tests wait for a daemon or a server, so two more than there are cores keep those busy.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: LongestFirst },
  },
});
