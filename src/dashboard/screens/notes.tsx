import type { ReactNode } from "react";
import type { Result } from "../client.js";
import { useAction, useOperation } from "../live.js";
import { Card } from "../parts/blocks.js";
import { Diff } from "../parts/diff.js";
import { Empty, Failure, Sentence, Shown } from "../parts/states.js";

export function Notes({ tabs }: { tabs: ReactNode }) {
  const list = useOperation("notes list", {}, ["memory"]);
  return (
    <div className="page">
      <div className="toolbar">{tabs}</div>
      <Shown answer={list}>
        {({ notes }) =>
          notes.length === 0 ? (
            <Empty title="No notes yet">
              <Sentence text="Agents propose them with `synap_remember`, for you to approve here. `synap notes add` writes your own." />
            </Empty>
          ) : (
            <div className="stack">
              {notes.map((it) => (
                <Note key={it.id} proposal={it} />
              ))}
            </div>
          )
        }
      </Shown>
    </div>
  );
}

function Note({ proposal }: { proposal: Result<"notes list">["notes"][number] }) {
  const { id, note, title, text, revision, status, author, isStale, diff } = proposal;
  const { run, isBusy, failure } = useAction();
  const state = isStale ? "stale: the note has changed since" : status;
  return (
    <Card title={title} note={`${note}, revision ${revision}${author === "agent" ? ", by an agent" : ""} · ${state}`}>
      {status === "pending" ? (
        <div className="inset quoted">
          <Diff path="" lines={diff} />
          <div className="actions">
            <button
              type="button"
              className="primary"
              disabled={isBusy || isStale}
              onClick={() => run("notes approve", { id })}
            >
              Approve
            </button>
            <button type="button" disabled={isBusy} onClick={() => run("notes reject", { id })}>
              Reject
            </button>
          </div>
          <Failure failure={failure} />
        </div>
      ) : (
        <div className="inset quoted">{text}</div>
      )}
    </Card>
  );
}
