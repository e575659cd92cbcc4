import { type CatchGroup, groupOfCatch } from "../../../base/usage/catch-figures.js";
import { To, useAddress } from "../address.js";
import type { Result } from "../client.js";
import { figure, many, when } from "../format.js";
import { useOperation } from "../live.js";
import { Card, Rows } from "../parts/blocks.js";
import { CatchRow } from "../parts/catches.js";
import { AllClear, Sentence, Shown } from "../parts/states.js";

type Caught = Result<"usage catches">;

const GROUPS: [CatchGroup, label: string, meaning: string][] = [
  ["breaks", "Breaks caught", "edits that broke other code"],
  ["repeats", "Repeats caught", "reverted or discarded before"],
  ["violations", "Violations caught", "what a lesson forbids"],
];

/** What Synap was worth this week, from the record of its hooks alone. */
export function Week() {
  const answer = useOperation("usage catches", {}, ["activity"]);
  return (
    <Shown answer={answer}>
      {(it) => (
        <Card
          title="This week"
          note={it.isCut ? `since ${when(it.since)}; older ones are not kept` : `the last ${it.days} days`}
        >
          {it.catches.length === 0 ? <Quiet /> : <Catches {...it} />}
        </Card>
      )}
    </Shown>
  );
}

function Quiet() {
  const { data } = useOperation("activity", { via: "hook", limit: 1 }, ["activity"]);
  const [last] = data?.deliveries ?? [];
  const advice = last
    ? `A hook last told an agent something at ${when(last.at)}. When an edit breaks a caller, repeats a revert or does what a lesson forbids, it shows here.`
    : "No hook has told an agent anything yet. Connect one with `synap install` and give it a task, or check the connection with `synap doctor`.";
  return (
    <AllClear>
      <b>Nothing was caught.</b> {data && <Sentence text={advice} />}
    </AllClear>
  );
}

function Catches({ catches, figures }: Caught) {
  const { params } = useAddress();
  const { caught: only, ...rest } = params;
  const { caught, refused, mended } = figures.all;
  const tiles = [
    ...GROUPS.map(([id, label, meaning]) => {
      const { caught, refused, sentBack, mended } = figures[id];
      const parts = { refused, "sent back": sentBack, mended };
      const fates = Object.entries(parts).flatMap(([fate, count]) => (count > 0 ? `${figure(count)} ${fate}` : []));
      const own = catches.filter((it) => groupOfCatch(it) === id);
      return { id, label, value: figure(caught), note: fates.join(", ") || meaning, own };
    }),
    {
      id: "mended",
      label: "Mended by the agent",
      value: `${figure(mended)} of ${figure(caught - refused)}`,
      note: refused > 0 ? `besides ${many(refused, "refused command")}` : "as a hook saw it",
      own: catches.filter(({ ending }) => ending === "mended"),
    },
  ];
  const shown = tiles.find(({ id }) => id === only)?.own ?? catches;
  return (
    <>
      <nav className="tiles" aria-label="Catches">
        {tiles.map(({ id, label, value, note }) => (
          <To
            key={id}
            screen="now"
            params={{ ...rest, caught: id === only ? undefined : id }}
            replace
            className={`stat ${id === "mended" && mended > 0 ? "good" : ""}`}
            title={id === only ? "Show all" : "Show only these"}
            aria-current={id === only || undefined}
          >
            <span>{label}</span> <b>{value}</b> <small>{note}</small>
          </To>
        ))}
      </nav>
      {shown.length === 0 && <AllClear>None this week.</AllClear>}
      <Rows key={only} items={shown} first={5} row={(it) => <CatchRow {...it} />} />
    </>
  );
}
