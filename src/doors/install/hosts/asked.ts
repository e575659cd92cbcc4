/** The commands that approve a lesson. An agent has to ask for these, where its host has such rules. */
export const APPROVING = ["approve", "add", "review"];
/** So does one for these, which approve, delete, or send something off the machine. */
export const GUARDED = [
  ...[...APPROVING, "reject"].map((verb) => ["notes", verb]),
  // Each of these would lift a ban.
  ...["edit", "reject", "retire"].map((verb) => ["lessons", verb]),
  ["imports", "remove"],
  ["memory", "prune"],
  ["team", "join"],
  ["github", "connect"],
  ["repos", "allow"],
];
/**
 * `run` prints an address that approves too, and `restore` brings in approved lessons. With a gap allowed before these words,
 * `npm run` and `git restore` would match.
 */
export const ADJACENT = ["run", "restore"];
export const ASKED = [
  ...APPROVING.map((verb) => `*synap*lessons ${verb}*`),
  ...ADJACENT.flatMap((word) => [`*synap ${word}*`, `*synap.js ${word}*`]),
  ...GUARDED.map((words) => `*synap*${words.join(" ")}*`),
];
