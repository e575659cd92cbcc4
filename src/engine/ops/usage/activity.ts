import * as z from "zod";
import { SynapError } from "../../../base/core/errors.js";
import { clip, counted, lines, oneLine } from "../../../base/core/text.js";
import { countTokens } from "../../../base/tokens/tokens.js";
import { type Delivery, deliveries } from "../../../base/usage/activity.js";
import { ERASED_CATCH } from "../../../base/usage/catch-figures.js";
import { caughtDelivery } from "../../../base/usage/catches.js";
import { defineOperation, limitInput, queryInput } from "../define.js";

/** The same whatever its case, its spacing, and the way that its accents were typed. Upper case has one sigma, and no ß. */
const folded = (text: string): string =>
  text.normalize("NFKC").toLowerCase().replaceAll("i\u0307", "i").toUpperCase().replace(/\s+/g, " ");

/** A string of JSON, perhaps with no end, and the colon that would make it a key. */
const STRING = /"((?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4})*)"?(:)?/g;

/** The words of an input as they were given. A tool's is JSON that may have been cut short, so it is not parsed whole. */
function askedIn({ via, input }: Delivery): string {
  if (via !== "mcp") return input;
  return [...oneLine(input).matchAll(STRING)]
    .flatMap(([, text, isKey]) => (isKey ? [] : JSON.parse(`"${text}"`)))
    .join(" · ");
}

export const activity = defineOperation({
  name: "activity",
  description: "List what agents were sent, the latest first: every tool's answer and every push",
  input: z.object({
    id: queryInput.optional().describe("Show the whole text of this one"),
    via: z.enum(["mcp", "hook"]).optional().describe("Only tool calls, or only pushes"),
    match: queryInput.optional().describe("Only those whose name, input or text has this"),
    limit: limitInput(20).describe("The most to give"),
  }),
  arguments: ["id"],
  run({ location }, { id, via, match = "", limit }) {
    // An answer, too, may quote what it was given as JSON does.
    const spellings = [match, JSON.stringify(match).slice(1, -1)].map(folded);
    const hasMatch = (part: string) => spellings.some((it) => part.includes(it));
    const isWanted = (it: Delivery) =>
      (id ?? it.id) === it.id &&
      (via ?? it.via) === it.via &&
      (match === "" || [it.name, it.input, askedIn(it), it.text].map(folded).some(hasMatch));
    const found: Delivery[] = [];
    for (const delivery of deliveries(location.layout.activity)) {
      if (isWanted(delivery) && found.push(delivery) > (id === undefined ? limit : 0)) break;
    }
    if (id !== undefined && found.length === 0) {
      const older = caughtDelivery(location.layout.catches, id);
      const message = older === null ? ERASED_CATCH : `Nothing that is still kept has the id ${clip(oneLine(id), 40)}.`;
      if (!older || !isWanted(older))
        throw new SynapError("not-found", message, { hint: "`synap activity` lists the latest." });
      found.push(older);
    }
    return {
      deliveries: found
        .slice(0, limit)
        .map((it) => ({ ...it, asked: askedIn(it), tokens: it.tokens ?? countTokens(it.text) })),
      more: found.length > limit,
      isOne: id !== undefined,
    };
  },
  render: ({ deliveries, more, isOne }) =>
    lines(
      deliveries.length === 0 && "Nothing of the kind was sent to an agent. `synap install` connects one.",
      ...deliveries.map(({ id, at, name, tokens, ms, isError, input, text }) => {
        const line = `${id}  ${at.slice(0, 19)}  ${name}  ${isError ? "error, " : ""}${counted(tokens, "token")}, ${ms} ms`;
        return isOne ? `${line}\n${oneLine(input)}\n\n${text}` : `${line}  ${clip(oneLine(input), 60)}`;
      }),
      more && "There are older ones. Raise the limit.",
    ),
});
