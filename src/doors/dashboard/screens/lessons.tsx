import { useEffect, useState } from "react";
import { showPath } from "../../../base/core/text.js";
import { To, useAddress } from "../address.js";
import { useDraft } from "../drafts.js";
import { useAction, useOperation } from "../live.js";
import { ActionButton } from "../parts/action-button.js";
import { onArrows } from "../parts/blocks.js";
import type { KindProps } from "../parts/memory-parts.js";
import { NoteForm } from "../parts/note-form.js";
import { Empty, Failure, Shown } from "../parts/states.js";
import { Place, Tidy, useSteady } from "../parts/steady.js";
import { LessonCard } from "./lesson.js";

const ORDER = ["pending", "approved", "expired", "retired", "rejected"];

const FIELDS: [string, string] = ["What agents should know", "A file or folder that it is about"];

export function Lessons({ tabs, stale }: KindProps) {
  const { params, amend } = useAddress();
  const answer = useOperation("lessons list", { told: true }, ["memory", "code", "team"]);
  const { run, isBusy, failure } = useAction();
  const [isAdding, setAdding] = useState(useDraft(FIELDS[0]).text !== null);
  const [news, setNews] = useState("");
  const lessons = answer.data?.lessons
    .toReversed()
    .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status) || Math.max(1, b.said) - Math.max(1, a.said));
  const list = useSteady(lessons);
  const chosen = lessons?.find(({ id }) => id === (params.id ?? id));
  // Else a lesson that arrives, or this one's new status, would put another under the user's pointer.
  useEffect(() => void (chosen && params.id === undefined && amend({ id: chosen.id })));

  const show = ({ id }: { id: string }) => {
    list.tidy(id);
    amend({ id });
  };
  const mine = async () => {
    const mined = await run("lessons mine", {});
    const [first] = mined?.lessons ?? [];
    if (first) show(first);
    const why = mined?.left
      ? "Review the pending ones first."
      : "History has no other revert that would make a useful lesson.";
    setNews(mined && !first ? why : "");
  };

  return (
    <div className="page filling">
      <div className="toolbar">
        {tabs}
        <Tidy list={list} />
        <div className="actions">
          <button type="button" aria-expanded={isAdding} onClick={() => setAdding(!isAdding)}>
            Write a lesson
          </button>
          <ActionButton label="Find some in history" isBusy={isBusy} act={mine} />
        </div>
      </div>
      {isAdding && (
        <NoteForm
          fields={FIELDS}
          verb="Add and approve"
          save={(run, text, path) =>
            run("lessons add", { text, paths: path ? [path] : [] }, { says: "Added a lesson." })
          }
          onSaved={show}
        />
      )}
      <Failure failure={failure} />
      {news && (
        <p className="notice" role="status">
          {news}
        </p>
      )}
      <Shown answer={answer}>
        {() =>
          list.rows.length === 0 ? (
            <Empty title="No lessons yet">
              Each revert proposes one, and so does a rule that you give an agent. To start now, find some in this
              repository's history, or write your own.
            </Empty>
          ) : (
            <div className="panes split">
              <nav className="card steady" aria-label="Lessons" onKeyDown={(event) => onArrows(event, true)}>
                {list.rows.map(({ id, item }) => (
                  <Place key={id} id={id}>
                    {item && (
                      <div className="list">
                        <To screen="memory" params={{ id }} replace aria-current={id === chosen?.id || undefined}>
                          <b>{id}</b> <span className="path">{showPath(item.paths[0] ?? "")}</span>{" "}
                          <span>
                            {stale.has(id) && <span className="badge warn">may be stale</span>}{" "}
                            {item.status === "approved" && !item.told?.holdsHere && (
                              <span className="badge">not here</span>
                            )}{" "}
                            <span className={`badge ${item.status}`}>{item.status}</span>
                          </span>
                          <p>{item.text}</p>
                        </To>
                      </div>
                    )}
                  </Place>
                ))}
              </nav>
              {chosen ? (
                <LessonCard key={chosen.id} lesson={chosen} stale={stale.get(chosen.id)} />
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
