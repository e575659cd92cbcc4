import { eraseCodeRows } from "./code-rows.js";
import type { Database } from "./database.js";
import { EXTRACTOR, GENERATION } from "./facts-store.js";

/** A server from before an upgrade parses again what is taken from it, so the two must not take turns at that. */
const BETWEEN_ERASURES_MS = 3600 * 1000;

/** Erases the facts that another version made, which may have masked less. Returns whether there were any. */
export async function eraseFormerFacts(db: Database): Promise<boolean> {
  const key = `erased before ${EXTRACTOR}`;
  const last = db.meta<{ at: number; isDone: boolean }>(key);
  const hasAny = () => db.sql("SELECT 1 FROM facts WHERE extractor != ? LIMIT 1").get(EXTRACTOR) !== undefined;
  if (last?.isDone !== false && (Date.now() - (last?.at ?? 0) < BETWEEN_ERASURES_MS || !hasAny())) return false;
  await erase(db, () => {
    db.sql("DELETE FROM facts WHERE extractor != ?").run(EXTRACTOR);
    // Commits' subjects were masked by that version too.
    db.sql("DELETE FROM histories").run();
    db.setMeta(key, { at: Date.now(), isDone: false });
  });
  await db.write(() => db.setMeta(key, { at: Date.now(), isDone: true }));
  return true;
}

/**
 * Erases all facts but those of `blobs`, and of what the worktrees' HEADs have at paths that are not hidden. Facts have
 * no path, so the earlier versions of a hidden file cannot be told from those of any other.
 */
export function eraseFacts(db: Database, blobs: readonly string[], isHidden: (path: string) => boolean): Promise<void> {
  return erase(db, () => {
    const entries = db.sql<{ path: string; oid: string }>("SELECT DISTINCT path, oid FROM tree_entries").all();
    const kept = [...blobs, ...entries.flatMap(({ path, oid }) => (isHidden(path) ? [] : oid))];
    db.sql("DELETE FROM facts WHERE blob NOT IN (SELECT value FROM json_each(?))").run(JSON.stringify(kept));
  });
}

/** Unlike collecting, this leaves nothing of the deleted facts in the file, and does not wait for a second round. */
async function erase(db: Database, deleteFacts: () => void): Promise<void> {
  await db.write(() => {
    deleteFacts();
    eraseCodeRows(db);
    if (db.sql("SELECT 1 FROM facts LIMIT 1").get() === undefined) {
      db.sql("INSERT INTO terms (terms) VALUES ('delete-all')").run();
    } else {
      db.sql("DELETE FROM terms WHERE rowid IN (SELECT id FROM contents EXCEPT SELECT id FROM facts)").run();
      // Until its segments are merged, FTS5 only marks a row as deleted.
      db.sql("INSERT INTO terms (terms) VALUES ('optimize')").run();
    }
    for (const table of ["contents", "word_counts"]) {
      db.sql(`DELETE FROM ${table} WHERE id NOT IN (SELECT id FROM facts)`).run();
    }
    db.setMeta(GENERATION, (db.meta<number>(GENERATION) ?? 0) + 1);
  });
  await db.scrub();
}
