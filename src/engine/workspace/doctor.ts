import { accessSync, constants, existsSync } from "node:fs";
import { copyAge } from "../../answers/pulls/schedule.js";
import { Board } from "../../answers/team/board.js";
import { linterSettings } from "../../base/config/user.js";
import type { Check, Diagnosis } from "../../base/core/check.js";
import { explain, messageOf } from "../../base/core/errors.js";
import { counted, firstFew, oneLine, showPath } from "../../base/core/text.js";
import { turnOptimiserOff } from "../../base/core/tuning.js";
import { sharingWarning } from "../../base/disk/sharing.js";
import { readRefs } from "../../base/git/refs.js";
import { findRepository, gitVersion } from "../../base/git/repository.js";
import { cutsIn, depthStamp } from "../../base/git/shallow.js";
import { readFlagged, readStatus } from "../../base/git/status.js";
import { listTree } from "../../base/git/tree.js";
import { positionOf } from "../../base/git/upstream.js";
import { GitHubStore } from "../../base/github/store.js";
import type { Linter } from "../../base/linters/settings.js";
import { countTokens } from "../../base/tokens/tokens.js";
import { checkGrammar } from "../../index/lang/extract.js";
import { LANGUAGE_IDS } from "../../index/lang/index.js";
import { describeUnobeyed } from "../../index/sync/path-rules.js";
import { RuleKeeper } from "../../index/sync/rule-keeper.js";
import { daemonState, STALE_HEARTBEAT_SECONDS } from "./heartbeat.js";
import { lintersFor, tryLinter } from "./linters.js";
import { type Location, locateInitialised } from "./location.js";
import { openDatabase } from "./state.js";
import { Workspace } from "./workspace.js";
import { worktreesOf } from "./worktrees.js";

const REINSTALL = "Reinstall Synap. In a checkout, run `npm ci`.";

/** Checks the installation, and the repository at `from`. It changes no stored data. */
export async function diagnose(from: string, checkHosts: (location: Location) => Promise<Check[]>): Promise<Check[]> {
  const checks: Check[] = [];
  // `fix` is for failures that carry no hint of their own.
  const check = async (name: string, examine: () => Diagnosis | Promise<Diagnosis>, fix?: string) => {
    try {
      checks.push({ name, ...(await examine()) });
    } catch (error) {
      const { code, message, hint } = explain(error);
      const isRaw = fix !== undefined && code === "internal";
      checks.push({
        name,
        status: "failed",
        detail: oneLine(isRaw ? messageOf(error) : message),
        fix: isRaw ? fix : hint,
      });
    }
  };

  await check("git", checkGit);
  turnOptimiserOff();
  for (const language of LANGUAGE_IDS) {
    await check(`grammar ${language}`, () => checkGrammar(language).then(() => ok("parses a sample")), REINSTALL);
  }
  await check("tokenizer", checkTokenizer, REINSTALL);

  let found: Location | undefined;
  await check("repository", async () => {
    found = await locateInitialised(from);
    return ok(showPath(found.repository.root));
  });
  const location = found;
  if (!location) return checks;
  await check("worktrees", () => checkWorktrees(location));
  await check("ignore files", () => checkIgnoreFiles(location));
  if (depthStamp(location.repository)) await check("history", () => checkHistory(location));
  const sharing = sharingWarning(location.repository.commonDir);
  if (sharing) checks.push({ name: "file system", status: "notice", ...sharing });
  await check("journal", () => checkJournal(location));
  await check("database", () => checkDatabase(location), "Run `npm rebuild better-sqlite3` where Synap is installed.");
  await check("daemon", () => checkDaemon(location), "Run `synap stop`, then `synap start`.");
  if (new Board(location.layout).settings) await check("team", () => checkTeam(location));
  if (new GitHubStore(location.layout).isConnected) await check("github", () => checkGitHub(location));
  const settings = linterSettings();
  if (settings !== undefined) {
    let linters: Linter[] = [];
    await check("linters", async () => {
      linters = await lintersFor(settings, location.repository);
      if (linters.length > 0) return ok(`${showPath(settings)} names ${linters.length} for this repository`);
      return { status: "notice", detail: `${showPath(settings)} names none for this repository` };
    });
    for (const linter of linters) await check(`linter ${linter.name}`, () => tryLinter(linter, location.repository));
  }
  return [...checks, ...(await checkHosts(location))];
}

const ok = (detail: string): Diagnosis => ({ status: "ok", detail });

async function checkGit(): Promise<Diagnosis> {
  const version = await gitVersion();
  const [major = 0, minor = 0] = (version.match(/\d+/g) ?? []).map(Number);
  if (major > 2 || (major === 2 && minor >= 31)) return ok(version);
  return { status: "failed", detail: `${version} is too old`, fix: "Install Git 2.31 or later." };
}

/** Asks Git what the daemon and a look for collisions ask it, since a setting can refuse those and allow the rest. */
async function checkWorktrees(location: Location): Promise<Diagnosis> {
  const roots = await worktreesOf(location);
  for (const root of roots) {
    try {
      const repository = await findRepository(root);
      const { branch, head } = await readStatus(repository);
      await positionOf(repository, branch, head);
    } catch (error) {
      const fix = "Check that `git status` works there. After a move, run `git worktree repair`.";
      return { status: "failed", detail: `${showPath(root)}: ${oneLine(explain(error).message)}`, fix };
    }
  }
  return ok(`Git reads ${counted(roots.length, "worktree")}`);
}

async function checkIgnoreFiles({ repository }: Location): Promise<Diagnosis> {
  const [status, flagged] = await Promise.all([readStatus(repository), readFlagged(repository)]);
  const tree = status.head === null ? new Map() : await listTree(repository, status.head);
  const { unobeyed } = await new RuleKeeper(repository).read(tree, status, flagged);
  if (unobeyed.length === 0) return ok("all are obeyed");
  const detail = unobeyed.map((it) => `${showPath(it.path)} ${describeUnobeyed(it)}`).join(" ");
  return { status: "failed", detail, fix: [...new Set(unobeyed.map(({ fix }) => fix))].join(" ") };
}

async function checkHistory({ repository }: Location): Promise<Diagnosis> {
  const cuts = await cutsIn(repository, (await readRefs(repository)).head);
  if (cuts.length === 0) return ok("whole on this branch");
  const detail = "this clone is shallow, so its history is cut, and older commits and reverts are missing";
  return { status: "notice", detail, fix: "Run `git fetch --unshallow`." };
}

function checkTokenizer(): Diagnosis {
  const tokens = countTokens("hello world");
  return tokens === 2
    ? ok("o200k_base")
    : { status: "failed", detail: `2 tokens counted as ${tokens}`, fix: REINSTALL };
}

function checkJournal({ journal, layout }: Location): Diagnosis {
  for (const path of [layout.durableDir, layout.journal]) accessSync(path, constants.W_OK);
  const { entries, unreadable } = journal.entries(0, journal.state().size);
  const detail = counted(entries.length, "entry", "entries");
  if (unreadable === 0) return ok(detail);
  return { status: "notice", detail: `${detail}; ${counted(unreadable, "unreadable line")} passed over` };
}

async function checkDatabase(location: Location): Promise<Diagnosis> {
  if (!existsSync(location.layout.database)) {
    return { status: "notice", detail: "missing", fix: "Any command rebuilds it, such as `synap status`." };
  }
  const db = await openDatabase(location, () => {});
  try {
    const problems = db.problems().map(oneLine);
    if (problems.length === 0) return ok("SQLite's integrity check passes");
    return { status: "failed", detail: firstFew(problems, 2), fix: "Run `synap recover`." };
  } finally {
    db.close();
  }
}

function checkGitHub({ layout }: Location): Diagnosis {
  const store = new GitHubStore(layout);
  const problem = store.get("contact")?.problem;
  if (!problem) return ok(copyAge(store, store.get("open")?.fetchedAt).text);
  const needsUser = ["unauthorised", "forbidden", "not-found"].includes(problem.code);
  return { status: needsUser ? "failed" : "notice", detail: problem.message, fix: problem.hint };
}

async function checkTeam(location: Location): Promise<Diagnosis> {
  const workspace = new Workspace(location);
  try {
    return await (await import("../../answers/team/diagnosis.js")).diagnoseTeam(location, {
      store: (await workspace.stored()).memory,
    });
  } finally {
    await workspace.close();
  }
}

function checkDaemon({ layout }: Location): Diagnosis {
  const { running, pid, at, problem } = daemonState(layout);
  if (!running)
    return { status: "notice", detail: "not running", fix: "An agent's hooks start it, and so does `synap start`." };
  const age = Math.round((Date.now() - Date.parse(at ?? "")) / 1000);
  if (!(age <= STALE_HEARTBEAT_SECONDS)) {
    const detail = at ? `pid ${pid} holds the lock, but its last heartbeat was ${age} s ago` : "it has no heartbeat";
    return { status: "failed", detail, fix: "Run `synap stop`, then `synap start`." };
  }
  if (problem) return { status: "failed", detail: problem, fix: "Run `synap status` for the next step." };
  return ok(`pid ${pid}, heartbeat ${age} s ago`);
}
