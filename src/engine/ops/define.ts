import * as z from "zod";
import { usageError } from "../../base/core/errors.js";
import { clip, lines, oneLine } from "../../base/core/text.js";
import type { Author } from "../../memory/entries/types.js";
import { rewordings } from "../../memory/entries/wording.js";
import type { Snapshot } from "../workspace/workspace.js";

/** What an operation works with: a fresh snapshot, and the little that it may know of who asks. */
export interface Call extends Snapshot {
  author: Author;
  /** Where relative paths start from. */
  cwd: string;
  /** Whether the user agrees. Undefined when there is no user to ask. */
  confirm(question: string): Promise<boolean | undefined>;
  /** Reads each of the user's other repositories, and gives a caveat for each that fails. A tool has no others. */
  others?: ((read: (other: Snapshot) => Promise<void>) => Promise<string[]>) | undefined;
  /** Adds a line to the answer, on how its input was taken. */
  tell?(notice: string): void;
  /** Shows how far long work has got, where there is somewhere to show it. */
  progress?(label: { doing: string; what: string; least: number }): {
    update(progress: { done: number; total: number }): void;
    stop(): void;
  };
}

export interface Outcome<Result = object> {
  data: Result & { notices?: string[] };
  /** `reserved` tokens of its budget go to what is sent with it. */
  text(reserved?: number): string;
  /** The most tokens that the whole reply may take, if it has such a limit. */
  budget?: number;
  /** The files that the answer is about. Lessons about them lead the header. */
  paths: string[];
  /** Why its command exits with 1 although it has an answer. */
  failure?: string;
}

interface Description<Input extends z.ZodObject> {
  /** The words of its command. */
  name: string;
  description: string;
  input: Input;
  /** The inputs that its command takes as arguments, in order. The others are flags. */
  arguments?: readonly (keyof z.infer<Input> & string)[];
  /** Whether the last argument is free text, which takes all remaining words. */
  freeText?: boolean;
  /** Its last argument may be a folder, so one within the worktree at hand does not stand for the repository. After that, one is its `path`. */
  takesFolder?: boolean;
  /** An input whose choices are also flags of their own, as `--regex` is for `--mode regex`. */
  shorthand?: keyof z.infer<Input> & string;
  /** An input for which its command takes the name of a file, or `-` for stdin. */
  fromFile?: keyof z.infer<Input> & string;
  /** Whether its command reads its first argument from stdin when that is `-`. */
  fromStdin?: boolean;
  /** The inputs that are saved as someone's words, on one line. The answer says if that has changed them. */
  words?: readonly (keyof z.infer<Input> & string)[];
  /** The inputs that are left out of its tool's schema, because they serve scripts and not agents. */
  commandOnly?: readonly (keyof z.infer<Input> & string)[];
  /** Its text opens with the header, which it chooses and budgets for by itself. */
  hasHeader?: boolean;
  /** Its command does more than print its answer, and is declared by itself. */
  hasOwnAction?: boolean;
  /** It changes nothing and depends on the repository alone, so a running daemon may answer its command. */
  isLookUp?: boolean;
  /** It reads files outside the repository, so it is not offered over HTTP. */
  readsOutside?: boolean;
  /** Set to offer it to agents as the MCP tool `synap_<name>`. `brief` has shorter words for some inputs, or none. */
  tool?: { readOnly: boolean; brief?: Record<string, string | undefined> };
}

/** Its parameters are there for the dashboard, whose calls are checked against them. */
export interface Operation<Name = string, Input = z.ZodObject, Result = object>
  extends Omit<Description<z.ZodObject>, "name" | "input"> {
  name: Name;
  input: Input;
  /** For `execute` alone. It checks the input at once, so that a mistake is refused before any indexing. */
  prepare(input: unknown): (call: Call) => Promise<Outcome<Result>>;
}

/** `run` returns the plain data that `--json` prints, and `render` makes text of it. Neither prints. */
export function defineOperation<Name extends string, Input extends z.ZodObject, Result extends object>(
  operation: Description<Input> & {
    name: Name;
    run(call: Call, input: z.infer<Input>): Result | Promise<Result>;
    render(result: Result): string;
    paths?(result: Result): string[];
    failure?(result: Result, input: z.infer<Input>): string | undefined;
  },
): Operation<Name, Input, Result> {
  const { run, render, paths, failure, ...description } = operation;
  return {
    ...description,
    prepare(given) {
      const parsed = operation.input.safeParse(given ?? {});
      if (!parsed.success) {
        const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "input"}: ${message}`);
        throw usageError(`Bad input. ${oneLine(problems.join("; "))}.`, "Correct it and try again.");
      }
      // Some hosts add fields of their own, so these are named rather than refused.
      const unknown = Object.keys(given ?? {}).filter((key) => !Object.hasOwn(operation.input.shape, key));
      const ignored = unknown.length > 0 && `Ignored unknown input: ${clip(oneLine(unknown.join(", ")), 60)}.`;
      return async (call) => {
        const told = new Set<string>();
        const result = await run({ ...call, tell: (notice) => told.add(notice) }, parsed.data);
        for (const name of operation.words ?? []) {
          for (const notice of rewordings(String(parsed.data[name] ?? ""))) told.add(notice);
        }
        const remark = lines(...told, ignored);
        const budget = "budget" in result && typeof result.budget === "number" ? result.budget : undefined;
        // Bytes stand in for the tokens of the remark, of which there are never more.
        const within = (tokens: number) => ({ ...result, budget: tokens - Buffer.byteLength(remark) });
        return {
          data: told.size > 0 ? { ...result, notices: [...told] } : result,
          text: (reserved = 0) =>
            operation.hasHeader ? render(result) : lines(render(budget ? within(budget - reserved) : result), remark),
          budget,
          paths: paths?.(result) ?? [],
          failure: failure?.(result, parsed.data),
        };
      };
    },
  };
}

const MAX_QUERY_LENGTH = 1000;

export const queryInput = z.string().max(MAX_QUERY_LENGTH, `is longer than ${MAX_QUERY_LENGTH} characters`);

export const limitInput = (byDefault: number) => z.int().min(1).max(1000).default(byDefault);

export const semanticInput = z.boolean().default(false).describe("By meaning too, after `synap embed`");
