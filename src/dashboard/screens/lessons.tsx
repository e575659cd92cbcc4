import { type ReactNode, useEffect, useState } from "react";
import { showPath } from "../../core/text.js";
import { To, useAddress } from "../address.js";
import { useAction, useOperation } from "../live.js";
import { onArrows } from "../parts/blocks.js";
import { NoteForm } from "../parts/note-form.js";
import { Empty, Failure, Shown } from "../parts/states.js";
import { LessonCard } from "./lesson.js";

const ORDER = ["pending", "approved", "expired", "retired", "rejected"];

export function Lessons({ tabs }: { tabs: ReactNode }) {
  const { params, amend } = useAddress();
  const list = useOperation("lessons list", {}, ["memory", "code"]);
  const { run, isBusy, failure } = useAction();
  const [isAdding, setAdding] = useState(false);
  const [news, setNews] = useState("");
  const lessons = (list.data?.lessons ?? [])
    .toReversed()
    .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  const chosen = lessons.find(({ id }) => id === (params.id ?? id));
  // Else a lesson that arrives, or this one's new status, would put another under the user's pointer.
  useEffect(() => void (chosen && params.id === undefined && amend({ id: chosen.id })));

  const mine = async () => {
    const mined = await run("lessons mine", {});
    const [first] = mined?.lessons ?? [];
    if (first) amend({ id: first.id });
    const why = mined?.left
      ? "Review the pending ones first."
      : "History has no other revert that would make a useful lesson.";
    setNews(mined && !first ? why : "");
  };

  return (
    <div className="page filling">
      <div className="toolbar">
        {tabs}
        <span className="grow" />
        <button type="button" aria-expanded={isAdding} onClick={() => setAdding(!isAdding)}>
          Write a lesson
        </button>
        <button type="button" disabled={isBusy} onClick={mine}>
          Find some in history
        </button>
      </div>
      {isAdding && (
        <NoteForm
          fields={["What agents should know", "A file or folder that it is about"]}
          verb="Add and approve"
          save={async (run, text, path) => {
            const added = await run("lessons add", { text, paths: path ? [path] : [] });
            if (added) amend({ id: added.id });
            return added;
          }}
        />
      )}
      <Failure failure={failure} />
      {news && (
        <p className="notice" role="status">
          {news}
        </p>
      )}
      <Shown answer={list}>
        {() =>
          lessons.length === 0 ? (
            <Empty title="No lessons yet">
              Each revert proposes one. To start now, find some in this repository's history, or write your own.
            </Empty>
          ) : (
            <div className="split">
              <nav className="card list" aria-label="Lessons" onKeyDown={(event) => onArrows(event, true)}>
                {lessons.map(({ id, status, text, paths }) => (
                  <To key={id} screen="memory" params={{ id }} replace aria-current={id === chosen?.id || undefined}>
                    <b>{id}</b> <span className="path">{showPath(paths[0] ?? "")}</span>{" "}
                    <span className={`badge ${status}`}>{status}</span>
                    <p>{text}</p>
                  </To>
                ))}
              </nav>
              {chosen ? (
                <LessonCard key={chosen.id} lesson={chosen} />
              ) : (
                <Empty title="There is no such lesson">Choose one from the list.</Empty>
              )}
            </div>
          )
        }
      </Shown>
    </div>
  );
}
