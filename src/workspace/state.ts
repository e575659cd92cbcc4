import { accessSync, constants, existsSync } from "node:fs";
import { ensureFolder, layOutStateDir, STATE_FOLDER, unsafeState } from "../config/layout.js";
import { Database, setDatabaseAside } from "../db/database.js";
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
  if (!existsSync(location.layout.database)) notify("The index was gone. Rebuilding it, and memory from the journal.");
  return Database.open(location.layout.database, patienceMs);
}

/** Moves the database out of the way, so that the next open rebuilds it. Returns where it went, if there was one. */
export async function discardDatabase(location: Location): Promise<string | null> {
  requireInitialised(location).journal.state();
  await prepareStateDir(location);
  return existsSync(location.layout.database) ? setDatabaseAside(location.layout.database) : null;
}
