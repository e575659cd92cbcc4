import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import * as z from "zod";
import { usageError } from "../../../base/core/errors.js";
import { oneLine } from "../../../base/core/text.js";
import type { Operation } from "../../../engine/ops/define.js";
import { OPERATIONS } from "../../../engine/ops/table.js";
import { locate } from "../../../engine/workspace/location.js";
import { initialise } from "../../../engine/workspace/state.js";
import { type CommandLine, invocationOf, REPOSITORY_ARGUMENT } from "../command-line.js";
import { printNotice } from "../output.js";
import { perform } from "../perform.js";
import { readInput } from "../read-input.js";
import { registerConnect } from "./github.js";
import { registerReview } from "./lessons-review.js";
import { registerJoin } from "./team.js";
import { registerWiki } from "./wiki.js";

const GROUPS: Record<string, string> = {
  lessons: "Review what reverts and your corrections have taught. Only approved lessons reach an agent",
  checkpoint: "Keep a note of the work in progress on each branch",
  decisions: "Record choices and their reasons",
  notes: "Keep longer texts that agents can recall, and review what they propose",
  reviews: "Read what `review --save` kept, and add or resolve comments on lines",
  imports: "See and delete what was imported",
  memory: "See how much memory there is, check it against the code, and delete what is spent",
  wiki: "Read the pages about each file, each module and the project, and have a model add the why",
  collisions: "See where this work collides with other work, and settle it",
  team: "Exchange work in progress with other machines",
  github: "Read pull requests, reviews and comments from GitHub",
  usage: "See what hooks caught and what models and agents used, and cap the spending",
};

type Field = z.core.JSONSchema.JSONSchema;

/** Makes a command of each operation whose name starts with this word, with arguments and flags from its input schema. */
export function register(program: Command, wanted: string): void {
  const group = (name: string) =>
    program.commands.find((command) => command.name() === name) ??
    program.command(name).description(GROUPS[name] ?? "");
  for (const operation of OPERATIONS) {
    const [first = "", second] = operation.name.split(" ");
    if (first !== wanted) continue;
    if (operation.name === "wiki show") registerWiki(group("wiki"));
    if (operation.name === "team status") registerJoin(group("team"));
    if (operation.name === "github status") registerConnect(group("github"));
    if (operation.hasOwnAction) continue;
    declare(second ? group(first).command(second) : program.command(first), operation);
  }
  if (wanted === "lessons" || wanted === "notes") registerReview(group(wanted));
}

async function act(invocation: CommandLine, operation: Operation, input: Record<string, unknown>): Promise<unknown> {
  if (operation.name === "status") await (await import("../hidden-files.js")).guardEdits(invocation.cwd);
  if (operation.name !== "wiki list") return perform(invocation, operation, input);
  const { keepFiles } = await import("../wiki/files.js");
  return perform(invocation, operation, input, { afterwards: (call) => keepFiles(call, "now") });
}

/** Gives a command the operation's arguments and flags, and its action. */
function declare(command: Command, operation: Operation): void {
  const { properties = {}, required = [] } = z.toJSONSchema(operation.input, { io: "input" });
  const fields = new Map(Object.entries(properties) as [string, Field][]);
  const names = operation.arguments ?? [];
  command.description(operation.description);

  for (const name of names) {
    const dots = operation.freeText && name === names.at(-1) ? "..." : "";
    command.argument(required.includes(name) ? `<${name}${dots}>` : `[${name}${dots}]`, fields.get(name)?.description);
  }
  if (!operation.freeText) command.argument(...REPOSITORY_ARGUMENT);

  const flags = new Map<string, Option>();
  for (const [name, field] of fields) {
    if (names.includes(name)) continue;
    const option =
      name === operation.fromFile
        ? new Option(`--${name} <file>`, `${field.description}. Give its file, or - for stdin`)
        : optionFor(name, field);
    option.makeOptionMandatory(required.includes(name));
    flags.set(name, option);
    command.addOption(option);
    for (const choice of name === operation.shorthand ? (field.enum ?? []) : []) {
      command.addOption(new Option(`--${choice}`, `the same as --${name} ${choice}`).implies({ [name]: choice }));
    }
  }

  if (operation.name === "review") {
    command.option("--run", "Then run the tests, and exit as they do");
    command.option("--init", "First set Synap up here, if that has not been done");
  }
  if (operation.name === "collisions resolve")
    command.option("--draft", "Have a model draft that signature, for you to accept");

  command.action(async () => {
    const { cwd } = invocationOf(command);
    const { words, repository } = splitRepository(
      command.args,
      operation,
      names.filter((it) => required.includes(it)),
      cwd,
    );
    if (operation.freeText && !operation.tool?.readOnly && repository === "." && words.length > names.length) {
      printNotice("The last `.` was taken as the repository, and not saved. Put the text in quotes to keep it.");
    }
    const input: Record<string, unknown> = {};
    for (const [name, option] of flags) input[name] = command.getOptionValue(option.attributeName());
    names.forEach((name, at) => {
      const taken = words.slice(at, operation.freeText && at === names.length - 1 ? undefined : at + 1);
      if (taken.length > 0) input[name] = taken.join(" ");
      else if (required.includes(name)) throw missingArgument(command, name);
    });
    // As the repository, such a folder would be passed over without a word.
    if (
      operation.takesFolder &&
      repository !== undefined &&
      repository !== "." &&
      isWithin(cwd, resolve(cwd, repository))
    )
      input.path ??= repository;
    const invocation = invocationOf(command, input.path === repository ? undefined : repository);
    const { fromFile = "" } = operation;
    // A pasted log can be longer than an argument may be.
    const [text = ""] = names;
    if (operation.fromStdin && input[text] === "-") input[text] = await readInput("-", invocation);
    if (typeof input[fromFile] === "string") input[fromFile] = await readInput(input[fromFile], invocation);
    if (command.getOptionValue("init")) await initialise(await locate(invocation.cwd), printNotice);
    if (operation.name === "review" && command.getOptionValue("run"))
      await (await import("../run-tests.js")).reviewAndRun(invocation, operation, input);
    else if (operation.name === "collisions resolve" && command.getOptionValue("draft"))
      await (await import("../team/draft.js")).resolveByDraft(invocation, operation, input);
    else await act(invocation, operation, input);
  });
}

function optionFor(name: string, { type, description, enum: choices, default: fallback }: Field): Option {
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  if (type === "boolean") return new Option(flag, description);
  if (type === "array") {
    // One value a flag, so `paths` is given as `--path a --path b`.
    const option = new Option(`${flag.replace(/s$/, "")} <value>`, `${description} (may be repeated)`);
    return option.argParser((value, earlier: string[] = []) => [...earlier, value]);
  }
  const isNumber = type === "integer" || type === "number";
  const option = new Option(`${flag} <${isNumber ? "n" : "value"}>`, description).default(fallback);
  if (choices) return option.choices(choices.map(String));
  return isNumber ? option.argParser(Number) : option;
}

/** Takes the repository off the end of the arguments, if it is there. */
function splitRepository(
  args: string[],
  { freeText, takesFolder, arguments: names = [] }: Operation,
  required: string[],
  cwd: string,
) {
  const last = args.at(-1) ?? "";
  const mayBeOptional = args.length > required.length && args.length <= names.length;
  const path = resolve(cwd, last);
  const isFolder = mayBeOptional && existsSync(path) && statSync(path).isDirectory();
  const isRepository =
    last === "." ||
    (!freeText && args.length > names.length) ||
    (!freeText && /[\\/.]/.test(last) && isFolder && !(takesFolder && isWithin(cwd, path)));
  return isRepository ? { words: args.slice(0, -1), repository: last } : { words: args, repository: undefined };
}

const worktreeOf = (folder: string): string =>
  existsSync(join(folder, ".git")) || folder === dirname(folder) ? folder : worktreeOf(dirname(folder));

const isWithin = (cwd: string, path: string): boolean =>
  worktreeOf(path) !== path && worktreeOf(path) === worktreeOf(cwd);

const missingArgument = (command: Command, name: string) =>
  usageError(`The ${name} is missing: a lone \`.\` is the repository.`, `Give it ${oneLine(command.usage())}.`);
