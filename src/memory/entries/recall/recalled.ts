import type { ItemHead } from "../../../base/core/item.js";
import { redact } from "../../../base/core/redact.js";
import { clip, firstFew, oneLine, shortCommit, showPath } from "../../../base/core/text.js";
import { type Commit, shownSubject, subjectOf } from "../../../base/git/history.js";
import { agentOf, ownWordsIn } from "../../reverts/message.js";
import type { Revert } from "../../reverts/types.js";
import { checkpointLabel, checkpointText, decisionLabel, decisionText, lessonLabel, staleRemark } from "../describe.js";
import { revertText } from "../lessons/describe-reverts.js";
import type { Checkpoint, Decision, Lesson, NoteRevision } from "../types.js";

/** One thing that memory or history says. */
export interface Recalled {
  kind:
    | "lesson"
    | "decision"
    | "checkpoint"
    | "revert"
    | "commit"
    | "work"
    | "note"
    | "import"
    | "topic"
    | "comment"
    | "guide";
  /** For a revert and a commit, the OID. For a guide, its path and the line that is quoted. */
  id: string;
  text: string;
  /** What it is and where it comes from, in words. */
  source: string;
  paths: string[];
  /** When it was saved, approved or committed, in ISO 8601. An import has only a day, and a guide has none. */
  at?: string | undefined;
  /** Who or what it came from, by each name that `--source` takes. */
  from?: string[];
  /** For `work`: it is a decision that a teammate shared. */
  isDecision?: true;
}

/** All that a filter looks at. */
export type Provenance = Pick<Recalled, "kind" | "id" | "at" | "from" | "isDecision">;

const timeOf = (seconds: number): string | undefined => new Date(seconds * 1000).toJSON() ?? undefined;

const shownAuthor = ({ authorName }: Commit): string => clip(oneLine(redact(authorName, "prose")), 40);

function makersOf(commit: Commit | undefined): string[] {
  const agent = commit && agentOf(commit);
  return [...(commit ? [shownAuthor(commit)] : []), ...(agent ? ["agent", agent] : []), "git"];
}

export const ofCommit = (commit: Commit): Provenance => ({
  kind: "commit",
  id: commit.oid,
  at: timeOf(commit.committedAt),
  from: makersOf(commit),
});

export const ofRevert = ({ commit: id, at }: Revert, commit?: Commit): Provenance => ({
  kind: "revert",
  id,
  at: timeOf(at),
  from: makersOf(commit),
});

export const ofItem = ({ id, source, date }: ItemHead): Provenance => ({
  kind: "import",
  id,
  at: date ?? undefined,
  from: [source],
});

export function fromEntry(
  entry: Lesson | Decision | Checkpoint | NoteRevision,
  origin: string | false = false,
): Recalled {
  const { kind, id, createdAt } = entry;
  const made =
    entry.kind === "lesson"
      ? {
          at: entry.approvedAt ?? createdAt,
          from: entry.source === "correction" ? ["user", "correction"] : [entry.source],
        }
      : { at: createdAt, from: [entry.author] };
  switch (entry.kind) {
    case "lesson":
      return { kind, id, text: entry.text, source: lessonLabel(entry, origin), paths: entry.paths, ...made };
    case "decision":
      return { kind, id, text: decisionText(entry), source: decisionLabel(entry, origin), paths: entry.paths, ...made };
    case "checkpoint":
      return {
        kind,
        id,
        text: checkpointText(entry),
        source: checkpointLabel(entry, origin),
        paths: entry.dirty,
        ...made,
      };
    case "note":
      return { ...fromRevision(entry), ...made };
  }
}

/** In short, unless it is asked for by its id. Its lines are indented, so that none can pass for Synap's own. */
export function fromRevision(
  { note, revision, title, text, paths, author, stale }: NoteRevision,
  isWhole = false,
): Recalled {
  const remarks = [
    staleRemark(stale),
    JSON.stringify(title),
    `revision ${revision}`,
    author === "agent" && "by an agent",
  ];
  const source = `note ${note} (${remarks.filter(Boolean).join(", ")})`;
  const short = text.length > 300 ? `${clip(oneLine(text), 300)} (recall ${note} for all)` : oneLine(text);
  return { kind: "note", id: note, text: isWhole ? text.replaceAll("\n", "\n  ") : short, source, paths };
}

export const dayOf = (seconds: number): string => new Date(seconds * 1000).toJSON()?.slice(0, 10) ?? "no date";

export function fromRevert(revert: Revert, isRelanded: boolean, itsCommit?: Commit): Recalled {
  const { commit, at, paths } = revert;
  const remarks = [dayOf(at), firstFew(paths.map(showPath), 1), isRelanded && "landed again since"].filter(Boolean);
  return {
    ...ofRevert(revert, itsCommit),
    text: revertText(revert),
    source: `revert ${shortCommit(commit)} (${remarks.join(", ")})`,
    paths,
  };
}

const BODY_LENGTH = 240;

export function fromCommit(commit: Commit): Recalled {
  const { oid, committedAt } = commit;
  const agent = agentOf(commit);
  const author = `${shownAuthor(commit)}${agent ? ` with ${agent}` : ""}`;
  const body = clip(ownWordsIn(commit.message.slice(subjectOf(commit).length)), BODY_LENGTH);
  return {
    ...ofCommit(commit),
    text: body === "" ? shownSubject(commit) : `${shownSubject(commit)} · ${body}`,
    source: `commit ${shortCommit(oid)} (${dayOf(committedAt)}, ${author})`,
    paths: [],
  };
}
