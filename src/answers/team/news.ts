import { shortDigest } from "../../base/core/digest.js";
import { partsOfId } from "../../base/core/edge.js";
import { isTestPath } from "../../base/core/paths.js";
import { clip, counted, firstFew, oneLine, shortCommit, showPath } from "../../base/core/text.js";
import { listCommits, shownSubject } from "../../base/git/history.js";
import { positionOf } from "../../base/git/upstream.js";
import type { Recalled } from "../../memory/entries/recall/recalled.js";
import type { Memory } from "../../memory/entries/types.js";
import { Board, worktreeKey } from "./board.js";
import { editText, quoted } from "./describe.js";
import { finishedIn } from "./finished.js";
import { type Other, othersOn, shortName } from "./others.js";
import { summaryBetween, type Worktree } from "./record.js";
import { contractChanges, isIdle, type Summary } from "./work.js";

const MOST_LANDED = 5;
const MOST_FINISHED = 20;
/** A larger commit is listed without a summary. */
const MOST_LANDED_FILES = 100;

/** Tests are left out: a change to one breaks nobody, unless a collision says so. */
export const contractsOf = (summary: Summary | undefined) =>
  (summary ? contractChanges(summary) : [])
    .filter(({ id, isTest }) => !isTest && !isTestPath(partsOfId(id).path))
    .map((edit) => ({
      id: edit.id,
      change: edit.change,
      before: edit.before?.signature ?? null,
      after: edit.after?.signature ?? null,
      text: editText(edit),
    }));

function workOf({ name, source, root, heardAt, work }: Other) {
  const { branch, checkpoint, editing, files, withdrawn, commits, unpushed } = work;
  return {
    who: name,
    source,
    branch,
    root: root ?? null,
    heardAt: heardAt === undefined ? null : new Date(heardAt).toISOString(),
    checkpoint: checkpoint?.text ?? null,
    commits: commits.length,
    unpushed: unpushed ?? null,
    files,
    removed: withdrawn.filter((it) => files.includes(it)),
    editing,
    contracts: contractsOf(work),
  };
}

/** Everyone else's work and words, as last known. */
export function othersNews(memory: Memory, board: Board) {
  const others = othersOn(board, worktreeKey(memory.repository));
  const members = board.members().map(({ message }) => message);
  const finished = [
    ...finishedIn(memory).flatMap((it) =>
      it.branch === memory.branch ? [] : { ...it, name: undefined, member: undefined },
    ),
    ...members.flatMap(({ name, member, finished }) => finished.map((it) => ({ ...it, name, member }))),
  ];
  return {
    works: others.filter(({ work }) => !isIdle(work)).map(workOf),
    finished: finished
      .sort((a, b) => b.at - a.at)
      .slice(0, MOST_FINISHED)
      .map(({ name, member, branch, text, at }) => {
        const work = others.find((it) => it.member === member && it.work.branch === branch)?.work;
        const where = shortName(branch ?? "a detached HEAD");
        const source: Other["source"] = name === undefined ? "worktree" : "member";
        return {
          who: name === undefined ? where : `${name} on ${where}`,
          source,
          text,
          at: new Date(at).toISOString(),
          files: work?.files ?? [],
          contracts: contractsOf(work),
        };
      }),
    decisions: members.flatMap(({ name, decisions }) =>
      decisions.map(({ breaks: _, ...it }) => ({ ...it, who: name })),
    ),
  };
}

/** The last pieces of work on the trunk: a merge is one, with all that it brought. */
export async function landedLately(worktree: Worktree, mostFiles = MOST_LANDED_FILES) {
  const { repository, branch, head } = worktree.memory;
  const { trunk, recent } = await positionOf(repository, branch, head);
  const landed = [];
  for (const commit of trunk
    ? await listCommits(repository, [trunk.commit], ["--first-parent", `--max-count=${MOST_LANDED}`])
    : []) {
    const [parent] = commit.parents;
    const summary =
      parent && mostFiles > 0 ? await summaryBetween(worktree, [parent, commit.oid], { mostFiles }) : undefined;
    landed.push({
      commit: commit.oid,
      on: shortName(trunk?.name ?? ""),
      who: shortName(commit.authorName),
      subject: shownSubject(commit),
      at: new Date(commit.committedAt * 1000).toJSON(),
      isHere: recent.has(commit.oid),
      files: summary?.files ?? [],
      contracts: contractsOf(summary),
    });
  }
  return landed;
}

export type News = ReturnType<typeof othersNews> & { landed: Awaited<ReturnType<typeof landedLately>> };

const fewPaths = (paths: readonly string[]) =>
  firstFew(
    paths.map((it) => clip(showPath(it), 80)),
    3,
  );
const wordsOf = (source: Other["source"], text: string) => (source === "member" ? quoted(text) : oneLine(text));

function changesText({ files, contracts }: Pick<News["works"][number], "files" | "contracts">): string {
  const changed = contracts.length > 0 ? `; changed signatures: ${fewPaths(contracts.map(({ id }) => id))}` : "";
  return files.length > 0 ? ` · ${counted(files.length, "file")}${changed}` : "";
}

export const workText = (it: News["works"][number]): string =>
  `${it.who}: ${it.checkpoint ? wordsOf(it.source, clip(it.checkpoint, 200)) : "no checkpoint"}${changesText(it)}${it.unpushed ? ` · with ${counted(it.unpushed.commits, "unpushed commit")} of ${shortName(it.unpushed.on)}` : ""}${it.editing.length > 0 ? ` · editing ${fewPaths(it.editing)}` : ""}`;

export const finishedText = (it: News["finished"][number]): string =>
  `${it.who}: ${wordsOf(it.source, clip(it.text, 200))}${changesText(it)}`;

export const landedText = (it: News["landed"][number]): string =>
  `${shortCommit(it.commit)} on ${it.on}${it.isHere ? "" : ", not on this branch"}, by ${it.who}: ${JSON.stringify(it.subject)}${changesText(it)}`;

export const sharedText = (it: News["decisions"][number]): string =>
  `${it.who}'s decision ${it.id}${it.paths.length > 0 ? ` (${fewPaths(it.paths)})` : ""}: ${quoted(clip(it.text, 300))}`;

/** What no agent in this worktree has been told yet, and a way to record that one has. */
export function unseen(memory: Memory, board: Board, news: News) {
  const key = worktreeKey(memory.repository);
  const seen = board.get("seen", key)?.digests;
  const item = (text: string, ...gist: unknown[]) => ({ text, digest: shortDigest(JSON.stringify(gist)) });
  const all = [
    ...news.decisions.map((it) => item(sharedText(it), it)),
    ...news.works.map((it) => item(`working: ${workText(it)}`, it.who, it.checkpoint, it.contracts)),
    ...news.finished.map((it) => item(`finished: ${finishedText(it)}`, it.who, it.text)),
    // At the first look, a branch's own history is no news.
    ...news.landed.map((it) => item(seen || !it.isHere ? `landed: ${landedText(it)}` : "", it.commit)),
  ];
  return {
    items: all.filter(({ text, digest }) => text !== "" && !seen?.includes(digest)),
    markSeen: () => board.put("seen", key, { digests: all.map(({ digest }) => digest) }),
  };
}

/** For `recall`. */
export function recalledWork(worktree: Pick<Worktree, "memory" | "location">): Recalled[] {
  const { works, finished, decisions } = othersNews(worktree.memory, new Board(worktree.location.layout));
  const recalled = (
    source: string,
    text: string,
    paths: string[],
    by: { who: string; source?: Other["source"] },
    at?: string,
  ): Recalled => ({
    kind: "work",
    id: `${source} ${shortDigest(text)}`,
    text,
    source,
    paths,
    at,
    from: [by.source === "worktree" ? "worktree" : "teammate", by.who],
  });
  return [
    ...decisions.map(
      (it): Recalled => ({ ...recalled("shared by a teammate", sharedText(it), it.paths, it), isDecision: true }),
    ),
    ...works.map((it) => recalled("in progress", workText(it), it.files, it, it.heardAt ?? undefined)),
    ...finished.map((it) => recalled("finished", finishedText(it), it.files, it, it.at)),
  ];
}
