import type { ReactNode } from "react";
import { useAddress } from "../address.js";
import { useOperation } from "../live.js";
import { PathLink, Rows } from "../parts/blocks.js";
import { BranchToolbar, Provenance } from "../parts/branch-notes.js";
import { NoteForm } from "../parts/note-form.js";
import { Empty, Shown } from "../parts/states.js";

export function Decisions({ tabs }: { tabs: ReactNode }) {
  const list = useOperation("decisions list", { all: Boolean(useAddress().params.all) }, ["memory", "code"]);
  return (
    <div className="page">
      <BranchToolbar tabs={tabs} />
      <NoteForm
        fields={["What was decided", "Why"]}
        verb="Record"
        save={(run, text, reason) => run("decisions add", { text, reason })}
      />
      <Shown answer={list}>
        {({ decisions }) =>
          decisions.length === 0 ? (
            <Empty title="No decisions here">
              Record a choice and its reason above. Agents save theirs with <code>synap_remember</code>.
            </Empty>
          ) : (
            <div className="card notes">
              <Rows
                items={decisions}
                first={50}
                row={(it) => (
                  <>
                    <div>
                      <b>{it.text}</b>
                      {it.reason && <p>Because: {it.reason}</p>}
                      <p className="paths">
                        {it.paths.map((path) => (
                          <PathLink key={path} path={path} />
                        ))}
                      </p>
                      <Provenance {...it} />
                    </div>
                    {it.stale && <span className="badge warn">may be stale</span>}
                    {it.supersedes && <span className="badge">in place of {it.supersedes}</span>}
                  </>
                )}
              />
            </div>
          )
        }
      </Shown>
    </div>
  );
}
