import { randomUUID } from "node:crypto";
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { linterSettings } from "../../base/config/user.js";
import { isPattern, rootedIn } from "../../base/core/paths.js";
import { isConnected } from "../../engine/workspace/receipt.js";
import { Conversation, type Seat } from "./conversation.js";
import type { Happening } from "./happening.js";
import { isOwn, type NearbyWorktree, nearbyWorktree } from "./nearby-worktree.js";
import type { Errand, Linting } from "./request.js";

/** An errand with the worktree that it is for. */
export interface Routed {
  worktree: NearbyWorktree;
  errand: Errand;
}

/** Each needs Git processes of its own, and a share of the push. */
const MOST_WORKTREES = 8;

/**
 * The worktrees around these folders that have Synap. A host's settings also reach those in which it is not wanted. With
 * `installed`, that host must have been installed there.
 */
export async function worktreesAt(folders: readonly string[], installed?: string): Promise<NearbyWorktree[]> {
  const found = new Map<string, NearbyWorktree>();
  for (const folder of folders) {
    const worktree = nearbyWorktree(folder);
    if (worktree && !found.has(worktree.root) && (await hasSynap(worktree, installed)))
      found.set(worktree.root, worktree);
  }
  return [...found.values()];
}

async function hasSynap({ root, layout }: NearbyWorktree, installed?: string): Promise<boolean> {
  if (!existsSync(layout.journal) || (installed !== undefined && !isConnected(root, installed))) return false;
  if (isOwn(layout.journal)) return true;
  // Only Git knows whether `safe.directory` vouches for it.
  const { gitOrNull } = await import("../../base/git/run.js");
  return (await gitOrNull(root, ["rev-parse", "--git-dir"])) !== null;
}

/**
 * What an event means for each worktree: for `homes`, which the host has open, for those of the files that it names, and
 * for those in which the conversation has worked before.
 */
export async function errandsOf(
  happening: Happening,
  homes: NearbyWorktree[],
  cwd: string,
  installed?: string,
): Promise<Routed[]> {
  const seatIn = ({ root, key, layout }: NearbyWorktree): Seat => ({
    id: happening.conversation,
    worktree: key,
    isAside: homes.find((home) => home.layout.journal === layout.journal)?.root !== root,
  });
  const conversationIn = (it: NearbyWorktree) => new Conversation(it.layout.conversations, seatIn(it));
  const launchedIn = spellingsOf(resolve(cwd, happening.launchedIn ?? ".")).at(-1) ?? cwd;
  const routed = new Map<string, Routed>();
  const errandIn = (worktree: NearbyWorktree): Errand => {
    const { host, step, prompt, reset, isMute, isOfSubagent } = happening;
    const isHome = homes.some(({ root }) => root === worktree.root);
    const errand: Errand = routed.get(worktree.root)?.errand ?? {
      id: randomUUID().slice(0, 8),
      seat: seatIn(worktree),
      host,
      launchedIn: pathIn(worktree, launchedIn),
      // Where the agent only went for a file, it gets no briefing and no pack.
      step: isHome || (step !== "start" && step !== "prompt") ? step : "tool",
      prompt: isHome ? fromRoot(prompt, cwd, worktree.root) : "",
      reset,
      isMute,
      isOfSubagent,
      isHome,
      read: [],
      edited: [],
      rewrites: [],
      line: "",
      greps: [],
      linting: step === "call" || step === "end" ? undefined : lintingNow(),
    };
    routed.set(worktree.root, { worktree, errand });
    return errand;
  };

  if (happening.step === "call") {
    for (const rewrite of happening.rewrites) {
      const file = spellingsOf(resolve(cwd, rewrite.path)).at(-1) ?? "";
      const worktree = await worktreeOfFile(file, installed);
      if (worktree) errandIn(worktree).rewrites.push({ ...rewrite, path: pathIn(worktree, file) });
    }
    for (const worktree of happening.line === "" ? [] : homes) errandIn(worktree).line = happening.line;
    return [...routed.values()].slice(0, MOST_WORKTREES);
  }

  for (const use of ["edited", "read"] as const) {
    const files = happening[use].map((path) => resolve(cwd, path));
    // Of a shell's words, most are no files.
    for (const file of new Set(files.filter((it) => use === "edited" || existsSync(it)).flatMap(spellingsOf))) {
      const worktree = await worktreeOfFile(file, installed);
      if (worktree) errandIn(worktree)[use].push(pathIn(worktree, file));
    }
  }

  for (const { folder, ...grep } of happening.greps) {
    const places = placesOf(grep.paths, folderAfter(cwd, folder));
    const worktree = places[0] && (await worktreeOfFile(fileAt(places[0]), installed));
    if (worktree) errandIn(worktree).greps.push({ ...grep, paths: places.map((place) => pathIn(worktree, place)) });
  }

  const [first] = homes;
  const atHome = first && conversationIn(first);
  const visited = await worktreesAt([...(atHome?.known.visited ?? [])], installed);
  for (const { worktree, errand } of routed.values()) {
    if (!errand.isHome && !atHome?.known.visited.has(worktree.root)) atHome?.record({ visited: worktree.root });
  }
  const { command } = happening;
  const spelled = command?.spelled.map((path) => resolve(cwd, path)).filter(existsSync) ?? [];
  for (const worktree of [...homes, ...visited]) {
    // What changes in a worktree that was only read is someone else's work.
    if (command && (homes.includes(worktree) || conversationIn(worktree).known.edited.size > 0)) {
      const paths = spelled.flatMap(spellingsOf).map((file) => pathIn(worktree, file));
      errandIn(worktree).command = { ...command, spelled: paths.filter((path) => !path.startsWith("../")) };
    }
    const isForAll =
      happening.reset || (homes.includes(worktree) ? happening.step !== "tool" : happening.step === "end");
    if (isForAll || (worktree === first ? atHome : conversationIn(worktree))?.known.debts.length) errandIn(worktree);
  }
  // Every event is counted somewhere.
  if (routed.size === 0 && first) errandIn(first);
  return [...routed.values()].slice(0, MOST_WORKTREES);
}

function lintingNow(): Linting | undefined {
  const settings = linterSettings();
  return settings === undefined ? undefined : { settings, env: process.env };
}

const pathIn = ({ root }: NearbyWorktree, file: string): string => relative(root, file).replaceAll(sep, "/");

/** The files, folders and globs of a search that can be there. */
const placesOf = (paths: readonly string[], folder: string): string[] =>
  paths
    .map((path) => resolve(folder, path))
    .filter((place) => isPattern(place) || existsSync(place))
    .flatMap((place) => spellingsOf(place).slice(-1));

/** A folder is in the worktree that its files are in, which for a root is not that of its parent. */
const fileAt = (place: string): string => (existsSync(join(place, ".git")) ? join(place, ".git") : place);

/** Where a `cd` has led. Claude Code's shell stays there, so its `cwd` may be that folder already. */
function folderAfter(cwd: string, folder: string): string {
  const there = resolve(cwd, folder);
  return !existsSync(there) && join(cwd, sep).endsWith(join(sep, folder, sep)) ? cwd : there;
}

/** A prompt's paths start where the host stands. */
function fromRoot(prompt: string, cwd: string, root: string): string {
  const folder = prompt === "" ? "" : relative(root, spellingsOf(cwd).at(-1) ?? cwd).replaceAll(sep, "/");
  return folder.startsWith("..") ? prompt : rootedIn(prompt, folder, { has: (path) => existsSync(join(root, path)) });
}

/** A file as the disk spells it, for a host may come by a symlinked folder or in another case. A link is also its target. */
function spellingsOf(file: string): string[] {
  const real = (path: string): string =>
    existsSync(path) || path === dirname(path) ? realpathSync.native(path) : join(real(dirname(path)), basename(path));
  const isLink = existsSync(file) && lstatSync(file).isSymbolicLink();
  return isLink ? [join(real(dirname(file)), basename(file)), real(file)] : [real(file)];
}

/** The innermost that has Synap: a lesson of the outer repository may be about the files of a submodule. */
async function worktreeOfFile(file: string, installed?: string): Promise<NearbyWorktree | undefined> {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (!existsSync(folder)) continue;
    const worktree = nearbyWorktree(folder);
    if (!worktree || (await hasSynap(worktree, installed))) return worktree;
    folder = worktree.root;
  }
  return undefined;
}
