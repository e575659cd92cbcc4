import type { ReactNode } from "react";
import { useAddress } from "../address.js";
import { useAction, useOperation } from "../live.js";
import { Rows } from "../parts/blocks.js";
import { BranchToolbar, Provenance } from "../parts/branch-notes.js";
import { NoteForm } from "../parts/note-form.js";
import { Empty, Failure, Shown } from "../parts/states.js";

export function Checkpoints({ tabs }: { tabs: ReactNode }) {
  const list = useOperation("checkpoint list", { all: Boolean(useAddress().params.all) }, ["memory", "code"]);
  const { run, failure } = useAction();
  return (
    <div className="page">
      <BranchToolbar tabs={tabs} />
      <NoteForm
        fields={["What you are doing", "What comes next"]}
        verb="Save"
        save={(run, doing, next) => run("checkpoint create", { doing, next })}
      />
      <Failure failure={failure} />
      <Shown answer={list}>
        {({ checkpoints }) =>
          checkpoints.length === 0 ? (
            <Empty title="No checkpoints here">
              Note the work in progress above. It stays in this branch's header until it is done.
            </Empty>
          ) : (
            <div className="card notes">
              <Rows
                items={checkpoints}
                first={50}
                row={(it) => (
                  <>
                    <div>
                      <b>{it.text}</b>
                      {it.next && <p>Next: {it.next}</p>}
                      <Provenance {...it} />
                    </div>
                    {it.done && <span className="badge good">done</span>}
                    <button
                      type="button"
                      title="Put it in this branch's header"
                      onClick={() => run("checkpoint restore", { id: it.id })}
                    >
                      Restore
                    </button>
                    {!it.done && (
                      <button type="button" onClick={() => run("checkpoint done", { id: it.id })}>
                        Mark done
                      </button>
                    )}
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
