import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../corpus.js";
import { markdownTable } from "../speed/report.js";
import { synap } from "../tools.js";
import { commitTasks, readIssueTasks } from "./tasks.js";

const FROM_COMMITS = ["hono", "vite", "pytest", "gin"];
const FROM_ISSUES = ["sympy", "pytest", "flask", "sphinx"];

function sourceOf(folder, { name, url }) {
  if (existsSync(join(folder, name))) return join(folder, name);
  throw new Error(`Clone https://github.com/${url} into ${join(folder, name)} first.`);
}

/** Asks `context` each task at its base, in a repository that has no ref or reflog by which to reach a later commit. */
function ask(name, source, tasks, scratch) {
  const root = join(scratch, "files");
  git(".", "init", "--quiet", root);
  git(root, "config", "core.logAllRefUpdates", "false");
  writeFileSync(
    join(root, ".git/objects/info/alternates"),
    git(source, "rev-parse", "--path-format=absolute", "--git-path", "objects"),
  );
  const [command, ...lead] = synap.command;
  const options = { cwd: root, env: { PATH: process.env.PATH, HOME: scratch }, stdio: "pipe" };
  const run = (args, input) => execFileSync(command, [...lead, ...args], { ...options, input });

  const outcomes = tasks.map(({ task, base, answer }, at) => {
    if (base !== tasks[at - 1]?.base) git(root, "checkout", "--quiet", "--force", "--detach", base);
    if (at === 0) run(["init"]);
    const { files, match } = JSON.parse(run(["context", "-", "--json"], task));
    const top5 = answer.every((path) => files.slice(0, 5).includes(path));
    return { top1: answer.includes(files[0]), top5, strong: match === "strong" };
  });
  return { name, outcomes };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const sharesOf = (outcomes) => ["top1", "top5", "strong"].map((key) => mean(outcomes.map((it) => Number(it[key]))));

function summary(title, reports, [top1, top5, strong], targets) {
  const shown = (shares) => shares.map((share) => share.toFixed(3));
  const isMet = [top1 >= targets[0], top5 >= targets[1]];
  const rows = [
    ...reports.map(({ name, outcomes }) => [name, outcomes.length, ...shown(sharesOf(outcomes))]),
    ["all", reports.flatMap(({ outcomes }) => outcomes).length, ...shown([top1, top5, strong])],
    ["target", "", ...targets.map((target, at) => `${target}: ${isMet[at] ? "met" : "MISSED"}`), ""],
  ];
  return {
    table: markdownTable([title, "tasks", "top 1", "top 5", "strong match"], rows),
    missed: isMet.filter((it) => !it).length,
  };
}

export function commitsSuite(repository, { folder, scratch }) {
  if (!FROM_COMMITS.includes(repository.name)) return undefined;
  const source = sourceOf(folder, repository);
  const base = git(source, "rev-parse", `${repository.commit}~400`);
  return ask(repository.name, source, commitTasks(source, base, repository.commit), scratch);
}

commitsSuite.summary = (reports) => {
  const byRepository = reports.map(({ outcomes }) => sharesOf(outcomes));
  const means = [0, 1, 2].map((at) => mean(byRepository.map((shares) => shares[at])));
  return summary("from commit subjects", reports, means, [0.73, 0.84]);
};

export function issuesSuite(repository, { folder, scratch, sweBench }) {
  if (!FROM_ISSUES.includes(repository.name)) return undefined;
  if (!sweBench) throw new Error("The suite `issues` needs --swe-bench.");
  return ask(repository.name, sourceOf(folder, repository), readIssueTasks(sweBench, repository.url), scratch);
}

issuesSuite.summary = (reports) =>
  summary("from issues", reports, sharesOf(reports.flatMap(({ outcomes }) => outcomes)), [0.63, 0.86]);
