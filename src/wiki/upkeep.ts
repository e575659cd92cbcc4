import { pagesWanting } from "./plan.js";
import { enqueue } from "./queue.js";
import type { Page } from "./site.js";
import { siteOf } from "./site.js";
import type { WikiSource } from "./source.js";
import { notePlanned, planStamp } from "./stamp.js";

/** Queues what the repository has asked to be kept up. Work in progress is left out, or every save would be paid for. */
export async function planFollowed(source: WikiSource): Promise<void> {
  const stamp = planStamp(source);
  const site = siteOf(source.view);
  const dirty = new Set(source.state.dirty.map(({ path }) => path));
  const isCommitted = (page: Page) => !site.filesOf(page).some(({ path }) => dirty.has(path));
  await enqueue(source, pagesWanting(source, source.wiki.consent().followed).filter(isCommitted));
  await notePlanned(source, stamp);
}
