import { useAddress, useTypedParam } from "../address.js";
import type { Result } from "../client.js";
import { figure } from "../format.js";
import { useOperation } from "../live.js";
import { AgentText } from "../parts/agent-text.js";
import { Card, PathLink, Swatch } from "../parts/blocks.js";
import { Empty, Shown } from "../parts/states.js";

const BUDGETS = [500, 1500, 4000, 10_000];
const MOST_SCORES = 12;
/** There are more signals than colours that can be told apart, so the weakest share the grey that follows these. */
const COLOURED = 7;

/** What `synap_context` would answer. */
export function Pack() {
  const { params, amend } = useAddress();
  const [typed, setTyped, task] = useTypedParam("task", 300);
  const budget = Number(params.budget) || 1500;
  const pack = useOperation("context", task ? { task, budget, explain: true } : null, ["code", "memory", "team"]);
  return (
    <>
      <div className="task">
        <textarea
          aria-label="Task"
          rows={1}
          placeholder="Type a task, or paste an issue or an error"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <select aria-label="Budget" value={budget} onChange={({ target }) => amend({ budget: target.value })}>
          {[...new Set([...BUDGETS, budget])].map((it) => (
            <option key={it} value={it}>
              {figure(it)} tokens
            </option>
          ))}
        </select>
      </div>
      {task ? (
        <Shown answer={{ ...pack, isBehind: pack.isBehind || typed.trim() !== task }} doing="Ranking…">
          {({ text, tokens, budget, match, scores = [] }) => (
            <div className="columns">
              <Card
                title="Pack"
                note={`${figure(tokens)} of ${figure(budget)} tokens · ${match === "none" ? "no" : match} match`}
              >
                <AgentText text={text} label="Pack" />
              </Card>
              <Card title="Scores" note="why each file ranks where it does">
                <Scores scores={scores.slice(0, MOST_SCORES)} />
              </Card>
            </div>
          )}
        </Shown>
      ) : (
        <Empty title="See what an agent would be given">
          Type a task above. You get the same pack as the agent, and the score of each file.
        </Empty>
      )}
    </>
  );
}

function Scores({ scores }: { scores: NonNullable<Result<"context">["scores"]> }) {
  if (scores.length === 0) return <p className="aside">No file matches. Use a name or a word from the code.</p>;
  const gains = (parts: Record<string, number>) => Object.entries(parts).filter(([, points]) => points >= 0.005);
  const widest = Math.max(...scores.map(({ parts }) => gains(parts).reduce((sum, [, points]) => sum + points, 0)));
  const totalOf = (signal: string) => scores.reduce((sum, { parts }) => sum + Math.max(0, parts[signal] ?? 0), 0);
  const all = [...new Set(scores.flatMap(({ parts }) => gains(parts).map(([signal]) => signal)))].sort(
    (a, b) => totalOf(b) - totalOf(a),
  );
  const signals = all.length > COLOURED + 1 ? [...all.slice(0, COLOURED), "others"] : all;
  const series = (signal: string) => `series-${signals.includes(signal) ? signals.indexOf(signal) : COLOURED}`;
  return (
    <div className="scores">
      <p className="legend">
        {signals.map((signal) => (
          <span key={signal}>
            <Swatch colour={series(signal)} /> {signal}
          </span>
        ))}
      </p>
      <ol>
        {scores.map(({ path, score, parts }) => {
          const told = Object.entries(parts).flatMap(([signal, points]) =>
            Math.abs(points) >= 0.005 ? `${signal}\u00a0${points.toFixed(2)}` : [],
          );
          return (
            <li key={path}>
              <PathLink path={path} /> <b>{score.toFixed(2)}</b>
              <div className="bar" aria-hidden="true">
                {gains(parts)
                  .sort(([a], [b]) => all.indexOf(a) - all.indexOf(b))
                  .map(([signal, points]) => (
                    <Swatch key={signal} colour={series(signal)} width={`${(100 * points) / widest}%`} />
                  ))}
              </div>
              <small>{told.join(" · ")}</small>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
