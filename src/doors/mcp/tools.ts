import type { Tool } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Operation } from "../../engine/ops/define.js";
import { OPERATIONS } from "../../engine/ops/table.js";

export const TOOLS: ReadonlyMap<string, Operation> = new Map(
  OPERATIONS.filter(({ tool }) => tool).map((operation) => [`synap_${operation.name}`, operation]),
);

// Eight tools repeat these words in every conversation.
const REPO = z.string().optional().describe("Worktree path");
const NEEDED_REPO = z.string().describe("The absolute path of the project that you work in");

/** Every tool has `repo`, since a client may move into a worktree that is made after it has read this list. */
export function listTools(needsRepo = false): Tool[] {
  return [...TOOLS].map(([name, { description, input, commandOnly, tool }]) => {
    const shown = Object.fromEntries(Object.entries(input.shape).filter(([field]) => !commandOnly?.includes(field)));
    const { $schema: _, ...schema } = z.toJSONSchema(z.object({ ...shown, repo: needsRepo ? NEEDED_REPO : REPO }), {
      io: "input",
      // Size limits are enforced, but spelling them out would cost every conversation tokens.
      override({ jsonSchema }) {
        for (const limit of ["minLength", "maxLength", "maxItems"]) delete jsonSchema[limit];
      },
    });
    for (const [field, description] of Object.entries(tool?.brief ?? {}))
      Object.assign(schema.properties?.[field] ?? {}, { description });
    const annotations = tool?.readOnly ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: false };
    return {
      name,
      description,
      inputSchema: schema as Tool["inputSchema"],
      annotations: { ...annotations, openWorldHint: false },
    };
  });
}
