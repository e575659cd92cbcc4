// Every name under which Synap keeps something. Only the files within a folder are named by whoever owns that folder.
import { join, sep } from "node:path";

export const STATE_FOLDER = ".synap";
/** Tracked, unlike the state folder: the lessons that a team shares. */
export const SHARED_FOLDER = ".synap-lessons";
/** Tracked too: where the team meets. */
export const TEAM_FILE = ".synap-team.toml";

/** Where one repository's state lives. Every worktree of it gets the same layout. */
/** For a folder that is normalised already. A hook makes several layouts, and `join` took a twentieth of its time. */
const under = (folder: string, name: string): string => folder + sep + name;

export type Layout = ReturnType<typeof layoutOf>;

export function layoutOf(commonDir: string, mainWorktree: string | null) {
  const durableDir = join(commonDir, "synap");
  const linkDir = join(mainWorktree ?? commonDir, STATE_FOLDER);
  const [stateDir, team] = [under(durableDir, "state"), under(durableDir, "team")];
  return {
    /** `.synap/`, which only links to the state. Synap never reads or writes through it. */
    linkDir,
    linksIgnore: under(linkDir, ".gitignore"),
    /** Holds all of it, and only its owner may enter. */
    durableDir,
    /** Holds what is made from Git and the journal. It is out of the reach of `git clean` and `git stash`. */
    stateDir,
    /** The same while it is being made. */
    stateDraft: `${stateDir}.new`,
    ...stateIn(stateDir),
    journal: under(durableDir, "journal.jsonl"),
    ingestJournal: under(durableDir, "imports"),
    log: under(durableDir, "log.jsonl"),
    heartbeat: under(durableDir, "daemon.json"),
    socket: under(durableDir, "socket"),
    /** Where the daemon listens, if that cannot be there. */
    address: under(durableDir, "address.json"),
    /** Tool calls and hooks on their way to the journal. */
    traffic: under(durableDir, "traffic.jsonl"),
    /** The text of the latest ones. */
    activity: under(durableDir, "activity.jsonl"),
    /** The pushes that told of a break, a repeat or a violation, and what became of those. */
    catches: under(durableDir, "catches.jsonl"),
    /** A file for each host and kind of arrival, whose time is that of the latest. */
    arrivals: under(durableDir, "arrivals"),
    /** What hooks have told each conversation, and the checkpoints that they have yet to save. */
    conversations: under(durableDir, "conversations"),
    spool: under(durableDir, "spool"),
    /** Which entry of a host's settings took each of the latest events. */
    claims: under(durableDir, "claims"),
    /** Its time is when the user last heard that Synap cannot run. */
    alarm: under(durableDir, "alarm"),
    /** Hashes of what agents wrote lately, by which an edit that was discarded is known again. */
    attempts: under(durableDir, "attempts"),
    /** What the user's linters found in each blob. */
    findings: under(durableDir, "findings"),
    /** The last known work of each worktree and member, and how the team is reached. */
    team,
    /** The repository through which messages reach the team's remote. */
    exchange: under(team, "exchange.git"),
    /** The connection to GitHub, and what was fetched from there. */
    github: under(durableDir, "github"),
    /** What `install` changed. */
    receipt: under(durableDir, "installed.json"),
    journalLock: under(durableDir, "journal.lock"),
    databaseLock: under(durableDir, "database.lock"),
    /** Held to ask every process to close the database. */
    releaseLock: under(durableDir, "release.lock"),
    vaultLock: under(durableDir, "vault.lock"),
    daemonLock: under(durableDir, "daemon.lock"),
    catchUpLock: under(durableDir, "catch-up.lock"),
    linksLock: under(durableDir, "links.lock"),
    /** Held while the wiki's files are written, and while a model is asked. */
    pagesLock: under(durableDir, "pages.lock"),
    modelLock: under(durableDir, "model.lock"),
    githubLock: under(durableDir, "github.lock"),
    exchangeLock: under(team, "exchange.lock"),
  };
}

/** What the state's folder holds. `.synap/` has a link of the same name to each, and in version 0.1 had the files. */
export const stateIn = (folder: string) => ({
  wiki: under(folder, "wiki"),
  /** A Markdown file for each imported item. The vault's database is their index. */
  imports: under(folder, "imports"),
  database: under(folder, "synap.db"),
  vaultDatabase: under(folder, "vault.db"),
});

/** In a worktree's own Git directory, so that it outlasts the database and goes with the worktree. */
export const worktreeLayout = (gitDir: string) => ({
  pin: join(gitDir, "synap", "pin"),
  /** A watcher's barriers. */
  cookies: join(gitDir, "synap", "cookies"),
});

/** Among the user's own settings, which no repository can write to. */
export function userLayout(configHome: string) {
  const folder = join(configHome, "synap");
  return {
    folder,
    ignore: join(folder, ".gitignore"),
    model: join(folder, "model.toml"),
    linters: join(folder, "linters.toml"),
    token: join(folder, "mcp-token"),
    /** A file for each registered repository. */
    repositories: join(folder, "repos"),
    /** For Windows' Task Scheduler. */
    tasks: join(folder, "tasks"),
    ledger: join(folder, "installed", "ledger.json"),
    /** What hosts start, and the paths of Node and Synap that it has. */
    launcher: join(folder, "installed", process.platform === "win32" ? "synap.cmd" : "synap"),
    launched: join(folder, "installed", "launched.json"),
    ledgerIgnore: join(folder, "installed", ".gitignore"),
  };
}

/** Settings are often kept in Git, and what is about one machine must not follow. */
export const USER_IGNORES = "/.gitignore\n/mcp-token*\n/repos/\n/tasks/\n";
