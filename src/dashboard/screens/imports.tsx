import type { ReactNode } from "react";
import { showPath } from "../../core/text.js";
import { To, useAddress, useTypedParam } from "../address.js";
import { many, when } from "../format.js";
import { useOperation } from "../live.js";
import { Card, Rows } from "../parts/blocks.js";
import { Empty, Sentence, Shown } from "../parts/states.js";

export function Imports({ tabs }: { tabs: ReactNode }) {
  const [typed, setTyped, query] = useTypedParam("query");
  const page = Number(useAddress().params.page) || 1;
  const list = useOperation("imports list", query ? null : {}, ["memory"]);
  const found = useOperation("recall", query ? { query, page, limit: 30 } : null, ["memory"]);
  return (
    <div className="page">
      <div className="toolbar">
        {tabs}
        <input
          type="search"
          aria-label="Search the imports"
          placeholder="Words, or an item's id"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      {query ? (
        <Shown answer={found}>
          {({ results }) => (
            <Card title="Imported text" note="untrusted">
              {!results.some(({ kind }) => kind === "import") && <p className="aside">No import matches.</p>}
              <Rows
                items={results.filter(({ kind }) => kind === "import")}
                row={({ id, source, text }) => (
                  <div>
                    <To screen="memory" params={{ kind: "imports", query: id }}>
                      {source}
                    </To>
                    <p className="quoted">{text.replace(/^> ?/gm, "")}</p>
                    {/ for more\.$/.test(text) && (
                      <To screen="memory" params={{ kind: "imports", query: id, page: String(page + 1) }}>
                        Next page
                      </To>
                    )}
                  </div>
                )}
              />
            </Card>
          )}
        </Shown>
      ) : (
        <Shown answer={list}>
          {({ imports }) =>
            imports.length === 0 ? (
              <Empty title="Nothing is imported">
                <Sentence text="`synap import <file>` brings in an export of ChatGPT or Claude, an agent's transcripts, or documents." />
              </Empty>
            ) : (
              <Card title="Imports">
                <Rows
                  items={imports}
                  row={({ id, from, at, items }) => (
                    <div>
                      {id}: {many(items, "item")} from {showPath(from)}
                      <small>{when(at)}</small>
                    </div>
                  )}
                />
              </Card>
            )
          }
        </Shown>
      )}
    </div>
  );
}
