import { isAbsolute, join } from "node:path";
import type { Grep } from "../../answers/grep/grep.js";
import { soughtIn } from "../../answers/grep/sought.js";
import { type GrepCall, globsOfType, grepCallOf } from "./grep-flags.js";
import { pipelinesOf } from "./pipelines.js";

/** A search whose paths are as the agent wrote them, after it had changed to `folder`. */
export interface AskedGrep extends Grep {
  folder: string;
}

type Input = Record<string, unknown>;
type Scope = Pick<Grep, "paths" | "included" | "excluded">;

/** Gemini CLI has had both of the longer names. */
const TOOL = /^(?:grep|grep_search|search_file_content)$/;
const PROGRAM = /grep|\b(?:rg|ag|ack)\b/;
const MOST_GREPS = 4;
const MOST_GLOBS = 60;
const LONGEST_GLOB = 250;
const LONGEST_FOLDER = 1000;
/** A glob's matcher backtracks once more for each. */
const MOST_STARS = 4;

const textIn = (...values: unknown[]): string => values.find((it): it is string => typeof it === "string") ?? "";

/** The searches for what may be a symbol, in a call of a host's own search tool or in a line of its shell. */
export function grepsIn({ tool, input, line }: { tool: string; input: Input; line: string }): AskedGrep[] {
  const folder = textIn(input.dir_path, input.workdir, input.working_directory);
  const all = TOOL.test(tool) ? [toolGrep(tool, input)] : PROGRAM.test(line) ? shellGreps(line, folder) : [];
  return all
    .slice(0, MOST_GREPS)
    .filter((grep) => grep.folder.length <= LONGEST_FOLDER && soughtIn(grep).length > 0)
    .flatMap((grep) => {
      const [paths, included, excluded] = [grep.paths, grep.included, grep.excluded].map(withoutBraces);
      return paths && included && excluded ? { ...grep, paths, included, excluded } : [];
    });
}

function toolGrep(tool: string, input: Input): AskedGrep {
  const given = textIn(input.glob, input.include, input.include_pattern).slice(0, 10 * LONGEST_GLOB);
  const globs = given.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [];
  const isGemini = tool !== "grep";
  const type = textIn(input.type);
  const patternOf = (text: string, isFixed: boolean): Grep["pattern"] => ({
    texts: [text],
    syntax: isFixed ? "fixed" : "extended",
    ignoresCase: isGemini ? input.case_sensitive !== true : input["-i"] === true,
    isWord: false,
  });
  const unwanted = textIn(input.exclude_pattern);
  return {
    pattern: patternOf(textIn(input.pattern), input.fixed_strings === true),
    folder: "",
    paths: [input.paths].flat().map((path) => textIn(path, input.path, input.dir_path, input.file_path)),
    included: [...globs.filter((it) => !it.startsWith("!")), ...(type ? globsOfType(type) : [])],
    excluded: globs.flatMap((it) => (it.startsWith("!") ? it.slice(1) : [])),
    filters: unwanted ? [{ pattern: patternOf(unwanted, false), isInverted: true }] : [],
  };
}

function shellGreps(line: string, start: string): AskedGrep[] {
  let folder = start;
  const goTo = (path: string) => (isAbsolute(path) ? path : join(folder, path));
  return pipelinesOf(line).flatMap((pipeline): AskedGrep | [] => {
    const [first = [], ...piped] = pipeline.map(({ words }) => words);
    if (first[0] === "cd") folder = goTo(first[1] ?? "~");
    const exec = first.indexOf("-exec");
    const [lister, words = [], ...later] =
      first[0] === "find" && exec > 0
        ? [first.slice(0, exec), first.slice(exec + 1).filter((it) => !/^(?:\{\}|[;+])$/.test(it)), ...piped]
        : first[0] === "cat" || piped[0]?.[0] === "xargs"
          ? [first, ...piped]
          : [undefined, first, ...piped];
    const call = callIn(words);
    const scope = call && (lister && call.paths.length === 0 ? listedBy(lister) : scopeOf(call));
    if (!call || !scope || call.isInverted) return [];
    const filters = later.flatMap((it) => callIn(it) ?? []).map(({ pattern, isInverted }) => ({ pattern, isInverted }));
    const moved = words[0] === "git" && words[1] === "-C" ? goTo(words[2] ?? "") : folder;
    return { pattern: call.pattern, ...scope, filters, folder: moved };
  });
}

function callIn(words: readonly string[]): GrepCall | undefined {
  const at = words.findIndex((word) => !/^(?:\w+=.*|xargs|-[0r]|command|time|timeout|\d+s?|then|do)$/s.test(word));
  const [path = "", ...args] = words.slice(Math.max(at, 0));
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (name !== "git") return grepCallOf(name, args);
  const verb = args.findIndex((word, index) => !word.startsWith("-") && !/^-[Cc]$/.test(args[index - 1] ?? ""));
  return grepCallOf(`git ${args[verb]}`, args.slice(verb + 1));
}

function scopeOf({ paths, included, excluded, isRecursive }: GrepCall): Scope | undefined {
  return paths.length > 0 || isRecursive ? { paths: paths.length > 0 ? paths : [""], included, excluded } : undefined;
}

/** The files that a command hands to a search. Undefined if its words do not tell. */
function listedBy([program, ...args]: readonly string[]): Scope | undefined {
  if (program === "cat") return { paths: args.filter((it) => !it.startsWith("-")), included: [], excluded: [] };
  if (program === "git" && args[0] === "ls-files") {
    const call = grepCallOf("git grep", ["-e", "", ...args.slice(1).filter((it) => it !== "-z")]);
    return call && !args.some((it) => /^-[^z-]|^--./.test(it)) ? scopeOf(call) : undefined;
  }
  if (program !== "find") return undefined;
  const scope: Scope = { paths: [], included: [], excluded: [] };
  for (let word = args.shift(), isNegated = false; word !== undefined; word = args.shift()) {
    if (/^-i?(?:name|path)$/.test(word)) scope[isNegated ? "excluded" : "included"].push(globOfFind(args.shift()));
    else if (word === "-type") args.shift();
    else if (!/^[-!()]/.test(word)) scope.paths.push(word);
    else if (!/^(?:-o|-not|-print0?|[!()])$/.test(word)) return undefined;
    isNegated = word === "!" || word === "-not";
  }
  return scope.paths.length > 0 ? scope : { ...scope, paths: [""] };
}

/** The `*` of `find` crosses folders. */
const globOfFind = (glob = ""): string => glob.replace(/^\*\//, "");

/** `*.{ts,tsx}` is two globs. Undefined if they are too many, or one could be slow to match. */
function withoutBraces(globs: readonly string[]): string[] | undefined {
  const pending = [...globs];
  const plain: string[] = [];
  for (const glob of pending) {
    if (pending.length > MOST_GLOBS || glob.length > LONGEST_GLOB || glob.includes("\0")) return undefined;
    const { 0: braces, 1: choices, index = 0 } = /\{([^{}]*)\}/.exec(glob) ?? { 0: "", 1: undefined, index: 0 };
    if (choices === undefined) plain.push(glob);
    else pending.push(...choices.split(",").map((it) => glob.slice(0, index) + it + glob.slice(index + braces.length)));
  }
  return plain.some((glob) => (glob.match(/\*+/g)?.length ?? 0) > MOST_STARS) ? undefined : plain;
}
