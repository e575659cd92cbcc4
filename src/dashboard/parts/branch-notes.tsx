import type { ReactNode } from "react";
import { oneLine } from "../../core/text.js";
import { useAddress } from "../address.js";
import { when } from "../format.js";

/** The row above decisions or checkpoints, which are by default those of this branch. */
export function BranchToolbar({ tabs }: { tabs: ReactNode }) {
  const { params, amend } = useAddress();
  return (
    <div className="toolbar">
      {tabs}
      <span className="grow" />
      <label>
        <input
          type="checkbox"
          checked={Boolean(params.all)}
          onChange={({ target }) => amend({ all: target.checked ? "1" : undefined })}
        />{" "}
        Every branch
      </label>
    </div>
  );
}

type Saved = { id: string; author: string; branch: string | null; createdAt: string; automatic?: true };

export const Provenance = ({ id, author, branch, createdAt, automatic }: Saved) => (
  <small>
    {id} · {automatic ? "automatic" : author === "agent" ? "by an agent" : "by you"} · on{" "}
    {oneLine(branch ?? "a detached HEAD")} · {when(createdAt)}
  </small>
);
