import { type FormEvent, type ReactNode, useState } from "react";
import { counted, showPath } from "../../../base/core/text.js";
import type { Result } from "../client.js";
import { type Draft, useDraft } from "../drafts.js";
import { useAction } from "../live.js";
import { ActionButton } from "../parts/action-button.js";
import { Card, PathLink } from "../parts/blocks.js";
import { Failure } from "../parts/states.js";

type Lesson = Result<"lessons show">;
type Preview = Lesson["previews"][number];
type Ban = Lesson["bans"][number];

export const BAN_KINDS: Record<Ban["kind"], [label: string, example: string]> = {
  line: ["New lines that match", "A regex, such as console\\.log"],
  use: ["New uses of", "A symbol, a folder or a package"],
  command: ["Commands that match", "A regex, such as ^npm install"],
};

/** A command is refused, so only a ban on code can be violated and mended. */
export const isOnCode = ({ bans }: Pick<Lesson, "bans">): boolean => bans.some(({ kind }) => kind !== "command");

/** A change here makes the lesson pending, so what a ban matches is always seen before it is approved. */
export function Bans({ lesson, onSaved }: { lesson: Lesson; onSaved(saved: Result<"lessons edit">): void }) {
  const { id, stamp: seen, bans, previews, offer, status } = lesson;
  const { run, isBusy, failure } = useAction(lesson);
  const [kind, setKind] = useState<Ban["kind"]>("line");
  const draft = useDraft(`${id} ban`);
  const save = async (all: readonly Ban[], says: string, drafts: Draft[] = []) => {
    const of = (wanted: Ban["kind"]) => all.flatMap((it) => (it.kind === wanted ? it.pattern : []));
    const given = { forbid: of("line"), forbidUse: of("use"), forbidCommand: of("command") };
    const saved = await run("lessons edit", { id, seen, ...given, dropBans: all.length === 0 }, { says, drafts });
    if (saved) onSaved(saved);
  };
  const added = `Added a ban to lesson ${id}, which now awaits your approval.`;
  const onSubmit = (event: FormEvent) => {
    event.preventDefault();
    void save([...bans, { kind, pattern: draft.text ?? "" }], added, [draft]);
  };
  return (
    <Card
      title="What it forbids"
      note={status === "approved" && bans.length > 0 ? "enforced" : "enforced once it is approved"}
    >
      <div className="lesson">
        {previews.map((it, at) => (
          <Matches key={it.kind + it.pattern} preview={it}>
            <ActionButton
              label="Remove"
              isBusy={isBusy}
              act={() =>
                save(bans.toSpliced(at, 1), `Removed a ban from lesson ${id}, which now awaits your approval.`)
              }
            />
          </Matches>
        ))}
        {offer && (
          <Matches preview={offer} lead="Its words suggest a ban. ">
            <ActionButton label="Add this ban" isBusy={isBusy} act={() => save([offer], added)} />
          </Matches>
        )}
        <form className="note-form" onSubmit={onSubmit}>
          <select aria-label="Kind of ban" value={kind} onChange={({ target }) => setKind(target.value as Ban["kind"])}>
            {Object.entries(BAN_KINDS).map(([value, [label]]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
          <input
            required
            aria-label="What to forbid"
            placeholder={BAN_KINDS[kind][1]}
            spellCheck={false}
            value={draft.text ?? ""}
            onChange={({ target }) => draft.set(target.value || null)}
          />
          <button type="submit" aria-disabled={isBusy}>
            Forbid
          </button>
        </form>
        <Failure failure={failure} />
      </div>
    </Card>
  );
}

function Matches({ preview, lead, children }: { preview: Preview; lead?: string; children: ReactNode }) {
  const { kind, pattern, paths, count, files, isCut, matches } = preview;
  return (
    <div className="ban">
      <div className="actions">
        <span className="grow">
          {lead}
          {BAN_KINDS[kind][0]} <code>{pattern}</code>
          {kind !== "command" && `, in ${paths.map(showPath).join(", ") || "the whole repository"}`}
        </span>
        {children}
      </div>
      {kind !== "command" && (
        <small>
          {files === 0 && "No file there is indexed, so nothing is checked today. "}
          {count === null
            ? "The regex is too slow on today's code."
            : `Today that matches ${counted(count, "line")}${isCut ? " of the likeliest files" : ""}. Old code is never blamed.`}
        </small>
      )}
      {matches.map(({ path, line, text }) => (
        <small key={`${line} ${path}`}>
          <PathLink path={path} />:{line} <code>{text}</code>
        </small>
      ))}
    </div>
  );
}
