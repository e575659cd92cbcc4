import { useState } from "react";
import { oneLine, shortCommit } from "../../core/text.js";
import type { Result } from "../client.js";
import { when } from "../format.js";
import { useAction, useOperation } from "../live.js";
import { Card, PathLink } from "../parts/blocks.js";
import { Diff } from "../parts/diff.js";
import { Failure, Shown } from "../parts/states.js";

type Lesson = Result<"lessons list">["lessons"][number];

const SOURCES = {
  revert: "From a revert",
  agent: "Proposed by an agent",
  user: "Written by you",
  teammate: "Shared by a teammate",
};

/** The field appears because Edit was pressed, which it replaces. */
const takeFocus = (field: HTMLElement | null) => field?.focus();

export function LessonCard({ lesson }: { lesson: Lesson }) {
  const { id, status, text, source, revert, tried, reason, agent, paths, branch, createdAt, expiresAt } = lesson;
  const { run, isBusy, failure } = useAction();
  const [draft, setDraft] = useState<string>();
  const [why, setWhy] = useState("");
  const shown = useOperation("lessons show", revert ? { id, diff: true } : null, []);
  const isApproved = status === "approved";
  const asksWhy = source === "revert" && reason === null && !isApproved && draft === undefined;

  const button = (label: string, act: () => Promise<unknown>, className?: string) => (
    <button
      type="button"
      className={className}
      // Not `disabled`, which would take the keyboard's place on the page away.
      aria-disabled={isBusy}
      onClick={async ({ detail: clicks }) => {
        // The second click of two would land on the button that took this one's place.
        if (isBusy || clicks > 1 || !(await act())) return;
        setDraft(undefined);
        setWhy("");
      }}
    >
      {label}
    </button>
  );
  // The words on the page are sent, so that what is approved is what was read.
  const approve = () =>
    run("lessons approve", { id, text: draft ?? text, reason: (asksWhy && why.trim()) || undefined });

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
          {draft === undefined ? (
            <blockquote>{text}</blockquote>
          ) : (
            <textarea
              aria-label="Wording"
              rows={3}
              ref={takeFocus}
              value={draft}
              onChange={({ target }) => setDraft(target.value)}
            />
          )}
          <dl>
            <dt>Origin</dt>
            <dd>
              {SOURCES[source]}
              {revert && (
                <>
                  , <code>{shortCommit(revert)}</code>
                </>
              )}
            </dd>
            {tried.length > 0 && (
              <>
                <dt>Tried</dt>
                <dd>
                  {tried.map(oneLine).join("; ")}
                  {agent && ` (by ${oneLine(agent)})`}
                </dd>
              </>
            )}
            <dt>Saved</dt>
            <dd>{when(createdAt)}</dd>
            <dt>About</dt>
            <dd className="paths">
              {paths.length > 0 ? paths.map((path) => <PathLink key={path} path={path} />) : "The whole repository"}
            </dd>
            {branch !== null && (
              <>
                <dt>Only on</dt>
                <dd>{oneLine(branch)}</dd>
              </>
            )}
            {expiresAt && (
              <>
                <dt>Expires</dt>
                <dd>{when(expiresAt)}</dd>
              </>
            )}
          </dl>
          {asksWhy && (
            <input
              aria-label="Reason"
              placeholder="The revert gives no reason. Say why, and agents will be told (optional)"
              value={why}
              onChange={({ target }) => setWhy(target.value)}
            />
          )}
          <div className="actions">
            {draft !== undefined ? (
              <>
                {button("Save and approve", approve, "primary")}
                {button("Save as pending", () => run("lessons edit", { id, text: draft }))}
                {button("Cancel", async () => true)}
              </>
            ) : (
              <>
                {isApproved
                  ? button("Retire", () => run("lessons retire", { id }))
                  : button("Approve", approve, "primary")}
                <button type="button" onClick={() => setDraft(text)}>
                  Edit
                </button>
                {status !== "rejected" && button("Reject", () => run("lessons reject", { id }), "danger")}
              </>
            )}
            <small className="remark">
              {isApproved ? "Agents are told this." : "No agent sees it until you approve it."}
            </small>
          </div>
          <Failure failure={failure} />
        </div>
      </Card>
      {revert && <Shown answer={shown}>{({ diff }) => <RevertedChange lines={diff ?? null} />}</Shown>}
    </div>
  );
}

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
