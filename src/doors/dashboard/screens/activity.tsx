import { useState } from "react";
import { oneLine } from "../../../base/core/text.js";
import { To, useAddress, useTypedParam } from "../address.js";
import type { Result } from "../client.js";
import { figure, many, when } from "../format.js";
import { useOperation } from "../live.js";
import { AgentText } from "../parts/agent-text.js";
import { Card, Filter, onArrows, Tabs } from "../parts/blocks.js";
import { Empty, Shown } from "../parts/states.js";

type Delivery = Result<"activity">["deliveries"][number];

const [PAGE, MOST] = [100, 1000];
const KINDS = [
  ["All", undefined],
  ["Tool calls", "mcp"],
  ["Pushes", "hook"],
] as const;

/** A link from another screen may lead far down the list. */
const reveal = (row: HTMLElement | null) => row?.scrollIntoView({ block: "nearest" });

export function Activity() {
  const { params } = useAddress();
  const [typed, setTyped, match] = useTypedParam("match");
  const [limit, setLimit] = useState(PAGE);
  const via = KINDS.find(([, it]) => it === params.via)?.[1];
  const list = useOperation("activity", { via, match, limit }, ["activity"]);
  // With none chosen, the page follows the latest.
  const listed = list.data?.deliveries.find(({ id }) => id === (params.id ?? id));
  const older = useOperation("activity", params.id && list.data && !listed ? { id: params.id } : null, []);

  return (
    <div className="page filling">
      <div className="toolbar">
        <Tabs
          label="Kind"
          screen="activity"
          tabs={KINDS.map(([label, it]) => ({ label, params: { via: it, match }, isCurrent: it === via }))}
        />
        <Filter label="Filter" hint="Filter by any text" value={typed} onType={setTyped} />
        {params.id && (
          <To screen="activity" params={{ via, match }}>
            Follow the latest
          </To>
        )}
      </div>
      <Shown answer={list}>
        {({ deliveries, more }) =>
          deliveries.length === 0 && !params.id ? (
            <Empty title={match || via ? "Nothing matches" : "No agent has been sent anything yet"}>
              {match || via
                ? "Clear the filter to see all that was sent."
                : "Connect one with `synap install`, and give it a task. Every tool call and push then shows here."}
            </Empty>
          ) : (
            <div className="panes split">
              <nav className="card list" aria-label="Deliveries" onKeyDown={(event) => onArrows(event, true)}>
                {deliveries.map((it) => (
                  <To
                    key={it.id}
                    screen="activity"
                    params={{ via, match, id: it.id }}
                    replace
                    ref={it.id === params.id ? reveal : undefined}
                    aria-current={it === listed || undefined}
                  >
                    <Kind {...it} /> <b>{it.name}</b> <time>{when(it.at)}</time>
                    <small>{gistOf(it)}</small> <small className="figure">{many(it.tokens, "token")}</small>
                  </To>
                ))}
                {more && limit < MOST && (
                  <button type="button" className="link" onClick={() => setLimit(limit + PAGE)}>
                    Show older
                  </button>
                )}
                {more && limit >= MOST && <p className="aside">Use the filter to reach older ones.</p>}
              </nav>
              {listed ? (
                <Detail {...listed} />
              ) : (
                <Shown answer={older}>{({ deliveries: [it] }) => it && <Detail {...it} />}</Shown>
              )}
            </div>
          )
        }
      </Shown>
    </div>
  );
}

const Kind = ({ via, isError }: Delivery) => (
  <span className={`badge ${isError ? "bad" : via === "mcp" ? "accent" : "good"}`}>
    {isError ? "error" : via === "mcp" ? "tool" : "push"}
  </span>
);

/** A tool's input without its JSON, or what a push began with. */
const gistOf = ({ via, asked, text }: Delivery): string => oneLine(asked || (via === "hook" ? text.slice(0, 200) : ""));

const Detail = (it: Delivery) => (
  <Card title={it.name} note={`${when(it.at)} · ${many(it.tokens, "token")} · ${figure(it.ms)} ms`}>
    {!["", "{}"].includes(it.input) && (
      <p className="asked">
        <span>{it.via === "mcp" ? "Input" : "On"}</span> <code>{it.input}</code>
      </p>
    )}
    <AgentText text={it.text} label="What the agent got" />
  </Card>
);
