import type { EdgeKind } from "./edge.js";
import type { Ref } from "./expression.js";
import type { Site } from "./facts.js";

const KINDS: readonly EdgeKind[] = ["imports", "calls", "inherits", "references"];
const WIDTH = 4;

/**
 * Sites are most of a blob's facts, so they are stored as one flat list of small numbers.
 * The line and the owner are steps from the site before.
 */
export function packSites(sites: readonly Site[]): number[] {
  const packed: number[] = [];
  let last = { line: 0, owner: 0 };
  for (const site of sites) {
    packed.push(KINDS.indexOf(site.kind), site.expression, site.line - last.line, site.owner - last.owner);
    last = site;
  }
  return packed;
}

export function unpackSites(packed: readonly number[], wanted: (expression: Ref) => boolean = () => true): Site[] {
  const sites: Site[] = [];
  let line = 0;
  let owner = 0;
  for (let at = 0; at < packed.length; at += WIDTH) {
    const expression = packed[at + 1] as Ref;
    line += packed[at + 2] as number;
    owner += packed[at + 3] as number;
    if (wanted(expression)) sites.push({ kind: KINDS[packed[at] as number] as EdgeKind, expression, line, owner });
  }
  return sites;
}
