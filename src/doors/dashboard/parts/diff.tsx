import { Fragment, type ReactNode } from "react";
import { Coloured } from "./code.js";

const KINDS: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };

interface Props {
  path: string;
  lines: readonly string[];
  /** Makes each line's number a button for a comment. */
  onComment?(line: number): void;
  /** What stands under a line. */
  under?(line: number): ReactNode;
}

/** The hunks of one file. Lines are numbered where a hunk says where it starts. */
export function Diff({ path, lines, onComment, under }: Props) {
  let next: number | undefined;
  return (
    <section className="diff" aria-label="Diff">
      {lines.map((line, at) => {
        const kind = KINDS[line.charAt(0)] ?? "";
        if (kind === "hunk") next = Number(/\+(\d+)/.exec(line)?.[1]) || undefined;
        const number = next !== undefined && (kind === "" || kind === "added") && next++;
        return (
          <Fragment key={number ? `line ${number}` : at}>
            <div className={kind}>
              <i>
                {number && onComment ? (
                  <button
                    type="button"
                    aria-label={`Comment on line ${number}`}
                    title="Comment on this line"
                    onClick={() => onComment(number)}
                  >
                    {number}
                  </button>
                ) : (
                  number
                )}
              </i>
              <b>{kind !== "hunk" && line.charAt(0)}</b>
              <span>{kind === "hunk" ? line : <Coloured text={line.slice(1)} path={path} />}</span>
            </div>
            {number && under?.(number)}
          </Fragment>
        );
      })}
    </section>
  );
}
