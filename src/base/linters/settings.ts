import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, parse as parsePath, posix } from "node:path";
import { readSettings } from "../config/settings-file.js";
import { SynapError } from "../core/errors.js";
import { matchesPattern } from "../core/globs.js";
import { pathWithin } from "../core/paths.js";
import { clip, oneLine, showPath } from "../core/text.js";
import { ifThere } from "../disk/files.js";

/** A command of the user's that reports faults in one file. */
export interface Linter {
  name: string;
  command: string[];
  /** Patterns as in `.gitignore`, from its folder. */
  files: string[];
  /** Where it runs, from the worktree's root. */
  folder: string;
  seconds: number;
  /** It can then be given a version that is not on disk. */
  readsStdin: boolean;
}

const FIELDS = ["command", "files", "repositories", "folder", "seconds"];
/** A host gives a hook ten seconds in all. */
const SECONDS = { usual: 3, most: 6 };
const RUNNERS = /^(?:npx|pnpm|yarn|bunx?|node|uvx?|poetry|python[\d.]*|bundle|sh|bash|run|exec|-.*)$/;

type Fail = (problem: string) => SynapError;

/** The linters that a file of settings names for a repository. A mistake in it counts only for the repositories that it is about. */
export function lintersOf(settings: string, repository: { root: string; commonDir: string }): Linter[] {
  const fail: Fail = (problem) =>
    new SynapError("bad-config", `${showPath(settings)}: ${problem}.`, { hint: "Correct the file." });
  const { linter: all = [], ...rest } = readSettings(settings, fail);
  if (!Array.isArray(all) || Object.keys(rest).length > 0) throw fail("each linter starts with the line `[[linter]]`");
  return all.flatMap((fields, at) => {
    const failThis: Fail = (problem) => fail(`linter ${at + 1} ${problem}`);
    const isHere = placesIn(fields, failThis).some(
      (place) => pathWithin(place, repository.root) ?? pathWithin(place, repository.commonDir),
    );
    return isHere ? linterOf(fields, failThis) : [];
  });
}

export function lintsFile({ folder, files }: Linter, path: string): boolean {
  const inner = pathWithin(folder, path);
  const last = files.findLast((pattern) => inner && matchesPattern(pattern.replace(/^!?(?:\.(?=\/))?/, ""), inner));
  return last !== undefined && !last.startsWith("!");
}

/** Undefined unless it is some text, or a list of such. */
function textsOf(value: unknown): string[] | undefined {
  const all = [value].flat();
  return all.length > 0 && all.every((it) => typeof it === "string" && it !== "") ? (all as string[]) : undefined;
}

const fromHome = (path: string): string => (/^~(?:[\\/]|$)/.test(path) ? join(homedir(), path.slice(1)) : path);

/** A linter runs its project's own configuration, which is often code. So none is for all repositories by default. */
function placesIn(fields: Record<string, unknown> | undefined, fail: Fail): string[] {
  const places = textsOf(fields?.repositories)?.map(fromHome);
  if (!places?.every(isAbsolute))
    throw fail('needs `repositories`, the whole paths of those that it may run in, such as ["~/work/shop"]');
  return places.map((place) => ifThere(place, () => realpathSync.native(place)) ?? place);
}

function linterOf(fields: Record<string, unknown>, fail: Fail): Linter {
  const unknown = Object.keys(fields).find((name) => !FIELDS.includes(name));
  if (unknown !== undefined) throw fail(`has \`${clip(oneLine(unknown), 40)}\`, and may only set ${FIELDS.join(", ")}`);
  const { command: given, folder = ".", seconds = SECONDS.usual } = fields;
  if (typeof given === "string" && /["'|&;<>$`]/.test(given))
    throw fail("has quotes or a shell's signs in `command`, which no shell runs. Write it as a list of words");
  const words = textsOf(typeof given === "string" ? given.match(/\S+/g) : given);
  if (!words) throw fail('needs `command`, such as "ruff check --stdin-filename {file}"');
  const files = textsOf(fields.files);
  if (!files) throw fail('needs `files`, such as ["*.py"]');
  if (files.some((it) => /\{.*,.*\}/.test(it))) throw fail("has braces in `files`. Give a pattern for each ending");
  if (typeof folder !== "string" || isAbsolute(folder) || !pathWithin(".", folder))
    throw fail("has a `folder` that is not a path from the repository's root");
  if (typeof seconds !== "number" || !(seconds > 0 && seconds <= SECONDS.most))
    throw fail(`has \`seconds\` that are not above 0 and at most ${SECONDS.most}`);

  const readsStdin = words.slice(1).some((word) => word === "-" || /^-.*stdin/.test(word));
  const isComplete = readsStdin || words.some((word) => word.includes("{file}"));
  const names = words.map((word) => parsePath(word).name);
  const name = names.find((it) => !RUNNERS.test(it)) ?? names[0] ?? "";
  // Ruff's configuration can have it rewrite the file, and then it does not report what it has fixed.
  const harmless = (word: string) =>
    name === "ruff" && word === "check" && !words.includes("--no-fix") ? [word, "--no-fix"] : fromHome(word);
  return {
    name: clip(oneLine(name), 30),
    command: [...words.flatMap(harmless), ...(isComplete ? [] : ["{file}"])],
    files,
    folder: posix.normalize(folder),
    seconds,
    readsStdin,
  };
}
