import type { ElementDefinition } from "cytoscape";
import type { Level, LevelNode } from "../../../answers/overview/level.js";
import { groupBy, highest } from "../../../base/core/collections.js";
import { labelsOf, linesOf } from "./labels.js";
import { type Room, spread } from "./spread.js";
import { heatScale } from "./style.js";

export type Measure = "heat" | "reverts";

/** A symbol with no branch has a complexity of 1, and is cold. */
export const warmthOf = (node: LevelNode, measure: Measure): number =>
  node[measure] - Number(measure === "heat" && node.kind === "symbol");

const CHARACTER_WIDTH = 7.4;
const LINE_HEIGHT = 17;
/** In an old project nearly every module has a revert, and a ring on each would say nothing. */
const RINGED_FROM = 3;

/** A large project's modules have hundreds of links, which drawn together hide each other. The rest show when a node is pointed at. */
export const arrowsEach = ({ nodes }: Level): number => (nodes.length > 24 ? 2 : 3);

export function levelElements(level: Level, measure: Measure, room: Room): ElementDefinition[] {
  const { nodes, edges } = level;
  const labels = labelsOf(nodes);
  const [largest, heaviest] = [highest(nodes, ({ size }) => size) || 1, highest(edges, ({ weight }) => weight)];
  const [stepOf, revertStep] = [
    heatScale(nodes.map((it) => warmthOf(it, measure))),
    heatScale(nodes.map((it) => it.reverts)),
  ];
  const diameterOf = ({ size }: LevelNode) => 16 + 46 * Math.sqrt(size / largest);
  const labelOf = ({ id }: LevelNode) => linesOf(labels.get(id) ?? "");
  const major = [...groupBy(edges, ({ from }) => from).values()].flatMap((own) => own.slice(0, arrowsEach(level)));
  const boxes = nodes.map((it) => ({
    id: it.id,
    width: Math.max(diameterOf(it), highest(labelOf(it), ({ length }) => length) * CHARACTER_WIDTH),
    height: diameterOf(it) + labelOf(it).length * LINE_HEIGHT + 3,
  }));
  const places = spread(boxes, major, room);
  return [
    ...nodes.map((it) => ({
      data: { id: it.id, label: labelOf(it).join("\n"), width: diameterOf(it), height: diameterOf(it) },
      position: places.get(it.id),
      classes: [
        it.kind,
        `heat-${stepOf(warmthOf(it, measure))}`,
        ...(revertStep(it.reverts) >= RINGED_FROM && measure === "heat" ? ["reverted"] : []),
      ],
    })),
    ...edges.map((it) => ({
      data: { source: it.from, target: it.to, width: 0.8 + 2.4 * Math.sqrt(it.weight / heaviest) },
      classes: [it.certainty, ...(major.includes(it) ? [] : ["minor"]), ...(it.keys.length > 0 ? ["keyed"] : [])],
    })),
  ];
}
