import { useCallback, useMemo, useState } from "react";
import type { KeyPlace, MappedKey } from "../../../answers/overview/keys.js";
import { groupBy } from "../../../base/core/collections.js";
import { partsOfId } from "../../../base/core/edge.js";
import { oneLine, showPath } from "../../../base/core/text.js";
import { To, useAddress, useTypedParam } from "../address.js";
import type { Result } from "../client.js";
import { baseName, figure, many } from "../format.js";
import { Canvas } from "../graph/canvas.js";
import { bundlesOf, keyElements, MOST_BUNDLES, pluralOf } from "../graph/key-elements.js";
import { Filter, Rows, useFirst } from "../parts/blocks.js";
import { AllClear, Caveats, Empty } from "../parts/states.js";

type Props = NonNullable<Result<"map">["links"]> & { caveats: readonly string[] };

const textOf = ({ noun, key, handler, providers, users }: MappedKey): string =>
  [`${noun} ${key}`, handler, ...[...providers, ...users].map(({ path }) => path)].join("\n").toLowerCase();

/** The routes and the other keys of a part of the map, each with the places that it links. */
export function Keys({ keys, omitted, caveats }: Props) {
  const { go } = useAddress();
  const [typed, setTyped, match] = useTypedParam("match");
  const [focus, setFocus] = useState<string>();
  const [chosen, choose] = useState<string>();
  const found = useMemo(() => keys.filter((it) => textOf(it).includes(match.toLowerCase())), [keys, match]);
  const bundles = useMemo(() => bundlesOf(found), [found]);
  const elements = useCallback(() => keyElements(bundles.slice(0, MOST_BUNDLES)), [bundles]);
  const only = bundles.find(({ id }) => id === chosen);
  const point = (key?: MappedKey) => setFocus(key && bundles.find((it) => it.keys.includes(key))?.id);
  if (keys.length === 0)
    return (
      <Empty title="No routes or links here">
        Synap knows of no route here, and of no event, table or setting that links two places. Those that only tests
        provide are left out.
        <Caveats caveats={caveats} />
      </Empty>
    );
  return (
    <div className="panes map">
      <section className="card">
        <Canvas
          subject={bundles.map(({ id }) => id).join()}
          elements={elements}
          label={`Graph of ${many(found.length, "key")}, with what uses and provides them`}
          focus={focus ?? only?.id}
          onFocus={setFocus}
          onOpen={(id) =>
            id[0] === "=" ? choose(id === chosen ? undefined : id) : go("map", { path: id.slice(1), show: "links" })
          }
        />
        <footer className="legend">
          <span>Left: what uses a key</span> <span>Right: what provides it</span> <span>Dashed: only possible</span>
          {bundles.length > MOST_BUNDLES && (
            <span>{many(bundles.length - MOST_BUNDLES, "smaller group")} only in the list</span>
          )}
        </footer>
      </section>
      <section className="card keys-list" aria-label="Routes and links">
        <header>
          <Filter label="Find a key" hint="Find a route, a key or a file" value={typed} onType={setTyped} />
          {only && (
            <button type="button" className="link" onClick={() => choose(undefined)}>
              Show all
            </button>
          )}
        </header>
        {found.length === 0 && <AllClear>No key has that.</AllClear>}
        {[...groupBy(only?.keys ?? found, ({ noun }) => noun)].map(([noun, same]) => (
          <div key={noun}>
            <h3>
              {pluralOf(noun)} <small>{figure(same.length)}</small>
            </h3>
            <Rows items={same} first={only ? 50 : 6} row={(it) => <Key mapped={it} onPoint={point} />} />
          </div>
        ))}
        {omitted > 0 && <p className="aside">{figure(omitted)} more are left out. Open a folder to see its own.</p>}
        <Caveats caveats={caveats} />
      </section>
    </div>
  );
}

/** One that is written in place is named after its route, which is beside it already. */
function handlerName(id: string): string {
  const { qualifiedName } = partsOfId(id);
  return /^\S+$/.test(qualifiedName) ? oneLine(qualifiedName) : "its handler";
}

function Key({ mapped, onPoint }: { mapped: MappedKey; onPoint(key?: MappedKey): void }) {
  const { key, kind, handler, guards, providers, users } = mapped;
  const [enter, leave] = [() => onPoint(mapped), () => onPoint()];
  return (
    <fieldset className="key" aria-label={key} onMouseEnter={enter} onFocus={enter} onMouseLeave={leave} onBlur={leave}>
      <p className="paths">
        <code>{oneLine(key)}</code>
        {handler && (
          <To screen="map" params={{ symbol: handler }}>
            {handlerName(handler)}
          </To>
        )}
        {guards.length > 0 && <small>after {guards.map(oneLine).join(", ")}</small>}
      </p>
      <Places label={kind === "route" ? "served at" : "provided at"} places={providers} />
      <Places label={kind === "route" ? "requested at" : "used at"} places={users} />
    </fieldset>
  );
}

function Places({ label, places }: { label: string; places: readonly KeyPlace[] }) {
  const [shown, more] = useFirst(places, 2);
  if (places.length === 0) return null;
  return (
    <small className="paths">
      {label}
      {shown.map(({ path, line, certainty }) => (
        <span key={`${line} ${path}`}>
          <To screen="map" params={{ path, line: String(line) }} className="path" title={showPath(path)}>
            {showPath(baseName(path))}:{line}
          </To>
          {certainty === "possible" && " (possible)"}
        </span>
      ))}
      {more}
    </small>
  );
}
