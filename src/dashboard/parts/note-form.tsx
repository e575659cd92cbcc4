import type { FormEvent } from "react";
import { useAction } from "../live.js";
import { Failure } from "./states.js";

type Run = ReturnType<typeof useAction>["run"];

interface Props {
  /** The labels of the note, and of what may be added to it. */
  fields: [string, string];
  verb: string;
  save(run: Run, text: string, extra: string | undefined): Promise<unknown>;
}

/** Saves a note of the user's own. What was typed stays if it is refused. */
export function NoteForm({ fields: [first, second], verb, save }: Props) {
  const { run, isBusy, failure } = useAction();
  const onSubmit = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const typed = (name: string) => String(new FormData(form).get(name)).trim();
    if (await save(run, typed("text"), typed("extra") || undefined)) form.reset();
  };
  return (
    <form className="note-form" onSubmit={onSubmit}>
      <input name="text" required aria-label={first} placeholder={first} autoComplete="off" />
      <input name="extra" aria-label={second} placeholder={`${second} (optional)`} autoComplete="off" />
      <button type="submit" disabled={isBusy}>
        {verb}
      </button>
      <Failure failure={failure} />
    </form>
  );
}
