import type { StylesheetJson } from "cytoscape";
import { colour } from "../theme.js";

/** The steps of the stylesheet's scale of heat. */
export const HEAT_STEPS = 5;

/** Gives each value a step by its rank, so that one extreme does not leave all the rest cold. Only 0 gets the first. */
export function heatScale(values: readonly number[]): (value: number) => number {
  const ranked = values.filter((it) => it > 0).sort((a, b) => b - a);
  return (value) => {
    const share = ranked.indexOf(value) / ranked.length;
    return value > 0 ? HEAT_STEPS - 1 - [0.1, 0.25, 0.55].filter((limit) => share >= limit).length : 0;
  };
}

const edgeColour = (name: string) => ({ "line-color": colour(name), "target-arrow-color": colour(name) });

export const graphStyle = (): StylesheetJson => [
  {
    selector: "node",
    style: {
      label: "data(label)",
      width: "data(width)",
      height: "data(height)",
      color: colour("text"),
      "font-family": colour("sans"),
      "font-size": 14,
      "font-weight": 500,
      "text-wrap": "wrap",
      "line-height": 1.2,
      "text-valign": "bottom",
      "text-margin-y": 5,
      "text-outline-color": colour("surface"),
      "text-outline-width": 2.5,
      "min-zoomed-font-size": 5,
      "border-width": 1,
      "border-color": colour("edge"),
      "overlay-opacity": 0,
    },
  },
  ...Array.from({ length: HEAT_STEPS }, (_, step) => ({
    selector: `node.heat-${step}`,
    style: { "background-color": colour(`heat-${step}`), ...(step > 0 && { "border-width": 0 }) },
  })),
  { selector: "node.file", style: { shape: "round-rectangle" } },
  {
    selector: "node.reverted",
    style: { "outline-width": 2.5, "outline-offset": 4, "outline-color": colour("revert") },
  },
  {
    selector: "node.chip",
    style: {
      shape: "round-rectangle",
      "background-color": colour("raised"),
      "font-family": colour("mono"),
      "font-size": 13,
      "text-valign": "center",
      "text-margin-y": 0,
      "text-outline-width": 0,
    },
  },
  {
    selector: "node.centre",
    style: { "background-color": colour("accent"), color: colour("on-accent"), "border-width": 0 },
  },
  { selector: "node.keyed", style: { "border-color": colour("key"), color: colour("key") } },
  { selector: "node.rest", style: { "background-opacity": 0, "border-style": "dashed", color: colour("muted") } },
  {
    selector: "edge",
    style: {
      width: "data(width)",
      "curve-style": "straight",
      ...edgeColour("edge"),
      "target-arrow-shape": "triangle",
      "arrow-scale": 1.05,
      "target-distance-from-node": 4,
      events: "no",
    },
  },
  {
    selector: "edge.elbow",
    style: { "curve-style": "round-taxi", "taxi-direction": "rightward", "taxi-turn": "data(turn)" },
  },
  { selector: "edge.possible", style: { "line-style": "dashed" } },
  { selector: "edge.across", style: { "source-endpoint": "50% 0", "target-endpoint": "-50% 0" } },
  { selector: "edge.keyed", style: edgeColour("key") },
  { selector: "edge.minor", style: { display: "none" } },
  { selector: ".faded", style: { opacity: 0.15 } },
  { selector: "edge.uses", style: { display: "element", ...edgeColour("accent") } },
  { selector: "edge.used", style: { display: "element", ...edgeColour("good") } },
];
