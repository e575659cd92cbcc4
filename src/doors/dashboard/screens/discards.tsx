import { useState } from "react";
import { oneLine, showPath } from "../../../base/core/text.js";
import { many, when } from "../format.js";
import { useOperation } from "../live.js";
import { Card, PathLink, Rows, RowsCard } from "../parts/blocks.js";
import { CatchRow } from "../parts/catches.js";
import { CAUGHT_DAYS, type KindProps } from "../parts/memory-parts.js";
import { Empty, Shown } from "../parts/states.js";

const PAGE = 20;

export function Discards({ tabs }: KindProps) {
  const [limit, setLimit] = useState(PAGE);
  const answer = useOperation("memory discards", { limit }, ["code", "activity"]);
  const caught = useOperation("usage catches", { days: CAUGHT_DAYS }, ["activity"]);
  return (
    <div className="page">
      <div className="toolbar">{tabs}</div>
      <Shown answer={answer}>
        {({ discards, unjudged }) =>
          discards.length + unjudged === 0 ? (
            <Empty title="No discarded attempts">
              When you throw away an agent's edit, as with `git restore`, it shows here for 30 days. An agent that
              writes it again is told.
            </Empty>
          ) : (
            <Card title="Discarded attempts" note="an agent that writes one again is told">
              <Rows
                items={discards}
                first={limit}
                row={({ path, writtenAt, branch, isRepeated, isHere }) => (
                  <>
                    <div>
                      {isHere ? <PathLink path={path} /> : <span className="path">{showPath(path)}</span>}
                      <small>
                        written on {oneLine(branch ?? "a detached HEAD")} · {when(writtenAt)}
                      </small>
                    </div>
                    {isRepeated && <span className="badge warn">made again</span>}
                  </>
                )}
              />
              <footer className="legend">
                Synap keeps only hashes of them, for 30 days, so there is no code to show.
                {unjudged > 0 && (
                  <button type="button" className="link" onClick={() => setLimit(limit + PAGE)}>
                    Look at {many(unjudged, "older edit")}
                  </button>
                )}
              </footer>
            </Card>
          )
        }
      </Shown>
      <Shown answer={caught}>
        {({ catches }) => (
          <RowsCard
            title="Repeats that hooks caught"
            note={`the last ${CAUGHT_DAYS} days`}
            items={catches.filter(({ kind }) => kind === "discard")}
            row={(it) => <CatchRow {...it} />}
          />
        )}
      </Shown>
    </div>
  );
}
