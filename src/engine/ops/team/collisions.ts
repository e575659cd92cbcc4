import * as z from "zod";
import { copyCaveats } from "../../../answers/pulls/schedule.js";
import { Board } from "../../../answers/team/board.js";
import type { Checked, Collision } from "../../../answers/team/check.js";
import { collisionText, teamAge } from "../../../answers/team/describe.js";
import { rateCollision, resolveCollision } from "../../../answers/team/resolutions.js";
import { SynapError, usageError } from "../../../base/core/errors.js";
import { clip, lines, oneLine } from "../../../base/core/text.js";
import { GitHubStore } from "../../../base/github/store.js";
import { describeSaved } from "../../../memory/entries/describe.js";
import { currentCollisions } from "../../workspace/collisions.js";
import { type Call, defineOperation, queryInput } from "../define.js";

/** Against the other worktrees as they are now, and with the age of the team's state. */
export async function collisionsFor(call: Call): Promise<Pick<Checked, "collisions" | "caveats">> {
  const { collisions, caveats } = await currentCollisions(call);
  const age = teamAge(new Board(call.location.layout));
  const ofTeam = age ? [`Teammates' work is from a local copy: ${age.text}.`] : [];
  return { collisions, caveats: [...caveats, ...ofTeam, ...copyCaveats(new GitHubStore(call.location.layout))] };
}

/** With `seen`, it has only those of its breaks, so that one which came meanwhile is not settled unseen. */
export async function collisionAt(call: Call, key: string, seen?: readonly string[]): Promise<Collision> {
  const wanted = `x${key.toLowerCase().replace(/^x/, "")}`;
  const found = (await currentCollisions(call)).collisions.find((it) => it.key.toLowerCase() === wanted);
  if (found) return seen ? { ...found, breaks: found.breaks.filter((it) => seen.includes(it)) } : found;
  throw new SynapError("not-found", `There is no collision ${clip(oneLine(key), 40)} here. It may have cleared.`, {
    hint: "`synap review` shows the keys.",
  });
}

const key = queryInput.describe("The collision, such as X3f9c2a");
const breaks = z.array(z.string().max(40)).optional().describe("Cover only this of the breaks that --json lists");

const list = defineOperation({
  name: "collisions list",
  description: "List collisions with other worktrees, upstream and teammates",
  input: z.object({}),
  run: collisionsFor,
  render: ({ collisions, caveats }) =>
    lines(collisions.length === 0 && "No collisions.", ...collisions.map(collisionText), ...caveats),
});

const mark = defineOperation({
  name: "collisions mark",
  description: "Say whether a warning was useful. Noise leaves the header and the hooks",
  input: z.object({ key, rating: z.enum(["useful", "noise"]).describe("useful or noise"), breaks }),
  arguments: ["key", "rating"],
  async run(call, { key, rating, breaks }) {
    const collision = await collisionAt(call, key, breaks);
    await rateCollision(call.memory, collision, rating);
    return { key: collision.key, rating };
  },
  render: ({ key, rating }) =>
    `Marked ${key} as ${rating}.${rating === "noise" ? " Only a review lists it, until there is a new break." : ""}`,
});

const resolve = defineOperation({
  name: "collisions resolve",
  description: "Record what was agreed, as a decision that both sides see",
  input: z.object({
    key,
    text: z.string().optional().describe("What was agreed"),
    signature: queryInput
      .optional()
      .describe("The one signature for two that diverge. It must parse, and fit both sides' calls"),
    reason: z.string().optional().describe("Why"),
    breaks,
  }),
  arguments: ["key", "text"],
  words: ["text", "reason"],
  freeText: true,
  async run(call, { key, breaks, text, signature, reason }) {
    if (text === undefined && signature === undefined)
      throw usageError("What was agreed is missing.", "Say it in words, or give `--signature` or `--draft`.");
    const collision = await collisionAt(call, key, breaks);
    const agreement =
      signature !== undefined && (await (await import("./signatures.js")).agreementOn(call, collision, signature));
    const words = [agreement, text].filter(Boolean).join(" ");
    return resolveCollision(call.memory, collision, { text: words, reason, author: call.author });
  },
  render: describeSaved,
});

export const collisionOperations = [list, mark, resolve] as const;
