import type { Untested, UntestedSymbol } from "../../../answers/overview/untested/index.js";
import { clip, counted, lines, oneLine, placeOf } from "../../../base/core/text.js";
import { list } from "../text/listing.js";

export function renderUntested({ symbols, judged, unsure }: Untested, limit: number): string {
  if (!judged) return "Nothing is judged until all tests are indexed.";
  const title = `no test reaches these ${symbols.length} of ${counted(judged.functions, "function")} (the most central first)`;
  return lines(
    judged.testFiles === 0 && "No tests were found in this repository.",
    list(title, symbols, describe, limit) || "No public or risky function is sure to be untested.",
    unsure > 0 && `Not listed: ${unsure} more whose search was cut. Give \`path\` to search a folder further.`,
    "This is read from the code, and is not coverage. A function that a test only may reach is left out.",
  );
}

function describe(symbol: UntestedSymbol): string {
  const reasons = symbol.reasons.flatMap(({ factor, detail }) =>
    ["exported", "complexity", "security"].includes(factor) ? detail : [],
  );
  const said = [symbol.users > 0 && `reached from ${symbol.users}`, ...reasons].filter(Boolean);
  return `${clip(oneLine(symbol.name), 80)}  ${placeOf(symbol)}  ${said.join(", ")}`.trimEnd();
}
