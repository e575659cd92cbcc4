import { type FormEvent, useState } from "react";
import { showPath } from "../../../base/core/text.js";
import { fateText } from "../../../memory/entries/comments/describe.js";
import type { ShownComment } from "../../../memory/entries/comments/shown.js";
import { useDraft } from "../drafts.js";
import { when } from "../format.js";
import { useAction, useOperation } from "../live.js";
import { ActionButton } from "../parts/action-button.js";
import { Card, PathLink } from "../parts/blocks.js";
import { Failure } from "../parts/states.js";

const by = (author: string): string => (author === "agent" ? "by an agent" : "by you");

/** All the open comments, since a diff has only some of their lines. */
export function Comments({ open }: { open: readonly ShownComment[] }) {
  const [withResolved, setWithResolved] = useState(false);
  const all = useOperation("reviews comments", withResolved ? { all: true } : null, ["code", "memory"]);
  const resolved = all.data?.comments.filter((it) => it.resolution && it.state !== "elsewhere") ?? [];
  const toggle = (
    <label>
      <input type="checkbox" checked={withResolved} onChange={({ target }) => setWithResolved(target.checked)} />{" "}
      Resolved too
    </label>
  );
  return (
    <Card title="Comments" note={toggle}>
      {[...open, ...resolved.filter(({ id }) => !open.some((it) => it.id === id)).reverse()].map((it) => (
        <CommentRow key={it.id} comment={it} withPlace />
      ))}
      <CommentForm />
      <Failure failure={all.failure} />
    </Card>
  );
}

export function CommentRow({ comment, withPlace = false }: { comment: ShownComment; withPlace?: boolean }) {
  const { id, stamp: seen, text, author, createdAt, path, line, resolution } = comment;
  const { run, isBusy, failure } = useAction(comment);
  const act = () =>
    resolution
      ? run("reviews reopen", { id, seen }, { says: `Reopened comment ${id}.` })
      : run("reviews resolve", { id, seen }, { says: `Resolved comment ${id}.` });
  const fate = fateText(comment);
  return (
    <article className="said" aria-label={`Comment ${id}`}>
      <div className="labels">
        {withPlace &&
          (line === null ? <span className="path">{showPath(path)}</span> : <PathLink path={path} line={line} />)}
        <small>
          {id} · {by(author)} · {when(createdAt)}
        </small>
        <ActionButton label={resolution ? "Reopen" : "Resolve"} className="link" isBusy={isBusy} act={act} />
      </div>
      <p>{text}</p>
      {fate && <small>{fate}</small>}
      {resolution && (
        <small>
          <span className="badge good">resolved {by(resolution.by)}</span> {resolution.text}
        </small>
      )}
      <Failure failure={failure} />
    </article>
  );
}

type FormProps = { path?: string; line?: number; onSaved?(): void };

/** Without a path, it asks for the place too. */
export function CommentForm({ path, line, onSaved }: FormProps) {
  const { run, isBusy, failure } = useAction();
  const [typed, text] = [useDraft(`comment's place ${path}`), useDraft(`comment ${path}`)];
  const onSubmit = async (event: FormEvent) => {
    event.preventDefault();
    const place = path === undefined ? (typed.text?.trim() ?? "") : `:/${path}:${line}`;
    const deed = { says: "Added a comment.", drafts: [typed, text] };
    if (await run("reviews comment", { place, text: text.text ?? "" }, deed)) onSaved?.();
  };
  const field = (draft: typeof text, label: string, placeholder = label) => (
    <input
      required
      aria-label={label}
      placeholder={placeholder}
      autoComplete="off"
      ref={path === undefined ? undefined : focus}
      value={draft.text ?? ""}
      onChange={({ target }) => draft.set(target.value || null)}
    />
  );
  return (
    <form className="note-form comment" onSubmit={onSubmit}>
      {path === undefined && field(typed, "Place", "path:line")}
      {field(text, path === undefined ? "Comment" : `Your comment on line ${line}`)}
      <button type="submit" aria-disabled={isBusy} onClick={(event) => event.detail > 1 && event.preventDefault()}>
        Add
      </button>
      <Failure failure={failure} />
    </form>
  );
}

const focus = (input: HTMLInputElement | null) => void input?.focus();
