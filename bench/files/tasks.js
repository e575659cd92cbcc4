import { readFileSync } from "node:fs";
import { git } from "../corpus.js";

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|cs|c|cc|cpp|h|swift|rb|php|ex)$/;
const TEST =
  /(?:^|\/)(?:tests?|testing|__tests__|spec|e2e)\/|[._-](?:test|spec)\.|(?:^|\/)(?:test_|conftest)|Tests?\.\w+$/;
const ROUTINE = /^\W*(?:chore|docs?|ci|build|tests?|style|release|bump|revert)\b/i;

/** The next commits after `base` that change one to three of its source files, each as a task with those as its answer. */
export function commitTasks(root, base, end, count = 100) {
  const existing = new Set(git(root, "ls-tree", "-r", "-z", "--name-only", base).split("\0"));
  const format = ["--no-merges", "--reverse", "--no-renames", "--name-only", "--format=%x00%s"];
  return git(root, "log", ...format, `${base}..${end}`)
    .split("\0")
    .map((entry) => entry.split("\n"))
    .map(([task, ...paths]) => ({
      task,
      base,
      answer: paths.filter((path) => existing.has(path) && SOURCE.test(path) && !TEST.test(path)),
    }))
    .filter(({ task }) => task.split(/\s+/).length >= 4 && !ROUTINE.test(task))
    .filter(({ answer }) => answer.length >= 1 && answer.length <= 3)
    .slice(0, count);
}

/** The tasks of SWE-bench Lite for one repository, oldest first, so that each checkout is near the last. */
export const readIssueTasks = (file, url) =>
  JSON.parse(readFileSync(file, "utf8"))
    .filter(({ repo }) => repo === url)
    .sort((a, b) => a.created_at.localeCompare(b.created_at))
    .map(({ problem_statement, base_commit, patch }) => ({
      task: problem_statement,
      base: base_commit,
      answer: [...patch.matchAll(/^--- a\/(.+)$/gm)].map(([, path]) => path),
    }));
