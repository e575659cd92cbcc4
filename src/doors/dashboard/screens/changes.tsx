import { useState } from "react";
import { oneLine, shortCommit, showPath } from "../../../base/core/text.js";
import { To, useTypedParam } from "../address.js";
import type { Result } from "../client.js";
import { many, nameIn } from "../format.js";
import { useOperation } from "../live.js";
import { Noted, PathLink, Rows, RowsCard, Stat } from "../parts/blocks.js";
import { Diff } from "../parts/diff.js";
import { Caveats, Empty, Sentence, Shown } from "../parts/states.js";
import { CommentForm, CommentRow, Comments } from "./comments.js";

type Review = Result<"review">;

const TONES = { low: "good", medium: "warn", high: "bad", critical: "bad" };
const OPEN_FILES = 8;

export function Changes() {
  const [typed, setTyped, base] = useTypedParam("base", 500);
  const review = useOperation("review", { base: base || undefined, diff: true }, ["code", "memory", "team"]);
  return (
    <div className="page">
      <label className="toolbar">
        Review everything since
        <input
          placeholder="HEAD, or a branch such as main"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        {review.data?.base === base && review.data.commit && !review.isBehind && (
          <small>
            from <code>{shortCommit(review.data.commit)}</code>, where HEAD left it
          </small>
        )}
      </label>
      <Shown answer={{ ...review, isBehind: review.isBehind || typed.trim() !== base }} doing="Reviewing…">
        {(it) =>
          it.files.length > 0 ? (
            <Findings {...it} />
          ) : (
            <div className="stack">
              <Empty title={it.base === null ? "Nothing has changed" : `Nothing has changed since ${oneLine(it.base)}`}>
                Edit a file to see the calls that it breaks and the tests to run, or name a base above to review the
                whole branch.
              </Empty>
              <Comments open={it.comments} />
            </div>
          )
        }
      </Shown>
    </div>
  );
}

function Findings(review: Review) {
  const { files, changed, broken, uncertain, reverted, tests, untested, companions, lessonTexts, risk, level } = review;
  return (
    <>
      <div className="stats">
        <Stat label="Risk" value={`${risk} · ${level}`} tone={TONES[level]}>
          of the riskiest symbol, out of 100
        </Stat>
        <Stat label="Broken sites" value={broken.length} tone={broken.length > 0 && "bad"}>
          {uncertain.length > 0 ? `and ${uncertain.length} that may be` : "uses that no longer fit"}
        </Stat>
        <Stat label="Changed" value={many(changed.length, "symbol")}>
          in {many(files.length, "file")}
        </Stat>
        <Stat label="Tests to run" value={tests.length}>
          {many(untested.length, "symbol")} with no test found
        </Stat>
      </div>
      {review.collisions.length > 0 && (
        <p className="notice warn">
          <b>Other work meets this change.</b> <To screen="team">See {many(review.collisions.length, "collision")}</To>
        </p>
      )}
      {review.violations.map(({ lesson, path, line }) => (
        <p key={`${lesson} ${line} ${path}`} className="notice bad">
          <b>Forbidden.</b> <PathLink path={path} />:{line} violates{" "}
          <To screen="memory" params={{ id: lesson }}>
            lesson {lesson}
          </To>
          : {lessonTexts.find(({ id }) => id === lesson)?.text}
        </p>
      ))}
      {review.discarded.map(({ path, writtenAt }) => (
        <p key={path} className="notice warn">
          <b>Discarded before.</b> <PathLink path={path} /> repeats what an agent wrote on {writtenAt.slice(0, 10)}.
        </p>
      ))}
      {reverted.map(({ revert, path, originals: [first], reason }) => (
        <p key={revert + path} className="notice warn">
          <b>Tried before.</b> <PathLink path={path} /> repeats{" "}
          {first?.subject ? `“${oneLine(first.subject)}”` : "a change"}, which <code>{shortCommit(revert)}</code>{" "}
          reverted. {reason && oneLine(reason)}
        </p>
      ))}
      <div className="columns">
        <div className="stack">
          {files.map((file, at) => (
            <FileCard key={file.path} file={file} review={review} isOpenAtFirst={at < OPEN_FILES} />
          ))}
        </div>
        <div className="stack">
          <RowsCard
            title="Broken sites"
            items={[...broken, ...uncertain]}
            row={({ id, key, path, line, from, detail, doubt }) => (
              <div>
                <To screen="map" params={from === path ? { path } : { symbol: from }} className="path">
                  {showPath(path)}:{line}
                </To>{" "}
                {doubt && <span className="badge warn">may be</span>}
                <small>
                  <code>{showPath(key ? id : id.replace(/^.*?#/s, ""))}</code>:{" "}
                  <Sentence text={oneLine(doubt ? `${detail}; ${doubt}` : detail)} />
                </small>
              </div>
            )}
          />
          <Comments open={review.comments} />
          <RowsCard
            title="Dropped effects"
            note="make sure that these were meant to go"
            items={review.droppedEffects}
            row={({ id, key }) => (
              <div>
                <To screen="map" params={id.includes("#") ? { symbol: id } : { path: id }} className="path">
                  {showPath(id)}
                </To>
                <small>
                  no longer sends or writes <code>{oneLine(key)}</code>
                </small>
              </div>
            )}
          />
          <RowsCard
            title="Changed keys"
            items={review.changedKeys}
            row={({ key, status, was, path, line }) => (
              <div>
                <code>{oneLine(key)}</code> <span className={`badge ${status}`}>{status}</span>
                <small>
                  {was && `was ${oneLine(was)} · `}
                  {showPath(path)}:{line}
                </small>
              </div>
            )}
          />
          <RowsCard
            title="Lessons about these files"
            items={lessonTexts}
            row={({ id, text }) => (
              <div>
                <To screen="memory" params={{ id }}>
                  {id}
                </To>{" "}
                {text}
              </div>
            )}
          />
          <RowsCard
            title="Tests to run"
            note="best first"
            ifNone="No test was found that reaches this change."
            items={tests}
            first={8}
            row={(path) => <PathLink path={path} />}
          />
          <RowsCard
            title="Usually changed too"
            items={companions}
            row={(it) => (
              <Noted
                text={<PathLink path={it.path} />}
                note={`in ${it.together} of ${it.of} commits to ${showPath(it.with)}`}
              />
            )}
          />
          <Caveats caveats={review.caveats} />
        </div>
      </div>
    </>
  );
}

type FileProps = { file: Review["files"][number]; review: Review; isOpenAtFirst: boolean };

function FileCard({ file: { path, status, was }, review, isOpenAtFirst }: FileProps) {
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  const lines = review.diffs?.find((it) => it.path === path)?.lines;
  const [commented, setCommented] = useState<{ line: number; diff: string }>();
  // After an edit, that number may be another line's. What was typed waits for the next click.
  const formAt = commented && commented.diff === lines?.join("\n") ? commented.line : undefined;
  const under = (line: number) => {
    const own = review.comments.filter((it) => it.path === path && it.line === line);
    return (
      (own.length > 0 || line === formAt) && (
        <aside>
          {own.map((it) => (
            <CommentRow key={it.id} comment={it} />
          ))}
          {line === formAt && <CommentForm path={path} line={line} onSaved={() => setCommented(undefined)} />}
        </aside>
      )
    );
  };
  return (
    <details className="card" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span className="path">
          {was && `${showPath(was)} → `}
          {showPath(path)}
        </span>
        <span className={`badge ${status}`}>{status === "unread" ? "not indexed" : status}</span>
      </summary>
      {isOpen && (
        <>
          <Rows
            items={review.changed.filter((it) => it.path === path)}
            first={6}
            row={(it) => (
              <>
                <div>
                  {it.status === "removed" ? (
                    <code>{showPath(nameIn(it))}</code>
                  ) : (
                    <To screen="map" params={{ symbol: it.id }} className="path">
                      {showPath(nameIn(it))}
                    </To>
                  )}{" "}
                  {it.status !== "modified" && <span className={`badge ${it.status}`}>{it.status}</span>}{" "}
                  {it.change === "breaking" && <span className="badge bad">breaking</span>}{" "}
                  <Sentence text={oneLine(it.detail ?? "")} />
                  <small>{it.reasons.map(({ detail }) => detail).join(" · ")}</small>
                </div>
                <span className={`badge ${TONES[it.level]}`}>risk {it.risk}</span>
              </>
            )}
          />
          {lines ? (
            <Diff
              path={path}
              lines={lines}
              under={under}
              onComment={(line) => setCommented(line === formAt ? undefined : { line, diff: lines.join("\n") })}
            />
          ) : (
            <p className="aside">{lines === null ? "Too much differs to show here." : "Its content is not read."}</p>
          )}
        </>
      )}
    </details>
  );
}
