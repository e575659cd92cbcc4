import { type ComponentProps, useState } from "react";
import { counted, oneLine, shortCommit } from "../../../base/core/text.js";
import type { Result } from "../client.js";
import { useDraft } from "../drafts.js";
import { when } from "../format.js";
import { useAction, useOperation } from "../live.js";
import { ActionButton } from "../parts/action-button.js";
import { Card, pathLinks } from "../parts/blocks.js";
import { Diff } from "../parts/diff.js";
import { Failure, Sentence, Shown } from "../parts/states.js";
import { Bans, isOnCode } from "./bans.js";

type Lesson = Result<"lessons list">["lessons"][number];

const SOURCES = {
  revert: "From a revert",
  agent: "Proposed by an agent",
  user: "Written by you",
  teammate: "Shared by a teammate",
  correction: "From what you told an agent",
};

/** The field appears because Edit was pressed. */
const takeFocus = (field: HTMLElement | null) => field?.focus();

const wordsOf = ({ text, paths, bans }: Pick<Lesson, "text" | "paths" | "bans">): string =>
  JSON.stringify([text, paths, bans]);

export function LessonCard({ lesson, stale }: { lesson: Lesson; stale: string | undefined }) {
  const { id, stamp: seen, status, text, source, revert, tried, reason, agent, paths, branch, told } = lesson;
  const { createdAt, expiresAt, said, bans } = lesson;
  const { run, isBusy, failure } = useAction(lesson);
  const [draft, why] = [useDraft(`${id} wording`), useDraft(`${id} reason`)];
  const [read, setRead] = useState([wordsOf(lesson)]);
  const shown = useOperation("lessons show", { id, diff: revert !== null }, ["code", "memory"]);
  const tally = shown.data?.tally;
  const isApproved = status === "approved";
  const isEditing = draft.text !== null;
  const asksWhy = why.text !== null || (source === "revert" && reason === null && !isApproved);
  // New words can arrive in the instant before a click, so they take no action until the user has said that they read them.
  const isRead = read.includes(wordsOf(lesson));
  const markRead = (it: Pick<Lesson, "text" | "paths" | "bans">) => setRead((old) => [...old, wordsOf(it)]);

  const save = async (name: "lessons approve" | "lessons edit", says: string) => {
    const drafts = name === "lessons approve" ? [draft, why] : [draft];
    const given = name === "lessons approve" && { reason: why.text?.trim() || undefined };
    const saved = await run(name, { id, seen, text: draft.text ?? undefined, ...given }, { says, drafts });
    if (saved) markRead(saved);
  };
  const approve = () => save("lessons approve", `Approved lesson ${id}.`);
  const end = (name: "lessons reject" | "lessons retire", says: string) => async () => {
    const ended = await run(name, { id, seen }, { says });
    if (ended) markRead(ended);
  };
  const button = (label: string, act: (() => unknown) | false, className?: string) => (
    <ActionButton key={label} label={label} act={isRead && act} isBusy={isBusy} className={className} />
  );

  return (
    <div className="stack">
      <Card
        title={`Lesson ${id}`}
        note={
          <span className={`badge ${status}`} role="status">
            {status}
          </span>
        }
      >
        <div className="lesson">
          <blockquote>{text}</blockquote>
          {draft.text !== null && (
            <textarea
              aria-label="Wording"
              rows={3}
              ref={takeFocus}
              value={draft.text}
              onChange={({ target }) => draft.set(target.value)}
            />
          )}
          <dl>
            <Fact name="Origin">
              {SOURCES[source]}
              {said > 1 && `, said ${said} times`}
              {revert && (
                <>
                  , <code>{shortCommit(revert)}</code>
                </>
              )}
            </Fact>
            {tried.length > 0 && (
              <Fact name="Tried">
                {tried.map(oneLine).join("; ")}
                {agent && ` (by ${oneLine(agent)})`}
              </Fact>
            )}
            <Fact name="Saved">{when(createdAt)}</Fact>
            <Fact name="About" className="paths">
              {paths.length > 0 ? pathLinks(paths) : "The whole repository"}
            </Fact>
            {branch !== null && <Fact name="Only on">{oneLine(branch)}</Fact>}
            {isApproved && tally && (
              <Fact name="Use">
                Pushed {counted(tally.pushed, "time")}
                {bans.length + tally.fired > 0 && `, fired ${counted(tally.fired, "time")}`}
                {(tally.mended > 0 || isOnCode(lesson)) && `, mended ${counted(tally.mended, "time")}`}
              </Fact>
            )}
            {expiresAt && <Fact name="Expires">{when(expiresAt)}</Fact>}
          </dl>
          {asksWhy && (
            <input
              aria-label="Reason"
              placeholder="The revert gives no reason. Say why, and agents will be told (optional)"
              value={why.text ?? ""}
              onChange={({ target }) => why.set(target.value || null)}
            />
          )}
          <div className="actions">
            {isEditing
              ? [
                  button("Save and approve", approve, "primary"),
                  button("Save as pending", () => save("lessons edit", `Reworded lesson ${id}.`)),
                  button("Cancel", () => draft.set(null)),
                ]
              : [
                  button("Approve", (!isApproved || stale !== undefined || why.text !== null) && approve, "primary"),
                  button("Edit", () => draft.set(text)),
                  button("Reject", status !== "rejected" && end("lessons reject", `Rejected lesson ${id}.`), "danger"),
                  button("Retire", isApproved && end("lessons retire", `Retired lesson ${id}.`)),
                ]}
            <span className="grow" />
            {!isRead && !isBusy && <ActionButton label="I have read it" act={() => markRead(lesson)} />}
          </div>
          <Failure failure={failure} />
          {!isRead && !isBusy && (
            <p className="notice warn" role="alert">
              <b>This lesson changed while it was open.</b> Read it again before you judge it.
            </p>
          )}
          {stale !== undefined && (
            <p className="notice warn">
              <b>It may be stale:</b> {stale}.
            </p>
          )}
          {tally?.idle && (
            <p className="notice warn">
              <b>It could be retired:</b> {tally.idle}.
            </p>
          )}
          {told && (
            <div className="told">
              <p>
                <Sentence text={told.how} />
              </p>
              {told.words && <code className="words">{told.words}</code>}
            </div>
          )}
        </div>
      </Card>
      {shown.data && <Bans lesson={shown.data} onSaved={markRead} />}
      {revert && <Shown answer={shown}>{({ diff }) => <RevertedChange lines={diff ?? null} />}</Shown>}
    </div>
  );
}

const Fact = ({ name, ...value }: { name: string } & ComponentProps<"dd">) => (
  <>
    <dt>{name}</dt>
    <dd {...value} />
  </>
);

function RevertedChange({ lines }: { lines: string[] | null }) {
  if (lines === null)
    return <p className="aside">The reverted change cannot be shown: this clone lacks it, or it is too large.</p>;
  const starts = lines.flatMap((line, at) => (line.startsWith("file ") ? at : []));
  return starts.map((start, at) => {
    const path = lines[start]?.slice("file ".length) ?? "";
    return (
      <Card key={start} title={<span className="path">{path}</span>} note="the change that was reverted">
        <Diff path={path} lines={lines.slice(start + 1, starts[at + 1])} />
      </Card>
    );
  });
}
