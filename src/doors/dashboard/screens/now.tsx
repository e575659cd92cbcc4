import { groupBy } from "../../../base/core/collections.js";
import { shortCommit, showPath } from "../../../base/core/text.js";
import { To } from "../address.js";
import type { Result } from "../client.js";
import { figure, many } from "../format.js";
import type { Answer } from "../live.js";
import { AgentText } from "../parts/agent-text.js";
import { Card, Rows, Stat } from "../parts/blocks.js";
import { AllClear, Caveats, Sentence, Shown } from "../parts/states.js";
import { Pack } from "./pack.js";
import { Week } from "./week.js";

const CHANGES = { M: "modified", A: "added", D: "deleted", U: "conflicted", "?": "untracked" };

export const Now = ({ status }: { status: Answer<Result<"status">> }) => (
  <div className="page">
    <Week />
    <Shown answer={status}>{(it) => <Status {...it} />}</Shown>
    <Pack />
  </div>
);

function Status(status: Result<"status">) {
  const { branch, head, inProgress, changes, files, symbols, incomplete, skipped, lessons, notes, daemon, problems } =
    status;
  const skips = [...groupBy(skipped, ({ reason }) => reason)].map(([reason, same]) => `${same.length} ${reason}`);
  return (
    <>
      <div className="stats">
        <Stat label="Branch" value={showPath(branch ?? "detached HEAD")}>
          {head ? `at ${shortCommit(head)}` : "no commits yet"}
          {inProgress && `, ${inProgress} in progress`}
        </Stat>
        {incomplete ? (
          <Stat label="Index" value={`${figure(incomplete.done)} of ${figure(incomplete.total)}`} tone="warn">
            <progress aria-label="Files indexed" value={incomplete.done} max={incomplete.total} />
          </Stat>
        ) : (
          <Stat label="Index" value={many(files, "file")}>
            <span title={skips.join(", ")}>
              {many(symbols, "symbol")}
              {skipped.length > 0 && `, ${figure(skipped.length)} skipped`}
            </span>
          </Stat>
        )}
        <Stat label="Lessons" value={`${lessons.approved} approved`}>
          {lessons.pending > 0 ? <To screen="memory">{lessons.pending} to review</To> : "none to review"}
          {notes.pending > 0 && (
            <>
              {" · "}
              <To screen="memory" params={{ kind: "notes" }}>
                {many(notes.pending, "note")} to review
              </To>
            </>
          )}
        </Stat>
        <Stat
          label="Daemon"
          value={daemon.problem ? "Failing" : daemon.running ? "Running" : "Stopped"}
          tone={Boolean(daemon.problem) && "bad"}
        >
          {daemon.problem ?? (
            <Sentence text={daemon.running ? "keeps the index warm" : "`synap start` speeds answers up"} />
          )}
        </Stat>
      </div>
      <Caveats caveats={problems.map(({ path, message }) => `Resolved without ${showPath(path)}: ${message}`)} />
      <div className="columns">
        <Card title="Header" note="opens every response to an agent">
          <AgentText text={status.header} label="Header" />
        </Card>
        <Card
          title="Dirty files"
          note={changes.length > 0 && <To screen="changes">Review {many(changes.length, "file")}</To>}
        >
          {changes.length === 0 && (
            <AllClear>The working tree is clean. An edit shows here as soon as it is saved.</AllClear>
          )}
          <Rows
            items={changes}
            first={6}
            row={({ path, change }) => (
              <>
                <span className="path">{showPath(path)}</span>{" "}
                <span className={`badge ${CHANGES[change]}`}>{CHANGES[change]}</span>
              </>
            )}
          />
        </Card>
      </div>
    </>
  );
}
