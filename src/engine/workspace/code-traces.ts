// Code leaves traces outside the database: in the record of what agents were sent, and in pages.
import { parseObject } from "../../base/core/json.js";
import { redact } from "../../base/core/redact.js";
import { forgetDeliveries } from "../../base/usage/activity.js";
import { foldTraffic } from "../../base/usage/traffic.js";
import type { SyncOptions } from "../../index/sync/mirror.js";
import { writePages } from "../../knowledge/wiki/files/write.js";
import { lastWritten, ownsFiles } from "../../knowledge/wiki/stamp.js";
import { mineLater } from "./background.js";
import { daemonState, keepsEverything } from "./heartbeat.js";
import type { Snapshot } from "./workspace.js";

/** With more files than this, searching the record for each takes longer than it is worth. All of it goes. */
const MOST_PATHS = 200;

/** Takes what a sync erased from the index out of every other file. */
export async function eraseCodeTraces(snapshot: Snapshot, { patienceMs }: SyncOptions): Promise<void> {
  const { location, ledger, erased = [] } = snapshot;
  const shows = (text: string) =>
    erased.length > MOST_PATHS || erased.some((path) => text.includes(path)) || redact(text, "prose") !== text;

  await foldTraffic(ledger, location.layout.traffic);
  forgetDeliveries(location.layout, (line) => shows(String(parseObject(line)?.text ?? "")));
  location.log.rewrite(({ detail, ...line }) => ({ ...line, detail: detail && (shows(detail) ? "[erased]" : detail) }));

  if (!ownsFiles(snapshot) || lastWritten(snapshot) === undefined) return;
  const daemon = daemonState(location.layout);
  // That one sees for itself that the pages are behind.
  if (keepsEverything(daemon)) return;
  // A server has a client waiting, and this process may be the daemon, which has hooks to answer.
  if (patienceMs !== undefined || daemon.running) mineLater(location);
  else await writePages(snapshot);
}
