import { newFindings } from "../../answers/review/new-findings.js";
import { MASK } from "../../base/core/redact.js";
import { decode } from "../../base/core/text.js";
import { smallBlobs } from "../../base/git/blobs.js";
import { readInWorktree, statInWorktree } from "../../base/git/worktree-file.js";
import { FindingCache } from "../../base/linters/cache.js";
import type { Finding } from "../../base/linters/findings.js";
import { type Failure, lint, type Run } from "../../base/linters/run.js";
import type { Linter } from "../../base/linters/settings.js";
import { MAX_FILE_BYTES } from "../../index/sync/skips.js";
import type { Turn } from "./turn.js";

/** An edit of one file, for one linter. */
export interface LintedEdit {
  linter: Linter;
  path: string;
  after: string;
  /** The versions whose findings are old. A new file has none. */
  earlier: { path: string; blob: string }[];
}

/** What an edit has added to a linter's findings. */
export async function findingsOfEdit(
  turn: Turn,
  { linter, path, after, earlier }: LintedEdit,
  terms: Pick<Run, "env" | "until">,
): Promise<Finding[] | Failure> {
  const { repository, layout } = turn.workspace.location;
  const cache = new FindingCache(layout.findings, linter, repository.root, path);
  const bytes = readInWorktree(repository, path);
  const isUnchanged = () =>
    statInWorktree(repository, path)?.isFile() && readInWorktree(repository, path).equals(bytes);
  const findingsIn = async (blob: string, text: string): Promise<Finding[] | Failure> => {
    const found = await lint(linter, { ...terms, root: repository.root, path, text });
    if ("failure" in found) return found;
    if (!linter.readsStdin && !isUnchanged()) return { failure: "ran while the file changed" };
    cache.set(blob, found);
    return found;
  };

  const saved = bytes.toString();
  const found = cache.get(after) ?? (await findingsIn(after, saved));
  if ("failure" in found) return found;
  let fresh = found;
  for (const version of earlier) {
    if (fresh.length === 0) break;
    const text = await textOf(turn, version);
    if (text === undefined) return { failure: "had no earlier version to compare with" };
    const { blob } = version;
    const old = cache.get(blob) ?? (linter.readsStdin ? await findingsIn(blob, savedLike(saved, text)) : undefined);
    const before = { lines: text.split("\n"), findings: Array.isArray(old) ? old : undefined };
    const added = newFindings(before, decode(bytes).split("\n"), found);
    fresh = fresh.filter((it) => added.includes(it));
  }
  return fresh;
}

/** The index has uncommitted versions too, but masks their secrets. */
async function textOf(turn: Turn, { path, blob }: LintedEdit["earlier"][number]): Promise<string | undefined> {
  const indexed = (await turn.look()).files.read(path, blob)?.text;
  if (indexed !== undefined && !indexed.includes(MASK)) return indexed;
  const bytes = (await smallBlobs(turn.workspace.location.repository, [blob], MAX_FILE_BYTES)).get(blob);
  return bytes ? decode(bytes) : indexed;
}

/** With the line ends and the BOM of the file on disk, which a linter may have a rule for. */
const savedLike = (saved: string, text: string): string =>
  (saved.startsWith("\ufeff") ? "\ufeff" : "") + (saved.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
