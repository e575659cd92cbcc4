import { showPath } from "../core/text.js";

/** `path:line`, or `path:start-end`. */
export const placeOf = ({
  path,
  line,
  endLine,
}: {
  path: string;
  line: number;
  endLine?: number | undefined;
}): string => `${showPath(path)}:${line}${endLine !== undefined && endLine > line ? `-${endLine}` : ""}`;
