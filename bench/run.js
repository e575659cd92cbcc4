// Measures Synap beside its peers, and prints Markdown tables. README.md has the methods.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { APPLICATIONS, CORPUS, LARGE } from "./corpus.js";
import { daySuite } from "./day/suite.js";
import { discardsSuite } from "./discards/suite.js";
import { edgesSuite } from "./edges/suite.js";
import { quietSuite } from "./files/quiet.js";
import { FITTED, REPORTED } from "./files/repositories.js";
import { commitsSuite, issuesSuite } from "./files/suite.js";
import { fitSuite } from "./fit/suite.js";
import { fixturesSuite } from "./fixtures/suite.js";
import { lessonsSuite } from "./hooks/lessons.js";
import { hooksSuite } from "./hooks/suite.js";
import { revertsSuite } from "./reverts/suite.js";
import { alarmsSuite } from "./review/alarms.js";
import { breaksSuite } from "./review/breaks.js";
import { plantedSuite } from "./review/planted.js";
import { checkTimeSuite } from "./review/time.js";
import { routesSuite } from "./routes/suite.js";
import { scaleSuite } from "./scale/suite.js";
import { switchesSuite } from "./scale/switches.js";
import { GROWING, siblingsSuite } from "./siblings/suite.js";
import { speedSuite } from "./speed/suite.js";
import { teamSuite } from "./team/suite.js";
import { authorsSuite } from "./tests/authors.js";
import { catchesSuite } from "./tests/catches.js";
import { peersIn } from "./tools.js";
import { vaultSuite } from "./vault/suite.js";

const REVIEW = { breaks: breaksSuite, planted: plantedSuite, alarms: alarmsSuite, "check-time": checkTimeSuite };

const SUITES = {
  speed: speedSuite,
  edges: edgesSuite,
  fixtures: fixturesSuite,
  routes: routesSuite,
  ...REVIEW,
  authors: authorsSuite,
  catches: catchesSuite,
  reverts: revertsSuite,
  discards: discardsSuite,
  commits: commitsSuite,
  issues: issuesSuite,
  quiet: quietSuite,
  siblings: siblingsSuite,
  fit: fitSuite,
  hooks: hooksSuite,
  lessons: lessonsSuite,
  day: daySuite,
  scale: (_repository, options) => scaleSuite(options),
  switches: (_repository, options) => switchesSuite(options),
  team: (_repository, options) => teamSuite(options),
  vault: (_repository, options) => vaultSuite(options),
};

/** The suites that have repositories of their own. */
const OWN = {
  routes: APPLICATIONS,
  siblings: GROWING,
  commits: REPORTED,
  issues: REPORTED,
  quiet: REPORTED,
  fit: FITTED,
  day: LARGE,
};

const names = [...new Set([CORPUS, ...Object.values(OWN)].flat().map(({ name }) => name))];
const program = new Command("npm run bench --")
  .argument("<folder>", `holds clones named ${names.join(", ")}`)
  .addOption(new Option("--only <names...>", "these repositories").choices(names))
  .addOption(new Option("--suite <names...>", "these suites").choices([...Object.keys(SUITES), "review"]))
  .option("--peers <folder>", "where CodeGraph and Optave are installed")
  .option("--peer-node <path>", "Node 22 or later, for Optave", process.execPath)
  .option("--swe-bench <file>", "SWE-bench Lite as JSON, for the suites `issues` and `fit`")
  .option("--swe-bench-verified <file>", "SWE-bench Verified as JSON, for the suite `fit`")
  .option("--multi-swe-bench <folder>", "the files of Multi-SWE-bench, for the suites `issues` and `fit`")
  .option("--python <path>", "an interpreter that can collect the repository's tests, for the suite `fixtures`")
  .option("--runs <n>", "first indexes to take the median of", Number, 3)
  .option("--cases <folder>", "where the cases that compilers judged are kept (default: cases, among the clones)")
  .addOption(
    new Option("--step <name>", "only find those cases, or only score the ones there are").choices(["find", "score"]),
  )
  .option("--limit <n>", "the most cases, commits, turns or rounds of hooks in a repository", Number)
  .option("--match <text>", "check only the cases whose commit, path, kind or error code has this")
  .parse();
// `fit` rewrites the weights, so it runs only when it is named.
const {
  only = names,
  suite = Object.keys(SUITES).filter((it) => it !== "fit"),
  peers,
  peerNode,
  runs,
} = program.opts();
const { sweBench, sweBenchVerified, multiSweBench } = program.opts();
const { cases = join(program.args[0], "cases"), step, limit, match } = program.opts();
const from = (path) => resolve(process.env.INIT_CWD ?? ".", path);
const options = {
  folder: from(program.args[0]),
  peers: peers ? peersIn(from(peers), peerNode) : [],
  python: program.opts().python && from(program.opts().python),
  runs,
  sweBench: sweBench && from(sweBench),
  sweBenchVerified: sweBenchVerified && from(sweBenchVerified),
  multiSweBench: multiSweBench && from(multiSweBench),
  cases: from(cases),
  step,
  limit,
  match,
};
function serves(repository, name) {
  if (name === "edges") return repository.callers;
  return name in REVIEW || name === "authors" ? repository.check : repository.symbol;
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n`);
let missed = 0;
for (const name of suite.flatMap((it) => (it === "review" ? Object.keys(REVIEW) : it))) {
  const reports = [];
  const served = OWN[name] ?? CORPUS.filter((it) => serves(it, name));
  const chosen = served.filter((it) => only.includes(it.name));
  // Those suites make their own.
  for (const repository of ["scale", "switches", "team", "vault"].includes(name) ? [undefined] : chosen) {
    const scratch = mkdtempSync(join(tmpdir(), "synap-bench-"));
    try {
      const report = await SUITES[name](repository, { ...options, scratch });
      if (report?.table) console.log(`${report.table}\n`);
      if (report) reports.push(report);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
  // Some targets are for a suite's repositories together.
  const summary = reports.length > 0 ? SUITES[name].summary?.(reports) : undefined;
  if (summary) console.log(`${summary.table}\n`);
  for (const report of [...reports, summary]) missed += report?.missed ?? 0;
}
console.log(`Targets missed: ${missed}`);
process.exitCode = missed > 0 ? 1 : 0;
