import { showPath } from "../../../base/core/text.js";
import { groupOfCatch } from "../../../base/usage/catch-figures.js";
import { To } from "../address.js";
import type { Result } from "../client.js";
import { many } from "../format.js";
import { useOperation } from "../live.js";
import { Card, PathLink, Rows, RowsCard } from "../parts/blocks.js";
import { CatchRow } from "../parts/catches.js";
import { CAUGHT_DAYS, type KindProps } from "../parts/memory-parts.js";
import { AllClear, Caveats, Empty, Shown } from "../parts/states.js";
import { BAN_KINDS, isOnCode } from "./bans.js";

type Lesson = Result<"lessons list">["lessons"][number];

/** The bans of all lessons, and what has violated them. */
export function Checks({ tabs }: KindProps) {
  const lessons = useOperation("lessons list", { told: true }, ["memory", "code"]);
  const caught = useOperation("usage catches", { days: CAUGHT_DAYS }, ["activity"]);
  const banning = (lessons.data?.lessons ?? []).filter(
    ({ bans, status }) => bans.length > 0 && (status === "approved" || status === "pending"),
  );
  const violations = (caught.data?.catches ?? []).filter((it) => groupOfCatch(it) === "violations");
  return (
    <div className="page">
      <div className="toolbar">{tabs}</div>
      <Shown answer={lessons}>
        {() =>
          banning.length === 0 ? (
            <Empty title="No lesson forbids anything yet">
              Give a lesson a ban on a line, a use or a command, and every edit and command of an agent is checked
              against it. Open <To screen="memory">a lesson</To>, and fill in “What it forbids”.
            </Empty>
          ) : (
            <>
              <BanList lessons={banning} />
              {banning.some((it) => it.status === "approved" && isOnCode(it)) && <Uncommitted />}
            </>
          )
        }
      </Shown>
      {banning.length + violations.length > 0 && (
        <Shown answer={caught}>
          {() => (
            <RowsCard
              title="Violations that hooks caught"
              note={`the last ${CAUGHT_DAYS} days`}
              ifNone="None. One shows here when an agent is told of it."
              items={violations}
              row={(it) => <CatchRow {...it} />}
            />
          )}
        </Shown>
      )}
    </div>
  );
}

function BanList({ lessons }: { lessons: readonly Lesson[] }) {
  const stats = useOperation("lessons stats", {}, ["memory", "activity"]);
  const row = ({ id, text, bans, paths, status, told }: Lesson) => {
    const tally = stats.data?.lessons.find((it) => it.id === id);
    const isEnforced = status === "approved" && told?.holdsHere;
    return (
      <>
        <div>
          <To screen="memory" params={{ id }}>
            <b>{id}</b>
          </To>{" "}
          {text}
          {bans.map(({ kind, pattern }) => (
            <small key={kind + pattern}>
              {BAN_KINDS[kind][0]} <code>{pattern}</code>
              {kind !== "command" && `, in ${paths.map(showPath).join(", ") || "the whole repository"}`}
            </small>
          ))}
          {tally && (
            <small>
              Fired {many(tally.fired, "time")}
              {isOnCode({ bans }) && `, mended ${many(tally.mended, "time")}`}
            </small>
          )}
        </div>
        <span className={`badge ${isEnforced ? "good" : status === "pending" ? "warn" : ""}`}>
          {isEnforced ? "enforced" : status === "pending" ? "awaits approval" : "not here"}
        </span>
      </>
    );
  };
  return <RowsCard title="Bans" note="what lessons forbid" items={lessons} row={row} />;
}

function Uncommitted() {
  const review = useOperation("review", {}, ["code", "memory"]);
  return (
    <Card title="Violations in the current change" note={<To screen="changes">Review it</To>}>
      <Shown answer={review} doing="Checking…">
        {({ violations, uncheckedLessons, caveats }) => (
          <>
            {violations.length + uncheckedLessons.length === 0 && (
              <AllClear>None was found in the uncommitted lines.</AllClear>
            )}
            <Rows
              items={violations}
              row={({ lesson, path, line }) => (
                <>
                  <PathLink path={path} line={line} />
                  <To screen="memory" params={{ id: lesson }}>
                    lesson {lesson}
                  </To>
                </>
              )}
            />
            {uncheckedLessons.length > 0 && <Caveats caveats={caveats} />}
          </>
        )}
      </Shown>
    </Card>
  );
}
