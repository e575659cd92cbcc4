import { existsSync, readFileSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ensureFolder } from "../config/layout.js";
import { messageOf, systemCode, usageError } from "../core/errors.js";
import { clip, oneLine } from "../core/text.js";
import { git, gitOrNull, records } from "../git/run.js";
import { parseObject } from "../journal/journal.js";
import type { Location } from "../workspace/location.js";
import { isInside, readConfig, removeConfig, writeConfig } from "./files.js";
import { type Kept, Unparsable } from "./format.js";
import { HOSTS, type Host, type Project, type Target } from "./hosts.js";
import { excludeFormat } from "./text-formats.js";

export type Action = "install" | "uninstall";

export interface Change {
  host: string;
  path: string;
  /** Null for no file. */
  before: string | null;
  after: string | null;
}

export interface Refusal {
  host: string;
  path: string;
  message: string;
}

/** What `uninstall` needs in order to undo exactly. Without it, Synap's entries are still found and removed. */
interface Receipt {
  files: Record<string, { kept: Kept; excluded?: string }>;
  folders: string[];
}

export interface Plan {
  changes: Change[];
  /** A host with a refusal has no changes. */
  refusals: Refusal[];
  receipt: Receipt;
}

export function hostNamed(name: string): Host {
  const host = HOSTS.get(name);
  if (host) return host;
  throw usageError(`There is no host ${clip(oneLine(name), 40)}.`, `Use ${[...HOSTS.keys()].join(", ")}.`);
}

export async function projectOf({ repository: { root } }: Location): Promise<Project> {
  const tracked = new Set(records(await git(root, ["ls-files", "-z", "--", ".*", "opencode.*"]), "\0"));
  return { root, isTracked: (path) => tracked.has(inWorktree(root, path)) };
}

const inWorktree = (root: string, path: string): string => relative(root, path).replaceAll(sep, "/");

const readReceipt = ({ layout }: Location): Receipt => ({
  files: {},
  folders: [],
  ...(existsSync(layout.receipt) && parseObject(readFileSync(layout.receipt, "utf8"))),
});

export async function serverConfig(location: Location, name: string): Promise<{ path: string; text: string }> {
  const [{ path, format }] = hostNamed(name).targets(await projectOf(location)) as [Target];
  return { path, text: format.server ?? "" };
}

type Files = Receipt["files"];

/** Works out every change, and makes none. */
export async function planOf(location: Location, action: Action, names: readonly string[]): Promise<Plan> {
  const project = await projectOf(location);
  const plan: Plan = { changes: [], refusals: [], receipt: readReceipt(location) };
  const edit = action === "install" ? adding : removing;
  for (const host of names) {
    const files = structuredClone(plan.receipt.files);
    const changes: Change[] = [];
    let path = project.root;
    try {
      for (const target of hostNamed(host).targets(project)) {
        path = target.path;
        const texts = await edit(project, target, files);
        if (texts && texts.after !== texts.before) changes.push({ host, path, ...texts });
      }
      plan.changes.push(...changes);
      plan.receipt.files = files;
    } catch (error) {
      if (!(error instanceof Unparsable) && !/^E[A-Z]+$/.test(systemCode(error))) throw error;
      plan.refusals.push({ host, path, message: messageOf(error) });
    }
  }
  plan.changes.push(...excludeChange(location, plan.receipt));
  return plan;
}

async function adding({ root, isTracked }: Project, { path, format, isFormer }: Target, files: Files) {
  if (isFormer) return undefined;
  const before = readConfig(path, root);
  const kept: Kept | undefined = files[path] && before !== null ? undefined : {};
  const after = format.add(before, kept);
  if (!kept || after === before) return { before, after };

  // A file that Synap makes has this machine's paths, and should neither show as dirty nor be committed.
  const excluded = inWorktree(root, path);
  const isListed = Object.values(files).some((file) => file.excluded === excluded);
  const isNew = before === null && isInside(root, path) && !isTracked(path);
  const isExcluded = isNew && (isListed || (await gitOrNull(root, ["check-ignore", "-q", "--", path])) === null);
  files[path] = { kept, ...(isExcluded && { excluded }) };
  return { before, after };
}

function removing({ root }: Project, { path, format }: Target, files: Files) {
  const { kept = {} } = files[path] ?? {};
  delete files[path];
  // Whatever is wrong with a file that never had Synap in it is none of its business.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile() || !readFileSync(path).includes("synap")) return undefined;
  const before = readConfig(path, root) ?? "";
  return { before, after: format.remove(before, kept) };
}

/** All worktrees share one list, so it is made from what all of them have installed. */
function excludeChange({ repository }: Location, { files }: Receipt): Change[] {
  const path = join(repository.commonDir, "info", "exclude");
  const before = existsSync(path) ? readFileSync(path, "utf8") : null;
  const paths = [...new Set(Object.values(files).flatMap(({ excluded }) => excluded ?? []))].sort();
  const format = excludeFormat(paths);
  const after =
    paths.length > 0 ? format.add(before, undefined) : before && format.remove(before, { file: "was there" });
  return after === before ? [] : [{ host: "git", path, before, after }];
}

export function applyPlan({ repository, layout, log }: Location, { changes, receipt }: Plan): void {
  // The user may have taken a while to answer, and a running host writes its own settings.
  const moved = changes.find(({ path, before }) => (existsSync(path) ? readFileSync(path, "utf8") : null) !== before);
  if (moved) throw usageError(`${moved.path} changed meanwhile. Nothing was written.`, "Run the command again.");
  ensureFolder(layout.durableDir);
  try {
    for (const { host, path, after } of changes) {
      if (after === null) removeConfig(path, receipt.folders);
      else receipt.folders.push(...[writeConfig(path, after)].filter((made) => made !== undefined));
      log.write("install", `${host}: ${after === null ? "removed" : "wrote"} ${relative(repository.root, path)}`);
    }
  } finally {
    writeConfig(
      layout.receipt,
      JSON.stringify({ ...receipt, folders: receipt.folders.filter((it) => existsSync(it)) }),
    );
  }
}
