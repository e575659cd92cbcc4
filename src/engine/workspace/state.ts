import { accessSync, constants, existsSync, lstatSync, statSync } from "node:fs";
import { forgetRepository } from "../../base/config/registry.js";
import { unlessFailed } from "../../base/core/errors.js";
import { Database, inodeOf, removeWal, setDatabaseAside } from "../../base/db/database.js";
import { isLocked, withLock } from "../../base/db/lock.js";
import { onceReleased, releaseWhenAsked } from "../../base/db/release.js";
import { ensureFolder, makePrivate, OTHERS } from "../../base/disk/private.js";
import { takeBaseline } from "../../memory/entries/lessons/learn.js";
import { keepLinks, requireOwnFolder } from "./links.js";
import { type Location, requireInitialised } from "./location.js";
import { makeStateFolder } from "./state-folder.js";

type Notify = (notice: string) => void;

/** Makes sure that the state's folders are there, are private, and can be written. */
async function prepareStateDir(location: Location): Promise<void> {
  const { durableDir, linkDir, stateDir, database, wiki } = location.layout;
  // Windows keeps no such modes. There the state is as private as the repository.
  if (process.platform !== "win32" && statSync(durableDir).mode & OTHERS) makePrivate(durableDir);
  if (!existsSync(stateDir)) {
    await whileReplacing(location, async () => {
      if (existsSync(stateDir)) return;
      if (lstatSync(linkDir, { throwIfNoEntry: false })) await requireOwnFolder(location);
      makeStateFolder(location.layout);
    });
    if (existsSync(linkDir)) await keepLinks(location, () => {});
  }
  ensureFolder(wiki);
  // SQLite would open read-only state without a word, and fail only at some later write.
  for (const path of [stateDir, database]) if (existsSync(path)) accessSync(path, constants.W_OK);
}

/** Sets a repository up. Where that has been done, it changes nothing. */
export async function initialise(location: Location, notify: Notify): Promise<void> {
  const { repository, layout, journal } = location;
  if (journal.exists()) return;
  await requireOwnFolder(location);
  ensureFolder(layout.durableDir);
  await prepareStateDir(location);
  const baseline = await takeBaseline(repository);
  if (journal.exists()) return;
  if (existsSync(layout.database)) {
    notify(`Found a database with no journal behind it, and moved it to ${setDatabaseAside(layout.database)}.`);
  }
  // What the user allowed for a repository that once had this path was not meant for this one.
  unlessFailed(() => forgetRepository(repository));
  journal.create([baseline]);
  (await Database.open(layout.database)).close();
  await keepLinks(location, () => {});
}

/** The databases that this process has set aside, and so has already told of. */
const discarded = new Set<string>();

/** Opens the database, and makes a new one when it is gone. */
export async function openDatabase(location: Location, notify: Notify, patienceMs?: number): Promise<Database> {
  // Reading the journal's header first refuses a newer format before anything is touched.
  requireInitialised(location).journal.state();
  await prepareStateDir(location);
  const { database, releaseLock } = location.layout;
  const open = async () => {
    const db = await Database.open(database, patienceMs);
    releaseWhenAsked(db, releaseLock);
    return db;
  };
  if (existsSync(database) && !isLocked(releaseLock)) return open();
  return whileReplacing(location, () => {
    if (!existsSync(database)) {
      removeWal(database);
      const what = discarded.delete(database) ? "Rebuilding the index" : "The index was gone. Rebuilding it";
      notify(`${what}, and memory from the journal.`);
    }
    return open();
  });
}

/**
 * Moves the database out of the way, so that the next open rebuilds it. Returns where it went, if there was one.
 * With `inode` only that file goes, and not one that another process has just put in its place.
 */
export async function discardDatabase(location: Location, inode?: bigint): Promise<string | null> {
  requireInitialised(location).journal.state();
  await prepareStateDir(location);
  const { database, releaseLock } = location.layout;
  return whileReplacing(location, async () => {
    const found = inodeOf(database);
    if (found === undefined || found !== (inode ?? found)) return null;
    const aside = await onceReleased(releaseLock, () => setDatabaseAside(database));
    discarded.add(database);
    return aside;
  });
}

/** A database is three files, which no one call removes or makes. */
const whileReplacing = <T>({ layout }: Location, work: () => Promise<T>): Promise<T> =>
  withLock(layout.databaseLock, work);
