import type { ReactNode } from "react";
import { oneLine } from "../../../base/core/text.js";
import { useAddress } from "../address.js";
import { when } from "../format.js";
import { type Steady, Tidy } from "./steady.js";

/** As long as a discarded attempt is kept. */
export const CAUGHT_DAYS = 30;

/** What each kind of memory is given by its screen. */
export interface KindProps {
  tabs: ReactNode;
  /** Why `memory verify` doubts an entry, by its id. */
  stale: ReadonlyMap<string, string>;
}

/** The row above a list that by default has only what holds here. `all` names the rest. */
export function ListToolbar({ tabs, list, all }: { tabs: ReactNode; list: Steady<unknown>; all: string }) {
  const { params, amend } = useAddress();
  return (
    <div className="toolbar">
      {tabs}
      <Tidy list={list} />
      <label>
        <input
          type="checkbox"
          checked={Boolean(params.all)}
          onChange={({ target }) => amend({ all: target.checked ? "1" : undefined })}
        />{" "}
        {all}
      </label>
    </div>
  );
}

type Saved = {
  id: string;
  author: string;
  branch: string | null;
  createdAt: string;
  automatic?: true;
  endedAt?: unknown;
};

export const Provenance = ({ id, author, branch, createdAt, automatic, endedAt }: Saved) => (
  <small>
    {id} · {automatic ? "automatic" : author === "agent" ? "by an agent" : "by you"} · on{" "}
    {branch !== null && endedAt !== undefined && "deleted branch "}
    {oneLine(branch ?? "a detached HEAD")} · {when(createdAt)}
  </small>
);

export const Stale = ({ why }: { why: string | undefined }) =>
  why !== undefined && (
    <span className="badge warn" title={why}>
      may be stale: {why}
    </span>
  );
