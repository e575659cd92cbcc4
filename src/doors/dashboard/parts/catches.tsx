import { ERASED_CATCH, fateOf } from "../../../base/usage/catch-figures.js";
import type { Catch } from "../../../base/usage/catches.js";
import { To } from "../address.js";
import { when } from "../format.js";
import { PathLink } from "./blocks.js";
import { Sentence } from "./states.js";

const KINDS: Record<Catch["kind"], string> = {
  break: "break",
  repeat: "repeat",
  discard: "repeat",
  violation: "violation",
  command: "command",
};

const FATES: Record<ReturnType<typeof fateOf>, [tone: string, meaning: string]> = {
  told: ["warn", "The agent was told. No hook has seen it mended."],
  "sent back": ["warn", "The agent tried to end its turn, and was sent back. No hook has seen it mended."],
  refused: ["accent", "The command was not run."],
  mended: ["good", "A hook saw the agent's own edit take it out."],
  gone: ["", "It is no longer there, but no hook saw the agent take it out."],
};

const SENT = { refused: "what was sent", "sent back": "why it was sent back" };

/** One row for a catch, with a link to each push that told of it. */
export function CatchRow(caught: Catch) {
  const { kind, what, path, lesson, at, sent } = caught;
  const fate = fateOf(caught);
  const [tone, meaning] = FATES[fate];
  return (
    <div className="catch">
      <span className={`badge ${kind === "break" ? "bad" : ""}`}>{KINDS[kind]}</span>
      <div>
        <p className={what ? undefined : "aside"} title={what}>
          <Sentence text={what || ERASED_CATCH} />
        </p>
        <small className="paths">
          <time dateTime={at}>{when(at)}</time>
          {path && <PathLink path={path} />}
          {lesson && (
            <To screen="memory" params={{ id: lesson }}>
              the lesson
            </To>
          )}
          {sent.map(
            ({ id, stop, isErased }, index) =>
              !isErased && (
                <To key={id} screen="activity" params={{ id }}>
                  {stop ? SENT[stop] : index === 0 ? "what was sent" : "told again"}
                </To>
              ),
          )}
        </small>
      </div>
      <span className={`badge ${tone}`} title={meaning}>
        {fate}
      </span>
    </div>
  );
}
