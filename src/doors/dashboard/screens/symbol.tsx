import { useCallback } from "react";
import { showPath } from "../../../base/core/text.js";
import type { LinkedSymbol, SymbolNote, SymbolResult } from "../../../engine/ops/code/symbol.js";
import type { Link } from "../../../index/graph/graph.js";
import { type Params, To, useAddress } from "../address.js";
import { figure, nameIn } from "../format.js";
import { Canvas } from "../graph/canvas.js";
import { symbolElements } from "../graph/symbol-elements.js";
import { useAction, useOperation } from "../live.js";
import { ActionButton } from "../parts/action-button.js";
import { Card, RowsCard } from "../parts/blocks.js";
import { Source } from "../parts/code.js";
import { Crumbs } from "../parts/crumbs.js";
import { Stale } from "../parts/memory-parts.js";
import { Caveats, Empty, Failure, Sentence, Shown } from "../parts/states.js";

type Place = Pick<Link, "id" | "path" | "line"> & Partial<Pick<Link, "certainty">>;

/** What uses a symbol from a file's top level has the file's path for its id. */
const paramsOf = ({ id, path, line }: Place): Params => (id === path ? { path, line: String(line) } : { symbol: id });

export function SymbolScreen({ name }: { name: string }) {
  const answer = useOperation("symbol", { name }, ["code", "memory"]);
  const symbol = answer.data?.card && answer.data.symbols[0];
  return (
    <div className="page filling">
      <div className="toolbar">
        <Crumbs path={symbol?.path ?? ""} symbol={symbol?.qualifiedName} />
        <span className="grow" />
        {symbol && (
          <>
            <To screen="map" params={{ path: symbol.path, line: String(symbol.line) }}>
              Whole file
            </To>
            <To screen="wiki" params={{ page: symbol.path }}>
              Wiki page
            </To>
          </>
        )}
      </div>
      <Shown answer={answer}>
        {({ card, symbols, near = [], keys = [], caveats }) => {
          if (card && symbol) return <Details symbol={symbol} card={card} caveats={caveats} />;
          const ofKeys = keys.flatMap(({ providers, users }) => [...providers, ...users]);
          const others = [...symbols, ...ofKeys, ...near.map((it) => ({ ...it, id: it.id ?? it.path }))];
          return (
            <div className="stack">
              <Empty title={symbols.length > 0 ? "Several symbols match" : "There is no such symbol now"}>
                {others.length > 0
                  ? "Choose one below, or search for another."
                  : "It may be on another branch. Search for it above."}
              </Empty>
              <Places title="Candidates" places={others} />
            </div>
          );
        }}
      </Shown>
    </div>
  );
}

type DetailsProps = { symbol: LinkedSymbol } & Required<Pick<SymbolResult, "card" | "caveats">>;

function Details({ symbol, card, caveats }: DetailsProps) {
  const { go } = useAddress();
  const elements = useCallback(() => symbolElements(symbol), [symbol]);
  const { callers, callees, references, subtypes, bases, tests, unknown } = symbol;
  const open = (node: string) => {
    const link = [...callers, ...callees, ...references, ...subtypes, ...bases].find(({ id }) => id === node.slice(1));
    if (link) go("map", paramsOf(link));
  };
  return (
    <div className="panes map with-source">
      <div className="around">
        <section className="card">
          <Canvas
            subject={symbol.id}
            elements={elements}
            label={`Graph of what uses ${symbol.name}, and what it uses`}
            onOpen={open}
          />
          <footer className="legend">
            <span>Left: what uses it</span> <span>Right: what it uses</span> <span>Dashed: only possible</span>
          </footer>
        </section>
        <div key={symbol.id} className="columns even">
          <Places
            title="Callers"
            places={callers}
            note={unknown.callers > 0 && `${figure(unknown.callers)} more of that name unresolved`}
            ifNone="None resolved. Dynamic calls may be missing."
          />
          <Places title="Tests" places={tests} ifNone="None found nearby." />
        </div>
      </div>
      <div key={symbol.id} className="stack">
        <Card
          title={
            <>
              <span className="badge accent">{symbol.kind}</span> <code>{showPath(symbol.qualifiedName)}</code>
            </>
          }
          note={`lines ${symbol.line}–${symbol.endLine}`}
        >
          {symbol.doc && (
            <p className="doc">
              <Sentence text={symbol.doc} />
            </p>
          )}
          {card.notes.map((it) => (
            <Note key={it.id} note={it} />
          ))}
          <Source lines={card.source} from={symbol.startLine ?? symbol.line} path={symbol.path} />
        </Card>
        <Places title="Members" places={card.members} />
        <Places title="Callees" places={callees} />
        <Places title="Bases" places={[...bases, ...symbol.overrides]} />
        <Places title="Implementations" places={symbol.implementations} />
        <Places title="References" places={references} />
        <Caveats caveats={caveats} />
      </div>
    </div>
  );
}

function Note({ note }: { note: SymbolNote }) {
  const { id, stamp: seen, text, author, stale } = note;
  const { run, isBusy, failure } = useAction(note);
  return (
    <aside className="said" aria-label={`Note ${id}`}>
      <div className="labels">
        <small>
          <To screen="memory" params={{ kind: "notes" }}>
            note {id}
          </To>{" "}
          · {author === "agent" ? "by an agent" : "by you"}
        </small>
        <Stale why={stale} />
        {stale && (
          <ActionButton
            label="Still true"
            className="link"
            isBusy={isBusy}
            act={() => run("notes approve", { id, seen })}
          />
        )}
      </div>
      <p>{text}</p>
      <Failure failure={failure} />
    </aside>
  );
}

type PlacesProps = { title: string; places: readonly Place[]; note?: string | false; ifNone?: string };

const Places = ({ title, places, ...rest }: PlacesProps) => (
  <RowsCard
    {...rest}
    title={
      <>
        {title} <small>{figure(places.length)}</small>
      </>
    }
    items={places}
    first={5}
    row={(it) => (
      <To screen="map" params={paramsOf(it)} className="place">
        <code>{showPath(nameIn(it))}</code> {it.certainty === "possible" && <span className="badge">possible</span>}
        <small>
          {showPath(it.path)}:{it.line}
        </small>
      </To>
    )}
  />
);
