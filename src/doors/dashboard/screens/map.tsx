import { Fragment, useCallback, useEffect, useRef, useState } from "react";
import type { LevelNode } from "../../../answers/overview/level.js";
import { showPath } from "../../../base/core/text.js";
import { type Params, To, useAddress } from "../address.js";
import type { Result } from "../client.js";
import { figure, many } from "../format.js";
import { Canvas } from "../graph/canvas.js";
import { labelsOf, piecesOf } from "../graph/labels.js";
import { arrowsEach, levelElements, type Measure, warmthOf } from "../graph/level-elements.js";
import type { Room } from "../graph/spread.js";
import { HEAT_STEPS, heatScale } from "../graph/style.js";
import { useOperation } from "../live.js";
import { onArrows, Swatch, Tabs } from "../parts/blocks.js";
import { Crumbs } from "../parts/crumbs.js";
import { Caveats, Empty, Shown } from "../parts/states.js";
import { FileText } from "./file-text.js";
import { Keys } from "./keys.js";
import { SymbolScreen } from "./symbol.js";

const [USUAL, MOST] = [60, 300];

export function MapScreen() {
  const { symbol } = useAddress().params;
  return symbol ? <SymbolScreen name={symbol} /> : <LevelScreen />;
}

function LevelScreen() {
  const { params } = useAddress();
  const { path = "", colour, all, line, show } = params;
  const isLinks = show === "links";
  const level = useOperation("map", { path, limit: all ? MOST : USUAL, links: isLinks }, ["code"]);
  const measure: Measure = colour === "reverts" && !level.data?.isFile ? "reverts" : "heat";
  const links = { label: "Routes and links", params: { path, show: "links" }, isCurrent: isLinks };
  const tabs = [
    { label: "Hotspots", params: { path, all }, isCurrent: !isLinks && measure === "heat" },
    { label: "Reverts", params: { path, all, colour: "reverts" }, isCurrent: !isLinks && measure === "reverts" },
    links,
  ];
  const hasSymbols = Boolean(level.data?.nodes.length);
  const isText = !isLinks && (Boolean(line) || show === "text" || !hasSymbols);
  const views = [
    ...(hasSymbols ? [{ label: "Symbols", params: { path }, isCurrent: !isText && !isLinks }] : []),
    { label: "Text", params: { path, show: "text" }, isCurrent: isText },
    links,
  ];
  return (
    <div className="page filling">
      <div className="toolbar">
        <Crumbs path={path} keep={{ colour, show: isLinks ? show : undefined }} />
        <span className="grow" />
        {level.data?.isFile ? (
          <>
            <To screen="wiki" params={{ page: path }}>
              Wiki page
            </To>
            <Tabs label="Show" screen="map" tabs={views} />
          </>
        ) : (
          <Tabs label="Show" screen="map" tabs={tabs} />
        )}
      </div>
      <Shown answer={level}>
        {(it) =>
          it.links ? (
            <Keys key={it.path} {...it.links} caveats={it.caveats} />
          ) : it.isFile && isText ? (
            <FileText key={it.path} path={it.path} />
          ) : hasSymbols ? (
            <Level level={it} measure={measure} />
          ) : (
            <Empty title="Nothing to draw here">
              There is no code here in a language that Synap parses. Add some, or go up a folder.
              <Caveats caveats={it.caveats} />
            </Empty>
          )
        }
      </Shown>
    </div>
  );
}

function Level({ level, measure }: { level: Result<"map">; measure: Measure }) {
  const { params, go } = useAddress();
  const { nodes, omitted, isFile, path, caveats } = level;
  const [focus, setFocus] = useState<string>();
  const list = useRef<HTMLElement>(null);
  const wasByKey = useRef(false);
  // The link that was followed is gone, and the keyboard's place with it.
  useEffect(() => {
    if (wasByKey.current) list.current?.querySelector("a")?.focus();
    wasByKey.current = false;
  }, [path]);
  const elements = useCallback((room: Room) => levelElements(level, measure, room), [level, measure]);
  const placeOf = ({ id, kind }: LevelNode): Params =>
    kind === "symbol" ? { symbol: id } : { path: id, colour: params.colour };
  const [labels, stepOf] = [labelsOf(nodes), heatScale(nodes.map((it) => warmthOf(it, measure)))];
  const what = isFile ? "complexity" : measure === "heat" ? "churn × complexity" : "reverts";

  return (
    <div className="panes map">
      <section className="card">
        <Canvas
          subject={path}
          elements={elements}
          label={`Graph of ${many(nodes.length, "part")} of ${path === "." ? "the repository" : showPath(path)}`}
          focus={focus}
          onFocus={setFocus}
          onOpen={(id) => go("map", placeOf(nodes.find((it) => it.id === id) as LevelNode))}
        />
        <footer className="legend">
          <span>
            {Array.from({ length: HEAT_STEPS }, (_, step) => (
              <Swatch key={step} colour={`heat-${step}`} />
            ))}{" "}
            {what}
          </span>
          {!isFile && measure === "heat" && (
            <span>
              <i className="ring" /> most reverted
            </span>
          )}
          <span>size: {isFile ? "lines" : "symbols"}</span>
          {level.edges.some(({ keys }) => keys.length > 0) && (
            <To screen="map" params={{ path, show: "links" }} className="by-key">
              → by a route or another key
            </To>
          )}
          <span className="grow" />
          <span>
            Arrows: its {arrowsEach(level)} strongest uses. Point at one for all that it <em className="uses">uses</em>{" "}
            and is <em className="used">used by</em>.
          </span>
        </footer>
      </section>
      <nav
        ref={list}
        className="card parts"
        aria-label="Parts"
        onKeyDown={(event) => {
          wasByKey.current = event.key === "Enter";
          onArrows(event);
        }}
      >
        <header>
          <span>{isFile ? "Symbol" : "Part"}</span> <span>{isFile ? "Lines" : "Symbols"}</span>{" "}
          <span>{isFile ? "Complexity" : "Reverts"}</span>
        </header>
        {nodes
          .toSorted((a, b) => b[measure] - a[measure])
          .map((it) => (
            <To
              key={it.id}
              screen="map"
              params={placeOf(it)}
              title={showPath(it.id)}
              className={it.id === focus ? "focused" : undefined}
              onFocus={() => setFocus(it.id)}
              onMouseEnter={() => setFocus(it.id)}
              onBlur={() => setFocus(undefined)}
              onMouseLeave={() => setFocus(undefined)}
            >
              <span>
                <Swatch colour={`heat-${stepOf(warmthOf(it, measure))}`} className={it.kind} />{" "}
                {piecesOf(labels.get(it.id) ?? "").map((piece, at) => (
                  <Fragment key={at}>
                    {piece}
                    <wbr />
                  </Fragment>
                ))}
              </span>
              <span>{figure(it.size)}</span> <span>{(isFile ? it.heat : it.reverts) || ""}</span>
            </To>
          ))}
        {omitted > 0 && (
          <p className="aside">
            {figure(omitted)} smaller ones are left out.{" "}
            {params.all ? (
              "Search finds them."
            ) : (
              <To screen="map" params={{ ...params, all: "1" }}>
                Show more
              </To>
            )}
          </p>
        )}
        <Caveats caveats={caveats} />
      </nav>
    </div>
  );
}
