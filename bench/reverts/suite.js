import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cloneTo, git } from "../corpus.js";
import { markdownTable } from "../speed/report.js";
import { synap } from "../tools.js";
import { renameLocals } from "./rename.js";

const SOURCE = /\.(?:[cm]?[jt]sx?|py|go)$/;
/** Of each repository, so that six give 500. */
const ORDINARY = 84;
const REPLAYED = 20;
const LATER = 10;
const TARGETS = { found: 0.95, caught: 0.95, alarms: 0.01 };

/** Which reverts are found, whether the guard knows their changes again, and how often it warns of an ordinary commit. */
export function revertsSuite(repository, { folder, scratch }) {
  const root = cloneTo(join(scratch, "reverts"), folder, repository);
  const head = git(root, "rev-parse", "HEAD");
  const [command, ...lead] = synap.command;
  const options = { cwd: root, env: { PATH: process.env.PATH, HOME: scratch }, stdio: "pipe", maxBuffer: 2 ** 30 };
  const ask = (...args) => JSON.parse(execFileSync(command, [...lead, "--json", ...args], options));
  const checkOut = (commit) => {
    git(root, "reset", "--quiet", "--hard");
    git(root, "checkout", "--quiet", "--force", "--detach", commit);
  };
  ask("init");
  const found = new Map(ask("reverts", "--all").reverts.map((revert) => [revert.commit, revert]));

  const commits = sourceCommits(root);
  const declared = commits.filter(declaresItself);
  const misses = declared.filter(({ oid }) => !found.has(oid)).map((it) => `not found: ${named(it)}`);
  const counts = {
    declared: declared.length,
    found: declared.length - misses.length,
    replayed: 0,
    same: 0,
    renamed: 0,
    caught: 0,
  };

  for (const revert of declared.filter(({ subject }) => !/revert.*revert|^reapply/i.test(subject))) {
    if (counts.replayed === REPLAYED) break;
    // What is applied is the original, by Git's trailer where there is one.
    const trailer = /^This reverts commit ([0-9a-f]{40})/m.exec(revert.body)?.[1];
    const [original, ...others] = trailer ? [trailer] : (found.get(revert.oid)?.reverted ?? []);
    const later = git(root, "rev-list", "--ancestry-path", "--reverse", "--topo-order", `${revert.oid}..${head}`).split(
      "\n",
    )[LATER - 1];
    if (!original || others.length > 0 || !later) continue;
    checkOut(later);
    const paths = applyAgain(root, original);
    if (paths.length === 0) continue;
    const isCaught = () => ask("review").reverted.some((it) => it.revert === revert.oid);
    const asItWas = isCaught();
    const hasLocals = paths.map((path) => renameIn(root, path)).includes(true);
    const asRenamed = hasLocals ? isCaught() : asItWas;
    counts.replayed += 1;
    counts.same += Number(asItWas);
    counts.renamed += Number(hasLocals);
    counts.caught += Number(asItWas && asRenamed);
    if (!asItWas || !asRenamed) misses.push(`not caught${asItWas ? " with locals renamed" : ""}: ${named(revert)}`);
  }

  const ordinary = commits.filter(({ subject }) => !/revert/i.test(subject)).slice(0, ORDINARY);
  const alarms = ordinary.flatMap((commit) => {
    checkOut(commit.oid);
    const [alarm] = ask("review", "--base", `${commit.oid}^`).reverted;
    return alarm ? `alarm: ${named(commit)}, for revert ${alarm.revert.slice(0, 8)}` : [];
  });
  const row = {
    name: repository.name,
    listed: found.size,
    ...counts,
    ordinary: ordinary.length,
    alarms: alarms.length,
  };
  return { row, notes: [...misses, ...alarms].map((note) => `- ${repository.name}, ${note}`) };
}

revertsSuite.summary = (reports) => {
  const rows = reports.map(({ row }) => row);
  const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
  const all = { ...Object.fromEntries(Object.keys(rows[0]).map((key) => [key, sum(key)])), name: "all" };
  const columns = [
    "reverts",
    "listed",
    "declared",
    "found",
    "replayed",
    "caught as it was",
    "with locals to rename",
    "caught both ways",
    "ordinary commits",
    "alarms",
  ];
  const shares = {
    found: all.found / all.declared,
    caught: all.caught / all.replayed,
    alarms: all.alarms / all.ordinary,
  };
  const isMet = (key) => (key === "alarms" ? shares[key] <= TARGETS[key] : shares[key] >= TARGETS[key]);
  const verdicts = Object.keys(TARGETS).map(
    (key) =>
      `${key} ${(100 * shares[key]).toFixed(1)}% (target ${100 * TARGETS[key]}%: ${isMet(key) ? "met" : "MISSED"})`,
  );
  return {
    table: [
      markdownTable(columns, [...rows, all].map(Object.values)),
      "",
      verdicts.join("; "),
      "",
      ...reports.flatMap(({ notes }) => notes),
    ].join("\n"),
    missed: Object.keys(TARGETS).filter((key) => !isMet(key)).length,
  };
};

const named = ({ oid, subject }) => `${oid.slice(0, 8)} ${subject.slice(0, 80)}`;

/** By its subject, or by Git's trailer where a squash does not merely list it. */
const declaresItself = ({ subject, body }) =>
  /^(?:\S+: *)?revert/i.test(subject) || (/^This reverts commit [0-9a-f]{7}/m.test(body) && !/^\* /m.test(body));

/** The commits that are not merges and that touch source, newest first. */
function sourceCommits(root) {
  return git(
    root,
    "log",
    "--no-merges",
    "--min-parents=1",
    "--no-renames",
    "--name-only",
    "--format=%x01%H%x00%s%x00%b%x00",
  )
    .split("\x01")
    .slice(1)
    .map((entry) => entry.split("\0"))
    .filter(([, , , paths]) => paths.split("\n").some((path) => SOURCE.test(path)))
    .map(([oid, subject, body]) => ({ oid, subject, body }));
}

/** Applies what a commit did to source files. Gives their paths, or none if it is missing or no longer applies. */
function applyAgain(root, commit) {
  try {
    const paths = git(root, "diff", "--name-only", "--no-renames", `${commit}^`, commit)
      .split("\n")
      .filter((path) => SOURCE.test(path));
    const input = execFileSync("git", ["diff", `${commit}^`, commit, "--", ...paths], {
      cwd: root,
      maxBuffer: 2 ** 30,
    });
    if (paths.length > 0) execFileSync("git", ["apply", "--index"], { cwd: root, input, stdio: "pipe" });
    return paths;
  } catch {
    return [];
  }
}

/** Whether the file had locals to rename. */
function renameIn(root, path) {
  if (!existsSync(join(root, path))) return false;
  const before = git(root, "ls-tree", "HEAD", "--", path) ? `${git(root, "show", `HEAD:${path}`)}\n` : "";
  const after = readFileSync(join(root, path), "utf8");
  const renamed = renameLocals(path, before, after);
  writeFileSync(join(root, path), renamed);
  return renamed !== after;
}
