import { setImmediate } from "node:timers/promises";
import { matchTask } from "../../answers/pack/match.js";
import { countTokens } from "../../base/tokens/tokens.js";
import type { Snapshot } from "../../engine/workspace/workspace.js";
import { readContracts } from "../../index/lang/read-contracts.js";
import { isSource } from "../../index/sync/file-language.js";

/** In a smaller repository even the first answer is quick. */
const LEAST_FILES = 100;
/** Ranking builds its postings at the second question. */
const TASKS = 3;

/**
 * Works on the subjects of the last commits, and keeps no result. That reads the word counts, loads a grammar and has V8
 * compile the code, for all of which the first prompt and the first edit would otherwise wait.
 */
export async function rehearse(snapshot: Snapshot): Promise<void> {
  const { view, location } = snapshot;
  const history = (view.files.size >= LEAST_FILES && (await snapshot.history())) || [];
  const source = { ...snapshot, repository: location.repository, history };
  for (const { subject } of history.filter(({ paths }) => paths.length > 0).slice(0, TASKS)) {
    const { files } = await matchTask(source, subject, { mostItems: 1 });
    await setImmediate();
    const file = files.map(({ document }) => document.file).find(({ language }) => isSource(language));
    if (file) await readContracts(file.language, view.text(file));
    countTokens(subject);
    await setImmediate();
  }
}
