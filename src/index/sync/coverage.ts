import { compareText } from "../../base/core/collections.js";
import { View, type ViewFile } from "../../base/core/view.js";
import type { FactsStore } from "../../base/db/facts-store.js";
import type { TreeEntry } from "../../base/git/tree.js";
import { fileLanguage, fileMaker } from "./file-language.js";
import type { Tree } from "./head-tree.js";
import type { Progress, WantedBlob } from "./indexer.js";
import { type Content, type Overlay, SUBMODULE, SYMLINK } from "./overlay.js";
import type { PathRules } from "./path-rules.js";

export interface SkippedFile {
  path: string;
  reason: string;
}

/** A view, and an account of what it leaves out. */
export interface Coverage {
  view: View;
  symbols: number;
  skipped: SkippedFile[];
  /** Files with syntax that the grammar could not follow. */
  partial: { path: string; lines: number[] }[];
  /** How many files are in, while some are not yet; otherwise null. */
  incomplete: Progress | null;
}

export const ABSENT = "missing from Git's object store";

/** What is to be at some paths of a view, before any facts are looked up. */
export interface Plan {
  paths: ReadonlySet<string>;
  /** They are all that the view may have. */
  isWhole: boolean;
  files: (WantedBlob & { path: string })[];
  skipped: SkippedFile[];
}

/** Without `changed`, it plans every path. */
export function planView(
  changed: ReadonlySet<string> | undefined,
  tree: Tree,
  overlay: Overlay,
  rules: PathRules,
): Plan {
  const paths = changed ?? new Set([...tree.keys(), ...overlay.contents.keys()]);
  const plan: Plan = { paths, isWhole: !changed, files: [], skipped: [] };
  for (const path of paths) {
    const content = overlay.contents.has(path) ? overlay.contents.get(path) : committed(path, tree.get(path), rules);
    if (!content) continue;
    if ("skipped" in content) plan.skipped.push({ path, reason: content.skipped });
    else plan.files.push({ path, blob: content.blob, bytes: content.bytes, language: fileLanguage(path) });
  }
  return plan;
}

export function committed(path: string, entry: TreeEntry | undefined, rules: PathRules): Content | undefined {
  if (!entry || rules.ignores(path)) return undefined;
  const skipped = entry.kind === "symlink" ? SYMLINK : entry.kind === "submodule" ? SUBMODULE : rules.skips(path);
  return skipped ? { skipped } : { blob: entry.oid };
}

/** The view of just these files, made from an earlier one so that what is known of the files that stay is kept. */
function laidOver(earlier: View, files: readonly ViewFile[]): View {
  const fresh = files.filter(({ path, factsId }) => earlier.files.get(path)?.factsId !== factsId);
  const paths = new Set(files.map(({ path }) => path));
  const gone = [...earlier.files.keys()].filter((path) => !paths.has(path));
  return earlier.with([...gone, ...fresh.map(({ path }) => path)], fresh);
}

/** The plan as far as its facts are stored. `last` is a whole coverage, which stands wherever the plan says nothing. */
export function cover(plan: Plan, store: FactsStore, absent: ReadonlySet<string>, last?: Coverage): Coverage {
  const before = plan.isWhole ? undefined : last;
  const isKept = ({ path }: { path: string }) => !plan.paths.has(path);
  const skipped = [...(before?.skipped.filter(isKept) ?? []), ...plan.skipped];
  const partial = before?.partial.filter(isKept) ?? [];
  let symbols = before?.symbols ?? 0;
  for (const path of before ? plan.paths : []) {
    const old = before?.view.files.get(path);
    symbols -= (old && store.find({ ...old, language: fileLanguage(path) })?.symbols) ?? 0;
  }

  const files: ViewFile[] = [];
  const fileOf = fileMaker(store);
  let waiting = 0;
  for (const wanted of plan.files) {
    const { path, blob, language } = wanted;
    const facts = store.find(wanted);
    if (facts?.skipped === null) {
      files.push(fileOf({ path, blob, language, factsId: facts.id }));
      symbols += facts.symbols;
      if (facts.errorLines.length > 0) partial.push({ path, lines: facts.errorLines });
    } else if (facts) skipped.push({ path, reason: facts.skipped });
    else if (absent.has(blob)) skipped.push({ path, reason: ABSENT });
    else waiting += 1;
  }
  const view = before
    ? before.view.with(plan.paths, files)
    : last
      ? laidOver(last.view, files)
      : new View(files, store);
  store.follow(view);
  return {
    view,
    symbols,
    skipped: skipped.sort((a, b) => compareText(a.path, b.path)),
    partial: partial.sort((a, b) => compareText(a.path, b.path)),
    incomplete: waiting > 0 ? { done: view.files.size, total: view.files.size + waiting } : null,
  };
}
