import * as z from "zod";
import { renderHeader } from "../../../answers/header/header.js";
import { compareText, groupBy } from "../../../base/core/collections.js";
import { counted, firstFew, lines, oneLine, showPath } from "../../../base/core/text.js";
import { CUT_HISTORY, cutsIn } from "../../../base/git/shallow.js";
import { notUtf8, unparsedFiles } from "../../../index/search/unparsed.js";
import { describeUnobeyed } from "../../../index/sync/path-rules.js";
import { queueState } from "../../../knowledge/wiki/queue.js";
import { isOutdated, lastWritten, ownsFiles } from "../../../knowledge/wiki/stamp.js";
import { countLessons } from "../../../memory/entries/lessons/lessons.js";
import { quietHosts } from "../../workspace/arrivals.js";
import { disconnections } from "../../workspace/connections.js";
import { type DaemonState, daemonState } from "../../workspace/heartbeat.js";
import { defineOperation } from "../define.js";
import { queueText } from "../knowledge/wiki-text.js";

const PATHS_PER_LINE = 3;

export const status = defineOperation({
  name: "status",
  description: "Bring the index up to date, and show the header, what is covered and what is not",
  input: z.object({}),
  async run(call) {
    const { state, view, symbols, parsed, skipped, partial, location, memory } = call;
    const languages = [...groupBy(view.files.values(), ({ language }) => language)]
      .map(([language, files]) => [language, files.length] as const)
      .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
    return {
      header: await renderHeader(call),
      root: location.repository.root,
      branch: state.branch,
      head: state.head,
      pinned: state.pin,
      dirty: state.dirty.map(({ path }) => path),
      changes: state.dirty,
      incomplete: call.incomplete,
      shallow: (await cutsIn(location.repository, state.head)).length > 0,
      inProgress: state.unfinished?.command ?? null,
      files: view.files.size,
      symbols,
      parsed,
      languages: Object.fromEntries(languages),
      skipped,
      partial,
      unparsed: unparsedFiles(view),
      notUtf8: notUtf8(view),
      problems: [
        ...state.unobeyed.map((it) => ({ path: it.path, message: `It ${describeUnobeyed(it)} ${it.fix}` })),
        ...call.graph.resolver.problems(),
      ],
      daemon: daemonState(location.layout),
      disconnected: disconnections(location),
      quiet: quietHosts(location),
      lessons: countLessons(memory),
      notes: { pending: memory.store.all("note").filter(({ status }) => status === "pending").length },
      wiki: { ...queueState(call), behind: ownsFiles(call) && lastWritten(call) !== undefined && isOutdated(call) },
    };
  },
  render({
    header,
    files,
    symbols,
    parsed,
    languages,
    skipped,
    partial,
    unparsed,
    notUtf8,
    problems,
    shallow,
    daemon,
    lessons,
    wiki,
    disconnected,
    quiet,
  }) {
    const few = (entries: { path: string }[]) =>
      firstFew(
        entries.map(({ path }) => showPath(path)),
        PATHS_PER_LINE,
      );
    const byLanguage = Object.entries(languages).map(([language, count]) => `${language} ${count}`);
    const wikiLines = [
      ...queueText(wiki),
      ...(wiki.queued > 0 && !wiki.paused && !daemon.model
        ? ["No daemon with that model runs. `synap wiki build` writes them."]
        : []),
      ...(wiki.behind && !daemon.running
        ? ["Its files are behind the code. `synap wiki list` or the daemon brings them up to date."]
        : []),
    ];
    const details = lines(
      `index    ${counted(files, "file")}, ${counted(symbols, "symbol")}; ${counted(parsed, "blob")} parsed just now`,
      files > 0 && `         ${byLanguage.join(", ")}`,
      ...[...groupBy(skipped, ({ reason }) => reason)].map(([reason, same]) => `skipped  ${reason}: ${few(same)}`),
      partial.length > 0 && `partial  syntax not understood in: ${few(partial)}`,
      unparsed.length > 0 &&
        `unparsed code with no grammar here, searched as text: ${firstFew(unparsed.map(showPath), PATHS_PER_LINE)}`,
      notUtf8.length > 0 &&
        `encoding not UTF-8, so only ASCII is read in: ${firstFew(notUtf8.map(showPath), PATHS_PER_LINE)}`,
      ...problems.map(({ path, message }) => `broken   ${showPath(path)}: ${oneLine(message)}`),
      shallow && `history  ${CUT_HISTORY}`,
      `lessons  ${lessons.approved} approved, ${lessons.pending} pending${lessons.expired ? `, ${lessons.expired} expired` : ""}`,
      ...wikiLines.map((line, at) => `${at === 0 ? "wiki" : "    "}     ${line}`),
      ...disconnected.map(({ host, problem }) => `host     ${host}: ${problem}. Run \`synap install ${host}\`.`),
      ...quiet.map(({ host, problem }) => `host     ${host}: ${problem}. Run \`synap doctor\`.`),
      `daemon   ${describeDaemon(daemon)}`,
    );
    return `${header}\n\n${details}`;
  },
});

function describeDaemon({ running, pid, problem }: DaemonState): string {
  if (!running) return "not running (answers are still current; an agent's hooks start it)";
  return `running${pid ? ` (pid ${pid})` : ""}${problem ? `, but failing: ${problem}` : ""}`;
}
