import { copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { SynapError, systemCode } from "../core/errors.js";
import { packagePath } from "../core/package.js";
import { showPath } from "../core/text.js";

export const STATE_FOLDER = ".synap";
/** Tracked, unlike the state folder: the lessons that a team shares. */
export const SHARED_FOLDER = ".synap-lessons";

/** Where one repository's state lives. Every worktree of it gets the same layout. */
export interface Layout {
  /** Holds what can be rebuilt. `git clean -xfd` removes it. */
  stateDir: string;
  database: string;
  wiki: string;
  /** A Markdown file for each imported item, and their index. */
  imports: string;
  vaultDatabase: string;
  /** Holds what must outlive the state folder. */
  durableDir: string;
  journal: string;
  importJournal: string;
  vaultLock: string;
  log: string;
  daemonLock: string;
  heartbeat: string;
  socket: string;
  catchUpLock: string;
  /** Held while the wiki's files are written, and while a model is asked. */
  pagesLock: string;
  modelLock: string;
  /** Tool calls and hooks on their way to the journal. */
  traffic: string;
  /** The text of the latest ones. */
  activity: string;
  /** What hooks have told each conversation, and the checkpoints that they have yet to save. */
  conversations: string;
  spool: string;
  /** The last known work of each worktree and member, and how the team is reached. */
  team: string;
  /** What `install` changed. */
  receipt: string;
}

export function layoutOf(commonDir: string, mainWorktree: string | null): Layout {
  const stateDir = join(mainWorktree ?? commonDir, STATE_FOLDER);
  const durableDir = join(commonDir, "synap");
  return {
    stateDir,
    database: join(stateDir, "synap.db"),
    wiki: join(stateDir, "wiki"),
    imports: join(stateDir, "imports"),
    vaultDatabase: join(stateDir, "vault.db"),
    durableDir,
    journal: join(durableDir, "journal.jsonl"),
    importJournal: join(durableDir, "imports"),
    vaultLock: join(durableDir, "vault.lock"),
    log: join(durableDir, "log.jsonl"),
    daemonLock: join(durableDir, "daemon.lock"),
    heartbeat: join(durableDir, "daemon.json"),
    socket: join(durableDir, "socket"),
    catchUpLock: join(durableDir, "catch-up.lock"),
    pagesLock: join(durableDir, "pages.lock"),
    modelLock: join(durableDir, "model.lock"),
    traffic: join(durableDir, "traffic.jsonl"),
    activity: join(durableDir, "activity.jsonl"),
    conversations: join(durableDir, "conversations"),
    spool: join(durableDir, "spool"),
    team: join(durableDir, "team"),
    receipt: join(durableDir, "installed.json"),
  };
}

/** Not recursive, so that a process which outlives its repository never brings the folder back. */
export function ensureFolder(path: string): void {
  try {
    mkdirSync(path);
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
  }
}

/** Creates the state folder from the template. Files that are there stay as they are. */
export function layOutStateDir({ stateDir, database, imports, vaultDatabase }: Layout): void {
  for (const path of [stateDir, database, imports, vaultDatabase]) {
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) throw unsafeState(path, "is a symlink");
  }
  if (lstatSync(stateDir, { throwIfNoEntry: false })?.isFile()) throw unsafeState(stateDir, "is a file");
  ensureFolder(stateDir);
  const template = packagePath(".synap-template");
  for (const name of readdirSync(template)) {
    // Under its real name, the template's ignore file would hide the template from Git and from npm.
    const target = join(stateDir, name === "gitignore" ? ".gitignore" : name);
    if (!existsSync(target)) copyFileSync(join(template, name), target);
  }
}

export const unsafeState = (path: string, why: string, hint = "Remove it, then run `synap init`."): SynapError =>
  new SynapError("unsafe-state", `${showPath(path)} ${why}, so Synap will not trust it.`, { hint });
