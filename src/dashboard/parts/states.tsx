import type { ReactNode } from "react";
import type { SynapError } from "../../core/errors.js";
import type { Answer } from "../live.js";

/** One of Synap's sentences, with its `code` set as code. */
export const Sentence = ({ text }: { text: string }) =>
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part));

export const Failure = ({ failure }: { failure: SynapError | undefined }) =>
  failure && (
    <p className="notice bad" role="alert">
      <b>
        <Sentence text={failure.message} />
      </b>{" "}
      <Sentence text={failure.hint} />
    </p>
  );

export const Caveats = ({ caveats }: { caveats: readonly string[] }) =>
  caveats.map((it) => (
    <p key={it} className="caveat">
      <Sentence text={it} />
    </p>
  ));

export const Loading = () => (
  <p className="loading" role="status">
    Loading…
  </p>
);

/** `children` say what to do next. */
export const Empty = ({ title, children }: { title: string; children: ReactNode }) => (
  <div className="empty">
    <h3>{title}</h3>
    <div>{children}</div>
  </div>
);

/** An answer once it is there, dimmed while a newer one is on its way. */
export function Shown<T>({ answer, children }: { answer: Answer<T>; children(data: T): ReactNode }) {
  if (answer.failure && !answer.isBehind) return <Failure failure={answer.failure} />;
  if (answer.data === undefined) return <Loading />;
  return (
    <div className="shown" aria-busy={answer.isBehind}>
      {children(answer.data)}
    </div>
  );
}
