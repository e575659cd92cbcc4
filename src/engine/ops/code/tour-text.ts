import type { Layer, Stop, Tour } from "../../../answers/overview/tour/index.js";
import { groupBy } from "../../../base/core/collections.js";
import { clip, counted, lines, oneLine, showPath } from "../../../base/core/text.js";
import { list } from "../text/listing.js";

const TITLES: Record<Layer, string> = {
  documents: "documents",
  entry: "entry points",
  core: "the core",
  parts: "other parts",
  foundations: "shared foundations",
  extensions: "outside the core",
  tests: "tests",
};

/** With less room, the comments go first, and the core keeps the most files. */
export function renderTour({ stops, passed }: Tour, limit: number): string {
  if (stops.length === 0) return "";
  const total = stops.reduce((sum, stop) => sum + stop.lines, 0);
  const describe = ({ path, lines, why, symbols, doc }: Stop) => {
    const defines = symbols.length > 0 && `defines ${symbols.map((it) => clip(oneLine(it), 40)).join(", ")}`;
    const said = limit > 12 && doc ? `. "${clip(oneLine(doc.split(/(?<=\.)\s/, 1).join()), 80)}"` : "";
    return `${showPath(path)}  ${counted(lines, "line")}  ${[clip(oneLine(why), 100), defines].filter(Boolean).join("; ")}${said}`;
  };
  return lines(
    `Read in this order: ${counted(stops.length, "file")}, ${counted(total, "line")}.`,
    ...[...groupBy(stops, ({ layer }) => layer)].map(([layer, same], at) =>
      list(`${at + 1}. ${TITLES[layer]}`, same, describe, layer === "core" ? limit : Math.ceil(limit / 2)),
    ),
    passed > 0 && `Not on the tour: ${counted(passed, "file")}. Give \`path\` for the tour of a folder.`,
  );
}
