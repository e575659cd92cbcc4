export const time = (ms) => (ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms)} ms`);
export const size = (megabytes) => `${Math.round(megabytes)} MB`;

const atMost = (limit, show) => ({ text: show(limit), limit: () => limit });
const shareOf = (share, text, ...peers) => ({
  text,
  limit: (figureOf) => share * Math.min(...peers.map((peer) => figureOf(peer))),
});
const either = (a, b) => ({
  text: `${a.text} or ${b.text}`,
  limit: (figureOf) => Math.max(a.limit(figureOf), b.limit(figureOf)),
});
const warmAnswer = either(shareOf(2, "twice CodeGraph", "CodeGraph"), atMost(15, time));
const firstIndexProcessor = {
  text: "that of the first index",
  limit: (figureOf) => figureOf("Synap", "firstIndexProcessor"),
};
const none = atMost(0, String);

/** Ratios to a peer are set for repositories of 1,000 files or more, and hono has one of its own. */
const rowsFor = ({ name }, isLarge) => [
  [
    "firstIndex",
    "first index, and one callers question",
    time,
    isLarge ? shareOf(1.8, "1.8× the floor", "floor") : name === "hono" && shareOf(1, "ahead of Optave", "Optave"),
  ],
  ["firstIndexProcessor", "its processor time", time],
  ["background", "processor time in the background: reverts and the wiki", time, firstIndexProcessor],
  ["memory", "peak memory", size, atMost(400, size)],
  ["disk", "size on disk", size, atMost(65, size)],
  [
    "commandAfterEdit",
    "command line, current after one edit",
    time,
    isLarge && shareOf(1 / 3, "⅓ of Optave", "Optave"),
  ],
  ["back", "back to a commit seen before", time, isLarge && shareOf(1 / 50, "1/50 of Optave", "Optave")],
  ["parsedBack", "blobs parsed for that", String, none],
  ["edgesLost", "records lost by switching away and back", String, none],
  ["parsedWorktree", "blobs parsed for a new worktree", String, none],
  ["handshake", "MCP handshake", time, shareOf(1 / 2, "½ of CodeGraph", "CodeGraph")],
  [
    "toolAfterEdit",
    "MCP: first answer after an edit",
    time,
    isLarge ? shareOf(1.5, "1.5× the floor", "floor") : atMost(100, time),
  ],
  ["staleAnswers", "stale answers among those 5", String, none],
  ["search", "MCP: warm search, p95", time, warmAnswer],
  ["callers", "MCP: warm callers, p95", time, warmAnswer],
  ["export", "resolving every edge (`export`)", time, atMost(8000, time)],
];

/** A Markdown table of figures by tool, and how many targets Synap missed. */
export function speedReport(repository, files, byTool) {
  const tools = Object.keys(byTool);
  let missed = 0;
  const rows = rowsFor(repository, files >= 1000).map(([key, label, show, target]) => {
    const cells = tools.map((tool) => (byTool[tool][key] === undefined ? "" : show(byTool[tool][key])));
    const limit = target ? target.limit((tool, figure = key) => byTool[tool]?.[figure] ?? Number.NaN) : undefined;
    const verdict = Number.isNaN(limit) ? "no peer to compare" : byTool.Synap[key] <= limit ? "met" : "MISSED";
    if (target && verdict === "MISSED") missed += 1;
    return [label, ...cells, target ? `${target.text}: ${verdict}` : ""];
  });
  const title = `${repository.name}: ${files} files, ${byTool.Synap.differing} differ in the checkout`;
  return { table: markdownTable([title, ...tools, "target"], rows), missed };
}

export const markdownTable = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
