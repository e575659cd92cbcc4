import { clip, oneLine } from "../../../base/core/text.js";

/** The first column is names, and the others are figures. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) =>
    row.map((it) => (typeof it === "number" ? it.toLocaleString("en-US") : clip(oneLine(it), 60))),
  );
  const width = (at: number) => Math.max(...cells.map((row) => row[at]?.length ?? 0));
  return cells
    .map((row) => row.map((it, at) => (at === 0 ? it.padEnd(width(at)) : it.padStart(width(at)))).join("  "))
    .join("\n");
}
