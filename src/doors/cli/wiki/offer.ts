import { relative } from "node:path";
import { counted, lines, showPath } from "../../../base/core/text.js";
import { destinationOf } from "../../../base/llm/settings.js";
import type { Call } from "../../../engine/ops/define.js";
import { estimateText, termsOf } from "../../../engine/ops/knowledge/wiki-text.js";
import { daemonState, keepsEverything } from "../../../engine/workspace/heartbeat.js";
import { wikiPath } from "../../../engine/workspace/links.js";
import { estimateOf, pagesWanting } from "../../../knowledge/wiki/prose/plan.js";
import { enqueue } from "../../../knowledge/wiki/queue.js";
import { printNotice } from "../output.js";
import { usableModel } from "../usable-model.js";
import { keepFiles } from "./files.js";

/** What `init` does for the wiki: its files, and with a model and the user's word, its queue. It calls no model. */
export async function startWiki(call: Call, skipLlm: boolean): Promise<void> {
  const files = await keepFiles(call, "soon");
  const start = showPath(relative(call.cwd, `${wikiPath(call.location.layout)}/overview.md`));
  if (files !== "not here")
    printNotice(
      `\nThe wiki ${files === "coming" ? "is being written in the background, and " : ""}starts at ${start}.`,
    );
  const model = skipLlm ? undefined : usableModel();
  const pages = model ? pagesWanting(call, ["."]) : [];
  if (!model || pages.length === 0) return;
  printNotice(lines(estimateText(await estimateOf(call, pages, model), model), termsOf(true)));
  if (!(await call.confirm("Queue it?"))) {
    return printNotice("Nothing was sent or queued. `synap wiki build` does it later.");
  }
  await call.wiki.allow(destinationOf(model).host, ".");
  await enqueue(call, pages, true);
  await call.wiki.resume();
  const next = keepsEverything(daemonState(call.location.layout))
    ? "The daemon writes them."
    : "`synap start` writes them in the background, and `synap wiki build` at once.";
  printNotice(`Queued ${counted(pages.length, "page")}. ${next}`);
}
