import type { Tool } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Operation } from "../ops/define.js";
import { OPERATIONS } from "../ops/table.js";

export const TOOLS: ReadonlyMap<string, Operation> = new Map(
  OPERATIONS.filter(({ tool }) => tool).map((operation) => [`synap_${operation.name}`, operation]),
);

const REPO = z.string().optional().describe("The repository: its absolute path or name");

/** A server that has a repository of its own spares every conversation the `repo` input. */
export function listTools(withRepo: boolean): Tool[] {
  return [...TOOLS].map(([name, { description, input, tool }]) => {
    const { $schema: _, ...schema } = z.toJSONSchema(withRepo ? input.extend({ repo: REPO }) : input, {
      io: "input",
      // Size limits are enforced, but spelling them out would cost every conversation tokens.
      override({ jsonSchema }) {
        for (const limit of ["minLength", "maxLength", "maxItems"]) delete jsonSchema[limit];
      },
    });
    const annotations = tool?.readOnly ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: false };
    return {
      name,
      description,
      inputSchema: schema as Tool["inputSchema"],
      annotations: { ...annotations, openWorldHint: false },
    };
  });
}
