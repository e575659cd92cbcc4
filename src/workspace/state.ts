import { accessSync, constants, existsSync } from "node:fs";
import { join } from "node:path";
import { ensureFolder, layOutStateDir, STATE_FOLDER, unsafeState } from "../config/layout.js";
import { Database, inodeOf, removeWal, setDatabaseAside } from "../db/database.js";
import { withLock } from "../db/lock.js";
import { isTracked } from "../git/repository.js";
import { takeBaseline } from "../memory/learn.js";
import { type Location, requireInitialised } from "./location.js";

type Notify = (notice: string) => void;

/** Makes sure that the state folder is Synap's own, is there, and can be written. */
async function prepareStateDir({ mainRoot, layout }: Location): Promise<void> {
  // A repository could ship a database of made-up facts and approved lessons.
  if (mainRoot !== null && (await isTracked(mainRoot, STATE_FOLDER))) {
    const hint = `Run \`git rm -r ${STATE_FOLDER}\` and commit that, then run \`synap init\`.`;
    throw unsafeState(layout.stateDir, "is tracked by Git", hint);
  }
  layOutStateDir(layout);
  // SQLite would open read-only state without a word, and fail only at some later write.
  for (const path of [layout.stateDir, layout.database]) if (existsSync(path)) accessSync(path, constants.W_OK);
}

/** Sets a repository up. Where that has been done, it changes nothing. */
export async function initialise(location: Location, notify: Notify): Promise<void> {
  const { repository, layout, journal } = location;
  await prepareStateDir(location);
  if (journal.exists()) return;
  const baseline = await takeBaseline(repository);
  if (journal.exists()) return;
  if (existsSync(layout.database)) {
    notify(`Found a database with no journal behind it, and moved it to ${setDatabaseAside(layout.database)}.`);
  }
  ensureFolder(layout.durableDir);
  journal.create([baseline]);
  (await Database.open(layout.database)).close();
}

/** Opens the database, and makes a new one when it is gone. */
export async function openDatabase(location: Location, notify: Notify, patienceMs?: number): Promise<Database> {
  // Reading the journal's header first refuses a newer format before anything is touched.
  requireInitialised(location).journal.state();
  await prepareStateDir(location);
  const { database } = location.layout;
  if (existsSync(database)) return Database.open(database, patienceMs);
  return whileReplacing(location, () => {
    if (!existsSync(database)) {
      removeWal(database);
      notify("The index was gone. Rebuilding it, and memory from the journal.");
    }
    return Database.open(database, patienceMs);
  });
}

/**
 * Moves the database out of the way, so that the next open rebuilds it. Returns where it went, if there was one.
 * With `inode` only that file goes, and not one that another process has just put in its place.
 */
export async function discardDatabase(location: Location, inode?: bigint): Promise<string | null> {
  requireInitialised(location).journal.state();
  await prepareStateDir(location);
  const { database } = location.layout;
  return whileReplacing(location, async () => {
    const found = inodeOf(database);
    return found !== undefined && found === (inode ?? found) ? setDatabaseAside(database) : null;
  });
}

/** A database is three files, which no one call removes or makes. */
const whileReplacing = <T>({ layout }: Location, work: () => Promise<T>): Promise<T> =>
  withLock(join(layout.durableDir, "database.lock"), work);
