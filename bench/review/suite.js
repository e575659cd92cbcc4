import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { cloneTo, git } from "../corpus.js";
import { markdownTable } from "../speed/report.js";
import { synap } from "../tools.js";

const COMMITS = 20;
const SOURCE = /\.(?:[cm]?[jt]sx?|py|go)$/;
const NOT_PRODUCT = /(?:^|\/)(?:tests?|testing|__tests__|docs?|playground|examples?|benchmarks?)\/|[._](?:test|spec)\./;

/** Reviews commits that were merged, and so compiled and passed their tests. Any broken site is a false alarm. */
export function reviewSuite(repository, { folder, scratch }) {
  const root = cloneTo(join(scratch, "review"), folder, repository);
  const [command, ...lead] = synap.command;
  const env = { PATH: process.env.PATH, HOME: scratch };
  const run = (...args) =>
    execFileSync(command, [...lead, ...args], { cwd: root, env, stdio: "pipe", maxBuffer: 2 ** 30 }).toString();
  run("init");

  const reviews = sourceCommits(root).map((commit) => {
    git(root, "checkout", "--quiet", "--detach", commit);
    // Indexing the checkout is not the review's time.
    run("status");
    const started = performance.now();
    const review = JSON.parse(run("review", "--json", "--base", `${commit}^`));
    return { ...review, commit, ms: performance.now() - started };
  });
  const total = (count) => reviews.reduce((sum, review) => sum + count(review), 0);
  const times = reviews.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
  const broken = total((review) => review.broken.length);
  const cells = {
    commits: reviews.length,
    "changed symbols": total((review) => review.changed.length),
    "breaking contracts": total((review) => review.changed.filter(({ change }) => change === "breaking").length),
    "broken sites (target 0)": broken,
    "uncertain sites": total((review) => review.uncertain.length),
    "median ms": times[times.length >> 1],
    "slowest ms": times.at(-1),
  };
  const alarms = reviews.flatMap(({ commit, broken }) =>
    broken.map(({ path, line, id, detail }) => `- ${commit.slice(0, 8)} ${path}:${line} ${id}: ${detail}`),
  );
  const table = [
    markdownTable(["review", ...Object.keys(cells)], [[repository.name, ...Object.values(cells)]]),
    ...(alarms.length > 0 ? ["", ...alarms] : []),
  ];
  return { table: table.join("\n"), missed: Number(broken > 0) };
}

/** The latest commits that change the product's source, and not only its tests or docs. */
function sourceCommits(root) {
  const log = git(
    root,
    "log",
    "--no-merges",
    "--min-parents=1",
    `--max-count=${COMMITS * 25}`,
    "--name-only",
    "--format=%x00%H",
  );
  return log
    .split("\0")
    .map((entry) => entry.split("\n"))
    .filter(([, ...paths]) => paths.some((path) => SOURCE.test(path) && !NOT_PRODUCT.test(path)))
    .map(([commit]) => commit)
    .slice(0, COMMITS);
}
